package lab.play;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Warm JVMs, in which a consumer starts within milliseconds. */
final class JvmPool implements AutoCloseable {
  // Most plays start several consumers at once, so two plays must not begin together.
  private static final long GAP_MS = 700;

  private final Cluster warmUpCluster;
  private final List<ConsumerJvm> all = new ArrayList<>();
  private final Queue<ConsumerJvm> idle = new ConcurrentLinkedQueue<>();
  // A starting JVM keeps a core busy. One at a time leaves the rest to the plays under way.
  private final Lock taking = new ReentrantLock(true);
  private boolean closed;

  JvmPool(Cluster warmUpCluster) {
    this.warmUpCluster = warmUpCluster;
  }

  List<ConsumerJvm> take(int count) throws Exception {
    List<ConsumerJvm> taken = new ArrayList<>();
    taking.lockInterruptibly();
    try {
      Thread.sleep(GAP_MS);
      while (taken.size() < count) {
        ConsumerJvm jvm = idle.poll();
        if (jvm == null) {
          jvm = launch();
          WarmUp.run(jvm, warmUpCluster);
        }
        taken.add(jvm);
      }
    } finally {
      taking.unlock();
    }
    return taken;
  }

  /** Keeps the JVM if its application has ended, and kills it otherwise. */
  void giveBack(ConsumerJvm jvm) {
    if (jvm.isIdle()) {
      idle.add(jvm);
    } else {
      jvm.kill();
    }
  }

  private synchronized ConsumerJvm launch() throws IOException {
    if (closed) {
      throw new IOException("the player is shutting down");
    }
    ConsumerJvm jvm = new ConsumerJvm();
    all.add(jvm);
    return jvm;
  }

  @Override
  public synchronized void close() {
    closed = true;
    all.forEach(ConsumerJvm::kill);
    all.forEach(ConsumerJvm::awaitExit);
  }
}
