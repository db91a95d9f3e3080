package dev.iguazu.sql.syntax;

import java.util.List;

/** {@code CREATE TABLE name PARTITION OF table}, with the values that it takes. */
public record CreatePartition(Name name, Name table, Bound bound) implements Definition {
  /** The values, as constants. */
  public sealed interface Bound {}

  /** {@code FOR VALUES FROM (from) TO (to)}. */
  public record Range(List<Expression> from, List<Expression> to) implements Bound {}

  /** {@code FOR VALUES IN (values)}. */
  public record Listed(List<Expression> values) implements Bound {}

  /** {@code DEFAULT}. */
  public record Rest() implements Bound {}
}
