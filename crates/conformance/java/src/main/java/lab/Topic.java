package lab;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.PartitionInfo;

/** The metadata that a broker would send about healthy topics. */
final class Topic {
  static final String NAME = "orders";

  private Topic() {}

  static Cluster withPartitions(int count) {
    return cluster(Map.of(NAME, count));
  }

  static Cluster cluster(Map<String, Integer> partitionCounts) {
    Node leader = new Node(1, "localhost", 0);
    Node[] replicas = {leader};
    List<PartitionInfo> partitions = new ArrayList<>();
    partitionCounts.forEach(
        (name, count) -> {
          for (int partition = 0; partition < count; partition++) {
            partitions.add(new PartitionInfo(name, partition, leader, replicas, replicas));
          }
        });
    return new Cluster("lab", List.of(leader), partitions, Set.of(), Set.of());
  }
}
