package dev.iguazu.xforms.join;

import dev.iguazu.memo.JoinGroups;
import dev.iguazu.memo.JoinPair;
import dev.iguazu.xforms.rule.Phase;
import dev.iguazu.xforms.rule.Rule;
import java.util.List;

/** A rule that derives joins from a join in the memo, under {@code --join-order transform}. */
public interface JoinTransformation extends Rule {
  /** The part of the memo that a rule sees. Joins are {@link JoinPair}s of groups. */
  interface Derivation {
    /** Returns the joins of an explored group; none for a single relation. */
    List<Long> joinsOf(int group);

    /** Returns the group that joins two, or {@link JoinGroups#ABSENT} if they may not be joined. */
    int join(int left, int right);

    /** Adds a join to the group at hand, unless a side is absent or they may not be joined. */
    void add(int left, int right);
  }

  void transform(int left, int right, Derivation memo);

  /**
   * In the duplicate-free set, whether this rule's output may still be commuted. No other rule may.
   */
  boolean leavesCommutativity();

  @Override
  default Phase phase() {
    return Phase.EXPLORE;
  }
}
