package dev.iguazu.postgres;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.Target;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.catalog.View;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.algebra.statistics.TableStatistics;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.TableSource;
import dev.iguazu.sql.SourceText;
import dev.iguazu.sql.Sql;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Collectors;

/** Makes a catalog of a database: its definitions at once, and statistics as they are asked for. */
final class CatalogReader implements TableSource {
  private final PostgresDatabase database;
  private final Map<String, RelationDraft> tables = new LinkedHashMap<>();
  private final Map<String, TableStatistics> statistics = new ConcurrentHashMap<>();
  private final Set<String> unanalyzed = new ConcurrentSkipListSet<>();
  private final Catalog catalog;

  CatalogReader(PostgresDatabase database) {
    this.database = database;
    List<RelationDraft> relations = database.reading(SystemCatalogs::read);
    relations.forEach(relation -> tables.put(relation.name, relation));
    Schema schema =
        Schema.EMPTY
            .with(Lists.map(relations, RelationDraft::toTable))
            .withQualifiedNames(
                relations.stream()
                    .collect(Collectors.toMap(each -> each.qualifiedName, each -> each.name)));
    for (RelationDraft relation : relations) {
      if (relation.definition != null && binds(relation.definition, schema)) {
        tables.remove(relation.name);
        schema =
            schema
                .without(relation.name)
                .with(
                    new View(
                        relation.name,
                        Lists.map(relation.columns, ColumnDefinition::name),
                        withoutSemicolon(relation.definition)));
      }
    }
    this.catalog = new Catalog(schema, Statistics.NONE, this);
  }

  /** A view in SQL that Iguazu lacks stays a table, whose inside is left to PostgreSQL. */
  private static boolean binds(String definition, Schema schema) {
    try {
      Sql.bind(SourceText.of("view", withoutSemicolon(definition)), schema, Target.POSTGRES);
      return true;
    } catch (SourceException unsupported) {
      return false;
    }
  }

  private static String withoutSemicolon(String definition) {
    return definition.replaceFirst(";$", "");
  }

  Catalog catalog() {
    return catalog;
  }

  @Override
  public Optional<Table> table(String name) {
    return Optional.empty();
  }

  @Override
  public Optional<TableStatistics> statistics(String table) {
    return Optional.ofNullable(tables.get(table))
        .filter(relation -> relation.isReadable)
        .map(relation -> statistics.computeIfAbsent(table, unused -> read(relation)));
  }

  private TableStatistics read(RelationDraft relation) {
    TableStatistics found = database.reading(statement -> PgStats.read(statement, relation));
    if (found.columns().isEmpty() && !relation.isView && relation.countedRows != 0) {
      unanalyzed.add(relation.name);
    }
    return found;
  }

  Statistics allStatistics() {
    Map<String, TableStatistics> all = new HashMap<>();
    tables.forEach((name, relation) -> statistics(name).ifPresent(found -> all.put(name, found)));
    return new Statistics(all);
  }

  List<String> unanalyzedTables() {
    return List.copyOf(unanalyzed);
  }
}
