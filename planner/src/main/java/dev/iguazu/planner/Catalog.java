package dev.iguazu.planner;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.PlanningException;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.function.UserFunction;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.algebra.statistics.TableStatistics;
import dev.iguazu.sql.SourceText;
import dev.iguazu.sql.Sql;
import dev.iguazu.sql.StatisticsFile;
import dev.iguazu.sql.binder.Scalars;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All that the planner knows about the data. It is immutable but for its source, so threads can
 * share it.
 *
 * @param source where to ask about the tables that the schema or the statistics lack
 */
public record Catalog(Schema schema, Statistics statistics, @Nullable TableSource source) {
  public static final Catalog EMPTY = new Catalog(Schema.EMPTY, Statistics.NONE);

  public Catalog {
    schema = source == null ? schema : schema.orElse(name -> ask(() -> source.table(name)));
  }

  public Catalog(Schema schema, Statistics statistics) {
    this(schema, statistics, null);
  }

  /** Returns a catalog that asks the host for each table when a query names it. */
  public static Catalog of(TableSource source) {
    return new Catalog(Schema.EMPTY, Statistics.NONE, source);
  }

  public static Catalog fromDdl(String ddl) {
    return EMPTY.withDdl(SourceText.of("schema", ddl));
  }

  public static Catalog fromDdl(String ddl, String statisticsJson) {
    return fromDdl(ddl).withStatistics(SourceText.of("statistics", statisticsJson));
  }

  /** Returns this catalog after a script of definitions: tables, views and indexes. */
  public Catalog withDdl(SourceText script) {
    return new Catalog(Sql.define(script, schema), statistics, source);
  }

  /**
   * Returns this catalog with the statistics of a file in place of those of the same tables. Define
   * the tables first, so that the file's names can match them in any case.
   */
  public Catalog withStatistics(SourceText file) {
    Map<String, TableStatistics> tables = new HashMap<>(statistics.tables());
    tables.putAll(StatisticsFile.read(file, schema).tables());
    return new Catalog(schema, new Statistics(tables), source);
  }

  /** Returns this catalog with a function, which hides any built-in scalar ones of its name. */
  public Catalog withFunction(UserFunction function) {
    if (Scalars.isReserved(function.sqlName())) {
      throw new IguazuException("a scalar function cannot be named " + function.sqlName());
    }
    return new Catalog(schema.with(function), statistics, source);
  }

  /**
   * Returns statistics that cover the tables among some things, and their parents, and never
   * change.
   *
   * @hidden
   */
  public Statistics statisticsFor(Collection<?> things) {
    TableSource live = source;
    if (live == null) {
      return statistics;
    }
    Set<String> names = new HashSet<>();
    for (Object thing : things) {
      if (thing instanceof Table table) {
        names.add(table.name());
        table.foreignKeys().forEach(key -> names.add(key.table()));
      }
    }
    Map<String, TableStatistics> tables = new HashMap<>();
    for (String name : names) {
      Optional.ofNullable(statistics.tables().get(name))
          .or(() -> ask(() -> live.statistics(name)))
          .ifPresent(known -> tables.put(name, known));
    }
    return new Statistics(tables);
  }

  private static <T> Optional<T> ask(Supplier<Optional<T>> question) {
    try {
      return requireNonNull(question.get());
    } catch (Throwable failure) {
      throw PlanningException.blaming("the table source", failure);
    }
  }
}
