package dev.iguazu.executor.aggregate;

import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.executor.pipeline.Rows;
import dev.iguazu.executor.vector.Keys;
import dev.iguazu.executor.vector.Vector;
import java.util.List;

/** Remembers rows, so as to tell which of later ones are new. NULL equals NULL. */
public final class SeenRows {
  private final List<Column> columns;
  private final GroupTable table;

  public SeenRows(List<Column> columns) {
    this.columns = columns;
    this.table = new GroupTable(new Measures(columns, List.of()));
  }

  public long bytes() {
    return table.bytes();
  }

  /** Returns one of each row that it has not been given before. */
  public Rows keepNew(Rows rows, int batchRows) {
    Groups groups = table.groups();
    int known = groups.size();
    Vector[] given = rows.vectors(columns);
    Vector[] batch = Keys.emptyLike(given);
    for (int from = 0; from < rows.size(); from += batchRows) {
      int count = Math.min(batchRows, rows.size() - from);
      Keys.read(given, from, count, batch);
      table.find(batch, count);
    }
    Vector[] fresh = Keys.emptyLike(given);
    Keys.read(groups.keys(), known, groups.size() - known, fresh);
    return new Rows(columns, fresh, groups.size() - known);
  }
}
