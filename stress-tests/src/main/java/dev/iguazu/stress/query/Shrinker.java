package dev.iguazu.stress.query;

import dev.iguazu.algebra.Lists;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Makes a query as short as it can while it still shows a fault, by cutting out runs of tokens. */
public final class Shrinker {
  /**
   * A text, a quoted or qualified name, a number, an operator or any other sign, with its spaces.
   */
  private static final Pattern TOKEN =
      Pattern.compile("(?:'[^']*+')++\\s*|(?:\"[^\"]*+\"|[\\w.])++\\s*|[<>=!|:]++\\s*|\\S\\s*");

  private final Predicate<String> showsFault;
  private final long deadline;
  private List<String> tokens;

  private Shrinker(String sql, Predicate<String> showsFault, Duration budget) {
    this.showsFault = showsFault;
    this.deadline = System.nanoTime() + budget.toNanos();
    this.tokens = TOKEN.matcher(sql).results().map(MatchResult::group).toList();
  }

  /** Returns the shortest form found in the time. Most candidates are not valid SQL. */
  public static String shrink(String sql, Predicate<String> showsFault, Duration budget) {
    Shrinker shrinker = new Shrinker(sql, showsFault, budget);
    for (int before = Integer.MAX_VALUE; shrinker.tokens.size() < before; ) {
      before = shrinker.tokens.size();
      for (int start = 0; start < shrinker.tokens.size() && shrinker.hasTime(); start++) {
        shrinker.cutAt(start);
      }
    }
    return String.join("", shrinker.tokens).strip();
  }

  /** Cuts the longest run with balanced parentheses that can go, or else keeps only such a run. */
  private void cutAt(int start) {
    Deque<Integer> ends = new ArrayDeque<>();
    for (int end = start, depth = 0; end < tokens.size() && depth >= 0; end++) {
      depth += tokens.get(end).startsWith("(") ? 1 : tokens.get(end).startsWith(")") ? -1 : 0;
      if (depth == 0) {
        ends.push(end + 1);
      }
    }
    if (tokens.get(start).startsWith("(")
        && !ends.isEmpty()
        && accept(tokens.subList(start + 1, ends.getLast() - 1))) {
      return;
    }
    for (int end : ends) {
      if (accept(Lists.concatenate(tokens.subList(0, start), tokens.subList(end, tokens.size())))) {
        return;
      }
    }
  }

  private boolean accept(List<String> candidate) {
    boolean isGood = hasTime() && showsFault.test(String.join("", candidate));
    tokens = isGood ? List.copyOf(candidate) : tokens;
    return isGood;
  }

  private boolean hasTime() {
    return System.nanoTime() - deadline < 0;
  }
}
