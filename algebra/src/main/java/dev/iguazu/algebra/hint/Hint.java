package dev.iguazu.algebra.hint;

import java.util.List;

/** One wish about a plan. It names tables by their aliases, in lower case. */
public sealed interface Hint {
  /** Returns it as it was written. */
  String text();

  List<String> aliases();

  /**
   * Some tables are joined first, in one tree.
   *
   * @param joins each after its inputs
   * @param isDirected whether the left side of each is to stream, and the right to be held
   */
  record Leading(String text, List<String> aliases, List<Span> joins, boolean isDirected)
      implements Hint {
    /** The join of the aliases from the start to the split with those from there to the end. */
    public record Span(int start, int split, int end) {}

    public List<String> left(Span join) {
      return aliases.subList(join.start, join.split);
    }

    public List<String> right(Span join) {
      return aliases.subList(join.split, join.end);
    }
  }

  /**
   * The join of some tables, or one table, has its estimate times a factor plus a number of rows.
   */
  record Rows(String text, List<String> aliases, double factor, double added) implements Hint {
    public double correct(double estimate) {
      return estimate * factor + added;
    }
  }

  /** The join that brings exactly these tables together is done in one way, or in any other. */
  record Method(String text, List<String> aliases, Algorithm algorithm, boolean isWanted)
      implements Hint {
    public boolean allows(Algorithm other) {
      return (other == algorithm) == isWanted;
    }
  }

  /** Something that could not be read. */
  record Unreadable(String text, String reason) implements Hint {
    @Override
    public List<String> aliases() {
      return List.of();
    }
  }

  /** The ways to do a join. */
  enum Algorithm {
    HASH,
    MERGE,
    NESTED_LOOP
  }
}
