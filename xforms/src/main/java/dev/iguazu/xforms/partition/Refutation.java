package dev.iguazu.xforms.partition;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.catalog.Partition;
import dev.iguazu.algebra.catalog.Partitioning;
import dev.iguazu.algebra.function.Interpreter;
import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.logical.ScannedColumns;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.InList;
import dev.iguazu.algebra.scalar.IsNull;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Or;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides whether a row of a partition could meet a condition. "Yes" may mean "not known". */
final class Refutation {
  /** The position of each column that is read among those of the partitioning. */
  private final Map<Column, Integer> positions = new HashMap<>();

  private final Partitioning partitioning;

  Refutation(ScannedColumns read, Partitioning partitioning) {
    this.partitioning = partitioning;
    for (Column column : read.columns()) {
      int position = partitioning.columns().indexOf(read.definitionOf(column).name());
      if (position >= 0) {
        positions.put(column, position);
      }
    }
  }

  boolean mayHold(Scalar condition, Partition partition) {
    return switch (condition) {
      case And and -> Lists.all(and.operands(), each -> mayHold(each, partition));
      case Or or -> Lists.any(or.operands(), each -> mayHold(each, partition));
      default -> {
        ColumnSet read = condition.columns();
        yield read.isEmpty()
            || !positions.keySet().containsAll(read)
            || mayHoldOnKey(condition, read, partition);
      }
    };
  }

  private boolean mayHoldOnKey(Scalar condition, ColumnSet read, Partition partition) {
    if (read.size() > 1) {
      Map<Column, Literal> values = new HashMap<>();
      for (Column column : read) {
        if (!(boundOf(column, partition) instanceof Partition.Listed listed)
            || listed.values().size() > 1) {
          return true;
        }
        values.put(column, listed.values().getFirst());
      }
      return mayBeTrue(condition, values);
    }
    Column column = read.get(0);
    Partition.Bound bound = boundOf(column, partition);
    if (bound instanceof Partition.Listed listed) {
      return Lists.any(listed.values(), value -> mayBeTrue(condition, Map.of(column, value)));
    }
    List<Literal> sought = valuesSought(condition, column);
    if (sought != null) {
      return Lists.any(sought, value -> takes(bound, value, column));
    }
    Comparison test = Comparison.ofColumnAndConstant(condition);
    return !(bound instanceof Partition.Range range) || test == null || overlaps(range, test);
  }

  private Partition.Bound boundOf(Column column, Partition partition) {
    return partition.bounds().get(requireNonNull(positions.get(column)));
  }

  /** A condition that fails must get the chance to, and a parameter may have any value. */
  private static boolean mayBeTrue(Scalar condition, Map<Column, Literal> values) {
    try {
      return Interpreter.evaluate(condition, column -> requireNonNull(values.get(column)).value())
              instanceof Boolean truth
          && truth;
    } catch (EvaluationException unknown) {
      return true;
    }
  }

  /** Returns the only values that can pass a condition, or null if it names none. */
  private static @Nullable List<Literal> valuesSought(Scalar condition, Column column) {
    Comparison test = Comparison.ofColumnAndConstant(condition);
    return switch (condition) {
      case IsNull(Column unused) -> List.of(new Literal(null, column.type()));
      case InList(Column unused, List<Literal> values) -> values;
      default -> test != null && test.isKey() ? List.of((Literal) test.right()) : null;
    };
  }

  private boolean takes(Partition.Bound bound, Literal sought, Column column) {
    Object value = sought.value();
    return switch (bound) {
      case Partition.Listed listed ->
          Lists.any(listed.values(), each -> Objects.equals(each.value(), value));
      case Partition.Range range ->
          value != null && signOf(range.from(), value, -1) <= 0 && signOf(range.to(), value, 1) > 0;
      case Partition.Rest rest ->
          !Lists.any(
              partitioning.partitions(),
              other ->
                  !(boundOf(column, other) instanceof Partition.Rest)
                      && takes(boundOf(column, other), sought, column));
    };
  }

  private static boolean overlaps(Partition.Range range, Comparison test) {
    Object value = ((Literal) test.right()).value();
    return value != null
        && switch (test.operator()) {
          case LESS, LESS_OR_EQUAL -> test.operator().holds(signOf(range.from(), value, -1));
          case GREATER, GREATER_OR_EQUAL -> signOf(range.to(), value, 1) > 0;
          default -> true;
        };
  }

  /** Compares an end of a range with a value. */
  private static int signOf(@Nullable Literal end, Object value, int ifOpen) {
    return end == null ? ifOpen : Values.compare(requireNonNull(end.value()), value);
  }
}
