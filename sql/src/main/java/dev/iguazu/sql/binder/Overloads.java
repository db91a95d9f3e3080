package dev.iguazu.sql.binder;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.function.Builtin;
import dev.iguazu.algebra.function.Builtins;
import dev.iguazu.algebra.function.Interpreter;
import dev.iguazu.algebra.function.UserFunction;
import dev.iguazu.algebra.scalar.Call;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** A call as it was written, and the choice of the {@link Builtin} that it means. */
record Overloads(String name, List<Operand> arguments, Position position) {
  List<Operand> exactly(int count) {
    if (arguments.size() != count) {
      throw mismatch();
    }
    return arguments;
  }

  Scalar resolve(String function) {
    return resolve(function, "", arguments);
  }

  /** Takes the first overload that fits, but keeps a decimal from becoming a double if it can. */
  Scalar resolve(String function, String field, List<Operand> operands) {
    Builtin chosen = null;
    for (Builtin overload : Builtins.named(function)) {
      if (overload.field().equals(field)
          && fits(overload.parameters(), operands)
          && (chosen == null
              || (isOnDecimal(overload)
                  && operands.getFirst().type().kind() == TypeKind.DECIMAL))) {
        chosen = overload;
      }
    }
    if (chosen == null) {
      throw mismatch();
    }
    List<Scalar> converted = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      converted.add(convert(operands.get(i), chosen.parameters().get(i)));
    }
    return folded(new Call(chosen, converted, resultType(chosen, converted)));
  }

  /** Takes the overload for exactly these types, or else the first that fits. */
  Scalar resolveAmong(List<UserFunction> overloads) {
    List<DataType> types = Lists.map(arguments, Operand::type);
    UserFunction chosen =
        overloads.stream()
            .filter(overload -> fits(overload.parameters(), arguments))
            .min(Comparator.comparing(overload -> !overload.parameters().equals(types)))
            .orElseThrow(this::mismatch);
    List<Scalar> converted =
        IntStream.range(0, arguments.size())
            .mapToObj(i -> arguments.get(i).as(chosen.parameters().get(i)))
            .toList();
    return folded(new Call(chosen, converted, chosen.result()));
  }

  private static boolean isOnDecimal(Builtin overload) {
    return overload.parameters().getFirst().kind() == TypeKind.DECIMAL;
  }

  private static boolean fits(List<DataType> parameters, List<Operand> operands) {
    return parameters.size() == operands.size()
        && IntStream.range(0, operands.size())
            .allMatch(i ->
                operands.get(i).isUntyped()
                    || Coercion.widens(operands.get(i).type(), parameters.get(i)));
  }

  private static Scalar convert(Operand operand, DataType parameter) {
    if (parameter.kind() == TypeKind.DECIMAL) {
      return TypeNames.toUnsizedDecimal(operand);
    }
    return operand.type().comparesDirectlyWith(parameter)
        ? operand.scalar()
        : operand.as(parameter);
  }

  /** A function of a decimal may round it up to one more digit. */
  private static DataType resultType(Builtin overload, List<Scalar> operands) {
    DataType first = operands.getFirst().type();
    if (!isOnDecimal(overload) || overload.sqlName().equals("abs")) {
      return isOnDecimal(overload) ? first : overload.result();
    }
    return NumericTypes.decimal(
        first.integerDigits() + 1, operands.size() == 1 ? 0 : first.scale());
  }

  /** A literal lets a comparison leave its column bare, as in {@code day < date + interval}. */
  private static Scalar folded(Call call) {
    return Lists.all(call.operands(), Literal.class::isInstance) ? Interpreter.fold(call) : call;
  }

  SourceException mismatch() {
    List<String> types = Lists.map(arguments, argument -> argument.type().toString());
    return new SourceException(
        position,
        name.matches("[-+*/%|]+")
            ? "cannot apply " + name + " to " + String.join(" and ", types)
            : "the function " + name + "(" + String.join(", ", types) + ") does not exist");
  }
}
