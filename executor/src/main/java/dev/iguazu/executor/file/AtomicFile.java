package dev.iguazu.executor.file;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** Writes text files that are either complete or as they were before. */
public final class AtomicFile {
  /** The text of a file. */
  public interface Content {
    void writeTo(Writer out) throws IOException;
  }

  private AtomicFile() {}

  public static void write(Path file, Content content) {
    Path partial = file.resolveSibling("." + UUID.randomUUID() + ".partial");
    try {
      try {
        try (Writer out = Files.newBufferedWriter(partial, StandardOpenOption.CREATE_NEW)) {
          content.writeTo(out);
        }
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(partial);
      }
    } catch (IOException | UncheckedIOException e) {
      throw FileFailure.writing(file, e);
    }
  }
}
