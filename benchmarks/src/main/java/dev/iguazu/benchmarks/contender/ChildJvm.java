package dev.iguazu.benchmarks.contender;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts a class of this module in a virtual machine of its own. */
public final class ChildJvm {

  private ChildJvm() {}

  /** Returns the options with which the launcher of the command line runs queries. */
  public static List<String> optionsOfRun() {
    return List.of(optionsFile("run"), "-XX:+UseTransparentHugePages");
  }

  private static String optionsFile(String name) {
    return "@"
        + Path.of(System.getProperty("iguazu.launcher", "cli/src/launcher"), name + ".options");
  }

  public static Process start(List<String> options, Class<?> main, String... arguments)
      throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add(optionsFile("all"));
    command.addAll(options);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }
}
