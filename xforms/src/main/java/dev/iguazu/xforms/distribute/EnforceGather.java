package dev.iguazu.xforms.distribute;

import dev.iguazu.algebra.property.Distribution;
import dev.iguazu.algebra.property.Unkeyed;

/** Brings all rows to one node. Where each node's rows are in order, it merges them. */
public final class EnforceGather implements DistributionEnforcer {
  @Override
  public String description() {
    return "Brings rows that are required in one place to one node";
  }

  @Override
  public boolean delivers(Distribution required) {
    return required.equals(Unkeyed.SINGLE);
  }
}
