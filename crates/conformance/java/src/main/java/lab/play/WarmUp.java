package lab.play;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** Throw-away clients that load the classes of a JVM and a broker before any clock starts. */
final class WarmUp {
  private static final String TOPIC = "warm-up";
  private static final int RECORDS = 50;
  private static final long TIME_LIMIT_SECONDS = 120;

  private WarmUp() {}

  /** Gives the throw-away consumers something to read. */
  static void fill(Cluster cluster) throws Exception {
    cluster.topics().create(TOPIC, 1, Map.of());
    Map<String, Object> settings = Map.of("bootstrap.servers", cluster.proxy().address());
    try (var producer =
        new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      for (int i = 0; i < RECORDS; i++) {
        producer.send(new ProducerRecord<>(TOPIC, "key", "value"));
      }
    }
  }

  /** Joins, reads, commits and leaves once with each protocol. */
  static void run(ConsumerJvm jvm, Cluster cluster) throws Exception {
    for (String protocol : List.of("classic", "consumer")) {
      var start = new Command.Start(app(protocol), cluster.address(), 0, Long.MAX_VALUE);
      var handled = new CompletableFuture<Void>();
      ConsumerJvm.Run run =
          jvm.start(
              start,
              line -> {
                if (line.message().startsWith("handled")) {
                  handled.complete(null);
                }
              });
      // It ends early on a broker that turns this protocol away.
      CompletableFuture.anyOf(handled, run.ended()).get(TIME_LIMIT_SECONDS, TimeUnit.SECONDS);
      jvm.send(new Command.Stop());
      run.ended().get(TIME_LIMIT_SECONDS, TimeUnit.SECONDS);
    }
  }

  private static Script.App app(String protocol) {
    Map<String, String> settings = new HashMap<>();
    settings.put("group.protocol", protocol);
    settings.put("auto.offset.reset", "earliest");
    // Closing waits for the fetch in flight.
    settings.put("fetch.max.wait.ms", "20");
    settings.put("retry.backoff.ms", "20");
    return new Script.App(
        Prefix.unique().add(protocol), List.of(TOPIC), settings, Script.Commit.AFTER);
  }
}
