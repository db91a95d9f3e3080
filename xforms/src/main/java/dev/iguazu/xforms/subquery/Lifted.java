package dev.iguazu.xforms.subquery;

import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.List;

/**
 * A correlated relation with its correlation taken out: for any outer row, it has the rows of
 * {@code relation} that meet the conditions. Only those read the outer row.
 */
record Lifted(Relation relation, List<Scalar> conditions) {
  Lifted over(Relation other) {
    return new Lifted(other, conditions);
  }
}
