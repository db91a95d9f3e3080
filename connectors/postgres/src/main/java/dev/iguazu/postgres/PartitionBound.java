package dev.iguazu.postgres;

import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Partition;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.type.TypeKind;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the bound of a partition on one column, as {@code pg_get_expr} spells it. */
final class PartitionBound {
  private static final Pattern VALUE =
      Pattern.compile("(?<=[(]|, )(?:'((?:[^']++|'')*+)'|([^,)']+))");

  /** Refutes nothing but NULL. */
  private static final Partition.Bound UNKNOWN = new Partition.Range(null, null);

  private PartitionBound() {}

  static Partition.Bound parse(String bound, ColumnDefinition column) {
    if (bound.equals("DEFAULT")) {
      return new Partition.Rest();
    }
    List<Literal> values =
        VALUE
            .matcher(bound)
            .results()
            .map(value ->
                value.group(1) != null
                    ? ColumnTypes.parse(value.group(1).replace("''", "'"), column)
                    : unquoted(value.group(2), column))
            .map(value -> new Literal(value, column.type()))
            .toList();
    if (bound.startsWith("FOR VALUES IN")) {
      return new Partition.Listed(values);
    }
    // The order of text is that of a collation, which Iguazu does not know.
    return column.type().kind() == TypeKind.TEXT
        ? UNKNOWN
        : new Partition.Range(end(values.getFirst()), end(values.getLast()));
  }

  private static @Nullable Object unquoted(String word, ColumnDefinition column) {
    return List.of("NULL", "MINVALUE", "MAXVALUE").contains(word)
        ? null
        : ColumnTypes.parse(word, column);
  }

  private static @Nullable Literal end(Literal value) {
    return value.value() == null ? null : value;
  }
}
