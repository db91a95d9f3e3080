package dev.iguazu.cli;

import picocli.CommandLine.Parameters;

import picocli.CommandLine.Option;
import java.util.List;
import java.nio.file.Path;
import java.util.ArrayList;

/** Where a command's statements come from. */
final class QueryOptions {
  @Parameters(paramLabel = "PATH", description = "SQL files or folders of them; - or none for standard input.")
  List<Path> paths = new ArrayList<>();

  @Option(names = "-c", paramLabel = "SQL", description = "Statements to take after the files.")
  List<String> commands = new ArrayList<>();
}
