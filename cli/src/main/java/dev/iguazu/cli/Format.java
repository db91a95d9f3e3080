package dev.iguazu.cli;

import dev.iguazu.executor.file.AtomicFile;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;

/** A way to write reports. */
interface Format {
  String extension();

  void write(Report report, Writer out) throws IOException;

  default void writeFile(Report report, Path file) {
    AtomicFile.write(file, out -> write(report, out));
  }

  /** Returns what goes before a report where several share one stream. */
  String introduction(String query, boolean isFirst);

  /** Returns what stands in place of a failed query's report; empty for nothing. */
  default String failure(String query, String message) {
    return "";
  }
}
