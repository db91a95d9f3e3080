package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The rows of a table that meet all the conditions.
 *
 * @param columns the columns to read, those of the conditions included, named as in the table
 */
public record Scan(Table table, String alias, ColumnSet columns, List<Scalar> conditions)
    implements Leaf {
  public Scan {
    conditions = List.copyOf(conditions);
  }

  /** A reader may know a column by another name, so each mention becomes the scan's own. */
  public Scan withConditions(List<Scalar> conditions) {
    Map<Column, Column> own = new HashMap<>();
    columns.forEach(column -> own.put(column, column));
    return new Scan(
        table, alias, columns, Lists.mapKeepingIdentity(conditions, each -> each.substitute(own)));
  }
}
