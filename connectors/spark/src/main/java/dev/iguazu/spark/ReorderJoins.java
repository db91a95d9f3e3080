package dev.iguazu.spark;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Target;
import dev.iguazu.planner.Plan;
import dev.iguazu.planner.Planner;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reorders each tree of inner joins in a plan, from the leaves up. */
final class ReorderJoins extends Rule<LogicalPlan> {
  private static final Logger LOG = LoggerFactory.getLogger(ReorderJoins.class);

  /** It plans on the caller's thread, so it starts none and need not be closed. */
  private static final Planner PLANNER =
      Planner.builder().driver(Driver.INLINE).cacheBytes(0).build();

  /** A plan, and a way to estimate it, which gives nothing if too little is known. */
  private record Estimated(LogicalPlan plan, Supplier<Optional<Figures>> figures) {}

  private final SparkSession session;

  ReorderJoins(SparkSession session) {
    this.session = session;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (!Boolean.parseBoolean(conf().getConfString(IguazuExtensions.ENABLED, "true"))
        || plan.isStreaming()) {
      return plan;
    }
    try {
      return visit(plan).plan;
    } catch (RuntimeException failure) {
      LOG.warn("Iguazu leaves the joins of a query as they are", failure);
      return plan;
    }
  }

  private Estimated visit(LogicalPlan plan) {
    if (plan instanceof Join join && InnerJoins.mayMove(join)) {
      return reordered(new InnerJoins(join));
    }
    List<Estimated> inputs = Lists.map(Scala.list(plan.children()), this::visit);
    return new Estimated(
        plan.withNewChildren(Scala.seq(Lists.map(inputs, Estimated::plan))),
        () -> figuresOf(inputs).flatMap(known -> Figures.of(plan, known)));
  }

  private static Optional<List<Figures>> figuresOf(List<Estimated> plans) {
    List<Figures> known = plans.stream().flatMap(each -> each.figures.get().stream()).toList();
    return known.size() == plans.size() ? Optional.of(known) : Optional.empty();
  }

  private Estimated reordered(InnerJoins tree) {
    List<Estimated> inputs = Lists.map(tree.inputs(), this::visit);
    List<LogicalPlan> plans = Lists.map(inputs, Estimated::plan);
    List<Figures> figures = figuresOf(inputs).orElse(null);
    if (figures == null) {
      return new Estimated(tree.asWritten(plans), Optional::empty);
    }
    // The driver is listed among the executors.
    SearchOptions options =
        SearchOptions.DEFAULT
            .withTarget(Target.SPARK)
            .withNodes(
                Math.max(1, session.sparkContext().statusTracker().getExecutorInfos().length - 1))
            .withDisabledRules(Set.of("PropagateEmptiness"));
    Plan plan = PLANNER.plan(JoinQuestion.of(tree, figures).withOptions(options));
    LOG.debug("Iguazu's plan:\n{}", LOG.isDebugEnabled() ? plan.explain() : "");
    return new Estimated(
        new JoinAssembly(tree, plans, figures, conf().autoBroadcastJoinThreshold())
            .assemble(plan.root()),
        () -> Optional.of(Figures.joined(figures, plan.root().rows())));
  }
}
