package dev.iguazu.cli;

import dev.iguazu.executor.file.AtomicFile;
import dev.iguazu.substrait.Substrait;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;

/** A plan as Substrait: a line of JSON on a stream, and in a file the binary form. */
final class PlanAsSubstrait implements Format {
  @Override
  public String extension() {
    return "substrait";
  }

  @Override
  public String introduction(String query, boolean isFirst) {
    return "";
  }

  @Override
  public void write(Report report, Writer out) throws IOException {
    out.write(Substrait.json(report.plan()) + "\n");
  }

  @Override
  public void writeFile(Report report, Path file) {
    AtomicFile.writeBytes(file, out -> out.write(Substrait.bytes(report.plan())));
  }
}
