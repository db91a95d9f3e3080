package dev.iguazu.costing;

/**
 * A guess for where no values are known. People ask for what is common: names follow Zipf's law,
 * and a query picks one as often as rows have it.
 */
final class Popularity {
  private static final double EULER_GAMMA = 0.5772;

  private Popularity() {}

  /**
   * Returns how many times their even share of rows some of a column's values have, when a query
   * names them.
   */
  static double of(double named, double distinct) {
    double harmonic = StrictMath.log(distinct) + EULER_GAMMA + 0.5 / distinct;
    double each =
        Math.min(1, (Math.PI * Math.PI / 6 - 1 / (distinct + 0.5)) / (harmonic * harmonic));
    return Math.max(1, (1 - StrictMath.pow(1 - each, named)) * distinct / named);
  }
}
