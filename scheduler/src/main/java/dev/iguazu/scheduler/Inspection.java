package dev.iguazu.scheduler;

import dev.iguazu.xforms.RuleCatalogue;
import dev.iguazu.xforms.RuleLog;
import java.util.HashSet;
import java.util.Set;

/**
 * What to report of a search besides its plan.
 *
 * @param traced the names of the rules whose firings to keep, or {@value #ALL_RULES}
 */
public record Inspection(boolean ruleStatistics, Set<String> traced, boolean memo) {
  public static final String ALL_RULES = "all";
  public static final Inspection NONE = new Inspection(false, Set.of(), false);

  public Inspection {
    traced = Set.copyOf(traced);
  }

  /** Returns this with each name in its own case. An unknown name is an error. */
  Inspection spelledAs(RuleCatalogue rules) {
    Set<String> names = new HashSet<>();
    for (String name : traced) {
      names.add(name.equalsIgnoreCase(ALL_RULES) ? ALL_RULES : rules.named(name).name());
    }
    return new Inspection(ruleStatistics, names, memo);
  }

  RuleLog newLog() {
    return ruleStatistics || !traced.isEmpty()
        ? RuleLog.tracing(rule -> traced.contains(ALL_RULES) || traced.contains(rule.name()))
        : RuleLog.OFF;
  }
}
