package dev.iguazu.executor;

import dev.iguazu.algebra.function.Builtin;
import dev.iguazu.algebra.function.Builtins;
import dev.iguazu.algebra.function.Casts;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Call;
import dev.iguazu.algebra.scalar.Case;
import dev.iguazu.algebra.scalar.Cast;
import dev.iguazu.algebra.scalar.Coalesce;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Failure;
import dev.iguazu.algebra.scalar.InList;
import dev.iguazu.algebra.scalar.IsNull;
import dev.iguazu.algebra.scalar.Like;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Not;
import dev.iguazu.algebra.scalar.Or;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded scalars of every kind, typed as the binder types them. */
final class RandomScalars {
  private static final List<String> PATTERNS = List.of("%", "1%", "%1", "_", "%_1%", "a\\%", "-_%");

  private static final List<String> FUNCTIONS =
      List.of(
          "abs sign round trunc sqrt power || concat concat_ws length upper substr right btrim starts_with + - * date_trunc"
              .split(" "));

  private final Random random;
  private final RandomValues values;
  private final List<Column> columns;

  RandomScalars(Random random, Collection<Column> columns) {
    this.random = random;
    this.values = new RandomValues(random, 10, 0.05, 0.1);
    this.columns = List.copyOf(columns);
  }

  Scalar of(DataType type, int depth) {
    if (depth == 0) {
      return leaf(type);
    }
    int below = random.nextInt(depth);
    return switch (random.nextInt(9)) {
      case 0 -> choice(type, below);
      case 1 -> cast(type, below);
      case 2 ->
          new Coalesce(
              some(
                  3,
                  () -> random.nextInt(20) == 0 ? new Failure("reached", type) : of(type, below)));
      case 3, 4 -> call(type, below);
      default -> {
        if (type.kind() == TypeKind.BOOLEAN) {
          yield predicate(below);
        }
        yield type.kind().isNumeric() ? arithmetic(type, below) : choice(type, below);
      }
    };
  }

  private Scalar leaf(DataType type) {
    List<Column> typed = columns.stream().filter(column -> column.type().equals(type)).toList();
    return typed.isEmpty() || random.nextInt(4) == 0 ? literal(type) : pick(typed);
  }

  private Literal literal(DataType type) {
    return new Literal(values.next(type), type);
  }

  private Scalar choice(DataType type, int depth) {
    return new Case(
        some(3, () -> new Case.Branch(predicate(depth), of(type, depth))), of(type, depth));
  }

  private Scalar call(DataType type, int depth) {
    List<Builtin> candidates =
        FUNCTIONS.stream()
            .flatMap(name -> Builtins.named(name).stream())
            .filter(function -> function.result().equals(type))
            .toList();
    Builtin function =
        candidates.isEmpty() || random.nextInt(5) == 0
            ? pick(List.of(Builtins.nullIf(type), Builtins.extreme(true, type)))
            : pick(candidates);
    return new Call(
        function,
        function.parameters().stream().map(parameter -> of(parameter, depth)).toList(),
        type);
  }

  private Scalar cast(DataType type, int depth) {
    DataType from =
        pick(RandomValues.TYPES.stream().filter(t -> Casts.isDefined(t, type)).toList());
    return new Cast(of(from, depth), type);
  }

  private Scalar arithmetic(DataType type, int depth) {
    Arithmetic.Operator operator = pick(List.of(Arithmetic.Operator.values()));
    boolean isDecimal = type.kind() == TypeKind.DECIMAL;
    DataType right = type;
    if (isDecimal && operator == Arithmetic.Operator.MULTIPLY) {
      right = DataType.decimal(38, 0);
    } else if (isDecimal && operator == Arithmetic.Operator.DIVIDE) {
      right = DataType.decimal(15, 2);
    }
    return new Arithmetic(operator, of(type, depth), of(right, depth), type);
  }

  Scalar predicate(int depth) {
    DataType type = pick(RandomValues.TYPES);
    Supplier<Scalar> truth = () -> of(DataType.BOOLEAN, depth);
    return switch (random.nextInt(9)) {
      case 0 -> new And(List.of(truth.get(), truth.get(), truth.get()));
      case 1 -> new Or(List.of(truth.get(), truth.get(), truth.get()));
      case 2 -> new Not(truth.get());
      case 3 -> new IsNull(of(type, depth));
      case 4 -> new InList(of(type, depth), some(pick(List.of(3, 40)), () -> literal(type)));
      case 5 ->
          new Like(
              of(DataType.TEXT, depth),
              random.nextBoolean()
                  ? leaf(DataType.TEXT)
                  : new Literal(pick(PATTERNS), DataType.TEXT),
              "\\");
      default ->
          new Comparison(
              pick(List.of(Comparison.Operator.values())), of(type, depth), of(type, depth));
    };
  }

  private <T> List<T> some(int most, Supplier<T> element) {
    return Stream.generate(element).limit(random.nextInt(1, most + 1)).toList();
  }

  private <T> T pick(List<T> choices) {
    return RandomValues.pick(random, choices);
  }
}
