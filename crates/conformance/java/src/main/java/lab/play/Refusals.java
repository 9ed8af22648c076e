package lab.play;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lab.Tables;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.internals.AppInfoParser;

/** Records which settings a client refuses as it starts, and in what words. */
public final class Refusals {
  private Refusals() {}

  /** Answers rows of {@code kind} and {@code settings}, the latter as {@code a=b;c=d}. */
  public static void main(String[] args) throws IOException {
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "off");
    Tables.printRow("# kafka-clients " + AppInfoParser.getVersion());
    Tables.printRow("kind", "settings", "outcome");
    // A producer connects at once. Holding the port keeps it from reaching anything else.
    try (var silent = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      for (String[] row : Tables.readRows()) {
        Map<String, Object> settings = parse(row[1]);
        settings.put("bootstrap.servers", "localhost:" + silent.getLocalPort());
        Tables.printRow(row[0], row[1], outcome(row[0], settings));
      }
    }
  }

  private static Map<String, Object> parse(String text) {
    Map<String, Object> settings = new HashMap<>();
    for (String pair : text.isEmpty() ? new String[0] : text.split(";")) {
      String[] parts = pair.split("=", 2);
      if (parts.length != 2) {
        throw new IllegalArgumentException("expected name=value, got " + pair);
      }
      settings.put(parts[0], parts[1]);
    }
    return settings;
  }

  private static String outcome(String kind, Map<String, Object> settings) {
    try {
      return switch (kind) {
        case "consumer" -> constructConsumer(settings);
        case "producer" -> constructProducer(settings);
        default -> throw new IllegalArgumentException("unknown kind " + kind);
      };
    } catch (KafkaException | IllegalStateException e) {
      return Failures.rootCause(e).getMessage();
    }
  }

  private static String constructConsumer(Map<String, Object> settings) {
    settings.putIfAbsent("group.id", "g");
    var consumer =
        new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
    try {
      consumer.subscribe(List.of("orders"));
    } finally {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
    return "accepted";
  }

  private static String constructProducer(Map<String, Object> settings) {
    settings.put("key.serializer", StringSerializer.class);
    settings.put("value.serializer", StringSerializer.class);
    // Closing waits for any request that the silent port has left unanswered.
    settings.put("request.timeout.ms", 20);
    new KafkaProducer<String, String>(settings).close(Duration.ZERO);
    // The config switches idempotence off by itself when another setting rules it out.
    return "accepted idempotent=" + new ProducerConfig(settings).getBoolean("enable.idempotence");
  }
}
