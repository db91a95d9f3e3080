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

  /**
   * Says whose code has thrown. Running out of stack or heap is nobody's fault, and is rethrown.
   */
  public static PlanningException blaming(String culprit, Throwable failure) {
    if (failure instanceof VirtualMachineError exhausted) {
      throw exhausted;
    }
    return new PlanningException(culprit + " failed: " + failure, failure);
  }
}
