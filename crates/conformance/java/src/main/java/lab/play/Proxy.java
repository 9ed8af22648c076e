package lab.play;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import lab.play.Script.Loss;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.utils.Utils;

/** A loopback proxy in front of our broker that can cut off one client, known by its id. */
final class Proxy implements AutoCloseable {
  private final ServerSocket server;
  private final Set<Link> links = ConcurrentHashMap.newKeySet();
  private final List<Outage> outages = new CopyOnWriteArrayList<>();

  Proxy() throws IOException {
    server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  }

  String address() {
    return "localhost:" + server.getLocalPort();
  }

  void forwardTo(int brokerPort) {
    Threads.daemon("proxy", () -> accept(brokerPort));
  }

  /** Drops one direction of the client's connections, also of those that it opens later. */
  Outage stall(String clientId, Loss loss) {
    Outage outage = new Outage(clientId, loss);
    outages.add(outage);
    return outage;
  }

  /** Ends an outage by resetting the client's connections. */
  void reset(Outage outage) {
    // Listed first and marked as broken, so that nothing slips through and no new link is hit.
    List<Link> stalled = links.stream().filter(l -> l.clientId.equals(outage.clientId())).toList();
    stalled.forEach(link -> link.broken = true);
    outages.remove(outage);
    stalled.forEach(Link::close);
  }

  @Override
  public void close() throws IOException {
    server.close();
    links.forEach(Link::close);
  }

  private void accept(int brokerPort) {
    try {
      while (true) {
        Socket client = server.accept();
        Threads.daemon("proxy-requests", () -> serve(client, brokerPort));
      }
    } catch (IOException closed) {
      // This is how close() ends the thread.
    }
  }

  private void serve(Socket client, int brokerPort) {
    try (client;
        Socket broker = new Socket(InetAddress.getLoopbackAddress(), brokerPort)) {
      client.setTcpNoDelay(true);
      broker.setTcpNoDelay(true);
      // Makes closing send a reset.
      client.setSoLinger(true, 0);
      byte[] first = readFrame(client);
      var header = RequestHeader.parse(ByteBuffer.wrap(first).position(Integer.BYTES));
      Link link = new Link(header.clientId(), client, broker);
      links.add(link);
      link.pass(first, broker, Loss.REQUESTS);
      Threads.daemon("proxy-responses", () -> link.pump(broker, client, Loss.ACKS));
      link.pump(client, broker, Loss.REQUESTS);
    } catch (IOException hungUp) {
      // The client sees a closed connection, as it would without a proxy.
    }
  }

  /** Reads one request or response, with the length in front of it. */
  private static byte[] readFrame(Socket socket) throws IOException {
    var input = new DataInputStream(socket.getInputStream());
    int length = input.readInt();
    byte[] frame = ByteBuffer.allocate(Integer.BYTES + length).putInt(length).array();
    input.readFully(frame, Integer.BYTES, length);
    return frame;
  }

  record Outage(String clientId, Loss loss) {}

  private final class Link {
    private final String clientId;
    private final Socket client;
    private final Socket broker;
    private volatile boolean broken;

    Link(String clientId, Socket client, Socket broker) {
      this.clientId = clientId;
      this.client = client;
      this.broker = broker;
    }

    void pump(Socket from, Socket to, Loss direction) {
      try {
        while (true) {
          pass(readFrame(from), to, direction);
        }
      } catch (IOException hungUp) {
        close();
      }
    }

    void pass(byte[] frame, Socket to, Loss direction) throws IOException {
      if (!outages.contains(new Outage(clientId, direction)) && !broken) {
        to.getOutputStream().write(frame);
      }
    }

    void close() {
      links.remove(this);
      Utils.closeQuietly(client, "the client's socket");
      Utils.closeQuietly(broker, "the broker's socket");
    }
  }
}
