package dev.iguazu.algebra.physical;

import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import java.util.List;

/** How indexes find the rows of a table that may pass a scan's conditions. */
public sealed interface IndexAccess {
  /**
   * Adjacent entries of an index, which ascends on its columns with NULLs last.
   *
   * @param index leading columns of an index of the table
   * @param bounds comparisons of these with parameters, or constants that are not NULL: equalities
   *     on the first few, and any others on the next
   * @param ordering the order that is relied on: the index's own, its reverse or none
   */
  record Range(List<Column> index, List<Comparison> bounds, Ordering ordering)
      implements IndexAccess {
    public Range {
      index = List.copyOf(index);
      bounds = List.copyOf(bounds);
    }

    public boolean isReversed() {
      return !ordering.isAny() && ordering.keys().getFirst().descending();
    }
  }

  /** The rows that all the parts find. */
  record Intersection(List<IndexAccess> parts) implements IndexAccess {
    public Intersection {
      parts = List.copyOf(parts);
    }
  }

  /** The rows that some part finds, each once. */
  record Union(List<IndexAccess> parts) implements IndexAccess {
    public Union {
      parts = List.copyOf(parts);
    }
  }
}
