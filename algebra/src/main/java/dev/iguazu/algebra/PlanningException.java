package dev.iguazu.algebra;

/** A valid query for which the search cannot give a plan. */
public final class PlanningException extends IguazuException {
  private static final long serialVersionUID = 1;

  /** Why there is no plan. */
  public enum Reason {
    /** The query passes a limit, or the enabled rules cannot implement it. */
    UNPLANNABLE,
    /** Too many queries are waiting. It may be tried again later. */
    OVERLOADED,
    DEADLINE_PASSED,
    CANCELLED,
    /** The planner has been closed. */
    CLOSED,
    /** An extension or the planner itself has gone wrong. */
    FAULT
  }

  private final Reason reason;

  public PlanningException(String message) {
    this(Reason.UNPLANNABLE, message);
  }

  public PlanningException(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  public PlanningException(String message, Throwable cause) {
    super(message, cause);
    this.reason = Reason.FAULT;
  }

  /** Reports that a rule, a cost model or the search itself has broken its contract. */
  public static PlanningException fault(String message) {
    return new PlanningException(Reason.FAULT, message);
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

  public static PlanningException cancelled() {
    return new PlanningException(Reason.CANCELLED, "planning was cancelled");
  }

  public static PlanningException closed() {
    return new PlanningException(Reason.CLOSED, "the planner is closed");
  }

  public static PlanningException deadlinePassed() {
    return new PlanningException(
        Reason.DEADLINE_PASSED, "the deadline passed before there was a plan");
  }

  public Reason reason() {
    return reason;
  }

  public boolean isFault() {
    return reason == Reason.FAULT;
  }
}
