package lab;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.coordinator.group.api.assignor.ConsumerGroupPartitionAssignor;
import org.apache.kafka.coordinator.group.api.assignor.MemberAssignment;
import org.apache.kafka.coordinator.group.api.assignor.SubscribedTopicDescriber;
import org.apache.kafka.coordinator.group.api.assignor.SubscriptionType;
import org.apache.kafka.coordinator.group.generated.ConsumerGroupTargetAssignmentMemberValue;
import org.apache.kafka.coordinator.group.modern.Assignment;
import org.apache.kafka.coordinator.group.modern.GroupSpecImpl;
import org.apache.kafka.coordinator.group.modern.MemberSubscriptionAndAssignmentImpl;

/** Calls an assignor as the coordinator of a KIP-848 group does. */
final class BrokerAssignors implements SubscribedTopicDescriber {
  private final Group group;
  private final Ids ids;
  private final Map<Uuid, String> topicNames = new HashMap<>();
  private final Map<Uuid, Map<Integer, String>> targetOwners = new HashMap<>();

  private BrokerAssignors(Group group, Ids ids) {
    this.group = group;
    this.ids = ids;
    group.partitionCounts().keySet().forEach(topic -> topicNames.put(ids.of(topic), topic));
  }

  static List<List<TopicPartition>> assign(
      ConsumerGroupPartitionAssignor assignor, Group group, Ids ids) {
    var broker = new BrokerAssignors(group, ids);
    Map<String, MemberAssignment> targets = assignor.assign(broker.spec(), broker).members();
    return group.members().stream()
        .map(member -> broker.partitions(targets.getOrDefault(ids.of(member), Assignment.EMPTY)))
        .toList();
  }

  @Override
  public int numPartitions(Uuid topicId) {
    return group.partitionCounts().get(topicNames.get(topicId));
  }

  @Override
  public Set<String> racksForPartition(Uuid topicId, int partition) {
    return Set.of();
  }

  private GroupSpecImpl spec() {
    Map<String, MemberSubscriptionAndAssignmentImpl> members = new HashMap<>();
    for (Group.Member member : group.sortedMembers()) {
      Set<Uuid> existingTopics =
          member.topics().stream()
              .map(ids::of)
              .filter(id -> numPartitions(id) > 0)
              .collect(toSet());
      members.put(
          ids.of(member),
          new MemberSubscriptionAndAssignmentImpl(
              Optional.empty(), member.instanceId(), existingTopics, target(member)));
    }
    long subscriptions =
        group.members().stream().map(member -> Set.copyOf(member.topics())).distinct().count();
    var type = subscriptions > 1 ? SubscriptionType.HETEROGENEOUS : SubscriptionType.HOMOGENEOUS;
    return new GroupSpecImpl(members, type, targetOwners);
  }

  /** A target never holds a partition twice, so only the first claim to each goes into it. */
  private Assignment target(Group.Member member) {
    Map<Uuid, List<Integer>> numbers = new TreeMap<>();
    for (TopicPartition owned : member.owned()) {
      Uuid topic = ids.of(owned.topic());
      Map<Integer, String> owners = targetOwners.computeIfAbsent(topic, id -> new HashMap<>());
      if (owners.putIfAbsent(owned.partition(), ids.of(member)) == null) {
        numbers.computeIfAbsent(topic, id -> new ArrayList<>()).add(owned.partition());
      }
    }
    var stored = new ConsumerGroupTargetAssignmentMemberValue();
    numbers.forEach(
        (topic, owned) ->
            stored
                .topicPartitions()
                .add(
                    new ConsumerGroupTargetAssignmentMemberValue.TopicPartition()
                        .setTopicId(topic)
                        .setPartitions(ids.listed(owned))));
    return Assignment.fromRecord(stored);
  }

  private List<TopicPartition> partitions(MemberAssignment target) {
    List<TopicPartition> partitions = new ArrayList<>();
    for (Map.Entry<Uuid, Set<Integer>> topic : target.partitions().entrySet()) {
      for (int number : topic.getValue()) {
        partitions.add(new TopicPartition(topicNames.get(topic.getKey()), number));
      }
    }
    return partitions;
  }
}
