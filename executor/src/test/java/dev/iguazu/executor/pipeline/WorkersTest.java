package dev.iguazu.executor.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class WorkersTest {
  @Test
  @Timeout(60)
  void largeWorkRunsOnAllThreadsAtOnce() {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    Phaser together = new Phaser(4);
    try (Workers workers = new Workers(4, Granularity.DEFAULT)) {
      workers.forEach(
          8,
          1_000_000,
          _ -> {
            threads.add(Thread.currentThread());
            together.arriveAndAwaitAdvance();
          });
    }
    assertThat(threads).hasSize(4).contains(Thread.currentThread());
  }

  @Test
  void oneThreadMeansTheCallerAlone() {
    try (Workers workers = new Workers(1, Granularity.DEFAULT)) {
      assertThat(workers.map(100, 1_000_000, _ -> Thread.currentThread()))
          .containsOnly(Thread.currentThread());
    }
  }
}
