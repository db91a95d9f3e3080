package dev.iguazu.executor.aggregate;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.pipeline.Rows;
import dev.iguazu.executor.vector.Capacity;
import dev.iguazu.executor.vector.Keys;
import dev.iguazu.executor.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the arguments themselves, for aggregates that no running value can stand for. The rows of a
 * group are a linked list, in the order they came. Those whose first argument is NULL are left out.
 */
final class HeldRows implements Accumulator {
  /** Links count rows from 1, so that the zeros of a new array end a list. */
  private static final int END = 0;

  private final Rows rows;
  private final Vector[] vectors;
  private final Vector[] admitted;
  private final int distinctWidth;

  /** For DISTINCT, each pair of a group and arguments so far. */
  private final @Nullable GroupTable seen;

  private final Vector groupNumbers = new Vector(DataType.INTEGER);
  private int[] firstLinks = new int[0];
  private int[] lastLinks = new int[0];
  private int[] nextLinks = new int[0];

  /** Takes how many leading columns tell a repeated row, which is dropped: 0 to keep all. */
  HeldRows(List<Scalar> columns, int distinctWidth) {
    this.rows = new Rows(columns);
    this.vectors = new Vector[columns.size()];
    Arrays.setAll(vectors, rows::vector);
    this.admitted = Keys.emptyLike(vectors);
    this.distinctWidth = distinctWidth;
    List<Scalar> keys =
        Lists.concatenate(
            columns.subList(0, distinctWidth), List.of(new Literal(null, DataType.INTEGER)));
    this.seen = distinctWidth == 0 ? null : new GroupTable(new Measures(keys, List.of()));
  }

  Rows rows() {
    return rows;
  }

  IntStream rowsOf(int group) {
    return IntStream.iterate(firstLinks[group], link -> link != END, link -> nextLinks[link])
        .map(link -> link - 1);
  }

  @Override
  public long bytes(int groupCount) {
    return rows.bytes()
        + (long) Long.BYTES * (groupCount + (long) rows.size())
        + (seen == null ? 0 : seen.bytes());
  }

  @Override
  public void grow(int groupCount) {
    firstLinks = Capacity.atLeast(firstLinks, groupCount);
    lastLinks = Capacity.atLeast(lastLinks, groupCount);
  }

  @Override
  public void add(Vector[] arguments, int[] groups) {
    int before = rows.size();
    int[] kept = hold(arguments, groups);
    for (int i = 0; i < kept.length; i++) {
      int group = groups[kept[i]];
      int link = before + i + 1;
      if (firstLinks[group] == END) {
        firstLinks[group] = link;
      } else {
        nextLinks[lastLinks[group]] = link;
      }
      lastLinks[group] = link;
    }
  }

  @Override
  public void merge(Accumulator other, int[] otherGroups, int[] groups, int count) {
    HeldRows partial = (HeldRows) other;
    IntArrayList sources = new IntArrayList();
    IntArrayList targets = new IntArrayList();
    for (int i = 0; i < count; i++) {
      int group = groups[i];
      partial
          .rowsOf(otherGroups[i])
          .forEach(row -> {
            sources.addInt(row);
            targets.addInt(group);
          });
    }
    int[] sourceRows = sources.toIntArray();
    Vector[] arguments = Keys.emptyLike(vectors);
    for (int i = 0; i < arguments.length; i++) {
      partial.vectors[i].gather(0, sourceRows, sourceRows.length, arguments[i]);
    }
    int before = rows.size();
    int[] kept = hold(arguments, targets.toIntArray());
    for (int i = kept.length - 1; i >= 0; i--) {
      int group = targets.getInt(kept[i]);
      int link = before + i + 1;
      if (firstLinks[group] == END) {
        lastLinks[group] = link;
      }
      nextLinks[link] = firstLinks[group];
      firstLinks[group] = link;
    }
  }

  /** Appends the given rows that count, and returns their numbers. */
  private int[] hold(Vector[] arguments, int[] groups) {
    int count = arguments[0].size();
    IntStream fresh = seen == null ? IntStream.range(0, count) : unseen(seen, arguments, groups);
    int[] kept = fresh.filter(row -> !arguments[0].isNull(row)).toArray();
    for (int i = 0; i < arguments.length; i++) {
      arguments[i].gather(0, kept, kept.length, admitted[i]);
    }
    rows.append(admitted, kept.length);
    nextLinks = Capacity.atLeast(nextLinks, rows.size() + 1);
    return kept;
  }

  private IntStream unseen(GroupTable table, Vector[] arguments, int[] groups) {
    int count = arguments[0].size();
    long[] numbers = groupNumbers.reset(count);
    for (int row = 0; row < count; row++) {
      numbers[row] = groups[row];
    }
    Vector[] keys = Arrays.copyOf(arguments, distinctWidth + 1);
    keys[distinctWidth] = groupNumbers;
    int known = table.groups().size();
    int[] pairs = table.find(keys, count);
    int[] firstRows = new int[table.groups().size() - known];
    for (int row = count - 1; row >= 0; row--) {
      if (pairs[row] >= known) {
        firstRows[pairs[row] - known] = row;
      }
    }
    return Arrays.stream(firstRows).sorted();
  }
}
