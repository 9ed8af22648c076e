package lab;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import org.apache.kafka.common.TopicPartition;

/**
 * One answer of an assignor.
 *
 * @param owners for each partition its member as a base-36 digit, or a hyphen
 * @param balance the members' partition counts, ascending
 * @param moves how many claimed partitions were taken from their claimants
 */
record Outcome(String owners, String balance, int moves) {
  static final Outcome BROKEN = new Outcome("!broken", "", 0);
  static final Outcome UNSUBSCRIBED = new Outcome("!unsubscribed", "", 0);

  static Outcome of(Group group, List<List<TopicPartition>> assignment) {
    List<TopicPartition> partitions = group.partitions();
    char[] owners = new char[partitions.size()];
    Arrays.fill(owners, '-');
    int moves = 0;
    for (int number = 0; number < assignment.size(); number++) {
      Group.Member member = group.members().get(number);
      List<TopicPartition> given = assignment.get(number);
      for (TopicPartition partition : given) {
        int place = partitions.indexOf(partition);
        if (place < 0 || owners[place] != '-') {
          return BROKEN;
        }
        if (!member.topics().contains(partition.topic())) {
          return UNSUBSCRIBED;
        }
        owners[place] = Character.forDigit(number, Character.MAX_RADIX);
      }
      moves += (int) member.owned().stream().filter(owned -> !given.contains(owned)).count();
    }
    String balance =
        assignment.stream().map(List::size).sorted().map(String::valueOf).collect(joining(","));
    return new Outcome(new String(owners), balance, moves);
  }

  /** Returns the first outcome's owners, and if others differ, every balance and the moves. */
  static String cell(List<Outcome> outcomes) {
    Outcome first = outcomes.get(0);
    if (!first.isSound() || outcomes.stream().allMatch(first::equals)) {
      return first.owners;
    }
    List<Outcome> sound = outcomes.stream().filter(Outcome::isSound).toList();
    String balances =
        sound.stream().map(Outcome::balance).distinct().sorted().collect(joining("|"));
    IntSummaryStatistics moves = sound.stream().mapToInt(Outcome::moves).summaryStatistics();
    return first.owners + " " + balances + " " + moves.getMin() + "-" + moves.getMax();
  }

  private boolean isSound() {
    return !equals(BROKEN) && !equals(UNSUBSCRIBED);
  }
}
