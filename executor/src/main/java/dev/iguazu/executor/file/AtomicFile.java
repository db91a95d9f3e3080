package dev.iguazu.executor.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** Writes files that are either complete or as they were before. */
public final class AtomicFile {
  /** The text of a file. */
  public interface Content {
    void writeTo(Writer out) throws IOException;
  }

  /** The bytes of a file. */
  public interface Bytes {
    void writeTo(OutputStream out) throws IOException;
  }

  private AtomicFile() {}

  public static void write(Path file, Content content) {
    writeBytes(
        file,
        bytes -> {
          try (Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8.newEncoder()))) {
            content.writeTo(out);
          }
        });
  }

  public static void writeBytes(Path file, Bytes content) {
    Path partial = file.resolveSibling("." + UUID.randomUUID() + ".partial");
    try {
      try {
        try (OutputStream out = Files.newOutputStream(partial, StandardOpenOption.CREATE_NEW)) {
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
