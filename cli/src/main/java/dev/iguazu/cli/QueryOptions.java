package dev.iguazu.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Where a command's statements come from. */
final class QueryOptions {
  @Parameters(
      paramLabel = "PATH",
      description = "SQL files or folders of them; - or none for standard input.")
  List<Path> paths = new ArrayList<>();

  @Option(names = "-c", paramLabel = "SQL", description = "Statements to take after the files.")
  List<String> commands = new ArrayList<>();
}
