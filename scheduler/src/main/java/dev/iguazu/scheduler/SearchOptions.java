package dev.iguazu.scheduler;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.Target;
import dev.iguazu.algebra.hint.Hint;
import dev.iguazu.costing.CheckedCostModel;
import dev.iguazu.costing.ClusterCostModel;
import dev.iguazu.costing.model.Cardinalities;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.costing.model.RowEstimator;
import dev.iguazu.xforms.RuleCatalogue;
import dev.iguazu.xforms.RuleSet;
import dev.iguazu.xforms.rule.JoinOrder;
import dev.iguazu.xforms.rule.Phase;
import dev.iguazu.xforms.rule.Rule;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How to search for one query's plan. Immutable: each {@code with} method returns a copy. */
public final class SearchOptions {
  public static final int DEFAULT_NODES = 4;

  public static final SearchOptions DEFAULT = new SearchOptions(new Values());

  /** Written only before the options that hold it are made, whose final field publishes it. */
  private static final class Values {
    Target target = Target.LOCAL;
    int nodes = DEFAULT_NODES;
    JoinOrder joinOrder = JoinOrder.ADAPTIVE;
    CostModel costModel = CostModel.DEFAULT;
    RuleSet rules = RuleCatalogue.STANDARD.without(Set.of());
    Cardinalities cardinalities = Cardinalities.NONE;
    boolean pruning = true;
    Inspection inspection = Inspection.NONE;
    @Nullable RowEstimator estimator;
    @Nullable Duration timeout;
    @Nullable Duration deadline;
    double effort = 1;
    long memoryLimit = Runtime.getRuntime().maxMemory() / 2;
    long searchMemoryLimit = Math.min(2L << 30, memoryLimit);
    long seed;
    List<Hint> hints = List.of();
    boolean audits = SearchOptions.class.desiredAssertionStatus();

    Values() {}

    Values(Values other) {
      target = other.target;
      nodes = other.nodes;
      joinOrder = other.joinOrder;
      costModel = other.costModel;
      rules = other.rules;
      cardinalities = other.cardinalities;
      pruning = other.pruning;
      inspection = other.inspection;
      estimator = other.estimator;
      timeout = other.timeout;
      deadline = other.deadline;
      effort = other.effort;
      memoryLimit = other.memoryLimit;
      searchMemoryLimit = other.searchMemoryLimit;
      seed = other.seed;
      hints = other.hints;
      audits = other.audits;
    }
  }

  private final Values values;
  private volatile @Nullable Signature signature;

  private SearchOptions(Values values) {
    this.values = values;
  }

  public Target target() {
    return values.target;
  }

  public int nodes() {
    return values.nodes;
  }

  public JoinOrder joinOrder() {
    return values.joinOrder;
  }

  public CostModel costModel() {
    return values.costModel;
  }

  public RuleSet rules() {
    return values.rules;
  }

  public Cardinalities cardinalities() {
    return values.cardinalities;
  }

  public boolean pruning() {
    return values.pruning;
  }

  public Inspection inspection() {
    return values.inspection;
  }

  public @Nullable Duration timeout() {
    return values.timeout;
  }

  public @Nullable Duration deadline() {
    return values.deadline;
  }

  @Nullable RowEstimator estimator() {
    return values.estimator;
  }

  /**
   * Returns a text that is the same for options that give the same plans, or null if their plans
   * must not be cached: an extension has no version, or the search is to be inspected.
   *
   * @hidden
   */
  public @Nullable String signature() {
    Signature known = signature;
    if (known == null) {
      known = new Signature(this);
      signature = known;
    }
    return inspection().equals(Inspection.NONE) ? known.current() : null;
  }

  double effort() {
    return values.effort;
  }

  public long memoryLimit() {
    return values.memoryLimit;
  }

  long searchMemoryLimit() {
    return values.searchMemoryLimit;
  }

  List<Hint> hints() {
    return values.hints;
  }

  long seed() {
    return values.seed;
  }

  boolean audits() {
    return values.audits;
  }

  /** Plans for an engine, with the rules that it has and, unless another is set, its cost model. */
  public SearchOptions withTarget(Target target) {
    return with(copy -> copy.target = target);
  }

  /** Sets how many machines a plan for Spark is spread over. */
  public SearchOptions withNodes(int nodes) {
    if (nodes < 1) {
      throw new IguazuException("the number of nodes must be at least 1, not " + nodes);
    }
    return with(copy -> copy.nodes = nodes);
  }

  public SearchOptions withJoinOrder(JoinOrder joinOrder) {
    return with(copy -> copy.joinOrder = joinOrder);
  }

  public SearchOptions withCostModel(CostModel costModel) {
    return with(copy -> copy.costModel = costModel);
  }

  /** Adds rules after the present ones. A name that is taken is an error. */
  public SearchOptions withAddedRules(List<? extends Rule> added) {
    return with(
        copy -> copy.rules = rules().catalogue().with(added).without(rules().disabledNames()));
  }

  /** Enables every rule but the named ones. An unknown name is an error. */
  public SearchOptions withDisabledRules(Set<String> names) {
    return with(copy -> copy.rules = rules().catalogue().without(names));
  }

  /** Disables the rules that change the plan after the search. */
  public SearchOptions withoutRefinements() {
    Set<String> disabled = rules().disabledNames();
    disabled.addAll(rules().namesOf(rules().of(Phase.REFINE)));
    return withDisabledRules(disabled);
  }

  public SearchOptions withCardinalities(Cardinalities cardinalities) {
    return with(copy -> copy.cardinalities = cardinalities);
  }

  /**
   * Whether to skip the groups that cannot be part of the best plan. That never changes the plan.
   */
  public SearchOptions withPruning(boolean pruning) {
    return with(copy -> copy.pruning = pruning);
  }

  /** Tracing a rule that these options do not know is an error. */
  public SearchOptions withInspection(Inspection inspection) {
    return with(copy -> copy.inspection = inspection.spelledAs(rules().catalogue()));
  }

  /** After so long, the search for join orders ends with the best plan so far. Null for never. */
  public SearchOptions withTimeout(@Nullable Duration timeout) {
    if (timeout != null && timeout.isNegative()) {
      throw new IguazuException("a timeout cannot be negative");
    }
    return with(copy -> copy.timeout = timeout);
  }

  /** So long after a request is made, it fails if it has no plan yet. Null for never. */
  public SearchOptions withDeadline(@Nullable Duration deadline) {
    if (deadline != null && deadline.isNegative()) {
      throw new IguazuException("a deadline cannot be negative");
    }
    return with(copy -> copy.deadline = deadline);
  }

  /**
   * Lets an estimator correct the built-in row estimates. Hints and cardinalities override both.
   */
  public SearchOptions withEstimator(RowEstimator estimator) {
    return with(copy -> copy.estimator = estimator);
  }

  /** Multiplies the budget of the adaptive join search. The default is 1. */
  public SearchOptions withEffort(double effort) {
    if (!(effort > 0 && effort <= 1e9)) {
      throw new IguazuException("the effort must be above 0 and at most 1e9, not " + effort);
    }
    return with(copy -> copy.effort = effort);
  }

  /**
   * Sets the bytes that a query may take, in its search and when it is run. The default is half of
   * the heap.
   */
  public SearchOptions withMemoryLimit(long bytes) {
    return withSearchMemoryLimit(bytes).with(copy -> copy.memoryLimit = bytes);
  }

  /**
   * Sets the bytes that the exhaustive search of one join may take. A join that needs more is left
   * to the cheaper stages. The default is 2 GB, or half of the heap if that is less.
   */
  public SearchOptions withSearchMemoryLimit(long bytes) {
    if (bytes < 0) {
      throw new IguazuException("a memory limit cannot be negative");
    }
    return with(copy -> copy.searchMemoryLimit = bytes);
  }

  /** Chooses the order of the jobs under {@link Driver#SIMULATION}. */
  public SearchOptions withSeed(long seed) {
    return with(copy -> copy.seed = seed);
  }

  /**
   * Whether to check the finished search and its plan, and fail the query on a broken invariant. It
   * is on by default where Java's assertions are.
   */
  public SearchOptions withAudit(boolean audits) {
    return with(copy -> copy.audits = audits);
  }

  /** Hints speak of the joins as written, so under them no rule may change what is joined. */
  SearchOptions withHints(List<Hint> hints) {
    return hints.isEmpty()
        ? this
        : with(copy -> {
          copy.hints = hints;
          copy.rules = rules().withoutChangesToJoins();
        });
  }

  /**
   * Returns the rules and the cost model that the search uses. C_out is a measure of join order
   * alone, so under it no rule may change what is joined.
   */
  SearchOptions asSearched() {
    RuleSet suited = rules().forTarget(target());
    if (CostModel.COUT.equals(costModel())) {
      return with(copy -> copy.rules = suited.withoutChangesToJoins());
    }
    CostModel model =
        CostModel.DEFAULT.equals(costModel())
            ? CostModel.of(target())
            : new CheckedCostModel(costModel());
    return with(copy -> {
      copy.rules = suited;
      copy.costModel = target() == Target.SPARK ? new ClusterCostModel(model, nodes()) : model;
    });
  }

  private SearchOptions with(Consumer<Values> change) {
    Values copy = new Values(values);
    change.accept(copy);
    return new SearchOptions(copy);
  }
}
