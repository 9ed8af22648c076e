package lab.play;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import lab.play.Script.App;
import lab.play.Script.Step;

/** One attempt at playing one script. */
final class Play {
  private static final long DRAIN_CHECK_MS = 100;
  private static final long DISMISSAL_SECONDS = 2;

  private final Script script;
  private final Prefix prefix = Prefix.unique();
  private final Recording recording = new Recording(prefix);
  private final Timeline timeline;
  private final Scene scene;
  private final Topics topics;
  private final Queue<ConsumerJvm> spareJvms = new ArrayDeque<>();
  private final Map<String, Member> members = new HashMap<>();
  private final List<Feed> feeds = new ArrayList<>();
  // Growing a topic takes time, which the other steps must not wait for.
  private final ExecutorService growers = Executors.newCachedThreadPool();

  Play(Script script, Cluster cluster) {
    this.script = script;
    timeline = new Timeline(script.durationMs());
    scene = new Scene(cluster, prefix, timeline, recording);
    topics = cluster.topics();
  }

  /** Returns the text of the recording. */
  String run(JvmPool pool, SharedLog log) throws Exception {
    List<ConsumerJvm> jvms = pool.take(script.jvmsNeeded());
    spareJvms.addAll(jvms);
    log.follow(prefix, recording);
    try {
      prepare();
      timeline.run();
      growers.shutdownNow();
      List<String> committed = committedOffsets();
      feeds.forEach(Feed::close);
      List<String> findings = Stream.concat(logs().stream(), committed.stream()).toList();
      return recording.text(timeline, findings);
    } finally {
      log.forget(prefix);
      growers.shutdownNow();
      feeds.forEach(Feed::close);
      dismissMembers();
      jvms.forEach(pool::giveBack);
    }
  }

  long worstDelayMs() {
    return timeline.worstDelayMs();
  }

  private void prepare() throws Exception {
    for (Script.Topic topic : script.topics()) {
      topics.create(prefix.add(topic.name()), topic.partitions(), topic.settings());
    }
    for (Script.Producer producer : script.producers()) {
      Cluster cluster = scene.cluster();
      String address =
          script.hasOutageOf(producer.topic()) ? cluster.proxy().address() : cluster.address();
      feeds.add(new Feed("p" + (feeds.size() + 1), producer, scene, address));
    }
    // Steps come first, so that a hold or an outage catches a record of the same instant.
    script.steps().forEach(step -> timeline.at(step.atMs(), () -> perform(step)));
    feeds.forEach(Feed::scheduleRecords);
    awaitAll(feeds, Feed::connect);
  }

  private void perform(Step step) throws Exception {
    long untilMs = step.atMs() + step.forMs();
    switch (step.action()) {
      case START -> member(step).start(step.app(), step.atMs());
      case HANDLER -> member(step).setHandler(step.ms());
      case STOP -> member(step).stop();
      case RESTART -> member(step).restart(step.app(), step.downMs());
      case CRASH -> member(step).crash();
      case PAUSE -> member(step).pause(untilMs);
      case OUTAGE -> feeds(step).forEach(feed -> feed.suffer(step.lose(), untilMs));
      case HOLD -> {
        feeds(step).forEach(Feed::hold);
        timeline.at(untilMs, () -> feeds(step).forEach(Feed::release));
      }
      case GROW -> {
        if (step.drain()) {
          feeds(step).forEach(Feed::hold);
          growers.execute(timeline.watched(() -> drainAndGrow(step)));
        } else {
          growers.execute(timeline.watched(() -> grow(step)));
        }
      }
      default -> throw new IllegalArgumentException("unknown action " + step.action());
    }
  }

  private void grow(Step step) throws Exception {
    topics.grow(prefix.add(step.topic()), step.partitions());
    recording.event(Recording.PLAYER, "grown " + step.topic() + " " + step.partitions());
  }

  private void drainAndGrow(Step step) throws Exception {
    awaitAll(feeds(step), Feed::flush);
    while (!isDrained(step.topic())) {
      Thread.sleep(DRAIN_CHECK_MS);
    }
    grow(step);
    topics.awaitReady(prefix.add(step.topic()), step.partitions());
    awaitAll(feeds(step), Feed::connect);
    feeds(step).forEach(Feed::release);
  }

  private boolean isDrained(String topic) throws Exception {
    Stream<App> readers =
        script.appsUntil(timeline.nowMs()).stream().filter(app -> app.topics().contains(topic));
    for (String group : groupsOf(readers)) {
      if (!topics.isDrained(prefix.add(topic), prefix.add(group))) {
        return false;
      }
    }
    return true;
  }

  private List<String> committedOffsets() throws Exception {
    List<String> lines = new ArrayList<>();
    for (String group : groupsOf(script.appsUntil(script.durationMs()).stream())) {
      topics
          .committed(prefix.add(group))
          .forEach((where, offset) -> lines.add("committed " + group + " " + where + " " + offset));
    }
    return lines;
  }

  private List<String> logs() throws Exception {
    List<String> lines = new ArrayList<>();
    for (Script.Topic topic : script.topics()) {
      for (Topics.Contents log : topics.read(prefix.add(topic.name()))) {
        String ids = log.ids().stream().map(id -> " " + id).collect(joining());
        lines.add("log " + log.partition() + " " + log.startOffset() + ids);
      }
    }
    return lines;
  }

  /** Waits only briefly, because the pool replaces a JVM that is still busy. */
  private void dismissMembers() throws Exception {
    List<CompletableFuture<Void>> closing = new ArrayList<>();
    for (Member member : members.values()) {
      closing.add(member.dismiss());
    }
    CompletableFuture.allOf(closing.toArray(CompletableFuture[]::new))
        .completeOnTimeout(null, DISMISSAL_SECONDS, TimeUnit.SECONDS)
        .get();
  }

  private Member member(Step step) {
    return members.computeIfAbsent(step.member(), name -> new Member(name, scene, spareJvms));
  }

  private List<Feed> feeds(Step step) {
    return feeds.stream().filter(feed -> feed.writesTo(step.topic())).toList();
  }

  private static List<String> groupsOf(Stream<App> apps) {
    return apps.map(App::group).distinct().sorted().toList();
  }

  private static void awaitAll(List<Feed> feeds, Function<Feed, Future<?>> work) throws Exception {
    for (Future<?> started : feeds.stream().map(work).toList()) {
      started.get();
    }
  }
}
