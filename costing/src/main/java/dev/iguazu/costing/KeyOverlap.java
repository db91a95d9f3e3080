package dev.iguazu.costing;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.statistics.Degrees;
import dev.iguazu.algebra.statistics.JoinKey;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Estimates from their degrees how the whole columns of some tables match. */
final class KeyOverlap {
  /** With fewer values to check, chance would say more than the data. */
  private static final int LEAST_EVIDENCE = 8;

  private KeyOverlap() {}

  /** Returns the share of all combinations of their rows that agree. */
  static double shareOf(List<JoinKey> keys) {
    List<Degrees> all = Lists.map(keys, JoinKey::degrees);
    double share = all.getFirst().derive(all, Double.class, () -> matches(keys));
    for (JoinKey key : keys) {
      share /= key.tableRows();
    }
    return share;
  }

  /**
   * Each common value stands for as many as its chance of being listed implies. A unique column
   * would miss the frequent values of the others, which matter most, so it only says what share it
   * contains.
   */
  private static double matches(List<JoinKey> keys) {
    List<JoinKey> repeating = keys.stream().filter(key -> !key.isUnique()).toList();
    List<JoinKey> counted =
        repeating.isEmpty()
            ? List.of(Collections.min(keys, Comparator.comparingDouble(JoinKey::tableRows)))
            : repeating;
    List<JoinKey> containing =
        keys.stream().filter(key -> !Lists.any(counted, other -> Lists.same(other, key))).toList();
    Degrees first = counted.getFirst().degrees();
    double rate = 1;
    for (JoinKey key : counted) {
      rate = Math.min(rate, key.degrees().rate());
    }
    double matches = 0;

    int checked = 0;
    int contained = 0;
    for (int position = 0; position < first.size(); position++) {
      long value = first.value(position);
      double product = 1;
      double chance = 1;
      for (JoinKey key : counted) {
        long count = key.degrees().countOf(value);
        product *= (double) count;
        chance = Math.min(chance, key.degrees().chanceOf(count));
      }
      if (product > 0) {

        boolean isKnown = Lists.all(containing, key -> key.degrees().covers(value));
        boolean isThere =
            !isKnown || Lists.all(containing, key -> key.degrees().countOf(value) > 0);
        checked += isKnown ? 1 : 0;
        contained += isKnown && isThere ? 1 : 0;
        matches += product / chance;
      }
    }
    boolean isComplete = Lists.all(keys, key -> key.degrees().rate() >= 1);
    if (isComplete) {
      return Math.max(1, exactMatches(keys));
    }
    if (matches == 0 && rate < 1) {
      // There may be none, or too few to have been listed.
      matches = 0.5 / rate;
    }
    return Math.max(
        1, matches * (checked < LEAST_EVIDENCE ? 1 : (contained + 0.5) / (checked + 0.5)));
  }

  private static double exactMatches(List<JoinKey> keys) {
    Degrees first = keys.getFirst().degrees();
    double matches = 0;
    for (int position = 0; position < first.size(); position++) {
      double product = 1;
      for (JoinKey key : keys) {
        product *= (double) key.degrees().countOf(first.value(position));
      }
      matches += product;
    }
    return matches;
  }
}
