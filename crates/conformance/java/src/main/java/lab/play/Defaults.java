package lab.play;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import kafka.server.KafkaConfig;
import lab.Tables;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef.ConfigKey;
import org.apache.kafka.common.utils.internals.AppInfoParser;
import org.apache.kafka.storage.internals.log.LogConfig;

/** Records the default values of settings, from Kafka's own definitions. */
public final class Defaults {
  private Defaults() {}

  /** Answers rows of {@code scope} and {@code name}. */
  public static void main(String[] args) throws IOException {
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "off");
    Tables.printRow("# kafka " + AppInfoParser.getVersion());
    Tables.printRow("scope", "name", "default");
    for (String[] row : Tables.readRows()) {
      ConfigKey key = definitions(row[0]).get(row[1]);
      if (key == null) {
        throw new IllegalArgumentException("Kafka has no " + row[0] + " setting " + row[1]);
      }
      Tables.printRow(row[0], row[1], key.hasDefault() ? text(key.defaultValue) : "");
    }
  }

  private static Map<String, ConfigKey> definitions(String scope) {
    return switch (scope) {
      case "consumer" -> ConsumerConfig.configDef().configKeys();
      case "producer" -> ProducerConfig.configDef().configKeys();
      case "topic" -> LogConfig.configKeys();
      case "broker" -> KafkaConfig.configDef().configKeys();
      default -> throw new IllegalArgumentException("unknown scope " + scope);
    };
  }

  private static String text(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(Defaults::text).collect(joining(","));
    }
    return value instanceof Class<?> type ? type.getName() : Objects.toString(value, "");
  }
}
