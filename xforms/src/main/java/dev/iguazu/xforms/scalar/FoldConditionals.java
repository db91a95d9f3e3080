package dev.iguazu.xforms.scalar;

import dev.iguazu.algebra.scalar.Case;
import dev.iguazu.algebra.scalar.Coalesce;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.ArrayList;
import java.util.List;

/**
 * Drops the parts of a CASE or COALESCE that no row can reach.
 *
 * <pre>
 * CASE WHEN FALSE THEN a WHEN TRUE THEN b ELSE c END  =>  b
 * COALESCE(NULL, x, 0, y)                             =>  COALESCE(x, 0)
 * </pre>
 *
 * What is left keeps its order, and so its guards. {@code CASE WHEN n > 0 THEN 1 / n END} keeps its
 * test, though it has only one branch.
 */
public final class FoldConditionals extends ScalarRewrite {
  @Override
  public String description() {
    return "Drops the parts of CASE and COALESCE that constants rule out";
  }

  @Override
  Scalar rewrite(Scalar scalar) {
    return switch (scalar) {
      case Case choice -> fold(choice);
      case Coalesce coalesce -> fold(coalesce);
      default -> scalar;
    };
  }

  private static Scalar fold(Case choice) {
    List<Case.Branch> open = new ArrayList<>();
    Scalar otherwise = choice.otherwise();
    for (Case.Branch branch : choice.branches()) {
      if (Literal.TRUE.equals(branch.condition())) {
        otherwise = branch.result();
        break;
      }
      if (!(branch.condition() instanceof Literal)) {
        open.add(branch);
      }
    }
    if (open.isEmpty()) {
      return otherwise;
    }
    return open.size() == choice.branches().size() ? choice : new Case(open, otherwise);
  }

  private static Scalar fold(Coalesce coalesce) {
    List<Scalar> open = new ArrayList<>();
    for (Scalar operand : coalesce.operands()) {
      if (!(operand instanceof Literal constant)) {
        open.add(operand);
      } else if (constant.value() != null) {
        open.add(constant);
        break;
      }
    }
    return switch (open.size()) {
      case 0 -> new Literal(null, coalesce.type());
      case 1 -> open.getFirst();
      default -> open.size() == coalesce.operands().size() ? coalesce : new Coalesce(open);
    };
  }
}
