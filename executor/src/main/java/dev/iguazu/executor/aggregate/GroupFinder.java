package dev.iguazu.executor.aggregate;

import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.executor.expression.Batch;
import dev.iguazu.executor.expression.Expressions;
import dev.iguazu.executor.vector.Capacity;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the groups of one thread's batches. Keys that are slow to hash often come from the right
 * side of a join, where one row number stands for them all. It then looks those numbers up, and
 * fetches the keys only of combinations that it has not seen.
 */
final class GroupFinder {
  private final Batch batch;
  private final Expressions keys;
  private final GroupTable table;
  private final List<? extends Scalar> columns;
  private final List<Scalar> proxyColumns;
  private final boolean hasProxies;
  private @Nullable ByProxy byProxy;

  GroupFinder(List<Column> columns, GroupTable table, Batch batch) {
    this.batch = batch;
    this.keys = new Expressions(columns, batch);
    this.table = table;
    this.columns = columns;
    Map<Column, Long> sharers =
        columns.stream()
            .collect(Collectors.groupingBy(batch::rowNumberOrSelf, Collectors.counting()));
    this.proxyColumns =
        columns.stream()
            .<Scalar>map(key ->
                key.type().kind() == TypeKind.TEXT
                        || sharers.getOrDefault(batch.rowNumberOrSelf(key), 0L) > 1
                    ? batch.rowNumberOrSelf(key)
                    : key)
            .distinct()
            .toList();
    this.hasProxies = !proxyColumns.equals(columns);
  }

  /** Returns the group of each row, in an array that the next call reuses. */
  int[] find() {
    if (byProxy == null && !table.packsKeys() && hasProxies) {
      byProxy = new ByProxy();
    }
    return byProxy != null && byProxy.proxies.packsKeys()
        ? byProxy.find()
        : table.find(keys.evaluate(), batch.size());
  }

  long bytes() {
    return table.bytes() + (byProxy == null ? 0 : byProxy.proxies.bytes());
  }

  private final class ByProxy {
    private final GroupTable proxies = new GroupTable(new Measures(proxyColumns, List.of()));
    private final Expressions values = new Expressions(proxyColumns, batch);
    private final Batch firstSeen = batch.view();
    private final Expressions newKeys = new Expressions(columns, firstSeen);
    private int[] groupOfProxy = new int[0];
    private int[] newRows = new int[0];

    int[] find() {
      int count = batch.size();
      int known = proxies.groups().size();
      int[] found = proxies.find(values.evaluate(), count);
      int added = proxies.groups().size() - known;
      if (added > 0) {
        newRows = Capacity.atLeast(newRows, added);
        for (int row = 0; row < count; row++) {
          if (found[row] >= known) {
            newRows[found[row] - known] = row;
          }
        }
        firstSeen.select(newRows, added);
        groupOfProxy = Capacity.atLeast(groupOfProxy, known + added);
        System.arraycopy(table.find(newKeys.evaluate(), added), 0, groupOfProxy, known, added);
      }
      for (int row = 0; row < count; row++) {
        found[row] = groupOfProxy[found[row]];
      }
      return found;
    }
  }
}
