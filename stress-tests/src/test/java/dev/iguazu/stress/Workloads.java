package dev.iguazu.stress;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The public workloads, which are not part of the repository. A test that lacks them is skipped.
 */
public final class Workloads {
  private Workloads() {}

  public static Path path(String name) {
    Path path = Path.of(System.getProperty("iguazu.workloads", "workloads"), name);
    assumeTrue(Files.exists(path), "no workload at " + path);
    return path;
  }

  public static String read(String name) throws IOException {
    return Files.readString(path(name));
  }

  /** Returns the lines of a CSV file after its header, each split into so many fields. */
  public static List<List<String>> records(String name, int fields) throws IOException {
    return read(name).lines().skip(1).map(line -> List.of(line.split(",", fields))).toList();
  }
}
