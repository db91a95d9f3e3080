package dev.iguazu.scheduler;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.PlanningException;
import dev.iguazu.algebra.logical.Branch;
import dev.iguazu.algebra.logical.BufferScan;
import dev.iguazu.algebra.logical.CommonTable;
import dev.iguazu.algebra.logical.CommonTableScan;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.algebra.logical.Trees;
import dev.iguazu.algebra.physical.PhysicalOperator.Materialize;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.statistics.Estimate;
import dev.iguazu.costing.Estimator;
import dev.iguazu.xforms.Preparation;
import dev.iguazu.xforms.RuleLog;
import dev.iguazu.xforms.cte.InlineCommonTable;
import dev.iguazu.xforms.cte.MaterializeCommonTable;
import dev.iguazu.xforms.derive.Repeatability;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Plans a query's common tables before the query itself, each after those that it reads. One that
 * is read once is inlined. One that is read more often is planned by itself, and the cost of that
 * plan decides between copying it and keeping its rows.
 */
final class CommonTables {
  /** Finds the plan of a tree that reads no common table. */
  @FunctionalInterface
  interface Planning {
    Planned plan(Relation tree);
  }

  /** A plan, and what is expected of its rows. */
  record Planned(PlanNode plan, Estimate estimate) {}

  private record Kept(Materialize fill, PlanNode plan) {}

  private final Preparation preparation;
  private final SearchOptions options;
  private final Estimator estimator;
  private final RuleLog log;
  private final Planning planning;
  private final @Nullable InlineCommonTable inline;
  private final @Nullable MaterializeCommonTable materialize;

  // In an order in which each table follows those that it reads.
  private final Map<CommonTable, Relation> definitions = new LinkedHashMap<>();
  private final Map<CommonTable, Integer> readers = new HashMap<>();
  private final Map<CommonTable, Function<List<Column>, Relation>> replacements = new HashMap<>();
  private final List<String> aliases = new ArrayList<>();
  private final List<Kept> kept = new ArrayList<>();

  CommonTables(SearchOptions options, Estimator estimator, RuleLog log, Planning planning) {
    this.preparation = new Preparation(options.rules(), log);
    this.log = log;
    this.options = options;
    this.estimator = estimator;
    this.planning = planning;
    this.inline = options.rules().ifEnabled(InlineCommonTable.class);
    this.materialize = options.rules().ifEnabled(MaterializeCommonTable.class);
  }

  /** Returns a bound tree lowered, with copies and buffers in place of its common tables. */
  Relation resolve(Relation tree) {
    Relation lowered = discover(tree);
    options.cardinalities().checkAliases(aliases);
    definitions.forEach((table, definition) ->
        replacements.put(table, decide(table, table.definition().over(replace(definition)))));
    return definitions.isEmpty() ? lowered : replace(lowered);
  }

  /** Puts the filling of the buffers before the plan of the resolved tree. */
  PlanNode around(PlanNode body) {
    PlanNode plan = body;
    for (Kept table : kept.reversed()) {
      plan =
          requireNonNull(materialize).transform(table.fill, table.plan, plan, options.costModel());
    }
    return plan;
  }

  private Relation discover(Relation tree) {
    Relation lowered = preparation.lower(tree);
    for (Relation operator : Trees.operatorsOfLowered(lowered)) {
      if (operator instanceof Scan scan) {
        aliases.add(scan.alias());
      } else if (operator instanceof CommonTableScan scan
          && readers.merge(scan.table(), 1, Integer::sum) == 1) {
        definitions.put(scan.table(), discover(scan.table().definition().relation()));
      }
    }
    return lowered;
  }

  private Relation replace(Relation tree) {
    return tree instanceof CommonTableScan scan
        ? requireNonNull(replacements.get(scan.table())).apply(scan.fields())
        : tree.mapInputs(this::replace);
  }

  private Function<List<Column>, Relation> decide(CommonTable table, Branch definition) {
    int count = requireNonNull(readers.get(table));
    InlineCommonTable inlining = inline;
    Function<List<Column>, Relation> copy =
        inlining != null
                && inlining.promise(definition.relation(), count)
                && (count == 1 || Repeatability.holds(definition.relation()))
            ? fields -> {
              long start = log.start();
              return log.fired(
                  inlining,
                  new CommonTableScan(table, fields),
                  inlining.transform(definition, fields, count, preparation.copies()),
                  start);
            }
            : null;
    if (materialize == null) {
      if (copy == null) {
        throw new PlanningException("no enabled rule can implement the common table " + table);
      }
      return copy;
    }
    CommonTable.Sharing sharing = table.sharing();
    boolean byCost = sharing == CommonTable.Sharing.BY_COST;
    if (copy != null
        && (sharing == CommonTable.Sharing.NOT_MATERIALIZED || (byCost && count == 1))) {
      return copy;
    }
    Planned planned =
        planning.plan(Project.keeping(definition.relation(), ColumnSet.of(definition.fields())));
    Materialize fill =
        new Materialize(preparation.copies().newBuffer(table.name()), definition.fields());
    if (copy != null
        && byCost
        && !materialize.promise(fill, planned.plan, count, options.costModel())) {
      return copy;
    }
    log.fired(materialize, definition.relation(), planned.plan, log.start());
    kept.add(new Kept(fill, planned.plan));
    estimator.expect(fill.buffer(), planned.estimate, definition.fields());
    return fields -> new BufferScan(fill.buffer(), fields);
  }
}
