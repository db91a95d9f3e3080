package dev.iguazu.memo;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/**
 * A small set that only grows and keeps its order of arrival.
 *
 * <p>Lock-free, for any thread: an addition replaces the whole immutable list by CAS, and starts
 * again only because another addition has succeeded.
 */
final class GrowingSet<T> {
  private final AtomicReference<List<T>> elements = new AtomicReference<>(List.of());

  /** Returns whether the element was new. */
  boolean add(T element) {
    while (true) {
      List<T> before = snapshot();
      if (before.contains(element)) {
        return false;
      }
      List<T> after = new ArrayList<>(before.size() + 1);
      after.addAll(before);
      after.add(element);
      if (Contention.won(elements.compareAndSet(before, Collections.unmodifiableList(after)))) {
        return true;
      }
    }
  }

  List<T> snapshot() {
    return requireNonNull(elements.get());
  }
}
