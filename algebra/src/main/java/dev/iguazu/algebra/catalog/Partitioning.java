package dev.iguazu.algebra.catalog;

import dev.iguazu.algebra.Lists;
import java.util.List;

/** How a table is cut into parts by the values of some columns. */
public record Partitioning(Method method, List<String> columns, List<Partition> partitions) {
  /** What the bounds of the partitions are, but for a default one. */
  public enum Method {
    RANGE,
    LIST
  }

  public Partitioning {
    columns = List.copyOf(columns);
    partitions = List.copyOf(partitions);
  }

  public Partitioning with(Partition added) {
    return new Partitioning(method, columns, Lists.concatenate(partitions, List.of(added)));
  }
}
