package dev.iguazu.costing;

import dev.iguazu.algebra.PlanningException;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/** Holds the costs and row counts of somebody else's code to the contract. */
public final class UserFigures {
  private UserFigures() {}

  /** Returns a figure that is finite and not negative, or fails under its maker's name. */
  public static double checked(Supplier<String> maker, String method, DoubleSupplier making) {
    double figure;
    try {
      figure = making.getAsDouble();
    } catch (Throwable failure) {
      throw PlanningException.blaming(maker.get(), failure);
    }
    if (!(figure >= 0 && figure < Double.POSITIVE_INFINITY)) {
      throw PlanningException.fault(
          maker.get()
              + " failed: "
              + method
              + " gave "
              + figure
              + ", but must be finite and not negative");
    }
    return figure;
  }
}
