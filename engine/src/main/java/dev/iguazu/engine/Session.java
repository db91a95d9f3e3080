package dev.iguazu.engine;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.Target;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.logical.ConstantRows;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.costing.model.Cardinalities;
import dev.iguazu.executor.Executor;
import dev.iguazu.executor.Result;
import dev.iguazu.executor.vector.Vector;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Plan;
import dev.iguazu.planner.Planner;
import dev.iguazu.planner.Request;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import dev.iguazu.sql.Sql;
import dev.iguazu.sql.Statement;
import dev.iguazu.xforms.rule.JoinOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A sequence of statements, each of which sees what the earlier ones did. One that fails does
 * nothing.
 */
public final class Session {
  private static final Response DONE = new Response.Done();

  private final Planner planner;
  private final boolean hasStore;
  private final Executor executor;
  private final Database database;
  private final Settings settings = new Settings();

  Session(Planner planner, boolean hasStore, Executor executor, Database database) {
    this.hasStore = hasStore;
    this.planner = planner;
    this.executor = executor;
    this.database = database;
  }

  /** Plans a query, or applies a definition or a setting. It runs nothing and changes no rows. */
  public Response prepare(SourceText statement, SearchOptions options) {
    return new Step(statement, options).prepare();
  }

  /** Runs a statement of any kind. The times that it reports leave out the loading of files. */
  public Response run(SourceText statement, SearchOptions options) {
    return new Step(statement, options).run();
  }

  /** Likewise, but a query is run only as its rows are read, and keeps none of them. */
  public Response stream(SourceText statement, SearchOptions options) {
    Step step = new Step(statement, options);
    if (step.statement instanceof Statement.Select(Query query)) {
      PendingQuery pending = step.ready(query);
      return new Response.Streamed(pending.plan(), pending);
    }
    return step.run();
  }

  /** Likewise, but for a query it gives what each operator did in place of the rows. */
  public Response analyze(SourceText statement, SearchOptions options) {
    Step step = new Step(statement, options);
    return step.statement instanceof Statement.Select(Query query)
        ? step.analyze(query)
        : step.run();
  }

  /** Lists the tables that the catalog has statistics for, but that do not exist so far. */
  public List<String> unknownTablesWithStatistics() {
    return database.unknownTablesWithStatistics();
  }

  /** Returns the rows whose last column has a value, without that column. */
  private static Vector[] flagged(Vector[] rows, boolean value) {
    Vector flags = rows[rows.length - 1];
    int[] chosen =
        IntStream.range(0, flags.size())
            .filter(row -> (flags.values()[row] != 0) == value)
            .toArray();
    Vector[] columns = new Vector[rows.length - 1];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = new Vector(rows[i].type());
      rows[i].gather(0, chosen, chosen.length, columns[i]);
    }
    return columns;
  }

  /** One statement, bound. */
  private final class Step {
    private final SourceText text;
    private final Statement statement;
    private final Duration bindingTime;
    private final SearchOptions options;

    Step(SourceText text, SearchOptions given) {
      long start = System.nanoTime();
      this.text = text;
      this.statement = Sql.bind(text, database.schema(), given.target());
      this.bindingTime = Duration.ofNanos(System.nanoTime() - start);
      // Row counts are given for a query, and say nothing of a change.
      boolean isQuery =
          statement instanceof Statement.Select || statement instanceof Statement.Explain;
      this.options =
          settings.applyTo(isQuery ? given : given.withCardinalities(Cardinalities.NONE));
    }

    Response prepare() {
      return switch (statement) {
        case Statement.Select(Query query) -> new Response.Answer(plan(query), null);
        case Statement.Explain explain -> new Response.Answer(plan(explain.query()), null);
        case Statement.Insertion _, Statement.Deletion _, Statement.RowUpdate _ ->
            new Response.Skipped();
        case Statement.CreateTableAs create -> {
          database.redefine(create.after(), Set.of(create.table().name()));
          yield new Response.Skipped();
        }
        case Statement.SchemaChange(Schema after, Set<String> droppedTables) -> {
          database.redefine(after, droppedTables);
          yield DONE;
        }
        case Statement.Setting setting -> {
          settings.set(setting);
          yield DONE;
        }
        case Statement.RuleSwitch(String rule, boolean enabled) -> {
          settings.switchRule(options.rules().catalogue().named(rule), enabled);
          yield DONE;
        }
      };
    }

    Response run() {
      return switch (statement) {
        case Statement.Select(Query query) -> {
          PendingQuery pending = ready(query);
          yield new Response.Answer(pending.plan(), pending.execute());
        }
        case Statement.Explain(Query query, boolean analyzes) when analyzes -> {
          Response.Analyzed run = analyze(query);
          QueryResult text = lines("plan", run.plan().explain(run.profile()));
          yield new Response.Answer(
              run.plan(), new QueryResult(text.outputs(), text.rows(), run.profile().time()));
        }
        case Statement.Explain(Query query, var _) -> {
          Plan plan = plan(query);
          yield new Response.Answer(plan, lines("plan", plan.explain()));
        }
        case Statement.Insertion(Table table, Query added) -> {
          database.insert(table, rowsOf(added));
          yield DONE;
        }
        case Statement.Deletion(Table table, Query kept) -> {
          database.replace(table, rowsOf(kept), null);
          yield DONE;
        }
        case Statement.RowUpdate(Table table, Query query) -> {
          Vector[] rows = rowsOf(query);
          database.replace(table, flagged(rows, false), flagged(rows, true));
          yield DONE;
        }
        case Statement.CreateTableAs(Schema after, Table table, Query rows) -> {
          database.create(after, table, rowsOf(rows));
          yield DONE;
        }
        case Statement.SchemaChange(Schema after, Set<String> droppedTables) -> {
          database.checkAddedConstraints(after, droppedTables);
          yield prepare();
        }
        case Statement.Setting _, Statement.RuleSwitch _ -> prepare();
      };
    }

    Response.Analyzed analyze(Query query) {
      PendingQuery pending = ready(query);
      return new Response.Analyzed(pending.plan(), pending.profile());
    }

    PendingQuery ready(Query query) {
      if (options.target() != Target.LOCAL) {
        throw new IguazuException("a plan for " + options.target().title() + " cannot be run here");
      }
      return new PendingQuery(
          executor.withMemoryLimit(options.memoryLimit()), plan(query), database.load(query));
    }

    private Plan plan(Query query) {
      Statistics statistics =
          database.statistics(
              query,
              known ->
                  planner
                      .plan(
                          Request.ofBound(query, known)
                              .withOptions(options.withJoinOrder(JoinOrder.GREEDY)))
                      .root());
      // A stored plan is known by its text, which is bound once more if there is none.
      Request request =
          hasStore && statement instanceof Statement.Select
              ? Request.of(text).withCatalog(new Catalog(database.schema(), statistics))
              : Request.ofBound(query, statistics);
      Plan plan = planner.plan(request.withOptions(options));
      return plan.withPlanningTime(plan.planningTime().plus(bindingTime));
    }

    private Vector[] rowsOf(Query query) {
      Result rows = ready(query).execute().rows();
      return IntStream.range(0, query.outputs().size())
          .mapToObj(rows::column)
          .toArray(Vector[]::new);
    }
  }

  /** Returns text as a row for each line, whichever rules are disabled. */
  private QueryResult lines(String heading, String text) {
    Column number = new Column(0, "", "number", DataType.BIGINT);
    Column line = new Column(1, "", heading, DataType.TEXT);
    List<List<Literal>> rows = new ArrayList<>();
    for (String each : text.lines().toList()) {
      rows.add(
          List.of(new Literal((long) rows.size(), number.type()), new Literal(each, line.type())));
    }
    Query query =
        new Query(
            new ConstantRows(List.of(number, line), rows),
            List.of(new Query.Output(heading, line)),
            Ordering.ascending(List.of(number)));
    Plan plan = planner.plan(Request.ofBound(query, Statistics.NONE));
    return new PendingQuery(executor, plan, database.load(query)).execute();
  }
}
