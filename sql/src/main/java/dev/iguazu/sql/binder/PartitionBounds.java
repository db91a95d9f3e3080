package dev.iguazu.sql.binder;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.catalog.Partition;
import dev.iguazu.algebra.catalog.Partitioning;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.function.Casts;
import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.sql.syntax.CreatePartition;
import dev.iguazu.sql.syntax.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds the values that a new partition takes, and keeps them apart from those of the others. */
final class PartitionBounds {
  private final CreatePartition create;
  private final DataType type;

  private PartitionBounds(CreatePartition create, DataType type) {
    this.create = create;
    this.type = type;
  }

  static Partition bind(CreatePartition create, Partitioning existing, DataType type) {
    PartitionBounds bounds = new PartitionBounds(create, type);
    Partition.Bound bound = bounds.bound(existing.method());
    for (Partition other : existing.partitions()) {
      if (other.name().equals(create.name().text())) {
        throw bounds.mistake("already exists");
      }
      if (overlap(bound, other.bounds().getFirst())) {
        throw bounds.mistake("would overlap partition \"" + other.name() + "\"");
      }
    }
    return new Partition(create.name().text(), List.of(bound));
  }

  private Partition.Bound bound(Partitioning.Method method) {
    return switch (create.bound()) {
      case CreatePartition.Rest unused -> new Partition.Rest();
      case CreatePartition.Listed listed when method == Partitioning.Method.LIST ->
          new Partition.Listed(Lists.map(listed.values(), this::constant));
      case CreatePartition.Range range when method == Partitioning.Method.RANGE -> {
        Literal from = limit(range.from(), "minvalue");
        Literal to = limit(range.to(), "maxvalue");
        if (!isBelow(from, to)) {
          throw mistake("has an empty range");
        }
        yield new Partition.Range(from, to);
      }
      default -> throw mistake("does not suit a table that is partitioned by " + method);
    };
  }

  private @Nullable Literal limit(List<Expression> values, String none) {
    if (values.size() != 1) {
      throw mistake("needs one value for each end of its range");
    }
    if (values.getFirst() instanceof Expression.ColumnReference word
        && word.column().text().equals(none)) {
      return null;
    }
    Literal limit = constant(values.getFirst());
    if (limit.value() == null) {
      throw mistake("cannot have NULL as an end of its range");
    }
    return limit;
  }

  private Literal constant(Expression value) {
    Context context = Context.top(new Binding(Schema.EMPTY));
    Operand operand =
        new ExpressionBinder(context, new Scope(context.outer()), Clause.plain("FOR VALUES"))
            .operand(value);
    if (!operand.isConstant() || !(operand.isUntyped() || Casts.isDefined(operand.type(), type))) {
      throw new SourceException(value.position(), "a bound must be a constant of type " + type);
    }
    return operand.evaluateAs(type);
  }

  private static boolean overlap(Partition.Bound one, Partition.Bound other) {
    return switch (one) {
      case Partition.Range range ->
          other instanceof Partition.Range that
              && isBelow(range.from(), that.to())
              && isBelow(that.from(), range.to());
      case Partition.Listed listed ->
          other instanceof Partition.Listed that
              && Lists.any(listed.values(), that.values()::contains);
      case Partition.Rest rest -> other instanceof Partition.Rest;
    };
  }

  private static boolean isBelow(@Nullable Literal from, @Nullable Literal to) {
    return from == null
        || to == null
        || Values.compare(requireNonNull(from.value()), requireNonNull(to.value())) < 0;
  }

  private SourceException mistake(String problem) {
    return new SourceException(
        create.name().position(), "partition " + create.name() + " " + problem);
  }
}
