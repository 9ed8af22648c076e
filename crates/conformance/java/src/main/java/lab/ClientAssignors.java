package lab;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.Assignment;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.GroupSubscription;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.RebalanceProtocol;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.Subscription;
import org.apache.kafka.common.TopicPartition;

/** Calls an assignor as the members and the leader of a classic group do. */
final class ClientAssignors {
  private ClientAssignors() {}

  static List<List<TopicPartition>> assign(
      Supplier<ConsumerPartitionAssignor> assignors, Group group, Ids ids) {
    if (group.members().isEmpty()) {
      // Without a member there is no leader to run the assignor.
      return List.of();
    }
    Map<String, Subscription> subscriptions = new HashMap<>();
    for (Group.Member member : group.members()) {
      subscriptions.put(ids.of(member), subscription(assignors.get(), member));
    }
    Map<String, Assignment> assignments =
        assignors
            .get()
            .assign(Topic.cluster(group.partitionCounts()), new GroupSubscription(subscriptions))
            .groupAssignment();
    return group.members().stream()
        .map(member -> assignments.get(ids.of(member)).partitions())
        .toList();
  }

  /** The member's own assignor is told of its last assignment, and writes the user data. */
  @SuppressWarnings("removal") // Only a running consumer has another source of group metadata.
  private static Subscription subscription(ConsumerPartitionAssignor own, Group.Member member) {
    own.onAssignment(
        new Assignment(member.owned()),
        new ConsumerGroupMetadata("lab", member.generation(), member.name(), member.instanceId()));
    // An eager member has given up its partitions by the time it joins.
    boolean stillOwns = own.supportedProtocols().contains(RebalanceProtocol.COOPERATIVE);
    var subscription =
        new Subscription(
            member.topics(),
            own.subscriptionUserData(Set.copyOf(member.topics())),
            stillOwns ? member.owned() : List.of(),
            member.generation(),
            Optional.empty());
    subscription.setGroupInstanceId(member.instanceId());
    return subscription;
  }
}
