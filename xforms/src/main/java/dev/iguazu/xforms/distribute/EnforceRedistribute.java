package dev.iguazu.xforms.distribute;

import dev.iguazu.algebra.property.Distribution;

/** Sends each row to the node that the hash of its key chooses, so that equal keys meet. */
public final class EnforceRedistribute implements DistributionEnforcer {
  @Override
  public String description() {
    return "Sends rows to the nodes that the hashes of their keys choose";
  }

  @Override
  public boolean delivers(Distribution required) {
    return required instanceof Distribution.Hashed;
  }
}
