package dev.iguazu.sql.binder;

import dev.iguazu.algebra.DeepStack;
import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.Target;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.catalog.View;
import dev.iguazu.algebra.function.UserFunction;
import dev.iguazu.algebra.logical.Buffer;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.sql.parser.Parser;
import dev.iguazu.sql.syntax.Expression;
import dev.iguazu.sql.syntax.Name;
import dev.iguazu.sql.syntax.QuerySyntax;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What all parts of one statement share while it is bound. */
final class Binding {
  /**
   * BETWEEN and others repeat their operand, so a short text could otherwise grow exponentially.
   */
  private static final int MAX_TERMS = 2_000_000;

  private static final int MAX_DERIVED_COLUMNS = 1_000_000;
  private static final int MAX_SUBQUERIES = 2_000;
  private static final int MAX_NESTED_VIEWS = 200;
  private static final int MAX_VIEWS_READ = 10_000;

  /** Flat text can stack operators, which everything that walks a relation must recurse through. */
  private static final int MAX_CHAIN = 1_000;

  private final SchemaNames names;
  private final Footprint footprint;
  private final Parameters parameters;
  private final StatementClock clock = new StatementClock();
  private final Map<String, Integer> computedNames = new HashMap<>();
  private final boolean keepsWrittenForms;
  private long columns;
  private int derivedColumns;
  private int operators;
  private int subqueries;
  private int terms;
  private int depth;
  private int nestedViews;
  private int viewsRead;
  private int tallestChain;

  Binding(Schema schema) {
    this(schema, new Footprint(), Parameters.REFUSED, Target.LOCAL);
  }

  Binding(Schema schema, Footprint footprint, Parameters parameters, Target target) {
    this.keepsWrittenForms = target != Target.LOCAL;
    this.names = new SchemaNames(schema);
    this.footprint = footprint;
    this.parameters = parameters;
  }

  /** Whether the query is for another engine, as {@link AsWritten} explains. */
  boolean keepsWrittenForms() {
    return keepsWrittenForms;
  }

  /** Returns the name by which the schema knows a qualified table or view. */
  Name unqualified(Name schema, Name name) {
    return names.unqualified(schema, name);
  }

  /** Returns the table of a name that is no view. */
  Table table(Name name) {
    return (Table) footprint.relation(name, names);
  }

  List<UserFunction> functions(String name) {
    return footprint.functions(name, names);
  }

  Parameters parameters() {
    return parameters;
  }

  Column scannedColumn(String alias, ColumnDefinition definition) {
    return new Column(
        columns++,
        alias,
        definition.name(),
        definition.type().standingFor(keepsWrittenForms ? definition.foreignType() : null));
  }

  /**
   * Makes a column whose name is numbered if need be, so that a plan's reader can tell it apart.
   */
  Column computedColumn(String name, DataType type) {
    int uses = computedNames.merge(name, 1, Integer::sum);
    return new Column(columns++, "", uses == 1 ? name : name + "_" + uses, type);
  }

  List<Column> computedColumns(List<String> names, List<DataType> types) {
    return IntStream.range(0, names.size())
        .mapToObj(i -> computedColumn(names.get(i), types.get(i)))
        .toList();
  }

  Buffer buffer(String name) {
    return new Buffer(columns++, name);
  }

  /** Returns the value of a function without arguments, or null if it does not tell the time. */
  @Nullable Literal readClock(String function) {
    Literal time = clock.read(function);
    if (time != null) {
      footprint.noteClock();
    }
    return time;
  }

  /** Binds the view of a name afresh, or returns null if there is none. */
  @Nullable BoundQuery readView(Name name) {
    if (!(footprint.relation(name, names) instanceof View view)) {
      return null;
    }
    if (++viewsRead > MAX_VIEWS_READ) {
      throw new SourceException(
          name.position(), "the statement reads views more than " + MAX_VIEWS_READ + " times");
    }
    if (++nestedViews > MAX_NESTED_VIEWS) {
      throw new SourceException(
          name.position(), "views are nested more than " + MAX_NESTED_VIEWS + " deep");
    }
    DeepStack.reachLevel(nestedViews);
    QuerySyntax query =
        (QuerySyntax) Parser.parse(view.sql(), new Position("view " + view.name(), 1, 1));
    BoundQuery rows = QueryBinder.bind(query, Context.top(this));
    nestedViews--;
    return new BoundQuery(
        rows.relation(),
        BoundQuery.of(rows.relation(), view.columns(), rows.columns()).fields(),
        rows.ordering());
  }

  /** Starts a query that adds links to the chains in it. Returns the mark for {@link #endChain}. */
  int startChain() {
    int mark = tallestChain;
    tallestChain = 0;
    return mark;
  }

  /** Returns the length of the longest chain since the mark, with the links added to it. */
  int endChain(int mark, int links, Position position) {
    int length = tallestChain + links;
    if (length > MAX_CHAIN) {
      throw new SourceException(
          position,
          "more than " + MAX_CHAIN + " set operations or common tables each read the one before");
    }
    tallestChain = Math.max(mark, length);
    return length;
  }

  void readChain(int length) {
    tallestChain = Math.max(tallestChain, length);
  }

  /** Counts the columns of a query in FROM, which {@code *} can double at each level. */
  void countColumns(int width, Position position) {
    derivedColumns += width;
    if (derivedColumns > MAX_DERIVED_COLUMNS) {
      throw new SourceException(
          position,
          "the subqueries, views and common tables in FROM have more than "
              + MAX_DERIVED_COLUMNS
              + " columns in all");
    }
  }

  /** Counts a query in an expression. */
  void countSubquery(Position position) {
    if (++subqueries > MAX_SUBQUERIES) {
      throw new SourceException(
          position, "the statement has more than " + MAX_SUBQUERIES + " subqueries in expressions");
    }
  }

  /** Counts a query or a join. */
  void countOperator() {
    DeepStack.reachOperators(++operators);
  }

  void enter(Expression expression) {
    if (++depth > Expression.MAX_DEPTH) {
      throw Expression.tooDeep(expression.position());
    }
    DeepStack.reachLevel(depth);
    if (++terms > MAX_TERMS) {
      throw new SourceException(
          expression.position(),
          "the statement has more than "
              + MAX_TERMS
              + " terms, counting the operand of BETWEEN, IN and CASE at each comparison");
    }
  }

  void leave() {
    depth--;
  }
}
