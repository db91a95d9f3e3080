package dev.iguazu.algebra;

/** A valid query for which the search cannot give a plan. */
public final class PlanningException extends IguazuException {
  private static final long serialVersionUID = 1;

  public PlanningException(String message) {
    super(message);
  }

  public PlanningException(String message, Throwable cause) {
    super(message, cause);
  }
}
