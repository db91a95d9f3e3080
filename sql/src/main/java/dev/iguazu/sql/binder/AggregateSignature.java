package dev.iguazu.sql.binder;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.function.Builtin;
import dev.iguazu.algebra.function.IntervalParts;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Call;
import dev.iguazu.algebra.scalar.Case;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.sql.syntax.Expression;
import dev.iguazu.sql.syntax.Name;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** An aggregate function with its bound arguments, FILTER included, and the type of its result. */
record AggregateSignature(AggregateCall.Kind kind, List<Scalar> arguments, DataType type) {
  private static final Map<String, AggregateCall.Kind> KINDS = kinds();

  private static Map<String, AggregateCall.Kind> kinds() {
    Map<String, AggregateCall.Kind> kinds = new HashMap<>();
    Arrays.stream(AggregateCall.Kind.values())
        .forEach(kind -> kinds.put(Name.fold(kind.name()), kind));
    kinds.put("stddev", AggregateCall.Kind.STDDEV_SAMP);
    kinds.put("variance", AggregateCall.Kind.VAR_SAMP);
    kinds.put("every", AggregateCall.Kind.BOOL_AND);
    return kinds;
  }

  static boolean isAggregate(Expression.Call call) {
    return KINDS.containsKey(call.function().text());
  }

  static AggregateSignature of(Expression.Call call, ExpressionBinder binder) {
    AggregateCall.Kind kind = requireNonNull(KINDS.get(call.function().text()));
    boolean countsRows = call.star() && kind == AggregateCall.Kind.COUNT;
    if (call.arguments().isEmpty() && !countsRows) {
      throw wrongCount(call, kind);
    }
    List<Operand> operands = Lists.map(call.arguments(), binder::operand);
    AggregateSignature own = of(call, kind, operands);
    AggregateSignature unfiltered =
        binder.keepsWrittenForms() ? AsWritten.aggregate(own, operands) : own;
    if (call.filter() == null) {
      return unfiltered;
    }
    List<Scalar> arguments = new ArrayList<>(unfiltered.arguments);
    Scalar value = countsRows ? Literal.TRUE : arguments.removeFirst();
    Case.Branch kept = new Case.Branch(binder.condition(call.filter(), "FILTER"), value);
    arguments.addFirst(new Case(List.of(kept), new Literal(null, value.type())));
    return new AggregateSignature(kind, arguments, unfiltered.type);
  }

  /** A COUNT without operands counts rows. */
  static AggregateSignature of(
      Expression.Call call, AggregateCall.Kind kind, List<Operand> operands) {
    boolean countsRows = operands.isEmpty() && kind == AggregateCall.Kind.COUNT;
    if (!countsRows && operands.size() != (kind == AggregateCall.Kind.STRING_AGG ? 2 : 1)) {
      throw wrongCount(call, kind);
    }
    List<Scalar> arguments = Lists.map(operands, operand -> convert(kind, operand, call));
    DataType type =
        switch (kind) {
          case COUNT -> DataType.BIGINT;
          case SUM, AVG -> typeOfTotal(kind, arguments.getFirst().type());
          default -> arguments.getFirst().type();
        };
    return new AggregateSignature(kind, arguments, type);
  }

  private static SourceException wrongCount(Expression.Call call, AggregateCall.Kind kind) {
    return new SourceException(
        call.position(),
        call.function().text()
            + switch (kind) {
              case STRING_AGG -> " takes a text and a separator";
              case COUNT -> " takes one expression or *";
              default -> " takes one expression";
            });
  }

  boolean addsIntervals() {
    return isInterval(type) && (kind == AggregateCall.Kind.SUM || kind == AggregateCall.Kind.AVG);
  }

  private static DataType typeOfTotal(AggregateCall.Kind kind, DataType summand) {
    if (isInterval(summand)) {
      return summand;
    }
    return kind == AggregateCall.Kind.SUM ? summand.ofSum() : NumericTypes.average(summand);
  }

  private static boolean isInterval(DataType type) {
    return type.kind() == TypeKind.INTERVAL;
  }

  /**
   * Returns the call's value, given a way to have aggregates computed. Intervals are added part by
   * part, so that the rules and the executor only ever add numbers.
   */
  Scalar result(Expression.Call call, Function<AggregateSignature, Column> compute) {
    if (!addsIntervals()) {
      return compute.apply(this);
    }
    if (call.distinct()) {
      throw new SourceException(
          call.position(), call.function().text() + " of DISTINCT intervals is not supported");
    }
    List<Scalar> totals = new ArrayList<>();
    for (Builtin part : IntervalParts.ALL) {
      List<Scalar> summand = List.of(new Call(part, arguments, part.result()));
      Column total =
          compute.apply(
              new AggregateSignature(AggregateCall.Kind.SUM, summand, part.result().ofSum()));
      totals.add(new Operand(total, false, call.position()).as(DataType.BIGINT));
    }
    Scalar sum = new Call(IntervalParts.ASSEMBLED, totals, type);
    if (kind == AggregateCall.Kind.SUM) {
      return sum;
    }
    Column count =
        compute.apply(new AggregateSignature(AggregateCall.Kind.COUNT, arguments, DataType.BIGINT));
    return Calculations.of(
        Arithmetic.Operator.DIVIDE,
        new Operand(sum, false, call.position()),
        new Operand(count, false, call.position()),
        call.position());
  }

  private static Scalar convert(AggregateCall.Kind kind, Operand argument, Expression.Call call) {
    return switch (kind) {
      case COUNT, MIN, MAX, ANY_VALUE -> argument.scalar();
      case SUM, AVG ->
          isInterval(argument.type()) ? argument.scalar() : number(argument, call).scalar();
      case VAR_SAMP, VAR_POP, STDDEV_SAMP, STDDEV_POP -> number(argument, call).as(DataType.DOUBLE);
      case BOOL_AND, BOOL_OR -> argument.require(DataType.BOOLEAN, call.function().text());
      case STRING_AGG -> argument.require(DataType.TEXT, call.function().text());
    };
  }

  private static Operand number(Operand argument, Expression.Call call) {
    if (!argument.type().kind().isNumeric()) {
      throw new SourceException(
          call.position(), call.function().text() + " needs a number, not " + argument.type());
    }
    return argument;
  }
}
