package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.scalar.Column;
import java.util.List;

/** A relation with some of its columns lined up by position. A column may stand more than once. */
public record Branch(Relation relation, List<Column> fields) {
  public Branch {
    fields = List.copyOf(fields);
  }

  public Branch over(Relation other) {
    return new Branch(other, fields);
  }
}
