package dev.iguazu.executor;

import dev.iguazu.algebra.function.Dates;
import dev.iguazu.algebra.function.Integers;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.Interval;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;

/** Seeded values of every type: many duplicates, some NULLs, and on request the extremes. */
public final class RandomValues {
  public static final List<DataType> TYPES =
      List.of(
          DataType.BOOLEAN,
          DataType.SMALLINT,
          DataType.INTEGER,
          DataType.BIGINT,
          DataType.decimal(15, 2),
          DataType.decimal(38, 2),
          DataType.decimal(38, 0),
          DataType.decimal(38, 20),
          DataType.DOUBLE,
          DataType.TEXT,
          DataType.DATE,
          DataType.TIMESTAMP,
          DataType.INTERVAL);

  private static final List<Double> ODD_DOUBLES =
      List.of(Double.NaN, -0.0, 0.0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0x1p63);
  private static final List<String> ODD_TEXTS =
      List.of(
          "", "\0", "a%", "_", "é", "\uFFFD", "😀", "same prefix 1", "same prefix 2", "2020-02-29");

  private final Random random;
  private final int spread;
  private final double nullShare;
  private final double extremeShare;

  public RandomValues(Random random, int spread, double nullShare, double extremeShare) {
    this.random = random;
    this.spread = spread;
    this.nullShare = nullShare;
    this.extremeShare = extremeShare;
  }

  /** Returns values of a random character, so that fast and slow paths both get their turn. */
  public static RandomValues varied(Random random) {
    return new RandomValues(
        random,
        pick(random, List.of(2, 10, 200)),
        pick(random, List.of(0.0, 0.0, 0.2, 0.9)),
        pick(random, List.of(0.0, 0.0, 0.02, 0.5)));
  }

  public static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  public Object next(DataType type) {
    if (random.nextDouble() < nullShare) {
      return null;
    }
    return random.nextDouble() < extremeShare ? extreme(type) : ordinary(type);
  }

  private Object ordinary(DataType type) {
    long number = random.nextLong(-spread / 2, spread);
    return switch (type.kind()) {
      case BOOLEAN -> number > 0;
      case SMALLINT, INTEGER, BIGINT -> number;
      case DECIMAL -> BigDecimal.valueOf(number * 25, type.scale());
      case DOUBLE -> (double) number / 4;
      case TEXT -> Long.toString(number);
      case DATE -> LocalDate.ofEpochDay(number);
      case INTERVAL -> new Interval((int) (number % 2), (int) (number / 2 * 15), 0);
      case TIMESTAMP -> Dates.toTimestamp(number * 21_600_000_000L);
    };
  }

  private Object extreme(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN -> random.nextBoolean();
      case SMALLINT, INTEGER, BIGINT ->
          ((Integers.max(type) >> pick(random, List.of(0, 0, 1, 32))) - random.nextInt(2))
              ^ -random.nextInt(2);
      case DECIMAL -> extremeDecimal(type);
      case DOUBLE -> pick(random, ODD_DOUBLES);
      case TEXT -> pick(random, ODD_TEXTS);
      case DATE -> pick(random, List.of(LocalDate.of(1, 1, 1), LocalDate.of(9999, 12, 31)));
      case INTERVAL ->
          new Interval(random.nextInt(-99, 99), random.nextInt(-99, 99), random.nextInt());
      case TIMESTAMP -> Dates.toTimestamp(random.nextLong(-2, 2) * 10_000_000_000_000_001L);
    };
  }

  private BigDecimal extremeDecimal(DataType type) {
    BigInteger max = BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE);
    BigInteger unscaled =
        BigInteger.ONE
            .shiftLeft(pick(random, List.of(31, 62, 63, 64, 65, 100, 127)))
            .add(BigInteger.valueOf(random.nextInt(-1, 2)))
            .min(max);
    return new BigDecimal(random.nextBoolean() ? unscaled : unscaled.negate(), type.scale());
  }
}
