package dev.iguazu.executor.join;

import dev.iguazu.executor.pipeline.Pipeline;
import dev.iguazu.executor.pipeline.Rows;
import dev.iguazu.executor.pipeline.Sink;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.vector.Keys;
import dev.iguazu.executor.vector.Vector;
import java.util.Arrays;
import org.agrona.collections.IntArrayList;

/**
 * Which right rows have met a match. Threads only ever set flags, and they are read once the job
 * has ended, so they need no lock.
 */
final class MatchedRows {
  private final Rows right;
  private final Lookup lookup;
  private final Workers workers;
  private final boolean[] matched;

  MatchedRows(Rows right, Lookup lookup, Workers workers) {
    this.right = right;
    this.lookup = lookup;
    this.workers = workers;
    this.matched = new boolean[right.size()];
  }

  /** Notes the right rows of the current matches. */
  void add(Matches matches) {
    for (int i = matches.output().size() - 1; i >= 0; i--) {
      int row = matches.rightRow(i);
      // A write that changes nothing would still take the cache line from the other threads.
      if (!matched[row]) {
        matched[row] = true;
      }
    }
  }

  /** Runs the left input, and notes every match. */
  void addAll(Pipeline left) {
    left.<Sink>run(
        workers,
        batch -> {
          Matches matches = new Matches(batch, lookup);
          return _ -> {
            matches.first();
            do {
              add(matches);
            } while (matches.next());
          };
        });
  }

  /**
   * Does the same where only keys decide a match, in linear time. A left row notes just the first
   * right row with its keys, and the others then do as that one.
   */
  void addAllByKeys(Pipeline left) {
    if (lookup.index().longestRun() == 1) {
      addAll(left);
      return;
    }
    left.<Sink>run(
        workers,
        batch -> {
          Matches matches = new Matches(batch, lookup);
          boolean[] found = new boolean[lookup.batchRows()];
          return _ -> {
            Arrays.fill(found, false);
            matches.search(
                row -> !found[row],
                () -> {
                  add(matches);
                  for (int i = 0; i < matches.output().size(); i++) {
                    found[matches.leftRow(i)] = true;
                  }
                });
          };
        });
    workers.forEachRange(matched.length, this::followFirstOfEqualKeys);
  }

  private void followFirstOfEqualKeys(int from, int to) {
    Vector[] all = Lookup.rightKeys(right, lookup.keys());
    Vector[] keys = Keys.emptyLike(all);
    Keys.read(all, from, to - from, keys);
    Runs runs = new Runs(to - from);
    lookup.index().find(keys, to - from, runs);
    int[] candidates = lookup.index().rows();
    for (int run = 0; run < runs.size; run++) {
      int row = from + runs.leftRows[run];
      int first = runs.starts[run];
      while (candidates[first] != row && Keys.compare(all, candidates[first], all, row) != 0) {
        first++;
      }
      matched[row] = matched[candidates[first]];
    }
  }

  /** Returns the right rows that have a match, or those that have none. */
  Rows select(boolean hasMatch) {
    IntArrayList rows = new IntArrayList();
    for (int row = 0; row < matched.length; row++) {
      if (matched[row] == hasMatch) {
        rows.addInt(row);
      }
    }
    return right.select(rows.toIntArray(), workers);
  }
}
