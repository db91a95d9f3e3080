package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.hint.Hint;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.Column;
import java.util.List;

/**
 * A relation and how to present it. There is no logical sort: ORDER BY is a requirement on the
 * root, which the search meets as cheaply as it can.
 *
 * @param outputs the select list, in which a column or a name may repeat
 */
public record Query(Relation root, List<Output> outputs, Ordering ordering, List<Hint> hints) {
  /** One column of the result, under its heading. */
  public record Output(String name, Column column) {}

  public Query {
    outputs = List.copyOf(outputs);
  }

  public Query(Relation root, List<Output> outputs, Ordering ordering) {
    this(root, outputs, ordering, List.of());
  }

  public Query withHints(List<Hint> hints) {
    return new Query(root, outputs, ordering, hints);
  }
}
