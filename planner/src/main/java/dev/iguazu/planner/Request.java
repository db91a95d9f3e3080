package dev.iguazu.planner;

import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.logical.QueryCheck;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import dev.iguazu.sql.binder.ParsedQuery;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query to plan, with anything that is to differ from the planner's settings. Immutable. */
public final class Request {
  /** The query itself. */
  sealed interface Subject {}

  /**
   * SQL, which is not parsed unless it must be.
   *
   * @param values null if its parameters are left open
   */
  record Text(SourceText sql, @Nullable ParsedQuery parsed, @Nullable List<Literal> values)
      implements Subject {
    ParsedQuery parse() {
      return parsed != null ? parsed : new ParsedQuery(sql.text(), sql.start());
    }
  }

  /** Algebra, and the tables that it reads. */
  record Tree(Query query, Collection<Table> tables) implements Subject {}

  final Subject subject;
  final @Nullable Catalog catalog;
  final @Nullable SearchOptions options;

  Request(Subject subject, @Nullable Catalog catalog, @Nullable SearchOptions options) {
    this.subject = subject;
    this.catalog = catalog;
    this.options = options;
  }

  public static Request of(String sql) {
    return of(SourceText.of("query", sql));
  }

  /** Takes SQL with the name and the place that its errors are to give. */
  public static Request of(SourceText sql) {
    return new Request(new Text(sql, null, null), null, null);
  }

  /**
   * Takes algebra, such as a {@link QueryBuilder} helps to make, and checks it. It is never cached.
   */
  public static Request of(Query query) {
    return new Request(new Tree(query, QueryCheck.tablesOf(query)), null, null);
  }

  /**
   * Takes algebra from the binder, which needs no check, with all its statistics.
   *
   * @hidden
   */
  public static Request ofBound(Query query, Statistics statistics) {
    return new Request(new Tree(query, List.of()), new Catalog(Schema.EMPTY, statistics), null);
  }

  public Request withCatalog(Catalog catalog) {
    return new Request(subject, catalog, options);
  }

  public Request withOptions(SearchOptions options) {
    return new Request(subject, catalog, options);
  }

  String name() {
    return subject instanceof Text text ? text.sql.start().source() : "algebra";
  }
}
