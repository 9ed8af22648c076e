package lab.play;

import static java.util.stream.Collectors.joining;
import static lab.play.ConsumerMain.event;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import lab.play.Script.Commit;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.serialization.StringDeserializer;

/** One life of a consumer application: it subscribes, then polls, handles and commits. */
final class Application implements ConsumerRebalanceListener {
  private static final Duration POLL_TIMEOUT = Duration.ofMillis(100);
  // Oversleeping by less is jitter, which later records make up for. More is taken for a pause.
  private static final long JITTER_MICROS = 100_000;

  private final Command.Start start;
  private final CountDownLatch dismissed = new CountDownLatch(1);
  private volatile long handlerMs;
  private volatile boolean stopping;
  private KafkaConsumer<String, String> consumer;

  Application(Command.Start start) {
    this.start = start;
    handlerMs = start.handlerMs();
  }

  /** Called on another thread than {@link #run}. */
  void obey(Command command) {
    if (command instanceof Command.Handler handler) {
      handlerMs = handler.ms();
    } else if (command instanceof Command.Stop) {
      stopping = true;
    } else {
      dismissed.countDown();
    }
  }

  void run() throws InterruptedException {
    event("started");
    try {
      consumer = create();
      consumer.subscribe(start.app().topics(), this);
    } catch (RuntimeException e) {
      event("refused " + Failures.describe(Failures.rootCause(e)));
      if (consumer != null) {
        close();
      }
      return;
    }
    ConsumerMain.print(ConsumerMain.SUBSCRIBED);
    try {
      while (!stopping && isWanted()) {
        process(consumer.poll(POLL_TIMEOUT));
      }
    } catch (RuntimeException e) {
      event("fatal " + Failures.describe(e));
    }
    if (!isWanted()) {
      // Closing may commit, so it waits until the player has read the committed offsets.
      dismissed.await();
    }
    close();
  }

  private KafkaConsumer<String, String> create() {
    Map<String, Object> settings = new HashMap<>(start.app().settings());
    // Registering metrics with JMX is a large part of the time that a consumer takes to start.
    settings.putIfAbsent("metric.reporters", "");
    settings.put("group.id", start.app().group());
    settings.put("bootstrap.servers", start.address());
    return new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
  }

  private boolean isWanted() {
    return Line.nowMicros() < start.endMicros() && dismissed.getCount() > 0;
  }

  private void process(ConsumerRecords<String, String> batch) {
    if (batch.isEmpty()) {
      return;
    }
    commitIf(Commit.BEFORE);
    long due = Line.nowMicros();
    for (ConsumerRecord<String, String> record : batch) {
      due += TimeUnit.MILLISECONDS.toMicros(handlerMs);
      sleepUntil(Math.min(due, start.endMicros()));
      if (!isWanted()) {
        return;
      }
      var partition = new TopicPartition(record.topic(), record.partition());
      event("handled " + partition + " " + record.offset() + " " + Topics.idOf(record));
      if (Line.nowMicros() - due > JITTER_MICROS) {
        due = Line.nowMicros();
      }
    }
    commitIf(Commit.AFTER);
  }

  /** Unlike {@code Thread.sleep}, does not round to milliseconds. */
  private static void sleepUntil(long micros) {
    for (long now = Line.nowMicros(); now < micros; now = Line.nowMicros()) {
      LockSupport.parkNanos(TimeUnit.MICROSECONDS.toNanos(micros - now));
    }
  }

  private void commitIf(Commit moment) {
    if (start.app().commitSync() == moment && isWanted()) {
      try {
        consumer.commitSync();
      } catch (CommitFailedException | RebalanceInProgressException e) {
        event("commit-failed " + e.getClass().getSimpleName());
      }
    }
  }

  private void close() {
    try {
      consumer.close();
    } catch (RuntimeException e) {
      event("fatal " + Failures.describe(e));
    }
    event("closed");
  }

  @Override
  public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
    event("assigned" + list(partitions));
  }

  @Override
  public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
    event("revoked" + list(partitions));
  }

  @Override
  public void onPartitionsLost(Collection<TopicPartition> partitions) {
    event("lost" + list(partitions));
  }

  private static String list(Collection<TopicPartition> partitions) {
    return partitions.stream().sorted(Topics.ORDER).map(each -> " " + each).collect(joining());
  }
}
