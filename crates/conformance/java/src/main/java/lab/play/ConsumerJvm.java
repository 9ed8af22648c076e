package lab.play;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A consumer's JVM from the outside. It runs one application at a time. */
final class ConsumerJvm {
  private final Process process;
  private final ObjectOutputStream commands;
  private volatile Run run;
  private volatile boolean killed;

  ConsumerJvm() throws IOException {
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xms32m",
                "-Xmx128m",
                "-XX:+ExitOnOutOfMemoryError",
                // A killed JVM would leave its file of counters behind.
                "-XX:-UsePerfData",
                // The JVM's own warnings would otherwise go to stdout.
                "-XX:+DisplayVMOutputToStderr",
                "-Xlog:disable",
                "-cp",
                System.getProperty("java.class.path"),
                ConsumerMain.class.getName())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    commands = new ObjectOutputStream(process.getOutputStream());
    Threads.daemon("consumer-output", this::readOutput);
  }

  Run start(Command.Start start, Consumer<Line> lines) throws IOException {
    run = new Run(lines, new CompletableFuture<>(), new CompletableFuture<>());
    send(start);
    return run;
  }

  void send(Command command) throws IOException {
    commands.writeObject(command);
    commands.reset();
    commands.flush();
  }

  /** Sends a signal such as {@code STOP}, for which Java has no call. */
  void signal(String name) throws IOException, InterruptedException {
    String pid = String.valueOf(process.pid());
    if (new ProcessBuilder("kill", "-s", name, pid).start().waitFor() != 0) {
      throw new IOException("could not send " + name + " to a consumer");
    }
  }

  void kill() {
    killed = true;
    // The same method of Process would close the pipe with the last lines still in it.
    process.toHandle().destroyForcibly();
  }

  void awaitExit() {
    process.onExit().join();
  }

  boolean isIdle() {
    return !killed && process.isAlive() && run.ended().isDone();
  }

  private void readOutput() {
    try (BufferedReader output = process.inputReader(StandardCharsets.UTF_8)) {
      for (String text = output.readLine(); text != null; text = output.readLine()) {
        switch (text) {
          case ConsumerMain.SUBSCRIBED -> run.subscribed().complete(null);
          case ConsumerMain.IDLE -> run.ended().complete(null);
          default -> run.lines().accept(Line.decode(text));
        }
      }
      if (!killed) {
        throw new IOException("its JVM exited with " + process.onExit().join().exitValue());
      }
      run.ended().complete(null);
    } catch (IOException | RuntimeException e) {
      kill();
      run.ended().completeExceptionally(e);
    }
  }

  /** One application in this JVM. It has ended when it has closed or has been killed. */
  record Run(
      Consumer<Line> lines, CompletableFuture<Void> subscribed, CompletableFuture<Void> ended) {}
}
