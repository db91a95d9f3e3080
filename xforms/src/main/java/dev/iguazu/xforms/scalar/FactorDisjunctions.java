package dev.iguazu.xforms.scalar;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Fallibility;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Or;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Takes the conditions that every branch of an OR has out of it.
 *
 * <pre>(k AND p) OR (k AND q)  =>  k AND (p OR q)</pre>
 *
 * AND distributes over OR in three-valued logic too. A join whose equality is repeated in each
 * branch would otherwise be a cross product.
 *
 * <p>A condition that can fail never overtakes one that might guard it. In {@code (n > 0 AND 1 / n
 * < x) OR (n < 0 AND 1 / n < x)} the division comes out after the OR, and it stays inside if it
 * might itself guard something there.
 */
public final class FactorDisjunctions extends ScalarRewrite {
  @Override
  public String description() {
    return "Takes the conditions that all branches of an OR share out of it";
  }

  @Override
  Scalar rewrite(Scalar scalar) {
    return factor(scalar);
  }

  /** Factors an OR at the top of an expression, and returns anything else as it is. */
  public static Scalar factor(Scalar scalar) {
    if (!(scalar instanceof Or(List<Scalar> branches))) {
      return scalar;
    }
    Set<Scalar> shared = new LinkedHashSet<>(And.conjuncts(branches.getFirst()));
    for (int i = 1; i < branches.size() && !shared.isEmpty(); i++) {
      shared.retainAll(new HashSet<>(And.conjuncts(branches.get(i))));
    }
    if (shared.isEmpty()) {
      return scalar;
    }
    List<List<Scalar>> terms = Lists.map(branches, And::conjuncts);
    Set<Scalar> before = new LinkedHashSet<>();
    Set<Scalar> after = new LinkedHashSet<>();
    for (Scalar condition : shared) {
      (Fallibility.neverFails(condition) || leadsAll(condition, terms, before) ? before : after)
          .add(condition);
    }
    if (!after.isEmpty()
        && !terms.stream()
            .flatMap(List::stream)
            .allMatch(c -> shared.contains(c) || Fallibility.neverFails(c))) {
      shared.removeAll(after);
      after.clear();
    }
    if (shared.isEmpty()) {
      return scalar;
    }
    List<Scalar> remainders =
        Lists.map(terms, all -> And.of(all.stream().filter(c -> !shared.contains(c)).toList()));
    List<Scalar> factors = new ArrayList<>(before);
    if (!remainders.contains(Literal.TRUE)) {
      factors.add(Or.of(remainders));
    }
    factors.addAll(after);
    return And.of(factors);
  }

  /** Whether a condition is the first of each branch, once some others are taken out. */
  private static boolean leadsAll(
      Scalar condition, List<List<Scalar>> branches, Set<Scalar> taken) {
    return Lists.all(
        branches, terms -> taken.containsAll(terms.subList(0, terms.indexOf(condition))));
  }
}
