package lab.play;

import java.io.Serializable;

/** What the player tells a consumer's JVM. */
sealed interface Command extends Serializable {
  /** Runs an application, which handles and commits nothing after {@code endMicros}. */
  record Start(Script.App app, String address, long handlerMs, long endMicros) implements Command {}

  record Handler(long ms) implements Command {}

  record Stop() implements Command {}

  /** Lets an application close that has been standing still since the end of its play. */
  record Dismiss() implements Command {}
}
