package dev.iguazu.xforms.joinsearch;

import dev.iguazu.memo.JoinGroups;

/** The alternatives that rules have stored in the memo. */
record ListedAlternatives(JoinGroups groups) implements Alternatives {
  @Override
  public void list(int group, LongList pairs) {
    pairs.size = 0;
    groups.alternatives(group).forEach(pairs::add);
  }

  @Override
  public boolean allHaveKeys() {
    return false;
  }
}
