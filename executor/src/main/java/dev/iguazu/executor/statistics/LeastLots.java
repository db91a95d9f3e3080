package dev.iguazu.executor.statistics;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Keeps those of many items that have the least lots. */
final class LeastLots {
  record Drawn(double lot, long item, long count) {}

  private static final Comparator<Drawn> BY_LOT =
      Comparator.comparingDouble(Drawn::lot).thenComparingLong(Drawn::item);

  private final int capacity;
  private final PriorityQueue<Drawn> kept = new PriorityQueue<>(BY_LOT.reversed());
  private double threshold = 1;

  LeastLots(int capacity) {
    this.capacity = capacity;
  }

  void offer(double lot, long item, long count) {
    if (lot < threshold) {
      kept.add(new Drawn(lot, item, count));
      if (kept.size() > capacity) {
        threshold = kept.remove().lot;
      }
    }
  }

  /** Returns the least lot that has been turned away, or 1. */
  double threshold() {
    return threshold;
  }

  List<Drawn> ascending() {
    return kept.stream().sorted(BY_LOT).toList();
  }
}
