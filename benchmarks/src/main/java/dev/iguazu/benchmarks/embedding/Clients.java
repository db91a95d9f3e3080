package dev.iguazu.benchmarks.embedding;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Threads that each make one request after another, and time them. */
final class Clients {
  static final int COUNT = 64;

  private Clients() {}

  /**
   * Returns each request's milliseconds, in ascending order. Each request is given a random number.
   */
  static double[] run(Duration length, IntConsumer request) {
    long end = System.nanoTime() + length.toNanos();
    try (ExecutorService threads = Executors.newFixedThreadPool(COUNT)) {
      List<CompletableFuture<double[]>> clients =
          IntStream.range(0, COUNT)
              .mapToObj(_ -> CompletableFuture.supplyAsync(() -> untilThen(end, request), threads))
              .toList();
      return clients.stream()
          .flatMapToDouble(client -> Arrays.stream(client.join()))
          .sorted()
          .toArray();
    }
  }

  private static double[] untilThen(long end, IntConsumer request) {
    DoubleStream.Builder millis = DoubleStream.builder();
    for (long start = System.nanoTime(); start - end < 0; start = System.nanoTime()) {
      request.accept(ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE));
      millis.add((System.nanoTime() - start) / 1e6);
    }
    return millis.build().toArray();
  }
}
