package dev.iguazu.scheduler;

import dev.iguazu.xforms.RuleCatalogue;
import dev.iguazu.xforms.RuleLog;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What to report of a search besides its plan.
 *
 * @param traced the names of the rules whose firings to keep, or {@value #ALL_RULES}
 */
public record Inspection(boolean ruleStatistics, Set<String> traced, boolean memo) {
  public static final String ALL_RULES = "all";
  public static final Inspection NONE = new Inspection(false, Set.of(), false);

  /** An unknown name is an error. */
  public Inspection {
    RuleCatalogue rules = RuleCatalogue.STANDARD;
    traced =
        traced.stream()
            .map(
                name ->
                    name.equalsIgnoreCase(ALL_RULES)
                        ? ALL_RULES
                        : rules.rules().get(rules.numberOf(name)).name())
            .collect(Collectors.toUnmodifiableSet());
  }

  RuleLog newLog() {
    return ruleStatistics || !traced.isEmpty()
        ? RuleLog.tracing(rule -> traced.contains(ALL_RULES) || traced.contains(rule.name()))
        : RuleLog.OFF;
  }
}
