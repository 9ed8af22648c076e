package lab.play;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Plays scripts on real brokers with real clients, several at once, and records each.
 *
 * <p>The brokers run in this process. With {@code -XX:TieredStopAtLevel=1} it leaves more of the
 * machine to the consumers. {@code -Dlab.plays} sets how many scripts are played at once.
 */
public final class Player {
  private static final int PLAYS_AT_ONCE = Integer.getInteger("lab.plays", 12);
  private static final int TRIES = 5;
  private static final long BACK_OFF_MS = 5000;
  // The broker on which new JVMs warm up must not keep them waiting.
  private static final Map<String, String> WARM_UP_BROKER =
      Map.of(
          "group.initial.rebalance.delay.ms", "0",
          "group.consumer.heartbeat.interval.ms", "50",
          "group.consumer.assignment.interval.ms", "0");

  private final Path folder;
  private final List<Script> scripts;
  private final SharedLog log = SharedLog.install();
  private final ExecutorService workers = Executors.newFixedThreadPool(PLAYS_AT_ONCE);
  private final Map<Map<String, String>, Cluster> clusters = new HashMap<>();
  private final Deque<AutoCloseable> toClose = new ArrayDeque<>();
  private final AtomicInteger recorded = new AtomicInteger();
  private boolean closed;

  private Player(Path folder, List<Script> scripts) {
    this.folder = folder;
    this.scripts = scripts;
  }

  /** Reads a JSON array of scripts on stdin and writes {@code <name>.log} into {@code args[0]}. */
  public static void main(String[] args) {
    if (args.length != 1) {
      System.err.println("usage: Player OUT_FOLDER < SCRIPTS.json");
      System.exit(2);
    }
    boolean succeeded = false;
    try {
      List<Script> scripts = Script.readAll(System.in);
      Player player = new Player(Files.createDirectories(Path.of(args[0])), scripts);
      // As a hook, this also cleans up after Ctrl-C.
      Runtime.getRuntime().addShutdownHook(new Thread(player::close));
      succeeded = player.playAll();
    } catch (Exception e) {
      e.printStackTrace();
    } finally {
      System.exit(succeeded ? 0 : 1);
    }
  }

  private boolean playAll() throws Exception {
    JvmPool pool = startPool(startCluster(WARM_UP_BROKER));
    for (Map<String, String> settings : scripts.stream().map(Script::broker).distinct().toList()) {
      clusters.put(settings, startCluster(settings));
    }
    inParallel(List.copyOf(clusters.values()), cluster -> warmUp(cluster, pool));
    System.err.printf("playing %d scripts on %d brokers%n", scripts.size(), clusters.size());
    List<Script> longestFirst =
        scripts.stream().sorted(Comparator.comparingLong(Script::durationMs).reversed()).toList();
    inParallel(longestFirst, script -> record(script, pool));
    return recorded.get() == scripts.size();
  }

  private static void warmUp(Cluster cluster, JvmPool pool) throws Exception {
    ConsumerJvm jvm = pool.take(1).get(0);
    WarmUp.run(jvm, cluster);
    pool.giveBack(jvm);
  }

  /** Reports a failure and returns, so that the other scripts still get recorded. */
  private void record(Script script, JvmPool pool) throws InterruptedException {
    for (int attempt = 1; attempt <= TRIES; attempt++) {
      // Waiting takes one play's load off a busy machine, and lets a burst of other work pass.
      Thread.sleep((attempt - 1) * BACK_OFF_MS);
      Play play = new Play(script, clusters.get(script.broker()));
      try {
        Files.writeString(folder.resolve(script.name() + ".log"), play.run(pool, log));
        System.err.printf(
            "%d/%d %s, at most %d ms late%n",
            recorded.incrementAndGet(), scripts.size(), script.name(), play.worstDelayMs());
        return;
      } catch (Timeline.TooLate e) {
        System.err.printf("%s, try %d of %d: %s%n", script.name(), attempt, TRIES, e.getMessage());
      } catch (Exception e) {
        System.err.println(script.name() + " failed:");
        e.printStackTrace();
        return;
      }
    }
    System.err.println(script.name() + " failed: the machine is too busy; lower -Dlab.plays");
  }

  private <T> void inParallel(List<T> items, Work<T> work) throws Exception {
    List<Callable<T>> tasks = new ArrayList<>();
    for (T item : items) {
      tasks.add(
          () -> {
            work.on(item);
            return item;
          });
    }
    for (Future<T> result : workers.invokeAll(tasks)) {
      result.get();
    }
  }

  private synchronized Cluster startCluster(Map<String, String> settings) throws Exception {
    if (closed) {
      throw new InterruptedException("the player is shutting down");
    }
    Cluster cluster = Cluster.start(settings);
    toClose.push(cluster);
    WarmUp.fill(cluster);
    return cluster;
  }

  private synchronized JvmPool startPool(Cluster warmUpCluster) {
    JvmPool pool = new JvmPool(warmUpCluster);
    toClose.push(pool);
    return pool;
  }

  private synchronized void close() {
    closed = true;
    workers.shutdownNow();
    for (AutoCloseable resource : toClose) {
      try {
        resource.close();
      } catch (Exception e) {
        e.printStackTrace();
      }
    }
  }

  private interface Work<T> {
    void on(T item) throws Exception;
  }
}
