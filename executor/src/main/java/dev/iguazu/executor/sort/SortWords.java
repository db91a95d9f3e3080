package dev.iguazu.executor.sort;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.vector.Extent;
import dev.iguazu.executor.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * The leading keys of each row as a few longs that order as the rows do. A key takes only the bits
 * that its range needs, and a text of a dictionary those of its rank. The words end with the first
 * key that they cannot hold whole.
 */
final class SortWords {
  private static final int MOST_WORDS = 4;

  /** Words are not negative, so that they compare with their sign. */
  private static final int WORD_BITS = Long.SIZE - 1;

  /** A key that spans all longs is cut into two fields. */
  private static final int HALF = Integer.SIZE;

  /** Some bits of each row. */
  private record Field(int bits, IntToLongFunction ofRow) {}

  final long[][] words;

  /** Whether rows with equal words have equal keys. */
  final boolean isExact;

  SortWords(RowOrder order, int size, Workers workers) {
    List<List<Field>> layout = new ArrayList<>(List.of(new ArrayList<>()));
    boolean holdsAll = true;
    for (int key = 0; holdsAll && key < order.keys.length; key++) {
      Vector values = order.keys[key];
      for (Field field : fieldsOf(values, order.descending[key], order.nullsFirst[key], workers)) {
        if (widthOf(layout.getLast()) + field.bits > WORD_BITS) {
          layout.add(new ArrayList<>());
        }
        layout.getLast().add(field);
      }
      holdsAll = layout.size() <= MOST_WORDS && (!values.isText() || isRanked(values));
    }
    isExact = holdsAll;
    words = new long[Math.min(layout.size(), MOST_WORDS)][];

    for (int word = 0; word < words.length; word++) {
      workers.allowance().hold((long) size * Long.BYTES);
      words[word] = fill(layout.get(word), size, workers);
    }
  }

  private static int widthOf(List<Field> fields) {
    return fields.stream().mapToInt(Field::bits).sum();
  }

  private static long[] fill(List<Field> fields, int size, Workers workers) {
    long[] word = new long[size];
    workers.forEachRange(
        size,
        (from, to) -> {
          for (Field field : fields) {
            for (int row = from; row < to; row++) {
              word[row] = word[row] << field.bits | field.ofRow.applyAsLong(row);
            }
          }
        });
    return word;
  }

  private static List<Field> fieldsOf(
      Vector key, boolean descending, boolean nullsFirst, Workers workers) {
    List<Field> fields = new ArrayList<>();
    if (key.mayHaveNulls()) {
      fields.add(new Field(1, row -> key.isNull(row) == nullsFirst ? 0 : 1));
    }
    if (key.isWide()) {
      addFields(key, key::excess, descending, fields, workers);
    }
    if (!key.isText()) {
      addFields(key, key::orderKey, descending, fields, workers);
    } else if (isRanked(key)) {
      int[] ranks = ranksOf(key, workers);
      addFields(key, row -> ranks[key.code(row)], descending, fields, workers);
    } else {
      addFields(
          key,
          row -> key.texts().prefix(key.code(row)) ^ Long.MIN_VALUE,
          descending,
          fields,
          workers);
    }
    return fields;
  }

  /** Takes a long for each row that is not NULL. */
  private static void addFields(
      Vector key,
      IntToLongFunction values,
      boolean descending,
      List<Field> fields,
      Workers workers) {
    Extent extent = extentOf(key, values, workers);
    long min = extent.min();
    long max = extent.max();
    int bits = min >= max ? 0 : Long.SIZE - Long.numberOfLeadingZeros(max - min);
    IntToLongFunction distance =
        row ->
            key.isNull(row)
                ? 0
                : descending ? max - values.applyAsLong(row) : values.applyAsLong(row) - min;
    if (bits > WORD_BITS) {
      fields.add(new Field(HALF, row -> distance.applyAsLong(row) >>> HALF));
      fields.add(new Field(HALF, row -> distance.applyAsLong(row) & (1L << HALF) - 1));
    } else if (bits > 0) {
      fields.add(new Field(bits, distance));
    }
  }

  private static Extent extentOf(Vector key, IntToLongFunction values, Workers workers) {
    AtomicReference<Extent> all = new AtomicReference<>(Extent.NONE);
    workers.forEachRange(
        key.size(),
        (from, to) -> {
          LongSummaryStatistics some =
              IntStream.range(from, to)
                  .filter(row -> !key.isNull(row))
                  .mapToLong(values)
                  .summaryStatistics();
          all.accumulateAndGet(new Extent(some.getMin(), some.getMax()), Extent::union);
        });
    return requireNonNull(all.get());
  }

  /** Ranking sorts the entries that occur, so there must be fewer of those than of rows. */
  private static boolean isRanked(Vector texts) {
    return texts.texts().isDictionary() && texts.texts().size() <= texts.size();
  }

  private static int[] ranksOf(Vector texts, Workers workers) {
    int[] ranks = new int[texts.texts().size()];
    for (int row = 0; row < texts.size(); row++) {
      if (!texts.isNull(row)) {
        ranks[texts.code(row)] = 1;
      }
    }
    workers.allowance().checkNotCancelled();
    Vector entries = new Vector(DataType.TEXT);
    Arrays.setAll(entries.reset(ranks.length), code -> code);
    entries.shareTexts(texts.texts());
    int[] codes = IntStream.range(0, ranks.length).filter(code -> ranks[code] != 0).toArray();
    MergeSort.sort(new RowOrder(Ordering.ANY, new Vector[] {entries}), codes);
    for (int rank = 0; rank < codes.length; rank++) {
      ranks[codes[rank]] = rank;
    }
    return ranks;
  }
}
