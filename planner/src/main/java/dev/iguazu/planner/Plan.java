package dev.iguazu.planner;

import dev.iguazu.algebra.Target;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.physical.Profile;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.scheduler.SearchCounts;
import dev.iguazu.scheduler.SearchReport;
import dev.iguazu.sql.ExportedQuery;
import dev.iguazu.sql.export.SqlExport;
import java.time.Duration;
import java.util.List;

/**
 * The chosen way to compute a query.
 *
 * @param outputs the select list, whose columns are among the root's
 * @param ordering the order in which the query wants its rows
 * @param target the engine that it is for
 * @param parameters the type of each parameter that is left open, from $1 on
 * @param exact whether the whole space of join orders was searched
 * @param timedOut whether this is only the best plan that was found before the timeout
 * @param warnings a sentence for each hint that was not followed
 * @param counts those of the search that made it, which may have been for an earlier request
 * @param planningTime from the request to this plan, waiting and parsing included
 */
public record Plan(
    PlanNode root,
    List<Query.Output> outputs,
    Ordering ordering,
    Target target,
    List<DataType> parameters,
    boolean exact,
    boolean timedOut,
    List<String> warnings,
    SearchCounts counts,
    SearchReport report,
    Origin origin,
    Duration planningTime) {
  /** Where a request got its plan. */
  public enum Origin {
    SEARCH,
    CACHE,
    STORE
  }

  public Plan {
    outputs = List.copyOf(outputs);
    parameters = List.copyOf(parameters);
    warnings = List.copyOf(warnings);
  }

  /** Returns the estimated cost, in the units of the cost model. */
  public double cost() {
    return root.cost();
  }

  /** Returns the plan as a tree for people to read, one line for each operator. */
  public String explain() {
    return PlanText.of(root, false);
  }

  /** Likewise, with the rules that made each operator. */
  public String explainWithRules() {
    return PlanText.of(root, true);
  }

  /** Likewise, with the rows and the time that each operator had in a run of this plan. */
  public String explain(Profile run) {
    return PlanText.of(run);
  }

  /**
   * Returns a query that gives this plan's rows on its target, and holds that to its join order.
   */
  public ExportedQuery toSql() {
    return SqlExport.of(root, outputs, ordering, target);
  }

  public Plan withPlanningTime(Duration time) {
    return new Plan(
        root,
        outputs,
        ordering,
        target,
        parameters,
        exact,
        timedOut,
        warnings,
        counts,
        report,
        origin,
        time);
  }

  Plan servedFrom(Origin other) {
    return new Plan(
        root,
        outputs,
        ordering,
        target,
        parameters,
        exact,
        timedOut,
        warnings,
        counts,
        report,
        other,
        planningTime);
  }
}
