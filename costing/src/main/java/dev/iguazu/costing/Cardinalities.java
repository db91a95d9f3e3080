package dev.iguazu.costing;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.join.RelationSet;
import dev.iguazu.algebra.statistics.Estimate;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Row counts that replace the estimates, each for the join of a set of aliases after the query's
 * filters. Aliases match in any case.
 */
public record Cardinalities(Map<Set<String>, Double> rowsByAliases) {
  public static final Cardinalities NONE = new Cardinalities(Map.of());

  public Cardinalities {
    Map<Set<String>, Double> folded = new HashMap<>();
    rowsByAliases.forEach((aliases, rows) -> {
      if (!(rows >= 0 && rows <= Estimator.MOST_ROWS)) {
        throw new IguazuException(rows + " is no row count, for the join of " + aliases);
      }
      folded.put(aliases.stream().map(Cardinalities::fold).collect(Collectors.toSet()), rows);
    });
    rowsByAliases = Collections.unmodifiableMap(folded);
  }

  /** Refuses a count for a table that the query lacks, which would be silently of no effect. */
  public void checkAliases(Collection<String> ofQuery) {
    if (rowsByAliases.isEmpty()) {
      return;
    }
    Set<String> known = ofQuery.stream().map(Cardinalities::fold).collect(Collectors.toSet());
    rowsByAliases.keySet().stream()
        .flatMap(Set::stream)
        .filter(alias -> !known.contains(alias))
        .min(Comparator.naturalOrder())
        .ifPresent(alias -> {
          throw new IguazuException(
              "a row count is given for \"" + alias + "\", which is no alias in the query");
        });
  }

  /** Returns the count for one relation, or else the estimate. */
  double rowsOr(String alias, double estimate) {
    return rowsByAliases.isEmpty()
        ? estimate
        : rowsByAliases.getOrDefault(Set.of(fold(alias)), estimate);
  }

  /** Returns the counts that are for whole inputs of a join, given the aliases in each input. */
  Map<RelationSet, Double> forInputs(List<Estimate> inputs) {
    if (rowsByAliases.isEmpty()) {
      return Map.of();
    }
    Map<String, Integer> inputOf = new HashMap<>();
    for (int input = 0; input < inputs.size(); input++) {
      for (String alias : inputs.get(input).aliases()) {
        inputOf.put(fold(alias), input);
      }
    }
    Map<RelationSet, Double> counts = new HashMap<>();
    rowsByAliases.forEach((aliases, rows) -> {
      RelationSet set = RelationSet.EMPTY;
      int aliasesOfInputs = 0;
      for (String alias : aliases) {
        Integer input = inputOf.get(alias);
        if (input == null) {
          return;
        }
        aliasesOfInputs += set.contains(input) ? 0 : inputs.get(input).aliases().size();
        set = set.union(RelationSet.of(input));
      }
      if (aliasesOfInputs == aliases.size()) {
        counts.put(set, rows);
      }
    });
    return Collections.unmodifiableMap(counts);
  }

  private static String fold(String alias) {
    return alias.toLowerCase(Locale.ROOT);
  }
}
