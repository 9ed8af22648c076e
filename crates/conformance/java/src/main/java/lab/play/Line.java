package lab.play;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Something that was logged or that happened, stamped by the clock that all processes share. */
record Line(long micros, String thread, String level, String logger, String message) {
  static final String NONE = "-";

  Line {
    message = message.replace("\r", "").replace("\n", "\\n").replace("\t", "\\t");
  }

  static long nowMicros() {
    return ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
  }

  /** Returns an event of our own, as opposed to a line of Kafka's. */
  static Line event(String thread, String message) {
    return new Line(nowMicros(), thread, NONE, NONE, message);
  }

  static Line decode(String text) {
    String[] cells = text.split("\t", -1);
    return new Line(Long.parseLong(cells[0]), cells[1], cells[2], cells[3], cells[4]);
  }

  String encode() {
    return micros + "\t" + cells();
  }

  /** Returns everything but the time, separated by tabs. */
  String cells() {
    return String.join("\t", thread, level, logger, message);
  }
}
