package dev.iguazu.xforms;

import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.xforms.rule.Rule;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;

/** Counts what the rules do in one query, and keeps the firings of some. Thread-safe. */
public final class RuleLog {
  /** Records nothing, and costs next to nothing. */
  public static final RuleLog OFF = new RuleLog(false, rule -> false);

  /**
   * What one rule did in one stage.
   *
   * @param bindings the matches of its pattern, or the groups or pairs of a join that it saw
   * @param alternatives what it made: changed trees, new expressions, pairs, or joins of the plan
   * @param skipped the calls saved because the rule had been seen to leave that input alone
   */
  public record Tally(
      String stage,
      String rule,
      long calls,
      long bindings,
      long alternatives,
      long skipped,
      Duration time) {
    public Tally plus(Tally other) {
      return new Tally(
          stage,
          rule,
          calls + other.calls,
          bindings + other.bindings,
          alternatives + other.alternatives,
          skipped + other.skipped,
          time.plus(other.time));
    }
  }

  /** One firing. Each side is a {@link Relation}, a {@link PlanNode}, an operator or a text. */
  public record Firing(String rule, Object input, Object output) {}

  private final boolean isOn;
  private final Predicate<Rule> traced;
  private final Map<List<String>, Tally> tallies =
      Collections.synchronizedMap(new LinkedHashMap<>());
  private final Queue<Firing> firings = new ConcurrentLinkedQueue<>();

  private RuleLog(boolean isOn, Predicate<Rule> traced) {
    this.isOn = isOn;
    this.traced = traced;
  }

  public static RuleLog tracing(Predicate<Rule> traced) {
    return new RuleLog(true, traced);
  }

  public boolean isOn() {
    return isOn;
  }

  /** Returns the time to pass to {@link #count}. The clock is read only if the log is on. */
  public long start() {
    return isOn ? System.nanoTime() : 0;
  }

  /** Counts one call of a rule in the stage of its phase. */
  public void count(Rule rule, long bindings, long alternatives, long start) {
    count(rule.phase().name(), rule, bindings, alternatives, start);
  }

  public void count(String stage, Rule rule, long bindings, long alternatives, long start) {
    if (isOn) {
      add(
          new Tally(
              stage.toLowerCase(Locale.ROOT),
              rule.name(),
              1,
              bindings,
              alternatives,
              0,
              Duration.ofNanos(System.nanoTime() - start)));
    }
  }

  void countSkipped(Rule rule) {
    if (isOn) {
      add(
          new Tally(
              rule.phase().name().toLowerCase(Locale.ROOT),
              rule.name(),
              0,
              0,
              0,
              1,
              Duration.ZERO));
    }
  }

  private void add(Tally tally) {
    tallies.merge(List.of(tally.stage, tally.rule), tally, Tally::plus);
  }

  public boolean traces(Rule rule) {
    return isOn && traced.test(rule);
  }

  public void trace(Rule rule, Object input, Object output) {
    if (traces(rule)) {
      firings.add(new Firing(rule.name(), input, output));
    }
  }

  /** Counts and traces a call that made one thing of another, and returns that. */
  public <T> T fired(Rule rule, Object input, T output, long start) {
    count(rule, 1, 1, start);
    trace(rule, input, output);
    return output;
  }

  /** Returns the tallies in the order in which the rules were first called. */
  public List<Tally> tallies() {
    return List.copyOf(tallies.values());
  }

  public List<Firing> firings() {
    return List.copyOf(firings);
  }
}
