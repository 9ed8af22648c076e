package lab.play;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * Keeps the topics, groups and producers of one play apart from the others on a shared broker.
 *
 * <p>Its hash code is zero, so a name has the same hash code with it as without. Clients walk
 * through hash maps of partitions, and any other prefix would change their order from play to play.
 */
record Prefix(String text) {
  private static final AtomicInteger SERIAL = new AtomicInteger();
  private static final int HASH_BASE = 31;
  private static final String PADDING = "aaaaaaa";

  static Prefix unique() {
    while (true) {
      String head = "play" + SERIAL.incrementAndGet() + "-";
      long missing = Integer.toUnsignedLong(-(head + PADDING).hashCode());
      char[] tail = PADDING.toCharArray();
      for (int i = tail.length - 1; i >= 0; i--) {
        tail[i] += (char) (missing % HASH_BASE);
        missing /= HASH_BASE;
      }
      String letters = new String(tail);
      if (letters.matches("[a-z]+")) {
        return new Prefix(head + letters);
      }
    }
  }

  String add(String name) {
    return text + name;
  }

  boolean occursIn(String message) {
    return message.contains(text);
  }

  String strip(String message) {
    return message.replace(text, "");
  }
}
