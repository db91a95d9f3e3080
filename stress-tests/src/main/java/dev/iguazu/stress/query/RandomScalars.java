package dev.iguazu.stress.query;

import java.util.List;
import java.util.stream.Collectors;

/** Makes values and conditions, subqueries among them. */
final class RandomScalars {
  /** The levels of operators in an expression, at most. */
  private static final int HEIGHT = 2;

  private final Generator generator;
  private final Dice dice;

  RandomScalars(Generator generator) {
    this.generator = generator;
    this.dice = generator.dice;
  }

  String value(ValueType type, Scope scope) {
    return value(type, scope, HEIGHT);
  }

  String condition(Scope scope) {
    return condition(scope, HEIGHT);
  }

  /** Fills one of some forms with values. */
  String oneOf(List<Form> forms, ValueType x, Scope scope) {
    return oneOf(forms, x, scope, HEIGHT);
  }

  /** Returns a type, most often one that a column in scope has. */
  ValueType typeIn(Scope scope) {
    return scope.own().isEmpty() || dice.chance(0.1)
        ? ValueType.any(dice)
        : dice.pick(scope.own()).type();
  }

  /** Compares a column of one side with one of the other, as joins and correlations do. */
  String link(List<Field> left, List<Field> right) {
    List<Field> linkable =
        left.stream().filter(field -> Field.types(right).contains(field.type())).toList();
    if (linkable.isEmpty()) {
      return "TRUE";
    }
    List<Field> integers = Field.ofType(linkable, ValueType.INTEGER);
    Field one = dice.pick(!integers.isEmpty() && dice.chance(0.6) ? integers : linkable);
    return one.sql()
        + (dice.chance(0.8) ? " = " : dice.pick(" <= ", " <> ", " IS NOT DISTINCT FROM "))
        + dice.pick(Field.ofType(right, one.type())).sql();
  }

  private String oneOf(List<Form> forms, ValueType x, Scope scope, int height) {
    Form form = dice.pick(forms);
    // A form that finds no columns to read is only a constant.
    for (int tries = 0; tries < 2 && !form.canRead(Field.types(scope.own())); tries++) {
      form = dice.pick(forms);
    }
    return form.fill(dice, x, type -> value(type, scope, height - 1));
  }

  private String value(ValueType type, Scope scope, int height) {
    List<Field> columns =
        Field.ofType(
            !scope.outer().isEmpty() && dice.chance(0.2) ? scope.outer() : scope.own(), type);
    if (type == ValueType.BOOLEAN && height >= 0 && (columns.isEmpty() || dice.chance(0.7))) {
      return condition(scope, height);
    }
    if (height > 0 && generator.mayNest(scope) && dice.chance(0.06)) {
      return scalarSubquery(type, scope);
    }
    if (height > 0 && dice.chance((columns.isEmpty() ? 0.25 : 0.12) * height)) {
      return oneOf(
          dice.chance(0.3) ? ScalarForms.OF_ANY_TYPE : ScalarForms.giving(type),
          type,
          scope,
          height);
    }
    if (!columns.isEmpty() && dice.chance(0.95)) {
      return dice.pick(columns).sql();
    }
    return dice.chance(0.1) ? type.cast("NULL") : type.literal(dice, 0.03);
  }

  private String condition(Scope scope, int height) {
    if (height > 0 && generator.mayNest(scope) && dice.chance(0.15 * height)) {
      return quantified(scope);
    }
    return height > 0 && dice.chance(0.35)
        ? oneOf(ScalarForms.giving(ValueType.BOOLEAN), ValueType.BOOLEAN, scope, height)
        : oneOf(ScalarForms.COMPARISONS, typeIn(scope), scope, height);
  }

  private String quantified(Scope scope) {
    List<ValueType> types = dice.several(1, dice.chance(0.05) ? 2 : 1, () -> typeIn(scope));
    String rows = "(" + generator.selects.query(types, scope.nested()) + ")";
    if (dice.chance(0.4)) {
      return "(" + dice.pick("", "NOT ") + "EXISTS " + rows + ")";
    }
    String operand =
        types.stream()
            .map(type -> value(type, scope, 0))
            .collect(Collectors.joining(", ", "(", ")"));
    String test =
        types.size() > 1 || dice.chance(0.7)
            ? dice.pick(" IN ", " NOT IN ")
            : dice.pick(" = ", " <> ", " < ", " >= ") + dice.pick("ANY ", "ALL ");
    return "(" + operand + test + rows + ")";
  }

  private String scalarSubquery(ValueType type, Scope scope) {
    if (dice.chance(0.7)) {
      return "(" + generator.selects.oneRow(type, scope.nested()) + ")";
    }
    String rows = generator.selects.query(List.of(type), scope.nested());
    return "(SELECT * FROM (%s) %s ORDER BY 1%s LIMIT 1)"
        .formatted(rows, generator.sources.newAlias(), generator.selects.direction());
  }
}
