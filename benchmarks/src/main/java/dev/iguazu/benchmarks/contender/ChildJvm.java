package dev.iguazu.benchmarks.contender;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts a class of this module in a virtual machine of its own. */
public final class ChildJvm {
  /** How the launcher of the command line sets up the heap. */
  public static final List<String> LAUNCHER_HEAP =
      List.of(
          "-XX:MaxRAMPercentage=80",
          "-XX:+UseG1GC",
          "-XX:GCTimeRatio=4",
          "-XX:-UseCountedLoopSafepoints",
          "-XX:+UseTransparentHugePages");

  private ChildJvm() {}

  public static Process start(List<String> options, Class<?> main, String... arguments)
      throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    command.addAll(
        List.of("--sun-misc-unsafe-memory-access=allow", "--enable-native-access=ALL-UNNAMED"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }
}
