package lab.play;

/** Finds the reason behind Kafka's wrappers, such as "Failed to construct kafka consumer". */
final class Failures {
  private Failures() {}

  static Throwable rootCause(Throwable thrown) {
    return thrown.getCause() == null ? thrown : rootCause(thrown.getCause());
  }

  static String describe(Throwable thrown) {
    return thrown.getClass().getSimpleName() + ": " + thrown.getMessage();
  }
}
