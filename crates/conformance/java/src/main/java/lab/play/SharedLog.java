package lab.play;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Hands each line of the brokers and producers in this process to the play that it is about. */
final class SharedLog {
  private static final String COORDINATOR = "org.apache.kafka.coordinator.group";
  private static final String CLIENTS = "org.apache.kafka.clients";
  private static final Pattern PRODUCER = Pattern.compile("^\\[Producer clientId=([^],]+)");
  private static final Pattern MEMBER_UUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  // This line names neither group nor member, but follows one that does on the same thread.
  private static final String NAMELESS = "Static member which joins during Stable stage";

  private final Map<Prefix, Recording> recordings = new ConcurrentHashMap<>();
  private final Map<String, Prefix> playsByMember = new ConcurrentHashMap<>();
  private final ThreadLocal<Optional<Prefix>> previous = ThreadLocal.withInitial(Optional::empty);

  static SharedLog install() {
    SharedLog log = new SharedLog();
    LogTap.install(Map.of(COORDINATOR, "info", CLIENTS, "warn"), log::route);
    return log;
  }

  void follow(Prefix prefix, Recording recording) {
    recordings.put(prefix, recording);
  }

  void forget(Prefix prefix) {
    recordings.remove(prefix);
    playsByMember.values().removeIf(prefix::equals);
  }

  private void route(LogTap.Entry entry) {
    String message = entry.message();
    Matcher producer = PRODUCER.matcher(message);
    if (producer.find()) {
      playNamedIn(message).ifPresent(play -> add(play, play.strip(producer.group(1)), entry));
    } else if (entry.logger().startsWith(COORDINATOR)) {
      Optional<Prefix> about = playNamedIn(message).or(() -> playImpliedBy(message));
      previous.set(about);
      about.ifPresent(
          play -> {
            membersIn(message).forEach(member -> playsByMember.put(member, play));
            add(play, "broker", entry);
          });
    }
  }

  private Optional<Prefix> playNamedIn(String message) {
    return recordings.keySet().stream().filter(prefix -> prefix.occursIn(message)).findAny();
  }

  private Optional<Prefix> playImpliedBy(String message) {
    if (message.contains(NAMELESS)) {
      return previous.get();
    }
    return membersIn(message).flatMap(id -> Stream.ofNullable(playsByMember.get(id))).findAny();
  }

  private static Stream<String> membersIn(String message) {
    return MEMBER_UUID.matcher(message).results().map(MatchResult::group);
  }

  private void add(Prefix play, String source, LogTap.Entry entry) {
    Recording recording = recordings.get(play);
    if (recording != null) {
      recording.add(source, entry.toLine(Line.NONE));
    }
  }
}
