package dev.iguazu.xforms.scalar;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.InList;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Or;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gathers an OR's equalities of one expression with constants into a list, which is one look-up.
 *
 * <pre>x = 1 OR p OR x IN (2, 3)  =>  x IN (1, 2, 3) OR p</pre>
 *
 * That is how IN is defined, for NULLs too. {@code x IS NOT DISTINCT FROM 1} is FALSE where the
 * list would be NULL, so it stays out.
 */
public final class DisjunctionToInList extends ScalarRewrite {
  @Override
  public String description() {
    return "Gathers an OR of equalities with constants into an IN list";
  }

  @Override
  Scalar rewrite(Scalar scalar) {
    if (!(scalar instanceof Or)) {
      return scalar;
    }
    List<Scalar> terms = new ArrayList<>();
    addDisjuncts(scalar, terms);
    List<List<Scalar>> groups = new ArrayList<>();
    Map<Scalar, List<Scalar>> byOperand = new HashMap<>();
    for (Scalar term : terms) {
      InList list = asList(term);
      List<Scalar> group =
          list == null
              ? new ArrayList<>()
              : byOperand.computeIfAbsent(list.operand(), unused -> new ArrayList<>());
      if (group.isEmpty()) {
        groups.add(group);
      }
      group.add(term);
    }
    return groups.size() == terms.size()
        ? scalar
        : Or.of(Lists.map(groups, DisjunctionToInList::merge));
  }

  private static void addDisjuncts(Scalar scalar, List<Scalar> terms) {
    if (scalar instanceof Or or) {
      or.operands().forEach(operand -> addDisjuncts(operand, terms));
    } else {
      terms.add(scalar);
    }
  }

  private static Scalar merge(List<Scalar> group) {
    if (group.size() == 1) {
      return group.getFirst();
    }
    List<InList> lists = Lists.map(group, term -> requireNonNull(asList(term)));
    return new InList(
        lists.getFirst().operand(),
        lists.stream().flatMap(list -> list.values().stream()).distinct().toList());
  }

  private static @Nullable InList asList(Scalar term) {
    // PostgreSQL compares a real with a constant as a double, but with a list as a real.
    if (Lists.any(
        term.operands(), each -> each.type().isOpaque() && each.type().kind() == TypeKind.DOUBLE)) {
      return null;
    }
    return switch (term) {
      case InList list -> list;
      case Comparison test when test.isEquality() && test.right() instanceof Literal constant ->
          new InList(test.left(), List.of(constant));
      case Comparison test when test.isEquality() && test.left() instanceof Literal constant ->
          new InList(test.right(), List.of(constant));
      default -> null;
    };
  }
}
