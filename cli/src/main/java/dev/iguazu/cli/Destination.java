package dev.iguazu.cli;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.executor.file.AtomicFile;
import dev.iguazu.executor.file.FileFailure;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Where the reports of a batch go. */
sealed interface Destination {
  void write(String query, AtomicFile.Content content);

  void write(Report report);

  /** Whether nothing more can be written, as when the reader of a pipe has gone. */
  boolean isBroken();

  /** One stream for all. */
  final class Shared implements Destination {
    private final PrintWriter out;
    private final Format format;
    private boolean isFirst = true;

    Shared(PrintWriter out, Format format) {
      this.out = out;
      this.format = format;
    }

    @Override
    public void write(String query, AtomicFile.Content content) {
      HeldBackWriter text = new HeldBackWriter(out);
      try {
        text.write(format.introduction(query, isFirst));
        content.writeTo(text);
        text.release();
      } catch (IOException | UncheckedIOException e) {
        throw FileFailure.writing("standard output", e);
      } finally {
        if (text.hasStarted()) {
          text.release();
          isFirst = false;
        }
      }
    }

    @Override
    public void write(Report report) {
      write(report.query(), text -> format.write(report, text));
    }

    @Override
    public boolean isBroken() {
      return out.checkError();
    }
  }

  /** A file for each query, which never replaces an input or an earlier query's file. */
  final class Folder implements Destination {
    private final Path folder;
    private final Format format;
    private final Map<Path, String> protectedFiles = new HashMap<>();

    Folder(Path folder, Format format, List<Path> inputs) {
      this.folder = folder;
      this.format = format;
      try {
        Files.createDirectories(folder);
      } catch (IOException e) {
        throw FileFailure.writing(folder, e);
      }
      inputs.forEach(input -> protectedFiles.put(real(input), "an input"));
    }

    @Override
    public void write(String query, AtomicFile.Content content) {
      fill(query, file -> AtomicFile.write(file, content));
    }

    @Override
    public void write(Report report) {
      fill(report.query(), file -> format.writeFile(report, file));
    }

    private void fill(String query, Consumer<Path> writing) {
      Path file = folder.resolve(query + "." + format.extension());
      String use = protectedFiles.get(real(file));
      if (use != null) {
        throw new IguazuException("cannot write " + file + ": it is " + use);
      }
      writing.accept(file);
      protectedFiles.put(real(file), "the result of an earlier query");
    }

    @Override
    public boolean isBroken() {
      return false;
    }

    private static Path real(Path file) {
      try {
        return file.toRealPath();
      } catch (IOException absent) {
        return file.toAbsolutePath().normalize();
      }
    }
  }
}
