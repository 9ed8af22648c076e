package lab;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import lab.Ids.HashOrder;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.RangeAssignor;
import org.apache.kafka.clients.consumer.RoundRobinAssignor;
import org.apache.kafka.clients.consumer.StickyAssignor;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.utils.internals.AppInfoParser;
import org.apache.kafka.coordinator.group.api.assignor.ConsumerGroupPartitionAssignor;
import org.apache.kafka.coordinator.group.assignor.UniformAssignor;

/**
 * Records how the client's four assignors and the broker's two share out each group's partitions.
 *
 * <p>Some walk hash maps of random ids. Each group is therefore asked first under ids whose hash
 * order is their sort order, which has one right answer, and then under others to see what varies.
 */
public final class Assignors {
  private static final int RANDOM_DRAWS = 30;

  private record Column(String name, BiFunction<Group, Ids, List<List<TopicPartition>>> assignor) {
    Outcome ask(Group group, Ids ids) {
      List<List<TopicPartition>> assignment;
      try {
        assignment = assignor.apply(group, ids);
      } catch (RuntimeException thrown) {
        return Outcome.BROKEN;
      }
      return Outcome.of(group, assignment);
    }
  }

  private Assignors() {}

  /** Reads the groups and prints the recording. */
  public static void main(String[] args) throws IOException {
    // The sticky assignors log every assignment and every conflicting claim.
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "off");
    List<Column> columns =
        List.of(
            client(RangeAssignor::new),
            client(RoundRobinAssignor::new),
            client(StickyAssignor::new),
            client(CooperativeStickyAssignor::new),
            broker(new UniformAssignor()),
            broker(new org.apache.kafka.coordinator.group.assignor.RangeAssignor()));
    Tables.printRow("# kafka-clients and kafka-group-coordinator " + AppInfoParser.getVersion());
    printRow("topics", "members", columns.stream().map(Column::name).toList());
    for (String[] row : Tables.readRows()) {
      Group group = Group.parse(row[0], row[1]);
      List<Ids> draws = draws(group, new Random(List.of(row).hashCode()));
      List<String> cells = new ArrayList<>();
      for (Column column : columns) {
        cells.add(Outcome.cell(draws.stream().map(ids -> column.ask(group, ids)).toList()));
      }
      printRow(row[0], row[1], cells);
    }
  }

  private static Column client(Supplier<ConsumerPartitionAssignor> assignors) {
    return new Column(
        assignors.get().name(), (group, ids) -> ClientAssignors.assign(assignors, group, ids));
  }

  private static Column broker(ConsumerGroupPartitionAssignor assignor) {
    return new Column(
        "broker-" + assignor.name(), (group, ids) -> BrokerAssignors.assign(assignor, group, ids));
  }

  private static List<Ids> draws(Group group, Random random) {
    List<Ids> draws = new ArrayList<>();
    draws.add(new Ids(group, HashOrder.SORTED, random));
    draws.add(new Ids(group, HashOrder.REVERSED, random));
    for (int draw = 0; draw < RANDOM_DRAWS; draw++) {
      draws.add(new Ids(group, HashOrder.RANDOM, random));
    }
    return draws;
  }

  private static void printRow(String topics, String members, List<String> answers) {
    Tables.printRow(topics, members, String.join("\t", answers));
  }
}
