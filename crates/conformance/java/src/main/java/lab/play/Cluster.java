package lab.play;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import lab.Broker;

/** A broker that many plays share, with its proxy and an admin client. */
record Cluster(Broker broker, Proxy proxy, Topics topics) implements AutoCloseable {
  private static final Map<String, String> UNLESS_SET =
      Map.of(
          "group.min.session.timeout.ms", "1",
          "group.consumer.min.session.timeout.ms", "1",
          "group.consumer.max.session.timeout.ms", "1800000",
          "group.consumer.min.heartbeat.interval.ms", "1",
          "group.consumer.max.heartbeat.interval.ms", "1800000",
          // Retention would otherwise not be checked in the first 30 s.
          "log.initial.task.delay.ms", "0",
          // The default takes 128 MiB of heap for each broker.
          "log.cleaner.dedupe.buffer.size", "4194304");

  static Cluster start(Map<String, String> overrides) throws Exception {
    Map<String, String> settings = new HashMap<>(UNLESS_SET);
    settings.putAll(overrides);
    Proxy proxy = new Proxy();
    try {
      Broker broker = Broker.start(settings, Optional.of(proxy.address()));
      proxy.forwardTo(broker.portBehindProxy());
      return new Cluster(broker, proxy, new Topics(broker.address()));
    } catch (Exception e) {
      proxy.close();
      throw e;
    }
  }

  String address() {
    return broker.address();
  }

  @Override
  public void close() throws IOException {
    try (broker;
        proxy) {
      topics.close();
    }
  }
}
