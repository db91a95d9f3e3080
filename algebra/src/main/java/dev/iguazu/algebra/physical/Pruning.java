package dev.iguazu.algebra.physical;

import dev.iguazu.algebra.catalog.Partition;
import dev.iguazu.algebra.scalar.Column;
import java.util.List;

/**
 * The partitions that a scan reads.
 *
 * @param kept those that may have a row that passes its conditions
 * @param byJoinOn the columns on which a join rules out more of them, once its keys are known
 */
public record Pruning(List<Partition> kept, List<Column> byJoinOn) {
  public Pruning {
    kept = List.copyOf(kept);
    byJoinOn = List.copyOf(byJoinOn);
  }
}
