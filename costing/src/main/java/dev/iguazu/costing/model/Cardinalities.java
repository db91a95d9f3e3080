package dev.iguazu.costing.model;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.join.InputAliases;
import dev.iguazu.algebra.join.RelationSet;
import dev.iguazu.algebra.statistics.Estimate;
import dev.iguazu.costing.Estimator;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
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
      folded.put(aliases.stream().map(InputAliases::fold).collect(Collectors.toSet()), rows);
    });
    rowsByAliases = Collections.unmodifiableMap(folded);
  }

  /**
   * Refuses a count for a table that the query lacks, which would be silently of no effect.
   *
   * @hidden
   */
  public void checkAliases(Collection<String> ofQuery) {
    if (rowsByAliases.isEmpty()) {
      return;
    }
    Set<String> known = ofQuery.stream().map(InputAliases::fold).collect(Collectors.toSet());
    rowsByAliases.keySet().stream()
        .flatMap(Set::stream)
        .filter(alias -> !known.contains(alias))
        .min(Comparator.naturalOrder())
        .ifPresent(alias -> {
          throw new IguazuException(
              "a row count is given for \"" + alias + "\", which is no alias in the query");
        });
  }

  /**
   * Returns the count for one relation, or else the estimate.
   *
   * @hidden
   */
  public double rowsOr(String alias, double estimate) {
    return rowsByAliases.isEmpty()
        ? estimate
        : rowsByAliases.getOrDefault(Set.of(InputAliases.fold(alias)), estimate);
  }

  /**
   * Returns the counts that are for whole inputs of a join, given the aliases in each input.
   *
   * @hidden
   */
  public Map<RelationSet, Double> forInputs(List<Estimate> inputs) {
    if (rowsByAliases.isEmpty()) {
      return Map.of();
    }
    InputAliases known = new InputAliases(Lists.map(inputs, Estimate::aliases));
    Map<RelationSet, Double> counts = new HashMap<>();
    rowsByAliases.forEach((aliases, rows) -> {
      RelationSet set = known.exactly(aliases);
      if (set != null) {
        counts.put(set, rows);
      }
    });
    return Collections.unmodifiableMap(counts);
  }
}
