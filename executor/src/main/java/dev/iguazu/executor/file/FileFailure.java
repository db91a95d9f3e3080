package dev.iguazu.executor.file;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.IguazuException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;

/** Puts I/O failures into words. The JDK's own messages are often no more than a path. */
public final class FileFailure {
  private FileFailure() {}

  public static IguazuException reading(Object file, Exception cause) {
    return new IguazuException("cannot read " + file + ": " + reason(cause), cause);
  }

  public static IguazuException writing(Object file, Exception cause) {
    return new IguazuException("cannot write " + file + ": " + reason(cause), cause);
  }

  private static String reason(Throwable failure) {
    return switch (failure) {
      case UncheckedIOException wrapper -> reason(requireNonNull(wrapper.getCause()));
      case NoSuchFileException _ -> "no such file or folder";
      case AccessDeniedException _ -> "permission denied";
      case NotDirectoryException _, FileAlreadyExistsException _ -> "not a folder";
      case CharacterCodingException _ -> "the text is not UTF-8";
      case FileSystemException e when e.getReason() != null -> e.getReason();
      default -> Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    };
  }
}
