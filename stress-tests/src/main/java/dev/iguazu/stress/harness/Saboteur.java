package dev.iguazu.stress.harness;

import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.xforms.rule.Exploration;
import dev.iguazu.xforms.rule.Pattern;
import java.util.concurrent.atomic.AtomicLong;

/** Does something once, in the middle of a search: at the nth call of a rule or a cost model. */
final class Saboteur implements Exploration<Relation> {
  private final Runnable action;
  private final AtomicLong callsLeft;
  private boolean isDisarmed;
  private boolean hasStruck;

  Saboteur(long call, Runnable action) {
    this.callsLeft = new AtomicLong(call);
    this.action = action;
  }

  /** Returns whether it has struck. After this it never will. */
  synchronized boolean disarm() {
    isDisarmed = true;
    return hasStruck;
  }

  private void countCall() {
    if (callsLeft.decrementAndGet() == 0) {
      strike();
    }
  }

  private synchronized void strike() {
    if (!isDisarmed) {
      hasStruck = true;
      action.run();
    }
  }

  @Override
  public String description() {
    return "Injects a fault";
  }

  @Override
  public Pattern<Relation> pattern() {
    return Pattern.ANY;
  }

  @Override
  public Relation transform(Relation binding) {
    countCall();
    return binding;
  }

  /** Returns a model that prices as another does, until it strikes. */
  CostModel inside(CostModel model) {
    return new Costs(model);
  }

  private final class Costs implements CostModel {
    private final CostModel model;

    Costs(CostModel model) {
      this.model = model;
    }

    private double counted(double cost) {
      countCall();
      return cost;
    }

    @Override
    public double hashJoin(double probeRows, double buildRows, double rows) {
      return counted(model.hashJoin(probeRows, buildRows, rows));
    }

    @Override
    public double mergeJoin(double leftRows, double rightRows, double rows) {
      return counted(model.mergeJoin(leftRows, rightRows, rows));
    }

    @Override
    public double nestedLoopJoin(double outerRows, double innerRows, double rows) {
      return counted(model.nestedLoopJoin(outerRows, innerRows, rows));
    }

    @Override
    public double sort(double rows) {
      return counted(model.sort(rows));
    }

    @Override
    public double other(PhysicalOperator operator, double inputRows, double rows) {
      return counted(model.other(operator, inputRows, rows));
    }

    @Override
    public double joinInputFloor(double rows) {
      return model.joinInputFloor(rows);
    }

    @Override
    public double joinOutputFloor(double rows) {
      return model.joinOutputFloor(rows);
    }
  }
}
