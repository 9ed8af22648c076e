package lab.play;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/**
 * Takes the place of the stream that slf4j-simple prints to, and hands on each entry whole.
 *
 * <p>For one entry the logger prints a string, then the stack trace if there is one, and flushes.
 * All of this happens on the thread that logged.
 */
final class LogTap extends PrintStream {
  private final Consumer<Entry> listener;
  private final ThreadLocal<String> text = new ThreadLocal<>();
  private final ThreadLocal<Throwable> thrown = new ThreadLocal<>();

  private LogTap(Consumer<Entry> listener) {
    super(OutputStream.nullOutputStream());
    this.listener = listener;
  }

  /** Must run before any Kafka class loads, because the logger reads its settings once. */
  static void install(Map<String, String> levelsByPackage, Consumer<Entry> listener) {
    set("defaultLogLevel", "off");
    set("showThreadName", "false");
    set("cacheOutputStream", "true");
    levelsByPackage.forEach((name, level) -> set("log." + name, level));
    PrintStream standardError = System.err;
    System.setErr(new LogTap(listener));
    LoggerFactory.getLogger(LogTap.class);
    System.setErr(standardError);
  }

  private static void set(String name, String value) {
    System.setProperty("org.slf4j.simpleLogger." + name, value);
  }

  @Override
  public void println(String entry) {
    text.set(entry);
  }

  @Override
  public void println(Object partOfStackTrace) {
    if (partOfStackTrace instanceof Throwable throwable) {
      thrown.set(throwable);
    }
  }

  @Override
  public void flush() {
    String[] parts = text.get().split(" ", 4); // LEVEL logger - message
    String message = thrown.get() == null ? parts[3] : parts[3] + ": " + thrown.get();
    thrown.remove();
    listener.accept(new Entry(parts[0], parts[1], message));
  }

  record Entry(String level, String logger, String message) {
    Line toLine(String thread) {
      int start = Math.max(logger.lastIndexOf('.'), logger.lastIndexOf('$')) + 1;
      return new Line(Line.nowMicros(), thread, level, logger.substring(start), message);
    }
  }
}
