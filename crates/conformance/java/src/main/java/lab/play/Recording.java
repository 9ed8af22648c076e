package lab.play;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.kafka.common.utils.internals.AppInfoParser;

/** The lines of one play, gathered from many threads. */
final class Recording {
  static final String PLAYER = "player";
  private static final Pattern ADDRESS =
      Pattern.compile("(localhost:|127\\.0\\.0\\.1:|host='localhost', port=)\\d+");

  private final Prefix prefix;
  private final List<Entry> entries = new ArrayList<>();

  Recording(Prefix prefix) {
    this.prefix = prefix;
  }

  synchronized void add(String source, Line line) {
    entries.add(new Entry(source, line));
  }

  void event(String source, String message) {
    add(source, Line.event(Line.NONE, message));
  }

  /** Returns what happened within the timeline, and then the findings, dated at its end. */
  synchronized String text(Timeline timeline, List<String> findings) {
    long end = timeline.endMicros();
    findings.forEach(text -> add(PLAYER, new Line(end, Line.NONE, Line.NONE, Line.NONE, text)));
    entries.sort(Comparator.comparingLong(entry -> entry.line().micros()));
    StringBuilder text = new StringBuilder("# kafka " + AppInfoParser.getVersion() + "\n");
    for (Entry entry : entries) {
      long atMs = timeline.toMs(entry.line().micros());
      if (atMs >= 0 && entry.line().micros() <= end) {
        text.append(atMs + "\t" + entry.source() + "\t" + entry.line().cells() + "\n");
      }
    }
    String stripped = prefix.strip(text.toString());
    return ADDRESS.matcher(stripped).replaceAll(found -> found.group(1) + "9092");
  }

  private record Entry(String source, Line line) {}
}
