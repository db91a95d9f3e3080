package dev.iguazu.sql;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.statistics.ColumnStatistics;
import dev.iguazu.algebra.statistics.Sample;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.algebra.statistics.TableStatistics;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.sql.binder.SchemaNames;
import dev.iguazu.sql.syntax.Name;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;

/** Reads statistics from JSON. Keys that it does not know are skipped, and null means unknown. */
public final class StatisticsFile {
  static final int VERSION = 1;
  private static final JsonFactory JSON =
      JsonFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();

  private final JsonParser json;
  private final Position start;
  private final SchemaNames names;

  private StatisticsFile(JsonParser json, Position start, Schema schema) {
    this.json = json;
    this.start = start;
    this.names = new SchemaNames(schema);
  }

  /**
   * Reads statistics for a schema. A name that it does not declare exactly is matched as if it were
   * unquoted in SQL, and kept as it is if that finds nothing.
   */
  public static Statistics read(SourceText file, Schema schema) {
    try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), file.text())) {
      return new StatisticsFile(json, file.start(), schema).statistics();
    } catch (JacksonException e) {
      throw new SourceException(
          position(file.start(), e.getLocation()), "invalid JSON: " + e.getOriginalMessage());
    }
  }

  private Statistics statistics() {
    json.nextToken();
    Position position = expectObject("a statistics file");
    Map<String, TableStatistics> tables = null;
    for (String key = nextKey(); key != null; key = nextKey()) {
      switch (key) {
        case "version" -> checkVersion();
        case "tables" -> tables = tables();
        default -> json.skipChildren();
      }
    }
    if (tables == null) {
      throw new SourceException(position, "a statistics file needs \"tables\"");
    }
    if (json.nextToken() != null) {
      throw new SourceException(position(), "unexpected text after the statistics");
    }
    return new Statistics(tables);
  }

  private void checkVersion() {
    if (json.currentToken() != JsonToken.VALUE_NUMBER_INT || json.getDoubleValue() != VERSION) {
      throw new SourceException(
          position(), "unknown version of the statistics file; Iguazu reads version " + VERSION);
    }
  }

  private Map<String, TableStatistics> tables() {
    expectObject("\"tables\"");
    Map<String, TableStatistics> tables = new HashMap<>();
    for (String key = nextKey(); key != null; key = nextKey()) {
      Position position = position();
      Table table = match(key, names::findTable);
      putOnce(tables, table == null ? key : table.name(), table(table), position);
    }
    return tables;
  }

  private TableStatistics table(@Nullable Table table) {
    Position position = expectObject("a table's entry");
    Double rows = null;
    Map<String, ColumnStatistics> columns = Map.of();
    for (String key = nextKey(); key != null; key = nextKey()) {
      switch (key) {
        case "rows" -> rows = count(key);
        case "columns" -> columns = columns(table);
        default -> json.skipChildren();
      }
    }
    if (rows == null) {
      throw new SourceException(position, "a table's entry needs \"rows\"");
    }
    long sizes =
        columns.values().stream()
            .flatMap(column -> Stream.ofNullable(column.values()))
            .flatMap(values -> Stream.ofNullable(values.sample()))
            .map(Sample::size)
            .distinct()
            .count();
    if (sizes > 1) {
      throw new SourceException(
          position, "the samples of a table's columns must have the same rows");
    }
    return new TableStatistics(rows, columns);
  }

  private Map<String, ColumnStatistics> columns(@Nullable Table table) {
    expectObject("\"columns\"");
    Map<String, ColumnStatistics> columns = new HashMap<>();
    for (String key = nextKey(); key != null; key = nextKey()) {
      Position position = position();
      ColumnDefinition column =
          table == null ? null : match(key, name -> names.findColumn(table, name));
      putOnce(
          columns,
          column == null ? key : column.name(),
          column(column == null ? null : column.type()),
          position);
    }
    return columns;
  }

  private ColumnStatistics column(@Nullable DataType type) {
    Position position = expectObject("a column's entry");
    Double distinct = null;
    Double nullFraction = null;
    Object min = null;
    Object max = null;
    Double sortedness = null;
    ColumnValuesReader values = new ColumnValuesReader(json, this::position, type);
    for (String key = nextKey(); key != null; key = nextKey()) {
      switch (key) {
        case "distinct" -> distinct = count(key);
        case "nullFraction" -> nullFraction = number(key, 1, "from 0 to 1");
        case "min" -> min = bound(key, type);
        case "max" -> max = bound(key, type);
        case "sortedness" -> sortedness = number(key, 1, "from 0 to 1");
        default -> values.read(key);
      }
    }
    // Text is not checked: the file's source may have ordered it by another collation.
    if (min != null
        && max != null
        && !(min instanceof String)
        && min.getClass() == max.getClass()
        && Values.compare(min, max) > 0) {
      throw new SourceException(position, "\"min\" is greater than \"max\"");
    }
    return new ColumnStatistics(
        distinct, nullFraction, min, max, sortedness, values.values(position));
  }

  private double count(String key) {
    return number(key, Double.MAX_VALUE, "that is not negative");
  }

  private double number(String key, double most, String range) {
    if (!json.currentToken().isNumeric()
        || json.getDoubleValue() < 0
        || json.getDoubleValue() > most) {
      throw new SourceException(position(), "\"" + key + "\" must be a number " + range);
    }
    return json.getDoubleValue();
  }

  private Object bound(String key, @Nullable DataType type) {
    JsonToken token = json.currentToken();
    if (token.isNumeric()
        && (type == null || type.kind().isNumeric())
        && Double.isFinite(json.getDoubleValue())) {
      return json.getDoubleValue();
    }
    if (!token.isScalarValue()) {
      throw new SourceException(position(), "\"" + key + "\" must be a single value");
    }
    try {
      return type == null ? json.getString() : Values.parse(json.getString(), type);
    } catch (EvaluationException e) {
      throw new SourceException(
          position(), "\"" + key + "\" does not suit its column: " + e.getMessage());
    }
  }

  private <T> @Nullable T match(String key, Function<Name, @Nullable T> find) {
    T exact = find.apply(new Name(key, true, position()));
    return exact != null ? exact : find.apply(new Name(Name.fold(key), false, position()));
  }

  private static <T> void putOnce(Map<String, T> entries, String name, T entry, Position position) {
    if (entries.put(name, entry) != null) {
      throw new SourceException(position, "a second entry for \"" + name + "\"");
    }
  }

  /** Moves to the next value of the current object that is not null, and returns its key. */
  private @Nullable String nextKey() {
    String key = json.nextName();
    while (key != null && json.nextToken() == JsonToken.VALUE_NULL) {
      key = json.nextName();
    }
    return key;
  }

  private Position expectObject(String what) {
    if (json.currentToken() != JsonToken.START_OBJECT) {
      throw new SourceException(position(), what + " must be a JSON object");
    }
    return position();
  }

  private Position position() {
    return position(start, json.currentTokenLocation());
  }

  private static Position position(Position start, @Nullable TokenStreamLocation location) {
    if (location == null || location.getLineNr() < 1 || location.getColumnNr() < 1) {
      return start;
    }
    int indent = location.getLineNr() == 1 ? start.column() - 1 : 0;
    return new Position(
        start.source(), start.line() + location.getLineNr() - 1, indent + location.getColumnNr());
  }
}
