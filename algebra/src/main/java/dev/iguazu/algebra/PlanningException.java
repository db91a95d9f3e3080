package dev.iguazu.algebra;

import org.jspecify.annotations.Nullable;

/** A valid query for which the search cannot give a plan. */
public final class PlanningException extends IguazuException {
  private static final long serialVersionUID = 1;

  private final boolean isFault;

  public PlanningException(String message) {
    this(message, null, false);
  }

  public PlanningException(String message, Throwable cause) {
    this(message, cause, true);
  }

  private PlanningException(String message, @Nullable Throwable cause, boolean isFault) {
    super(message, cause);
    this.isFault = isFault;
  }

  /** Reports that a rule, a cost model or the search itself has broken its contract. */
  public static PlanningException fault(String message) {
    return new PlanningException(message, null, true);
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

  /** Whether something has gone wrong, as opposed to the query being turned down or given up. */
  public boolean isFault() {
    return isFault;
  }
}
