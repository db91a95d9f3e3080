package dev.iguazu.executor.pipeline;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts the feeds of a pipeline into stretches, in their order. */
final class Slices {
  private final Deque<Feed> feeds;
  private final int mostRows;

  Slices(List<Feed> feeds, int mostRows) {
    this.feeds = new ArrayDeque<>(feeds);
    this.mostRows = mostRows;
  }

  /** Returns null after the last. Each stretch must have been run before the next is asked for. */
  Feed.@Nullable Ready next() {
    while (feeds.peek() instanceof Feed.Late late) {
      Feed.Ready part = late.next();
      if (part == null) {
        feeds.pop();
      } else {
        feeds.push(part);
      }
    }
    if (!(feeds.poll() instanceof Feed.Ready ready)) {
      return null;
    }
    int cut = ready.source().start() + Math.min(mostRows, ready.rowCount());
    if (cut < ready.source().end()) {
      feeds.push(ready.between(cut, ready.source().end()));
    }
    return ready.between(ready.source().start(), cut);
  }
}
