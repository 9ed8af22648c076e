package lab.play;

/** Threads that never keep their process alive. */
final class Threads {
  private Threads() {}

  static void daemon(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    thread.start();
  }
}
