package dev.iguazu.algebra;

/** A value that cannot be computed: an overflow, a division by zero, text that is no date. */
public final class EvaluationException extends IguazuException {
  private static final long serialVersionUID = 1;

  public EvaluationException(String message) {
    super(message);
  }
}
