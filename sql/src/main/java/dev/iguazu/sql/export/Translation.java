package dev.iguazu.sql.export;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Target;
import dev.iguazu.algebra.function.Builtins;
import dev.iguazu.algebra.property.SortKey;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Call;
import dev.iguazu.algebra.scalar.Case;
import dev.iguazu.algebra.scalar.Cast;
import dev.iguazu.algebra.scalar.Coalesce;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Failure;
import dev.iguazu.algebra.scalar.InList;
import dev.iguazu.algebra.scalar.Like;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Parameter;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.ForeignType;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.sql.Spelling;
import dev.iguazu.sql.SqlText;
import dev.iguazu.sql.binder.Coercion;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Writes expressions in a dialect. The casts that the binder has added are left to the engine
 * wherever it would make them too, as it knows the true types.
 */
record Translation(Dialect dialect) {
  /** Takes an expression whose columns have the names that SQL knows them by. */
  String text(Scalar scalar) {
    return SqlText.of(translate(scalar));
  }

  Scalar translate(Scalar scalar) {
    return switch (scalar) {
      case Column column ->
          Spelling.of(dialect.name(column.qualifier()) + "." + dialect.name(column.name()));
      case Literal literal -> dialect.typed(literal);
      case Parameter parameter -> throw dialect.refusal("the open parameter " + parameter);
      case Failure failure -> dialect.failure(failure, null);
      case Cast cast -> cast(cast);
      case Call call when call.function() instanceof Spelling -> call;
      case Call call when call.function().equals(Builtins.SATURATED) ->
          translate(call.operands().getFirst());
      case Call call -> dialect.call(call, this::operand);
      case Arithmetic sum -> arithmetic(sum);
      case Comparison test -> test.withOperands(peers(test.operands()));
      case Coalesce first -> first.withOperands(peers(first.operands()));
      case Case choice -> choice(choice);
      case InList in -> {
        List<Scalar> all = peers(Lists.concatenate(in.operands(), in.values()));
        yield Spelling.infix(all.getFirst(), " IN (", all.subList(1, all.size()), ")");
      }
      case Like like ->
          dialect.like(unconverted(like.operand()), unconverted(like.pattern()), like);
      default -> scalar.mapOperands(this::translate);
    };
  }

  /** DuckDB would narrow a constant to the type of the other side, and overflow that. */
  private Scalar arithmetic(Arithmetic sum) {
    DataType type = sum.type();
    List<Scalar> sides =
        Lists.map(
            sum.operands(),
            side ->
                dialect.target == Target.DUCKDB
                        && type.kind().isInteger()
                        && !side.type().equals(type)
                    ? dialect.cast(translate(side), type)
                    : translate(side));
    return sum.operator() == Arithmetic.Operator.DIVIDE
        ? dialect.divide(sides.getFirst(), sides.getLast(), type)
        : sum.withOperands(sides);
  }

  /** NULL and text are of whatever type a function takes. */
  private Scalar operand(Scalar scalar) {
    return scalar instanceof Literal literal && literal.type().kind() == TypeKind.TEXT
        ? dialect.bare(literal)
        : translate(scalar);
  }

  private Scalar cast(Cast cast) {
    Scalar operand = translate(cast.operand());
    return changesNothing(cast) ? operand : dialect.cast(operand, cast.type());
  }

  private static boolean changesNothing(Cast cast) {
    DataType from = cast.operand().type();
    return isImplicit(cast)
        && from.kind() == cast.type().kind()
        && (from.kind() == TypeKind.DECIMAL || !(from.isOpaque() || cast.type().isOpaque()));
  }

  private static boolean isImplicit(Cast cast) {
    DataType from = cast.operand().type();
    return Coercion.widens(from, cast.type())
        && !ForeignType.SPELLING.equals(from.foreign())
        && !ForeignType.SPELLING.equals(cast.type().foreign());
  }

  /** Translates an operand that the engine converts as it needs. */
  Scalar unconverted(Scalar scalar) {
    return switch (scalar) {
      case Literal literal -> dialect.bare(literal);
      case Cast cast when isImplicit(cast) -> translate(cast.operand());
      default -> translate(scalar);
    };
  }

  /** Translates values of one type. If one has it by itself, the others need not be told. */
  private List<Scalar> peers(List<Scalar> values) {
    boolean isTyped =
        Lists.any(
            values,
            value ->
                !(value instanceof Literal
                    || value instanceof Failure
                    || (value instanceof Cast cast && isImplicit(cast) && !changesNothing(cast))));
    return Lists.map(values, isTyped ? this::unconverted : this::translate);
  }

  private Scalar choice(Case choice) {
    List<Case.Branch> branches = choice.branches();
    List<Scalar> conditions = Lists.map(branches, branch -> translate(branch.condition()));
    List<Scalar> given =
        Lists.concatenate(Lists.map(branches, Case.Branch::result), List.of(choice.otherwise()));
    List<Scalar> results = new ArrayList<>(peers(given));
    for (int i = 0; i < given.size(); i++) {
      if (given.get(i) instanceof Failure failure) {
        results.set(
            i, dialect.failure(failure, conditions.get(Math.min(i, conditions.size() - 1))));
      }
    }
    return new Case(
        IntStream.range(0, branches.size())
            .mapToObj(i -> new Case.Branch(conditions.get(i), results.get(i)))
            .toList(),
        results.getLast());
  }

  /** Returns a key of a join as a condition that the engine can hash on. */
  Scalar key(Comparison key) {
    return key.isEquality()
        ? key
        : Spelling.of(
            "(",
            dialect.notDistinctKey(
                translate(key.left()), translate(key.right()), key.left().type()),
            ")");
  }

  String sortKey(Scalar value, SortKey key) {
    return text(value) + direction(key);
  }

  /** Only PostgreSQL is sure to take NULL as the largest value. */
  String direction(SortKey key) {
    boolean isDefault = dialect.target == Target.POSTGRES && key.nullsFirst() == key.descending();
    return (key.descending() ? " DESC" : "")
        + (isDefault ? "" : key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
  }
}
