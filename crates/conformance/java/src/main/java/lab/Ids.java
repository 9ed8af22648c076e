package lab;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.kafka.common.Uuid;

/** One draw of all that chance decides in a real group. Ids always sort as the names do. */
final class Ids {
  /** More than any map here has, and a multiple of every smaller table. */
  private static final int BUCKETS = 64;

  /** The order in which a hash map will hold the ids. */
  enum HashOrder {
    SORTED,
    REVERSED,
    RANDOM
  }

  private final Map<String, String> memberIds = new HashMap<>();
  private final Map<String, Uuid> topicIds = new HashMap<>();
  private final HashOrder order;
  private final Random random;

  Ids(Group group, HashOrder order, Random random) {
    this.order = order;
    this.random = random;
    List<Group.Member> members = group.sortedMembers();
    for (int rank = 0; rank < members.size(); rank++) {
      String name = members.get(rank).name();
      Supplier<String> ids = () -> name + "-" + new UUID(random.nextLong(), random.nextLong());
      memberIds.put(name, draw(ids, rank, members.size()));
    }
    List<String> topics = group.partitionCounts().keySet().stream().sorted().toList();
    for (int rank = 0; rank < topics.size(); rank++) {
      long high = rank + 1;
      topicIds.put(
          topics.get(rank), draw(() -> new Uuid(high, random.nextLong()), rank, topics.size()));
    }
  }

  String of(Group.Member member) {
    return memberIds.get(member.name());
  }

  Uuid of(String topic) {
    return topicIds.get(topic);
  }

  /** Returns partition numbers as a stored target might list them, which its history decides. */
  List<Integer> listed(List<Integer> numbers) {
    List<Integer> listed = new ArrayList<>(numbers);
    Collections.sort(listed);
    if (order != HashOrder.SORTED) {
      Collections.shuffle(listed, random);
    }
    return listed;
  }

  private <T> T draw(Supplier<T> ids, int rank, int count) {
    int wanted = order == HashOrder.REVERSED ? count - 1 - rank : rank;
    while (true) {
      T id = ids.get();
      int hash = id.hashCode();
      if (order == HashOrder.RANDOM || Math.floorMod(hash ^ (hash >>> 16), BUCKETS) == wanted) {
        return id;
      }
    }
  }
}
