package dev.iguazu.xforms;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Target;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.memo.InternTable;
import dev.iguazu.memo.RuleMask;
import dev.iguazu.xforms.rule.PatternRule;
import dev.iguazu.xforms.rule.Phase;
import dev.iguazu.xforms.rule.Rewrite;
import dev.iguazu.xforms.rule.Rule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The rules of a catalogue that are enabled, with their masks by phase and operator. */
public final class RuleSet {
  /** An enabled rule and its bit. */
  public record Numbered<R extends Rule>(int number, R rule) {}

  private record ForOperator(Map<Phase, RuleMask> masks, List<RewriteCall<?>> rewrites) {}

  private final RuleCatalogue catalogue;
  private final RuleMask enabled;

  private final Map<Phase, RuleMask> byPhase = new EnumMap<>(Phase.class);
  private final InternTable<Class<?>, ForOperator> byOperator = new InternTable<>();
  private final Function<Class<?>, ForOperator> findRules = this::rulesFor;
  private final InternTable<Class<?>, List<?>> byKind = new InternTable<>();

  private final InternTable<Target, RuleSet> byTarget = new InternTable<>();
  private volatile @Nullable RuleSet withoutChangesToJoins;

  RuleSet(RuleCatalogue catalogue, RuleMask enabled) {
    this.catalogue = catalogue;
    this.enabled = enabled;

    for (Phase phase : Phase.values()) {
      byPhase.put(phase, maskOf(rule -> rule.phase() == phase));
    }
  }

  /** Returns the width of a mask: the number of rules, enabled or not. */
  public int width() {
    return catalogue.rules().size();
  }

  /** Returns the enabled rules of a phase whose patterns may match at an operator. */
  public RuleMask candidates(Phase phase, Relation operator) {
    return requireNonNull(byOperator.intern(operator.getClass(), findRules).masks.get(phase));
  }

  /** Returns the enabled rules of a phase. */
  public RuleMask of(Phase phase) {
    return requireNonNull(byPhase.get(phase));
  }

  /**
   * Returns the enabled rewrites whose patterns may match at an operator, those of expressions
   * first.
   */
  List<RewriteCall<?>> rewritesFor(Relation operator) {
    return byOperator.intern(operator.getClass(), findRules).rewrites;
  }

  public Rule rule(int number) {
    return catalogue.rules().get(number);
  }

  /** Returns the enabled rules of a class or an interface, in order of number. */
  @SuppressWarnings("unchecked") // Each list is made for the class that is its key.
  public <R extends Rule> List<Numbered<R>> all(Class<R> kind) {
    return (List<Numbered<R>>) byKind.intern(kind, unused -> collect(kind));
  }

  /** Returns the enabled rules that pass a test. */
  public RuleMask maskOf(Predicate<Rule> test) {
    return catalogue.maskOf(test).and(enabled);
  }

  public RuleCatalogue catalogue() {
    return catalogue;
  }

  public Set<String> disabledNames() {
    Set<String> names = new HashSet<>(namesOf(catalogue.whole().enabled));
    namesOf(enabled).forEach(names::remove);
    return names;
  }

  /** Returns these rules without those that {@linkplain Rule#changesJoins change joins}. */
  public RuleSet withoutChangesToJoins() {
    // Kept, as a set works out its masks for each operator only once.
    RuleSet known = withoutChangesToJoins;
    if (known == null) {
      known = new RuleSet(catalogue, maskOf(rule -> !rule.changesJoins()));
      withoutChangesToJoins = known;
    }
    return known;
  }

  /** Returns those of these rules that an engine has. */
  public RuleSet forTarget(Target target) {
    return byTarget.intern(
        target, engine -> new RuleSet(catalogue, maskOf(rule -> TargetRules.suit(engine, rule))));
  }

  public List<String> namesOf(RuleMask mask) {
    List<String> names = new ArrayList<>();
    for (int number = mask.first(); number >= 0; number = mask.after(number)) {
      names.add(rule(number).name());
    }
    return names;
  }

  public boolean isEnabled(int number) {
    return enabled.contains(number);
  }

  /** Returns the rules of a kind, enabled or not. */
  public <R extends Rule> List<Numbered<R>> allKnown(Class<R> kind) {
    return catalogue.whole().all(kind);
  }

  /** Returns the rule of a class, unless it is disabled. */
  public <R extends Rule> Optional<Numbered<R>> find(Class<R> kind) {
    List<Numbered<R>> found = all(kind);
    return found.isEmpty() ? Optional.empty() : Optional.of(found.getFirst());
  }

  /** Returns the rule of a class without its number, or null if it is disabled. */
  public <R extends Rule> @Nullable R ifEnabled(Class<R> kind) {
    return find(kind).map(Numbered::rule).orElse(null);
  }

  private <R extends Rule> List<Numbered<R>> collect(Class<R> kind) {
    RuleMask mask = maskOf(kind::isInstance);
    List<Numbered<R>> found = new ArrayList<>();
    for (int number = mask.first(); number >= 0; number = mask.after(number)) {
      found.add(new Numbered<>(number, kind.cast(rule(number))));
    }
    return List.copyOf(found);
  }

  private ForOperator rulesFor(Class<?> operator) {
    RuleMask matching =
        catalogue.maskOf(rule ->
            rule instanceof PatternRule<?, ?> patterned
                && patterned.pattern().root().isAssignableFrom(operator));
    Map<Phase, RuleMask> masks = new EnumMap<>(Phase.class);
    for (Phase phase : Phase.values()) {
      masks.put(phase, matching.and(of(phase)));
    }
    List<RewriteCall<?>> rewrites = new ArrayList<>();
    RuleMask mask = matching.and(of(Phase.NORMALIZE));
    for (int number = mask.first(); number >= 0; number = mask.after(number)) {
      rewrites.add(RewriteCall.of(number, (Rewrite<?>) rule(number)));
    }
    rewrites.sort(Comparator.comparing(call -> !call.isOfScalars()));
    return new ForOperator(masks, rewrites);
  }
}
