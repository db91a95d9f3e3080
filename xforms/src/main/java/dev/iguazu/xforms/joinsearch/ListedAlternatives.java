package dev.iguazu.xforms.joinsearch;

import dev.iguazu.memo.JoinGroups;
import org.agrona.collections.LongArrayList;

/** The alternatives that rules have stored in the memo. */
record ListedAlternatives(JoinGroups groups) implements Alternatives {
  @Override
  public void list(int group, LongArrayList pairs) {
    pairs.clear();
    pairs.addAll(groups.alternatives(group));
  }

  @Override
  public boolean allHaveKeys() {
    return false;
  }
}
