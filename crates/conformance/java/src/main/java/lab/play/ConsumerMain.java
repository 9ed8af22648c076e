package lab.play;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.kafka.clients.consumer.internals.AbstractCoordinator;

/** A consumer's JVM from the inside: commands come on stdin and lines go to stdout. */
public final class ConsumerMain {
  /** Tells the player that the application has subscribed. Not a part of the recording. */
  static final String SUBSCRIBED = "subscribed";

  /** Tells the player that the JVM is free again. Not a part of the recording. */
  static final String IDLE = "idle";

  private static final String INTERNALS = "org.apache.kafka.clients.consumer.internals";

  private ConsumerMain() {}

  /** Runs one application after another until stdin ends. */
  public static void main(String[] args) throws InterruptedException {
    LogTap.install(Map.of(INTERNALS, "info", INTERNALS + ".metrics", "off"), ConsumerMain::log);
    BlockingQueue<Application> applications = new LinkedBlockingQueue<>();
    Threads.daemon("commands", () -> obey(applications));
    while (true) {
      applications.take().run();
      print(IDLE);
    }
  }

  static void event(String message) {
    print(Line.event(threadRole(), message).encode());
  }

  /** Writes at once, so that SIGKILL loses nothing. */
  static void print(String text) {
    System.out.writeBytes((text + "\n").getBytes(StandardCharsets.UTF_8));
    System.out.flush();
  }

  private static void obey(BlockingQueue<Application> applications) {
    try (var commands = new ObjectInputStream(System.in)) {
      Application current = null;
      while (true) {
        Command command = (Command) commands.readObject();
        if (command instanceof Command.Start start) {
          current = new Application(start);
          applications.add(current);
        } else if (current != null) {
          current.obey(command);
        }
      }
    } catch (IOException | ClassNotFoundException playerIsGone) {
      Runtime.getRuntime().halt(1);
    }
  }

  private static void log(LogTap.Entry entry) {
    if (!entry.message().contains("KIP-848")) {
      print(entry.toLine(threadRole()).encode());
    }
  }

  private static String threadRole() {
    String name = Thread.currentThread().getName();
    if (name.equals("main")) {
      return name;
    }
    return name.startsWith(AbstractCoordinator.HEARTBEAT_THREAD_PREFIX)
        ? "heartbeat"
        : "background";
  }
}
