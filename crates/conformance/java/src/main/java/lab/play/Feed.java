package lab.play;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import lab.play.Script.Send;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** One producer of a script. It has a thread of its own, because {@code send} may block. */
final class Feed implements AutoCloseable {
  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(2);

  private final Script.Producer script;
  private final Scene scene;
  private final String topic;
  private final String clientId;
  private final Map<String, Object> settings;
  private final ExecutorService sender = Executors.newSingleThreadExecutor();
  private final List<Send> waiting = new ArrayList<>();
  private int holds;
  private volatile KafkaProducer<String, String> producer;

  Feed(String name, Script.Producer script, Scene scene, String address) {
    this.script = script;
    this.scene = scene;
    topic = scene.prefix().add(script.topic());
    // The log and the proxy know a producer by its id.
    clientId = scene.prefix().add(name);
    settings = new HashMap<>(script.settings());
    settings.put("client.id", clientId);
    settings.put("bootstrap.servers", address);
  }

  boolean writesTo(String scriptTopic) {
    return script.topic().equals(scriptTopic);
  }

  /** Puts a new producer with fresh metadata in the place of the old one, if there is one. */
  Future<?> connect() {
    return sender.submit(
        () -> {
          closeProducer();
          producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
          producer.partitionsFor(topic);
        });
  }

  void scheduleRecords() {
    script.records().forEach(send -> scene.timeline().at(send.atMs(), () -> offer(send)));
  }

  synchronized void hold() {
    holds++;
  }

  synchronized void release() {
    holds--;
    sendUnlessHeld();
  }

  Future<?> flush() {
    return sender.submit(() -> producer.flush());
  }

  void suffer(Script.Loss loss, long untilMs) {
    Proxy proxy = scene.cluster().proxy();
    Proxy.Outage outage = proxy.stall(clientId, loss);
    scene.timeline().at(untilMs, () -> proxy.reset(outage));
  }

  @Override
  public void close() {
    sender.shutdownNow();
    closeProducer();
  }

  private synchronized void offer(Send send) {
    waiting.add(send);
    sendUnlessHeld();
  }

  private void sendUnlessHeld() {
    if (holds == 0) {
      for (Send send : waiting) {
        var record = new ProducerRecord<>(topic, send.key(), send.value());
        sender.execute(scene.timeline().watched(() -> producer.send(record)));
      }
      waiting.clear();
    }
  }

  private void closeProducer() {
    if (producer != null) {
      producer.close(CLOSE_TIMEOUT);
    }
  }
}
