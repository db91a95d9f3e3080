package dev.iguazu.executor.multiway;

/** Arithmetic on numbers of rows that stops at the greatest long, as a zero may yet cancel them. */
final class Counts {
  static final long TOO_MANY = Long.MAX_VALUE;

  private Counts() {}

  static long sum(long a, long b) {
    return a + b < 0 ? TOO_MANY : a + b;
  }

  static long product(long a, long b) {
    return Math.multiplyHigh(a, b) != 0 || a * b < 0 ? TOO_MANY : a * b;
  }
}
