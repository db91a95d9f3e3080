package dev.iguazu.memo;

/**
 * A join alternative packed in a {@code long}: the ids of its left and right groups and, once it
 * has won, the number of the rule that implements it.
 */
public final class JoinPair {
  /** No alternative. No group has the id 0. */
  public static final long NONE = 0;

  static final int ID_BITS = 27;

  private static final long ID_MASK = (1L << ID_BITS) - 1;

  private JoinPair() {}

  public static long of(int left, int right) {
    return (long) left << ID_BITS | right;
  }

  public static int left(long pair) {
    return (int) (pair >>> ID_BITS & ID_MASK);
  }

  public static int right(long pair) {
    return (int) (pair & ID_MASK);
  }

  public static long swapped(long pair) {
    return (long) right(pair) << ID_BITS | left(pair);
  }

  /** Marks a bare pair with its algorithm's rule number, which is below 1,024. */
  public static long implementedBy(long pair, int rule) {
    return (long) rule << (2 * ID_BITS) | pair;
  }

  public static int rule(long pair) {
    return (int) (pair >>> (2 * ID_BITS));
  }
}
