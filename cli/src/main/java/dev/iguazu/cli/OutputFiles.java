package dev.iguazu.cli;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.executor.file.FileFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Checks a file that a command will write at its end, before the work that would be lost. */
final class OutputFiles {
  private OutputFiles() {}

  static void check(Path file, List<Path> inputs) {
    try {
      for (Path input : inputs) {
        if (Files.exists(file) && Files.exists(input) && Files.isSameFile(file, input)) {
          throw new IguazuException("cannot write " + file + ": it is an input");
        }
      }
    } catch (IOException e) {
      throw FileFailure.writing(file, e);
    }
    if (Files.isDirectory(file) || !Files.isDirectory(file.toAbsolutePath().resolveSibling("."))) {
      throw new IguazuException(
          "cannot write " + file + ": it is a folder, or its folder does not exist");
    }
  }
}
