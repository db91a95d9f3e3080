package dev.iguazu.algebra;

import org.jspecify.annotations.Nullable;

/** A failure whose message tells the user the cause. Any other exception is a fault in Iguazu. */
public class IguazuException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public IguazuException(String message) {
    super(message);
  }

  public IguazuException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
