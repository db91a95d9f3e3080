package dev.iguazu.stress.harness;

import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The threads and the heap before a test, to which they must return after it. */
final class Baseline {
  /** Covers the classes that are loaded on the way, and their tables. */
  private static final long HEAP_ALLOWANCE = 64 << 20;

  private static final int WATCHED_SEARCHES = 1024;
  private static final Duration SETTLING = Duration.ofSeconds(10);

  private final Set<Thread> threads = ownThreads();
  private final long heap = usedHeap();
  private final AtomicReferenceArray<@Nullable WeakReference<Object>> remnants =
      new AtomicReferenceArray<>(WATCHED_SEARCHES);

  /** Watches an object that a finished search held, in place of an older one. For any thread. */
  void watch(long trial, Object remnant) {
    remnants.set((int) (trial % WATCHED_SEARCHES), new WeakReference<>(remnant));
  }

  /** Returns what an idle planner still holds of its searches, or null. */
  @Nullable String leakWhileOpen() {
    return unlessItSettles(() -> {
      usedHeap();
      long held =
          IntStream.range(0, WATCHED_SEARCHES)
              .mapToObj(remnants::get)
              .filter(each -> each != null && !each.refersTo(null))
              .count();
      return held == 0 ? null : held + " finished searches are still in memory";
    });
  }

  /** Returns what is left after all has been closed, or null. */
  @Nullable String leakAfterClosing() {
    return unlessItSettles(() -> {
      List<String> left =
          ownThreads().stream()
              .filter(each -> !threads.contains(each))
              .map(Thread::getName)
              .sorted()
              .toList();
      if (!left.isEmpty()) {
        return "threads are left after closing: " + String.join(", ", left);
      }
      long growth = usedHeap() - heap;
      return growth <= HEAP_ALLOWANCE ? null : "the heap has grown by " + (growth >> 20) + " MB";
    });
  }

  private static @Nullable String unlessItSettles(Supplier<@Nullable String> check) {
    long start = System.nanoTime();
    String problem = check.get();
    while (problem != null && System.nanoTime() - start < SETTLING.toNanos()) {
      LockSupport.parkNanos(100_000_000);
      problem = check.get();
    }
    return problem;
  }

  /** Pekko names its threads after the actor system. */
  private static Set<Thread> ownThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(each -> each.getName().startsWith("iguazu"))
        .collect(Collectors.toSet());
  }

  private static long usedHeap() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
