package dev.iguazu.algebra.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a table's rows are kept.
 *
 * @param qualifiedName how its database knows it; null if by its name alone
 * @param distributionKey the columns whose hash chooses a row's node in a cluster; none if rows may
 *     be on any
 * @param isReplicated whether each node has all rows
 */
public record Layout(
    @Nullable QualifiedName qualifiedName,
    @Nullable Partitioning partitioning,
    List<String> distributionKey,
    boolean isReplicated) {
  public static final Layout PLAIN = new Layout(null, null, List.of(), false);

  public Layout {
    distributionKey = List.copyOf(distributionKey);
  }

  public Layout withPartitioning(@Nullable Partitioning other) {
    return new Layout(qualifiedName, other, distributionKey, isReplicated);
  }

  public Layout distributedBy(List<String> key) {
    return new Layout(qualifiedName, partitioning, key, false);
  }

  public Layout replicated() {
    return new Layout(qualifiedName, partitioning, List.of(), true);
  }
}
