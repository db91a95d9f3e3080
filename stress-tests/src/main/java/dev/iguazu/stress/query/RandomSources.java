package dev.iguazu.stress.query;

import dev.iguazu.algebra.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Makes FROM clauses and common tables. */
final class RandomSources {
  private static final List<String> JOINS =
      List.of(
          " JOIN ",
          " JOIN ",
          " JOIN ",
          " LEFT JOIN ",
          " LEFT JOIN ",
          " RIGHT JOIN ",
          " FULL JOIN ");

  private final Generator generator;
  private final Dice dice;
  private final List<Source> tables;

  /** The tables that the statement has made, which it should be likely to read. */
  private final List<Source> favourites = new ArrayList<>();

  private int aliases;

  RandomSources(Generator generator, List<Source> tables) {
    this.generator = generator;
    this.dice = generator.dice;
    this.tables = tables;
  }

  String newAlias() {
    return "r" + aliases++;
  }

  int count() {
    return aliases;
  }

  void favour(Source table) {
    favourites.add(table);
  }

  /** Returns a WITH clause or nothing, and lets what is generated later read its tables. */
  String commonTables() {
    StringJoiner with = new StringJoiner(", ", "WITH RECURSIVE ", " ").setEmptyValue("");
    for (int count = 0; count < 2 && dice.chance(0.15); count++) {
      String name = "w" + count;
      Source rows = dice.chance(0.3) ? recursion(name) : generator.selects.table(Scope.top(1));
      String hint = dice.pick("", "", "MATERIALIZED ", "NOT MATERIALIZED ");
      with.add(name + " AS " + hint + "(" + rows.sql() + ")");
      favour(new Source(name, rows.fields()));
    }
    return with.toString();
  }

  /** Its first column counts the rounds, so that it ends. */
  private Source recursion(String name) {
    ValueType type = ValueType.any(dice);
    List<Field> fields = Field.named(List.of(ValueType.INTEGER, type));
    Source first = named();
    Source previous = aliased(name, fields);
    Source step = dice.chance(0.5) ? previous : joined(previous, " JOIN ", named(), Scope.top(0));
    Function<Source, String> value =
        from -> type.cast(generator.scalars.value(type, Scope.top(0).reading(from.fields())));
    String round = previous.fields().getFirst().sql();
    return new Source(
        "SELECT 0 AS i0, %s AS %s FROM %s UNION%s SELECT %s + 1, %s FROM %s WHERE %s < %d"
            .formatted(
                value.apply(first),
                fields.getLast().sql(),
                first.sql(),
                step.equals(previous) ? dice.pick("", " ALL") : "",
                round,
                value.apply(step),
                step.sql(),
                round,
                dice.between(1, 3)),
        fields);
  }

  /** Returns a tree of joins of so many tables. */
  Source from(int count, Scope scope) {
    if (count == 1) {
      return single(scope);
    }
    int onTheRight = dice.chance(0.7) ? 1 : dice.between(1, count - 1);
    Source left = from(count - onTheRight, scope);
    if (onTheRight == 1 && dice.chance(0.12)) {
      return lateral(left, scope);
    }
    Source right = from(onTheRight, scope);
    return dice.chance(0.06) && count == 2
        ? pair(left, " CROSS JOIN ", right, "")
        : joined(left, dice.pick(JOINS), right, scope);
  }

  private Source joined(Source left, String kind, Source right, Scope scope) {
    String on = generator.scalars.link(left.fields(), right.fields());
    if (dice.chance(0.25)) {
      Scope both = scope.reading(Lists.concatenate(left.fields(), right.fields()));
      // DuckDB refuses most subqueries and outer columns in the condition of an outer join.
      on +=
          dice.pick(" AND ", " AND ", " OR ")
              + (dice.chance(0.3)
                  ? generator.scalars.link(left.fields(), right.fields())
                  : generator.scalars.condition(
                      kind.equals(" JOIN ") || dice.chance(0.2) ? both : both.ownColumnsOnly()));
    }
    return pair(left, kind, right, " ON (" + on + ")");
  }

  private Source lateral(Source left, Scope scope) {
    Scope beside = scope.reading(left.fields());
    Source right =
        generator.mayNest(scope) && dice.chance(0.8)
            ? derived("LATERAL ", generator.selects.table(beside.nested()))
            : series(generator.scalars.value(ValueType.INTEGER, beside.ownColumnsOnly()) + " % 4");
    return pair(left, dice.pick(" JOIN ", " LEFT JOIN "), right, " ON TRUE");
  }

  private static Source pair(Source left, String kind, Source right, String condition) {
    return new Source(
        "(" + left.sql() + kind + right.sql() + condition + ")",
        Lists.concatenate(left.fields(), right.fields()));
  }

  private Source single(Scope scope) {
    if (generator.mayNest(scope) && dice.chance(0.22)) {
      return derived("", generator.selects.table(scope.reading(List.of()).nested()));
    }
    return switch (dice.between(0, 29)) {
      case 0 -> series("" + dice.between(0, 5));
      case 1 -> values();
      case 2 -> joinedByName();
      case 3, 4, 5, 6 ->
          withColumnNames(
              "("
                  + generator.scalars.oneOf(RareShapes.FORMS, ValueType.INTEGER, RareShapes.SCOPE)
                  + ")",
              RareShapes.COLUMNS);
      default -> named();
    };
  }

  private Source named() {
    Source table = anyTable();
    return aliased(table.sql(), table.fields());
  }

  /** Returns a table, or less often a view, as those come last. */
  private Source anyTable() {
    return !favourites.isEmpty() && dice.chance(0.5)
        ? dice.pick(favourites)
        : tables.get(Math.min(dice.between(0, tables.size()), dice.between(0, tables.size() - 1)));
  }

  private Source series(String stop) {
    String range = dice.pick("0, %s", "1, %s", "-1, %s, 2", "3, %s, -1");
    return withColumnNames(
        "generate_series(" + range.formatted("CAST(" + stop + " AS integer)") + ")",
        List.of(ValueType.INTEGER));
  }

  private Source values() {
    List<ValueType> types = generator.selects.columnTypes();
    return withColumnNames("(" + rows(types) + ")", types);
  }

  String rows(List<ValueType> types) {
    Supplier<String> row =
        () ->
            types.stream()
                .map(type -> generator.scalars.value(type, Scope.top(0)))
                .collect(Collectors.joining(", ", "(", ")"));
    return "VALUES " + String.join(", ", dice.several(1, 4, row));
  }

  /** Every table has a column {@code i0}, and columns of one name have one type. */
  private Source joinedByName() {
    Source left = anyTable();
    Source right = anyTable();
    String kind = dice.pick(JOINS);
    boolean isNatural = dice.chance(0.3);
    List<Field> fields =
        Lists.concatenate(left.fields(), right.fields()).stream()
            .distinct()
            .filter(field ->
                isNatural
                    || field.sql().equals("i0")
                    || left.fields().contains(field) != right.fields().contains(field))
            .toList();
    String join =
        (isNatural ? "%s x NATURAL%s%s y" : "%s x%s%s y USING (i0)")
            .formatted(left.sql(), kind, right.sql());
    return derived("", new Source("SELECT " + Field.list(fields) + " FROM " + join, fields));
  }

  private Source derived(String prefix, Source query) {
    return aliased(prefix + "(" + query.sql() + ")", query.fields());
  }

  private Source withColumnNames(String sql, List<ValueType> types) {
    List<Field> fields = Field.named(types);
    Source source = aliased(sql, fields);
    return new Source(source.sql() + "(" + Field.list(fields) + ")", source.fields());
  }

  private Source aliased(String sql, List<Field> fields) {
    String alias = newAlias();
    return new Source(
        sql + " " + alias,
        fields.stream().map(field -> new Field(alias + "." + field.sql(), field.type())).toList());
  }
}
