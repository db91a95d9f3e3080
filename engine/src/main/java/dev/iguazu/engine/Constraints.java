package dev.iguazu.engine;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.ForeignKey;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.function.Casts;
import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.vector.Vector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Checks rows against NOT NULL, keys and foreign keys. Rows come as a vector for each column. */
final class Constraints {
  private Constraints() {}

  static void checkNotNull(Table table, ColumnDefinition column, Vector values) {
    for (int row = 0; !column.nullable() && row < values.size(); row++) {
      if (values.isNull(row)) {
        throw new IguazuException(
            "column \"%s\" of table \"%s\" cannot be NULL".formatted(column.name(), table));
      }
    }
  }

  static void addUnique(KeyIndex index, Table table, List<String> key, Vector[] values) {
    int row = index.addUntilDuplicate(values);
    if (row != KeyIndex.NO_ROW) {
      throw new IguazuException(
          "duplicate key %s in table \"%s\"".formatted(describe(key, values, row), table));
    }
  }

  /** Returns the rows whose values in a foreign key match no row of the table that it refers to. */
  static BitSet orphans(ForeignKey reference, Vector[] values, Table parent, TableData parentData) {
    List<String> referenced = reference.referencedColumns();
    List<String> key = reference.keyIn(parent).orElseThrow().columns();
    BitSet orphans = new BitSet();
    Vector[] probes = new Vector[key.size()];
    for (int i = 0; i < probes.length; i++) {
      probes[i] =
          exactly(
              values[referenced.indexOf(key.get(i))], parent.columns(key).get(i).type(), orphans);
    }
    orphans.stream().filter(row -> KeyIndex.hasNull(values, row)).forEach(orphans::clear);
    orphans.or(parentData.index(parent, key).lacking(probes));
    return orphans;
  }

  static void refuseOrphans(BitSet orphans, Table child, ForeignKey reference, Vector[] values) {
    if (!orphans.isEmpty()) {
      throw new IguazuException(
          "foreign key %s of table \"%s\" would match no row of table \"%s\""
              .formatted(
                  describe(reference.columns(), values, orphans.nextSetBit(0)),
                  child,
                  reference.table()));
    }
  }

  /** Converts values to a key's type. One that the type cannot hold is noted and becomes NULL. */
  private static Vector exactly(Vector values, DataType type, BitSet inexact) {
    if (values.type().comparesDirectlyWith(type)) {
      return values;
    }
    Vector converted = new Vector(type);
    converted.resize(values.size());
    for (int row = 0; row < values.size(); row++) {
      Object value = values.get(row);
      Object same = value == null ? null : exactly(value, values.type(), type);
      converted.set(row, same);
      inexact.set(row, inexact.get(row) || same == null);
    }
    return converted;
  }

  private static @Nullable Object exactly(Object value, DataType from, DataType to) {
    try {
      Object converted = Casts.cast(value, from, to);
      return Values.compare(Casts.cast(converted, to, from), value) == 0 ? converted : null;
    } catch (EvaluationException _) {
      return null;
    }
  }

  private static String describe(List<String> columns, Vector[] values, int row) {
    return Arrays.stream(values)
        .map(column -> Values.format(requireNonNull(column.get(row))))
        .collect(Collectors.joining(", ", "(" + String.join(", ", columns) + ") = (", ")"));
  }
}
