package dev.iguazu.xforms.distribute;

import dev.iguazu.algebra.property.Distribution;
import dev.iguazu.algebra.property.Unkeyed;

/** Copies all rows to each node, so that the other side of a join can stay where it is. */
public final class EnforceBroadcast implements DistributionEnforcer {
  @Override
  public String description() {
    return "Copies rows that are required everywhere to each node";
  }

  @Override
  public boolean delivers(Distribution required) {
    return required.equals(Unkeyed.REPLICATED);
  }
}
