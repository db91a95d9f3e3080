package dev.iguazu.stress.query;

import dev.iguazu.algebra.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Seeded small tables, with keys, foreign keys and views. Their rows are rich in NULLs and
 * duplicates, some tables are empty, and some databases hold extreme values.
 */
public final class RandomDatabase {
  private static final int TABLES = 5;
  private static final int VIEWS = 2;

  private enum Key {
    NONE(""),
    PRIMARY(", PRIMARY KEY (i0)"),
    UNIQUE(", UNIQUE (i0)"),
    COMPOSITE(", PRIMARY KEY (i0, i1)");

    final String sql;

    Key(String sql) {
      this.sql = sql;
    }
  }

  /** A table whose primary key counts its rows from 0. */
  private record Parent(String name, int rows) {}

  private record Column(String definition, IntFunction<String> valueInRow) {}

  private final Dice dice;
  private final double shareOfExtremes;
  private final List<Source> sources = new ArrayList<>();
  private final List<Parent> parents = new ArrayList<>();
  private final List<String> definitions = new ArrayList<>();
  private final List<String> inserts = new ArrayList<>();

  public RandomDatabase(long seed) {
    this.dice = new Dice(seed);
    this.shareOfExtremes = dice.chance(0.3) ? 0.15 : 0;
    for (int table = 0; table < TABLES; table++) {
      addTable("t" + table, table == 0 ? Key.PRIMARY : dice.pick(List.of(Key.values())));
    }
    for (int view = 0; view < VIEWS; view++) {
      Source rows = new Generator(dice, sources).selects.table(Scope.top(view));
      definitions.add("CREATE VIEW view" + view + " AS " + rows.sql());
      sources.add(new Source("view" + view, rows.fields()));
    }
  }

  /** Returns the statements that make the tables and views. */
  public List<String> definitions() {
    return List.copyOf(definitions);
  }

  /** Returns the statements that fill the tables. */
  public List<String> inserts() {
    return List.copyOf(inserts);
  }

  /** Returns a query of any supported kind that has one right answer. */
  public RandomScript query(long seed) {
    return new RandomScripts(new Generator(new Dice(seed), sources)).query();
  }

  /** Returns a query, after statements that make and change a table of its own. */
  public RandomScript changesAndQuery(long seed) {
    return new RandomScripts(new Generator(new Dice(seed), sources)).changesAndQuery();
  }

  private void addTable(String name, Key key) {
    List<Field> fields =
        Field.named(
            Lists.concatenate(
                List.of(ValueType.INTEGER, ValueType.INTEGER),
                dice.several(2, 4, () -> dice.pick(List.of(ValueType.values())))));
    int rows = dice.chance(0.05) ? 0 : dice.chance(0.1) ? dice.between(10, 20) : dice.between(2, 8);
    List<Column> columns = fields.stream().map(field -> column(field, key)).toList();
    definitions.add(
        columns.stream()
            .map(Column::definition)
            .collect(Collectors.joining(", ", "CREATE TABLE " + name + " (", key.sql + ")")));
    if (rows % 2 == 0) {
      definitions.add(
          "CREATE INDEX %s_index ON %1$s (i1, %s)".formatted(name, fields.getLast().sql()));
    }
    List<String> values = new ArrayList<>();
    while (values.size() < rows) {
      boolean repeats = key == Key.NONE && !values.isEmpty() && dice.chance(0.25);
      values.add(
          repeats
              ? dice.pick(values)
              : columns.stream()
                  .map(column -> column.valueInRow.apply(values.size()))
                  .collect(Collectors.joining(", ", "(", ")")));
    }
    if (rows > 0) {
      inserts.add("INSERT INTO " + name + " VALUES " + String.join(", ", values));
    }
    if (key == Key.PRIMARY && rows > 0) {
      parents.add(new Parent(name, rows));
    }
    sources.add(new Source(name, fields));
  }

  private Column column(Field field, Key key) {
    String name = field.sql();
    if (name.equals("i0") && key != Key.NONE) {
      return new Column(
          "i0 integer",
          row ->
              key == Key.UNIQUE && dice.chance(0.25)
                  ? "NULL"
                  : "" + (key == Key.COMPOSITE ? row / 3 : row));
    }
    if (name.equals("i1") && key == Key.COMPOSITE) {
      return new Column("i1 smallint", row -> "" + row % 3);
    }
    if (name.equals("i1") && !parents.isEmpty() && dice.chance(0.5)) {
      Parent parent = dice.pick(parents);
      return maybeNull(
          "i1 integer REFERENCES " + parent.name + " (i0)",
          () -> "" + dice.between(0, parent.rows - 1));
    }
    if (field.type() == ValueType.INTEGER && dice.chance(0.6)) {
      boolean isSmall = dice.chance(0.3);
      long most = isSmall ? Short.MAX_VALUE : Integer.MAX_VALUE;
      return maybeNull(
          name + (isSmall ? " smallint" : " integer"),
          () ->
              dice.chance(shareOfExtremes)
                  ? dice.pick("" + most, "" + (-most - 1))
                  : field.type().literal(dice, 0));
    }
    String type =
        switch (field.type()) {
          case DECIMAL -> dice.pick("decimal(12,2)", "decimal(18,2)", "decimal(24,4)");
          case TEXT -> dice.pick("text", "varchar(30)");
          default -> field.type().sql;
        };
    double extremes = field.type() == ValueType.TEXT ? 0.2 : shareOfExtremes;
    return maybeNull(name + " " + type, () -> field.type().literal(dice, extremes));
  }

  private Column maybeNull(String definition, Supplier<String> value) {
    return dice.chance(0.25)
        ? new Column(definition + " NOT NULL", _ -> value.get())
        : new Column(definition, _ -> dice.chance(0.2) ? "NULL" : value.get());
  }
}
