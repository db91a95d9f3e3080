package dev.iguazu.stress.query;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Makes whole statements. */
final class RandomScripts {
  private static final String CHANGED = "changed";

  private final Generator generator;
  private final Dice dice;

  RandomScripts(Generator generator) {
    this.generator = generator;
    this.dice = generator.dice;
  }

  /** Returns a column for a result. Each database writes intervals in its own way. */
  static String shown(Field field) {
    return field.type() == ValueType.INTERVAL ? "DATE '2000-01-01' + " + field.sql() : field.sql();
  }

  RandomScript query() {
    String with = generator.sources.commonTables();
    Scope scope = Scope.top(dice.chance(0.1) ? 3 : dice.between(1, 2));
    if (dice.chance(0.08)) {
      return new RandomScript(with + generator.selects.rounded(scope), false);
    }
    Source rows = generator.selects.table(scope);
    boolean isOrdered = dice.chance(0.2);
    if (!isOrdered && !Field.types(rows.fields()).contains(ValueType.INTERVAL)) {
      return new RandomScript(with + rows.sql(), false);
    }
    return new RandomScript(
        with
            + read(new Source("(" + rows.sql() + ") result", rows.fields()))
            + (isOrdered ? generator.selects.orderBy(rows.fields()) : ""),
        isOrdered);
  }

  RandomScript changesAndQuery() {
    Source rows = generator.selects.table(Scope.top(1));
    Source table = new Source(CHANGED, rows.fields());
    StringJoiner script = new StringJoiner(";\n");
    script.add("DROP TABLE IF EXISTS " + CHANGED);
    script.add("CREATE TABLE " + CHANGED + " AS " + converted(rows));
    generator.sources.favour(table);
    dice.several(1, 3, () -> change(table)).forEach(script::add);
    return new RandomScript(script.add(read(table)).toString(), false);
  }

  private String change(Source table) {
    Scope row =
        Scope.top(1)
            .reading(
                table.fields().stream()
                    .map(field -> new Field(CHANGED + "." + field.sql(), field.type()))
                    .toList());
    List<Field> targets = dice.some(1, 3, table.fields());
    return switch (dice.between(0, 3)) {
      case 3 ->
          "INSERT INTO %s (%s) %s"
              .formatted(
                  CHANGED, Field.list(targets), generator.sources.rows(Field.types(targets)));
      case 0 -> {
        List<ValueType> types = Field.types(targets);
        Source added = new Source(generator.selects.query(types, Scope.top(1)), Field.named(types));
        yield "INSERT INTO %s (%s) %s".formatted(CHANGED, Field.list(targets), converted(added));
      }
      case 1 ->
          targets.stream()
                  .map(field -> field.sql() + " = " + generator.scalars.value(field.type(), row))
                  .collect(Collectors.joining(", ", "UPDATE " + CHANGED + " SET ", ""))
              + (dice.chance(0.7) ? " WHERE " + generator.scalars.condition(row) : "");
      default -> "DELETE FROM " + CHANGED + " WHERE " + generator.scalars.condition(row);
    };
  }

  /** Casts each column, as the databases give computed numbers different widths. */
  private static String converted(Source query) {
    return query.fields().stream()
        .map(field -> field.type().cast(field.sql()) + " AS " + field.sql())
        .collect(Collectors.joining(", ", "SELECT ", " FROM (" + query.sql() + ") result"));
  }

  private static String read(Source source) {
    return source.fields().stream()
        .map(RandomScripts::shown)
        .collect(Collectors.joining(", ", "SELECT ", " FROM " + source.sql()));
  }
}
