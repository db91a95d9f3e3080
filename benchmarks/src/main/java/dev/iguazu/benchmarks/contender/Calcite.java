package dev.iguazu.benchmarks.contender;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.statistics.TableStatistics;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionConfigImpl;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.ConventionTraitDef;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.plan.volcano.VolcanoPlanner;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelCollationTraitDef;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.StructKind;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.fun.SqlLibrary;
import org.apache.calcite.sql.fun.SqlLibraryOperatorTableFactory;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.apache.calcite.tools.Program;

/** Calcite in this process, from its parser to a plan in the enumerable convention. */
public final class Calcite implements Contender {
  private static final SqlParser.Config PARSER =
      SqlParser.config().withConformance(SqlConformanceEnum.LENIENT);
  private static final SqlValidator.Config VALIDATOR =
      SqlValidator.Config.DEFAULT
          .withIdentifierExpansion(true)
          .withConformance(SqlConformanceEnum.LENIENT);
  private static final SqlOperatorTable OPERATORS =
      SqlLibraryOperatorTableFactory.INSTANCE.getOperatorTable(
          SqlLibrary.STANDARD, SqlLibrary.POSTGRESQL);
  private static final CalciteConnectionConfig CONFIG =
      new CalciteConnectionConfigImpl(new Properties());

  /**
   * Stops planning once time is up. Calcite's own flag is not read within a rule, where the join
   * orders spend their time, but every phase makes types all the while.
   */
  private static final class StoppingTypeFactory extends JavaTypeFactoryImpl {
    private final CompletableFuture<Boolean> timeUp;

    StoppingTypeFactory(CompletableFuture<Boolean> timeUp) {
      this.timeUp = timeUp;
    }

    @Override
    protected RelDataType canonize(RelDataType type) {
      checkTime();
      return super.canonize(type);
    }

    @Override
    protected RelDataType canonize(
        StructKind kind, List<String> names, List<RelDataType> types, boolean nullable) {
      checkTime();
      return super.canonize(kind, names, types, nullable);
    }

    private void checkTime() {
      if (timeUp.isDone()) {
        throw new CancellationException();
      }
    }
  }

  private final Program program;
  private CalciteSchema schema = CalciteSchema.createRootSchema(false, false);

  public Calcite(CalciteJoinOrder order) {
    this.program = order.program();
  }

  @Override
  public void load(Tables tables) {
    schema = CalciteSchema.createRootSchema(false, false);
    Map<String, TableStatistics> statistics = tables.catalog().statistics().tables();
    for (Table table : tables.catalog().schema().tables()) {
      schema.add(
          CalciteTable.folded(table.name()),
          new CalciteTable(table, requireNonNull(statistics.get(table.name()))));
    }
  }

  @Override
  public double millisToPlan(String sql, Duration limit) throws Exception {
    CompletableFuture<Boolean> timeUp =
        new CompletableFuture<Boolean>()
            .completeOnTimeout(true, limit.toNanos(), TimeUnit.NANOSECONDS);
    try {
      long start = System.nanoTime();
      plan(sql, new StoppingTypeFactory(timeUp));
      return (System.nanoTime() - start) / 1e6;
    } catch (RuntimeException | AssertionError | StackOverflowError e) {
      throw timeUp.isDone() ? new TimeoutException() : new ExecutionException(e);
    } finally {
      timeUp.cancel(false);
    }
  }

  public RelNode plan(String sql) throws SqlParseException {
    return plan(sql, new JavaTypeFactoryImpl());
  }

  RelNode plan(String sql, RelDataTypeFactory types) throws SqlParseException {
    VolcanoPlanner planner = new VolcanoPlanner(Contexts.of(CONFIG));
    planner.addRelTraitDef(ConventionTraitDef.INSTANCE);
    planner.addRelTraitDef(RelCollationTraitDef.INSTANCE);
    planner.setExecutor(RexUtil.EXECUTOR);
    CalciteCatalogReader catalog = new CalciteCatalogReader(schema, List.of(), types, CONFIG);
    SqlValidator validator = SqlValidatorUtil.newValidator(OPERATORS, catalog, types, VALIDATOR);
    SqlToRelConverter converter =
        new SqlToRelConverter(
            (type, view, path, name) -> {
              throw new UnsupportedOperationException("the workloads have no views");
            },
            validator,
            catalog,
            RelOptCluster.create(planner, new RexBuilder(types)),
            StandardConvertletTable.INSTANCE,
            SqlToRelConverter.config());
    RelRoot root = converter.convertQuery(SqlParser.create(sql, PARSER).parseQuery(), true, true);
    RelTraitSet wanted =
        root.rel
            .getTraitSet()
            .replace(EnumerableConvention.INSTANCE)
            .replace(root.collation)
            .simplify();
    return program.run(planner, root.rel, wanted, List.of(), List.of());
  }
}
