package lab;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Tab-separated text on the standard streams, in UTF-8 whatever the platform prefers. */
public final class Tables {
  private Tables() {}

  /** Returns the cells of each row below the header. */
  public static List<String[]> readRows() throws IOException {
    String text = new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
    return text.lines().skip(1).map(line -> line.split("\t", -1)).toList();
  }

  /** Prints the cells as one line. */
  public static void printRow(String... cells) {
    System.out.writeBytes((String.join("\t", cells) + "\n").getBytes(StandardCharsets.UTF_8));
  }
}
