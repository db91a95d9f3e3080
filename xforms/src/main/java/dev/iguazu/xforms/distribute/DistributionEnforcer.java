package dev.iguazu.xforms.distribute;

import dev.iguazu.algebra.property.Distribution;
import dev.iguazu.xforms.rule.Phase;
import dev.iguazu.xforms.rule.Rule;

/** A rule that delivers a kind of distribution, by an {@link Exchange} on top of any plan. */
public sealed interface DistributionEnforcer extends Rule
    permits EnforceGather, EnforceBroadcast, EnforceRedistribute {
  boolean delivers(Distribution required);

  @Override
  default Phase phase() {
    return Phase.ENFORCE;
  }
}
