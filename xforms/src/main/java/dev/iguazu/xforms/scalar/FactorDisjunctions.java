package dev.iguazu.xforms.scalar;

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
    List<Scalar> remainders = new ArrayList<>();
    for (Scalar branch : branches) {
      remainders.add(
          And.of(And.conjuncts(branch).stream().filter(c -> !shared.contains(c)).toList()));
    }
    List<Scalar> factors = new ArrayList<>(shared);
    if (!remainders.contains(Literal.TRUE)) {
      factors.add(Or.of(remainders));
    }
    return And.of(factors);
  }
}
