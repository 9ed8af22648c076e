package lab.play;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.concurrent.TimeUnit;

/** Runs tasks at their times on one thread, and gives up when the machine cannot keep up. */
final class Timeline {
  private static final long TOLERANCE_MS = 250;

  private final long durationMs;
  private final PriorityQueue<Cue> cues =
      new PriorityQueue<>(Comparator.comparingLong(Cue::atMs).thenComparingLong(Cue::serial));
  private long serial;
  private volatile long zeroMicros;
  private long worstDelayMs;

  Timeline(long durationMs) {
    this.durationMs = durationMs;
  }

  /** Adds a task, from any thread. Tasks with equal times run in the order they were added. */
  synchronized void at(long atMs, Task task) {
    cues.add(new Cue(atMs, serial++, task));
    notifyAll();
  }

  /** Moves a task from another thread to the timeline's. */
  void soon(Task task) {
    at(nowMs(), task);
  }

  /** Wraps a task for another thread, so that its failure ends the play. */
  Runnable watched(Task task) {
    return () -> {
      try {
        task.run();
      } catch (Exception e) {
        fail(e);
      }
    };
  }

  void fail(Exception cause) {
    soon(
        () -> {
          throw cause;
        });
  }

  /** Starts the clock and returns when the duration is over. */
  void run() throws Exception {
    zeroMicros = Line.nowMicros();
    for (Cue cue = next(); cue != null; cue = next()) {
      cue.task().run();
      checkDelay(nowMs() - cue.atMs());
    }
    checkDelay(nowMs() - durationMs);
  }

  void checkDelay(long delayMs) throws TooLate {
    worstDelayMs = Math.max(worstDelayMs, delayMs);
    if (delayMs > TOLERANCE_MS) {
      throw new TooLate("a step ran " + delayMs + " ms late at " + nowMs() + " ms");
    }
  }

  long worstDelayMs() {
    return worstDelayMs;
  }

  long nowMs() {
    return toMs(Line.nowMicros());
  }

  long toMs(long micros) {
    return Math.floorDiv(micros - zeroMicros, 1000);
  }

  long endMicros() {
    return toMicros(durationMs);
  }

  private long toMicros(long atMs) {
    return zeroMicros + atMs * 1000;
  }

  /** Waits for the next cue; returns null at the end. */
  private synchronized Cue next() throws InterruptedException {
    while (true) {
      long dueMs = cues.isEmpty() ? durationMs : Math.min(cues.peek().atMs(), durationMs);
      long waitMicros = toMicros(dueMs) - Line.nowMicros();
      if (waitMicros <= 0) {
        return dueMs < durationMs ? cues.poll() : null;
      }
      TimeUnit.MICROSECONDS.timedWait(this, waitMicros);
    }
  }

  interface Task {
    void run() throws Exception;
  }

  /** The play says nothing reliable about Kafka's timing, and is worth another try. */
  static final class TooLate extends Exception {
    private static final long serialVersionUID = 1;

    TooLate(String message) {
      super(message);
    }
  }

  private record Cue(long atMs, long serial, Task task) {}
}
