package lab;

import static java.util.Comparator.comparing;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;

/** A consumer group to ask the assignors about. A topic without partitions does not exist. */
record Group(Map<String, Integer> partitionCounts, List<Member> members) {
  /** The name is the member id without its random suffix. */
  record Member(
      String name,
      Optional<String> instanceId,
      List<String> topics,
      int generation,
      List<TopicPartition> owned) {}

  static Group parse(String topicsCell, String membersCell) {
    Map<String, Integer> counts = new LinkedHashMap<>();
    split(topicsCell, " ")
        .map(topic -> topic.split(":"))
        .forEach(topic -> counts.put(topic[0], Integer.valueOf(topic[1])));
    List<String> names = List.copyOf(counts.keySet());
    return new Group(counts, split(membersCell, " ").map(text -> member(text, names)).toList());
  }

  /** Returns every partition, topic by topic. */
  List<TopicPartition> partitions() {
    return partitionCounts.keySet().stream().flatMap(this::partitionsOf).toList();
  }

  /**
   * Returns the members by name. Those without topics come last, or the sticky assignors would take
   * them for subscribers.
   */
  List<Member> sortedMembers() {
    return members.stream()
        .sorted(comparing((Member member) -> member.topics().isEmpty()).thenComparing(Member::name))
        .toList();
  }

  private Stream<TopicPartition> partitionsOf(String topic) {
    return IntStream.range(0, partitionCounts.get(topic))
        .mapToObj(number -> new TopicPartition(topic, number));
  }

  private static Member member(String text, List<String> names) {
    String[] fields = text.split("/", -1);
    return new Member(
        fields[0],
        Optional.of(fields[1]).filter(id -> !id.isEmpty()),
        split(fields[2], "").map(letter -> topic(letter, names)).toList(),
        Integer.parseInt(fields[3]),
        split(fields[4], ",").map(owned -> partition(owned, names)).toList());
  }

  private static TopicPartition partition(String text, List<String> names) {
    return new TopicPartition(topic(text, names), Integer.parseInt(text.substring(1)));
  }

  private static String topic(String text, List<String> names) {
    return names.get(text.charAt(0) - 'a');
  }

  private static Stream<String> split(String text, String separator) {
    return Arrays.stream(text.split(separator)).filter(part -> !part.isEmpty());
  }
}
