package lab.play;

import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/** One named consumer through all its starts, stops and crashes. Used on the timeline's thread. */
final class Member {
  private final String name;
  private final Scene scene;
  private final Timeline timeline;
  private final Queue<ConsumerJvm> spareJvms;
  private ConsumerJvm jvm;
  private CompletableFuture<Void> ended = CompletableFuture.completedFuture(null);
  private int starts;
  private int pauses;
  private int lastPausedLife;
  private long handlerMs;

  Member(String name, Scene scene, Queue<ConsumerJvm> spareJvms) {
    this.name = name;
    this.scene = scene;
    this.timeline = scene.timeline();
    this.spareJvms = spareJvms;
  }

  void start(Script.App app, long dueMs) throws IOException {
    if (isRunning()) {
      return;
    }
    if (jvm == null) {
      jvm = spareJvms.remove();
    }
    starts++;
    String source = source();
    var command =
        new Command.Start(
            app.within(scene.prefix()),
            scene.cluster().address(),
            handlerMs,
            timeline.endMicros());
    ConsumerJvm.Run run = jvm.start(command, line -> scene.recording().add(source, line));
    run.subscribed().thenRun(() -> timeline.soon(() -> checkStart(dueMs)));
    ended = run.ended();
    ended.exceptionally(this::fail);
  }

  void setHandler(long ms) throws IOException {
    handlerMs = ms;
    sendIfRunning(new Command.Handler(ms));
  }

  void stop() throws IOException {
    sendIfRunning(new Command.Stop());
  }

  void restart(Script.App app, long downMs) throws IOException {
    stop();
    ended.thenRun(
        () -> {
          long dueMs = timeline.nowMs() + downMs;
          timeline.at(dueMs, () -> start(app, dueMs));
        });
  }

  void crash() {
    if (isRunning()) {
      jvm.kill();
      scene.recording().event(source(), "crashed");
      jvm = null;
      pauses = 0;
      ended.complete(null);
    }
  }

  /** Freezes the process. Pauses that overlap make one. */
  void pause(long untilMs) throws IOException, InterruptedException {
    if (!isRunning()) {
      return;
    }
    if (pauses++ == 0) {
      jvm.signal("STOP");
      scene.recording().event(source(), "paused");
    }
    lastPausedLife = starts;
    ConsumerJvm paused = jvm;
    timeline.at(untilMs, () -> resume(paused));
  }

  /** Tells the application to close after the play; the result completes when it has. */
  CompletableFuture<Void> dismiss() throws IOException, InterruptedException {
    if (!isRunning()) {
      // Also when its JVM was lost: that failure has been reported and must not be masked.
      return CompletableFuture.completedFuture(null);
    }
    if (pauses > 0) {
      jvm.signal("CONT");
    }
    jvm.send(new Command.Dismiss());
    return ended;
  }

  private void resume(ConsumerJvm paused) throws IOException, InterruptedException {
    if (jvm == paused && --pauses == 0) {
      scene.recording().event(source(), "resumed");
      jvm.signal("CONT");
    }
  }

  private void checkStart(long dueMs) throws Timeline.TooLate {
    // A member that is paused as it starts is meant to be late.
    if (lastPausedLife != starts) {
      timeline.checkDelay(timeline.nowMs() - dueMs);
    }
  }

  private Void fail(Throwable cause) {
    timeline.fail(new IOException(name + " was lost", cause));
    return null;
  }

  private void sendIfRunning(Command command) throws IOException {
    if (isRunning()) {
      jvm.send(command);
    }
  }

  private boolean isRunning() {
    return !ended.isDone();
  }

  private String source() {
    return name + "." + starts;
  }
}
