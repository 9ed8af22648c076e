package lab.play;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/** What to do to a broker and its clients, and when. */
record Script(
    String name,
    long durationMs,
    Map<String, String> broker,
    List<Topic> topics,
    List<Producer> producers,
    List<Step> steps) {

  Script {
    requireNonNull(name, "a script needs a name");
    broker = requireNonNullElse(broker, Map.of());
    topics = requireNonNullElse(topics, List.of());
    producers = requireNonNullElse(producers, List.of());
    steps = requireNonNullElse(steps, List.of());
  }

  static List<Script> readAll(InputStream json) throws IOException {
    return JsonMapper.builder()
        .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
        .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
        .build()
        .readerForListOf(Script.class)
        .readValue(json);
  }

  /** Returns the applications that have been asked to start by the given time. */
  List<App> appsUntil(long atMs) {
    return steps.stream().filter(s -> s.starts() && s.atMs() <= atMs).map(Step::app).toList();
  }

  boolean hasOutageOf(String topic) {
    return steps.stream().anyMatch(s -> s.action() == Action.OUTAGE && s.topic().equals(topic));
  }

  /** Returns one for each member, and one more for each crash that a member comes back from. */
  int jvmsNeeded() {
    long members = steps.stream().filter(Step::starts).map(Step::member).distinct().count();
    long returns = steps.stream().filter(s -> s.action() == Action.CRASH && isUndone(s)).count();
    return Math.toIntExact(members + returns);
  }

  private boolean isUndone(Step crash) {
    // An earlier restart may still be waiting for the member to close.
    return steps.stream()
        .filter(step -> step.starts() && step.member().equals(crash.member()))
        .anyMatch(step -> step.atMs() >= crash.atMs() || step.action() == Action.RESTART);
  }

  record Topic(String name, int partitions, Map<String, String> settings) {
    Topic {
      settings = requireNonNullElse(settings, Map.of());
    }
  }

  record Producer(String topic, Map<String, String> settings, List<Send> records) {
    Producer {
      settings = requireNonNullElse(settings, Map.of());
      records = requireNonNullElse(records, List.of());
    }
  }

  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  record Send(long atMs, String key, String value) {}

  /** A consumer application. */
  record App(String group, List<String> topics, Map<String, String> settings, Commit commitSync)
      implements Serializable {
    App {
      requireNonNull(group, "an app needs a group");
      requireNonNull(topics, "an app needs topics");
      requireNonNull(commitSync, "an app needs commit_sync");
      settings = requireNonNullElse(settings, Map.of());
    }

    App within(Prefix prefix) {
      return new App(
          prefix.add(group), topics.stream().map(prefix::add).toList(), settings, commitSync);
    }
  }

  /** One step. Each action reads only its own fields. */
  record Step(
      long atMs,
      @JsonProperty("do") Action action,
      String member,
      App app,
      long ms,
      long downMs,
      long forMs,
      String topic,
      int partitions,
      boolean drain,
      Loss lose) {
    Step {
      switch (requireNonNull(action, "a step needs an action")) {
        case GROW, HOLD, OUTAGE -> requireNonNull(topic, "this step needs a topic");
        default -> requireNonNull(member, "this step needs a member");
      }
      if (action == Action.START || action == Action.RESTART) {
        requireNonNull(app, "this step needs an app");
      } else if (action == Action.OUTAGE) {
        requireNonNull(lose, "an outage must say what it loses");
      }
    }

    boolean starts() {
      return action == Action.START || action == Action.RESTART;
    }
  }

  enum Action {
    START,
    HANDLER,
    STOP,
    RESTART,
    CRASH,
    PAUSE,
    GROW,
    HOLD,
    OUTAGE
  }

  /** When an application commits, relative to handling a batch. */
  enum Commit {
    BEFORE,
    AFTER,
    NEVER
  }

  enum Loss {
    REQUESTS,
    ACKS
  }
}
