package dev.iguazu.xforms.joinsearch;

import dev.iguazu.memo.JoinGroups;
import dev.iguazu.memo.JoinPair;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** For each group, only the pair that has won so far. */
record WinningAlternatives(JoinGroups groups) implements Alternatives {
  @Override
  public void list(int group, LongList pairs) {
    long winner = groups.winner(group);
    pairs.size = 0;
    if (winner != JoinPair.NONE) {
      pairs.add(JoinPair.of(JoinPair.left(winner), JoinPair.right(winner)));
    }
  }

  @Override
  public boolean allHaveKeys() {
    return false;
  }

  /** Lists the joins of the winning tree of a group, inputs first. */
  List<Integer> treeOf(int root) {
    List<Integer> joins = new ArrayList<>();
    for (Deque<Integer> open = new ArrayDeque<>(List.of(root)); !open.isEmpty(); ) {
      int group = open.pop();
      long winner = groups.winner(group);
      if (winner != JoinPair.NONE) {
        joins.add(group);
        open.push(JoinPair.left(winner));
        open.push(JoinPair.right(winner));
      }
    }
    return joins.reversed();
  }
}
