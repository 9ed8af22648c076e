package lab.play;

import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Changes and inspects the topics and committed offsets of one broker. */
final class Topics implements AutoCloseable {
  static final Comparator<TopicPartition> ORDER =
      Comparator.comparing(TopicPartition::topic).thenComparingInt(TopicPartition::partition);
  private static final Duration TIME_LIMIT = Duration.ofSeconds(30);
  private static final int RETRY_MS = 10;

  private final String address;
  private final Admin admin;

  Topics(String address) {
    this.address = address;
    admin = Admin.create(Map.of("bootstrap.servers", address, "retry.backoff.ms", RETRY_MS));
  }

  /** Returns a record's value without its padding. */
  static String idOf(ConsumerRecord<String, String> record) {
    return String.valueOf(record.value()).strip();
  }

  void create(String topic, int partitions, Map<String, String> settings) throws Exception {
    var wanted = new NewTopic(topic, partitions, (short) 1).configs(settings);
    admin.createTopics(List.of(wanted)).all().get();
    awaitReady(topic, partitions);
  }

  void grow(String topic, int partitions) throws Exception {
    admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(partitions))).all().get();
  }

  /** Waits until the broker leads all partitions, which is a moment after they were created. */
  void awaitReady(String topic, int partitions) throws Exception {
    long deadline = System.nanoTime() + TIME_LIMIT.toNanos();
    while (true) {
      try {
        if (partitionsOf(topic).size() >= partitions) {
          offsets(partitionsOf(topic), OffsetSpec.latest());
          return;
        }
      } catch (ExecutionException e) {
        if (!(e.getCause() instanceof RetriableException)) {
          throw e;
        }
      }
      checkDeadline(deadline, topic + " did not become ready");
      Thread.sleep(RETRY_MS);
    }
  }

  /** Tells whether the group has committed the end of each partition that holds records. */
  boolean isDrained(String topic, String group) throws Exception {
    List<TopicPartition> partitions = partitionsOf(topic);
    Map<TopicPartition, Long> starts = offsets(partitions, OffsetSpec.earliest());
    Map<TopicPartition, Long> ends = offsets(partitions, OffsetSpec.latest());
    Map<TopicPartition, Long> committed = committed(group);
    return partitions.stream()
        .filter(partition -> starts.get(partition) < ends.get(partition))
        .allMatch(partition -> ends.get(partition).equals(committed.get(partition)));
  }

  SortedMap<TopicPartition, Long> committed(String group) throws Exception {
    SortedMap<TopicPartition, Long> offsets = new TreeMap<>(ORDER);
    admin
        .listConsumerGroupOffsets(group)
        .partitionsToOffsetAndMetadata()
        .get()
        .forEach((partition, committed) -> offsets.put(partition, committed.offset()));
    return offsets;
  }

  /** Reads all that the partitions of a topic hold. */
  List<Contents> read(String topic) throws Exception {
    List<TopicPartition> partitions = partitionsOf(topic);
    while (true) {
      try {
        return read(partitions);
      } catch (OffsetOutOfRangeException overtaken) {
        // Retention has moved the start of a log since it was looked up.
      }
    }
  }

  private List<Contents> read(List<TopicPartition> partitions) throws Exception {
    Map<TopicPartition, Long> starts = offsets(partitions, OffsetSpec.earliest());
    Map<TopicPartition, Long> ends = offsets(partitions, OffsetSpec.latest());
    List<Contents> contents =
        partitions.stream().map(p -> new Contents(p, starts.get(p), new ArrayList<>())).toList();
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers", address,
            "auto.offset.reset", "none",
            "fetch.max.wait.ms", RETRY_MS);
    try (var reader =
        new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
      reader.assign(partitions);
      starts.forEach(reader::seek);
      long deadline = System.nanoTime() + TIME_LIMIT.toNanos();
      while (partitions.stream().anyMatch(each -> reader.position(each) < ends.get(each))) {
        for (var record : reader.poll(Duration.ofMillis(RETRY_MS))) {
          contents.get(record.partition()).ids().add(idOf(record));
        }
        checkDeadline(deadline, "could not read back " + partitions);
      }
    }
    return contents;
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }

  private List<TopicPartition> partitionsOf(String topic) throws Exception {
    var description = admin.describeTopics(List.of(topic)).allTopicNames().get().get(topic);
    return IntStream.range(0, description.partitions().size())
        .mapToObj(partition -> new TopicPartition(topic, partition))
        .toList();
  }

  private Map<TopicPartition, Long> offsets(List<TopicPartition> partitions, OffsetSpec which)
      throws Exception {
    var request = partitions.stream().collect(toMap(each -> each, each -> which));
    return admin.listOffsets(request).all().get().entrySet().stream()
        .collect(toMap(Map.Entry::getKey, entry -> entry.getValue().offset()));
  }

  private static void checkDeadline(long deadline, String complaint) throws TimeoutException {
    if (System.nanoTime() - deadline > 0) {
      throw new TimeoutException(complaint);
    }
  }

  record Contents(TopicPartition partition, long startOffset, List<String> ids) {}
}
