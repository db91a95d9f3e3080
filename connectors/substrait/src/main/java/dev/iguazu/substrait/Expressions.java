package dev.iguazu.substrait;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.function.Builtin;
import dev.iguazu.algebra.function.Builtins;
import dev.iguazu.algebra.function.Interpreter;
import dev.iguazu.algebra.function.WrittenCall;
import dev.iguazu.algebra.property.Ordering;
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
import dev.iguazu.algebra.scalar.Parameter;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.Subquery;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.Interval;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.sql.SqlText;
import dev.iguazu.sql.syntax.Name;
import io.substrait.proto.Expression;
import io.substrait.proto.FunctionArgument;
import io.substrait.proto.SortField;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Translates the expressions on the rows of one relation. Substrait converts nothing unasked, so
 * operands that merely compare directly are cast to one type.
 */
record Expressions(Functions functions, List<Column> fields) {
  /** The functions that differ only in name. */
  private static final Map<String, String> RENAMED =
      Map.of(
          "length",
          "char_length",
          "substr",
          "substring",
          "btrim",
          "trim",
          "||",
          "concat",
          "greatest",
          "greatest_skip_null",
          "least",
          "least_skip_null");

  private static final Set<String> ALIKE =
      Set.of(
          "abs",
          "sign",
          "floor",
          "ceil",
          "sqrt",
          "exp",
          "ln",
          "power",
          "upper",
          "lower",
          "substring",
          "ltrim",
          "rtrim",
          "replace",
          "strpos",
          "repeat",
          "reverse",
          "starts_with",
          "nullif");

  Expression of(Scalar scalar) {
    return switch (scalar) {
      case Column column -> field(fields.indexOf(column));
      case Literal literal ->
          Expression.newBuilder().setLiteral(Types.literal(literal, false)).build();
      case Comparison test ->
          call(nameOf(test.operator()), alike(test.operands()), DataType.BOOLEAN);
      case Arithmetic sum -> arithmetic(sum);
      case And and -> call("and", and.operands(), DataType.BOOLEAN);
      case Or or -> call("or", or.operands(), DataType.BOOLEAN);
      case Not not -> call("not", not.operands(), DataType.BOOLEAN);
      case IsNull test -> call("is_null", test.operands(), DataType.BOOLEAN);
      case Coalesce first -> call("coalesce", first.operands(), first.type());
      case InList in -> {
        List<Expression> all =
            Lists.map(alike(Lists.concatenate(in.operands(), in.values())), this::of);
        yield Expression.newBuilder()
            .setSingularOrList(
                Expression.SingularOrList.newBuilder()
                    .setValue(all.getFirst())
                    .addAllOptions(all.subList(1, all.size())))
            .build();
      }
      case Like like
          when like.escape().isEmpty()
              || (like.pattern() instanceof Literal(String pattern, DataType unused)
                  && !pattern.contains(like.escape())) ->
          call("like", like.operands(), DataType.BOOLEAN);
      case Like like ->
          throw Substrait.refusal("LIKE with a pattern that may hold its escape character");
      case Case choice -> choice(choice);
      case Cast cast -> cast(of(cast.operand()), cast.type());
      // It has no function that fails, but this cast does.
      case Failure failure ->
          cast(
              cast(of(new Literal(failure.message(), DataType.TEXT)), DataType.INTEGER),
              failure.type());
      case Call call ->
          call.function() instanceof WrittenCall written
              ? of(written.expand(call.operands()))
              : function(call);
      case Parameter parameter -> throw Substrait.refusal("the open parameter " + parameter);
      case Subquery subquery -> throw new IllegalArgumentException("a plan holds no subquery");
    };
  }

  static Expression field(int position) {
    return Expression.newBuilder()
        .setSelection(
            Expression.FieldReference.newBuilder()
                .setRootReference(Expression.FieldReference.RootReference.getDefaultInstance())
                .setDirectReference(
                    Expression.ReferenceSegment.newBuilder()
                        .setStructField(
                            Expression.ReferenceSegment.StructField.newBuilder()
                                .setField(position))))
        .build();
  }

  private static String nameOf(Comparison.Operator operator) {
    return switch (operator) {
      case EQUAL -> "equal";
      case NOT_EQUAL -> "not_equal";
      case LESS -> "lt";
      case LESS_OR_EQUAL -> "lte";
      case GREATER -> "gt";
      case GREATER_OR_EQUAL -> "gte";
      case NOT_DISTINCT -> "is_not_distinct_from";
    };
  }

  private static List<Scalar> alike(List<Scalar> operands) {
    DataType widest =
        Collections.max(
            Lists.map(operands, Scalar::type), Comparator.comparingInt(DataType::integerDigits));
    return Lists.map(operands, operand -> converted(operand, widest));
  }

  static Scalar converted(Scalar value, DataType type) {
    if (value.type().equals(type)) {
      return value;
    }
    return value instanceof Literal
        ? Interpreter.fold(new Cast(value, type))
        : new Cast(value, type);
  }

  private Expression arithmetic(Arithmetic arithmetic) {
    DataType type = arithmetic.type();
    String name =
        arithmetic.operator() == Arithmetic.Operator.MODULO
            ? "modulus"
            : Name.fold(arithmetic.operator().name());
    return call(
        name,
        Lists.map(
            arithmetic.operands(), side -> type.kind().isInteger() ? converted(side, type) : side),
        type);
  }

  private Expression choice(Case choice) {
    Expression.IfThen.Builder branches =
        Expression.IfThen.newBuilder().setElse(of(choice.otherwise()));
    for (Case.Branch branch : choice.branches()) {
      branches.addIfs(
          Expression.IfThen.IfClause.newBuilder()
              .setIf(of(branch.condition()))
              .setThen(of(branch.result())));
    }
    return Expression.newBuilder().setIfThen(branches).build();
  }

  private static Expression cast(Expression operand, DataType type) {
    return Expression.newBuilder()
        .setCast(
            Expression.Cast.newBuilder()
                .setInput(operand)
                .setType(Types.proto(type, true))
                .setFailureBehavior(
                    Expression.Cast.FailureBehavior.FAILURE_BEHAVIOR_THROW_EXCEPTION))
        .build();
  }

  private Expression function(Call call) {
    String name = call.function().sqlName();
    List<Scalar> operands = call.operands();
    if (!(call.function() instanceof Builtin builtin)) {
      throw Substrait.refusal("the function " + name);
    }
    if (builtin.equals(Builtins.SATURATED)) {
      return cast(of(operands.getFirst()), call.type());
    }
    if (builtin.equals(Builtins.ROUNDED_PRODUCT)) {
      return call("multiply", operands, call.type());
    }
    return switch (name) {
      case "extract" -> cast(extract(builtin.field(), operands.getFirst()), call.type());
      case "substring", "substr" -> substring(operands);
      case "btrim", "ltrim", "rtrim" ->
          call(
              RENAMED.getOrDefault(name, name),
              operands.size() == 2
                  ? operands
                  : List.of(operands.getFirst(), new Literal(" ", DataType.TEXT)),
              DataType.TEXT);
      case "length", "strpos" ->
          cast(call(RENAMED.getOrDefault(name, name), operands, DataType.BIGINT), call.type());
      case "+", "-" -> moved(call);
      case "round" -> round(operands, call.type());
      case "repeat" ->
          call(
              name,
              List.of(operands.getFirst(), converted(operands.getLast(), DataType.BIGINT)),
              call.type());
      case "concat" -> call(name, Lists.map(operands, Expressions::textOrNothing), DataType.TEXT);
      default -> {
        if (!ALIKE.contains(name) && !RENAMED.containsKey(name)) {
          throw Substrait.refusal("the function " + SqlText.of(call));
        }
        yield call(RENAMED.getOrDefault(name, name), operands, call.type());
      }
    };
  }

  /**
   * Moves a date or a timestamp by a constant, in two steps, as Substrait has two kinds of
   * interval.
   */
  private Expression moved(Call call) {
    Scalar time = call.operands().getFirst();
    Object length =
        call.operands().getLast() instanceof Literal constant
                && time.type().kind() != TypeKind.INTERVAL
            ? constant.value()
            : null;
    Interval interval =
        length instanceof Long days && days == days.intValue()
            ? new Interval(0, days.intValue(), 0)
            : length instanceof Interval given ? given : null;
    if (interval == null) {
      throw Substrait.refusal(SqlText.of(call));
    }
    String name = call.function().sqlName().equals("+") ? "add" : "subtract";
    Expression byMonths =
        step(name, of(converted(time, DataType.TIMESTAMP)), "iyear", Types.months(interval));
    return cast(step(name, byMonths, "iday", Types.daysAndTime(interval)), call.type());
  }

  private Expression step(String name, Expression time, String kind, Expression.Literal length) {
    return Expression.newBuilder()
        .setScalarFunction(
            Expression.ScalarFunction.newBuilder()
                .setFunctionReference(functions.reference(name, List.of("pts", kind)))
                .addArguments(FunctionArgument.newBuilder().setValue(time))
                .addArguments(
                    FunctionArgument.newBuilder()
                        .setValue(Expression.newBuilder().setLiteral(length)))
                .setOutputType(Types.proto(DataType.TIMESTAMP, true)))
        .build();
  }

  private Expression round(List<Scalar> operands, DataType type) {
    Scalar places =
        operands.size() == 1
            ? new Literal(0L, DataType.INTEGER)
            : converted(operands.getLast(), DataType.INTEGER);
    Expression.Builder rounded =
        call("round", List.of(operands.getFirst(), places), type).toBuilder();
    rounded
        .getScalarFunctionBuilder()
        .addOptionsBuilder()
        .setName("rounding")
        .addPreference(type.kind() == TypeKind.DOUBLE ? "TIE_TO_EVEN" : "TIE_AWAY_FROM_ZERO");
    return rounded.build();
  }

  private static Scalar textOrNothing(Scalar operand) {
    if (operand.type().kind() == TypeKind.BOOLEAN) {
      throw Substrait.refusal("concat of a boolean");
    }
    return new Coalesce(List.of(converted(operand, DataType.TEXT), new Literal("", DataType.TEXT)));
  }

  /** Engines differ on a start before the first character. */
  private Expression substring(List<Scalar> operands) {
    if (!(operands.get(1) instanceof Literal(Long start, DataType unused) && start >= 1)) {
      throw Substrait.refusal("substring from other than a constant position");
    }
    return call(
        "substring",
        Lists.map(
            operands,
            each -> each.type().kind().isInteger() ? converted(each, DataType.INTEGER) : each),
        DataType.TEXT);
  }

  private Expression extract(String unit, Scalar time) {
    List<String> options =
        switch (unit) {
          case "year", "hour", "minute" -> List.of(unit.toUpperCase(Locale.ROOT));
          case "quarter", "month", "day" -> List.of(unit.toUpperCase(Locale.ROOT), "ONE");
          case "doy" -> List.of("DAY_OF_YEAR", "ONE");
          case "week" -> List.of("ISO_WEEK", "ONE");
          case "isodow" -> List.of("MONDAY_DAY_OF_WEEK", "ONE");
          case "dow" -> List.of("SUNDAY_DAY_OF_WEEK", "ZERO");
          default -> throw Substrait.refusal("extract(" + unit + ")");
        };
    return call("extract", options, List.of(time), DataType.BIGINT);
  }

  Expression call(String name, List<Scalar> operands, DataType result) {
    return call(name, List.of(), operands, result);
  }

  private Expression call(
      String name, List<String> options, List<Scalar> operands, DataType result) {
    return Expression.newBuilder()
        .setScalarFunction(
            Expression.ScalarFunction.newBuilder()
                .setFunctionReference(reference(name, options, operands))
                .addAllArguments(arguments(options, operands))
                .setOutputType(Types.proto(result, true)))
        .build();
  }

  /** Takes the words that a function wants before its operands. */
  int reference(String name, List<String> options, List<Scalar> operands) {
    return functions.reference(
        name,
        Lists.concatenate(
            Lists.map(options, option -> "req"),
            Lists.map(operands, each -> Types.shortName(each.type()))));
  }

  List<FunctionArgument> arguments(List<String> options, List<Scalar> operands) {
    return Lists.concatenate(
        Lists.map(options, option -> FunctionArgument.newBuilder().setEnum(option).build()),
        Lists.map(
            operands, operand -> FunctionArgument.newBuilder().setValue(of(operand)).build()));
  }

  List<SortField> sorts(Ordering ordering) {
    return Lists.map(
        ordering.keys(),
        key ->
            SortField.newBuilder()
                .setExpr(of(key.column()))
                .setDirection(
                    SortField.SortDirection.valueOf(
                        "SORT_DIRECTION_"
                            + (key.descending() ? "DESC" : "ASC")
                            + (key.nullsFirst() ? "_NULLS_FIRST" : "_NULLS_LAST")))
                .build());
  }
}
