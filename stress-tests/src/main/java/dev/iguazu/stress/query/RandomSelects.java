package dev.iguazu.stress.query;

import dev.iguazu.algebra.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes queries whose columns have given types, and are named as {@link Field#named} does. */
final class RandomSelects {
  /** The clauses after a select list, and what that list may read. */
  private record Body(String sql, Scope scope) {}

  private final Generator generator;
  private final Dice dice;

  RandomSelects(Generator generator) {
    this.generator = generator;
    this.dice = generator.dice;
  }

  List<ValueType> columnTypes() {
    return Lists.concatenate(
        List.of(ValueType.INTEGER), dice.several(0, 3, () -> ValueType.any(dice)));
  }

  /** Returns a query with any columns. */
  Source table(Scope scope) {
    List<ValueType> types = columnTypes();
    return new Source(query(types, scope), Field.named(types));
  }

  String query(List<ValueType> types, Scope scope) {
    String rows =
        dice.chance(generator.mayNest(scope) ? 0.15 : 0.07)
            ? setOperation(types, scope)
            : select(types, scope);
    if (!dice.chance(0.07)) {
      return rows;
    }
    String order = orderBy(Field.named(types));
    do {
      rows = "SELECT * FROM (" + rows + ") " + generator.sources.newAlias() + order + limit();
    } while (dice.chance(0.2));
    return rows;
  }

  /** Returns an aggregate without keys. */
  String oneRow(ValueType type, Scope scope) {
    Body body = body(scope);
    return "SELECT " + generator.calls.aggregate(type, body.scope) + body.sql;
  }

  /** Returns a query with a last column that is rounded, and so is fit only to be shown. */
  String rounded(Scope scope) {
    Body body = body(scope);
    Field key = dice.pick(body.scope.own());
    String shown = RandomScripts.shown(key);
    return switch (dice.between(0, 3)) {
      case 0 -> "SELECT " + shown + ", " + generator.calls.share(body.scope) + body.sql;
      case 1 ->
          "SELECT "
              + generator.scalars.oneOf(ScalarForms.ROUNDED, ValueType.DOUBLE, body.scope)
              + body.sql;
      default ->
          "SELECT %s, %s%s GROUP BY %s"
              .formatted(shown, generator.calls.average(body.scope), body.sql, key.sql());
    };
  }

  String orderBy(List<Field> keys) {
    return keys.isEmpty()
        ? ""
        : keys.stream()
            .map(key -> key.sql() + direction())
            .collect(Collectors.joining(", ", " ORDER BY ", ""));
  }

  String direction() {
    return dice.chance(0.6) ? "" : dice.pick(" DESC", " DESC", " NULLS FIRST", " DESC NULLS LAST");
  }

  private String limit() {
    int count = dice.chance(0.05) ? 0 : dice.between(1, 6);
    return dice.pick(" LIMIT %d", " LIMIT %d", " LIMIT %d OFFSET 1", " FETCH FIRST %d ROWS ONLY")
        .formatted(count);
  }

  private String setOperation(List<ValueType> types, Scope scope) {
    Scope branch = scope.withoutSubqueries();
    return "(%s) %s (%s)"
        .formatted(
            query(types, branch),
            dice.chance(0.5)
                ? "UNION ALL"
                : dice.pick("UNION", "UNION", "INTERSECT", "INTERSECT ALL", "EXCEPT", "EXCEPT ALL"),
            query(types, dice.chance(0.3) ? scope : branch));
  }

  private String select(List<ValueType> types, Scope scope) {
    Body body = dice.chance(0.27) ? grouped(types, body(scope)) : body(scope);
    // Rows that agree in these columns are alike to all that reads no others.
    Scope few = body.scope.reading(dice.some(2, 4, body.scope.own()));
    return switch (dice.between(0, 19)) {
      case 0, 1 -> "SELECT " + windows(types, few) + body.sql;
      case 2, 3 -> "SELECT DISTINCT " + values(types, body.scope) + body.sql;
      case 4 -> "SELECT " + values(types, few) + body.sql + orderBy(few.own()) + limit();
      case 5 ->
          "SELECT DISTINCT ON (%s) %s%s%s"
              .formatted(
                  few.own().getFirst().sql(), values(types, few), body.sql, orderBy(few.own()));
      default -> "SELECT " + values(types, body.scope) + body.sql;
    };
  }

  private Body body(Scope scope) {
    boolean isNested = !scope.outer().isEmpty();
    int most = isNested || !generator.mayNest(scope) ? 2 : dice.chance(0.15) ? 5 : 3;
    Source from = generator.sources.from(dice.between(1, most), scope);
    Scope inside = scope.reading(from.fields());
    StringJoiner where = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
    if (isNested && dice.chance(0.6)) {
      where.add(generator.scalars.link(from.fields(), scope.outer()));
    }
    if (dice.chance(0.5)) {
      where.add(generator.scalars.condition(inside));
    }
    return new Body(" FROM " + from.sql() + where, inside);
  }

  /** The keys and some aggregates become the columns that the select list and HAVING read. */
  private Body grouped(List<ValueType> types, Body rows) {
    List<Field> keys = dice.some(0, 3, rows.scope.own());
    List<Field> fields = new ArrayList<>(keys);
    for (ValueType type : types) {
      fields.add(new Field(generator.calls.aggregate(type, rows.scope), type));
    }
    String by = Field.list(keys);
    if (!keys.isEmpty() && dice.chance(0.2)) {
      fields.add(new Field("GROUPING(" + by + ")", ValueType.INTEGER));
      by =
          dice.pick("ROLLUP (%1$s)", "CUBE (%1$s)", "GROUPING SETS ((%1$s), (%2$s), ())")
              .formatted(by, keys.getLast().sql());
    }
    Scope groups = rows.scope.reading(fields).withoutSubqueries();
    boolean hasHaving = dice.chance(0.2);
    return new Body(
        rows.sql
            + (keys.isEmpty() ? " GROUP BY ()" : " GROUP BY " + by)
            + (hasHaving ? " HAVING " + generator.scalars.condition(groups) : ""),
        groups);
  }

  private String values(List<ValueType> types, Scope scope) {
    return list(types, (_, type) -> generator.scalars.value(type, scope));
  }

  private String windows(List<ValueType> types, Scope scope) {
    int overRows = dice.between(-1, types.size() - 1);
    return list(
        types,
        (position, type) ->
            position == overRows
                ? generator.calls.windowOverRows(type, scope)
                : dice.chance(0.5)
                    ? generator.calls.windowOverPeers(type, scope)
                    : generator.scalars.value(type, scope));
  }

  private static String list(List<ValueType> types, BiFunction<Integer, ValueType, String> item) {
    List<Field> fields = Field.named(types);
    return IntStream.range(0, types.size())
        .mapToObj(i -> item.apply(i, types.get(i)) + " AS " + fields.get(i).sql())
        .collect(Collectors.joining(", "));
  }
}
