package dev.iguazu.cli;

import dev.iguazu.algebra.IguazuException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A fault in what a command was given, found before it did anything. */
final class UsageException extends IguazuException {
  private static final long serialVersionUID = 1;

  private UsageException(IguazuException cause) {
    super(String.valueOf(cause.getMessage()), cause);
  }

  /** Runs a step of setting up, any failure of which is wrong usage. */
  static <T extends @Nullable Object> T checking(Supplier<T> step) {
    try {
      return step.get();
    } catch (IguazuException e) {
      throw new UsageException(e);
    }
  }

  static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new UsageException(new IguazuException(otherwise));
    }
  }
}
