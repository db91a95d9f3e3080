package dev.iguazu.stress.data;

import dev.iguazu.algebra.type.DataType;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.util.ArrayList;
import java.util.List;

/** The eight tables of TPC-H, with the rows of the benchmark's own generator. */
public final class Tpch {
  private static final DataType AMOUNT = DataType.decimal(15, 2);

  /** With fewer suppliers than this scale has, the generator may give a part one of them twice. */
  private static final double LEAST_SCALE_WITH_PARTSUPP_KEY = 0.025;

  private Tpch() {}

  /** Returns the tables at a scale factor. At 1, lineitem has six million rows. */
  public static DataSet atScale(double scale) {
    DataSet.checkScale(scale);
    List<String> partsupp = new ArrayList<>();
    partsupp.add("FOREIGN KEY (ps_partkey) REFERENCES part");
    partsupp.add("FOREIGN KEY (ps_suppkey) REFERENCES supplier");
    if (scale >= LEAST_SCALE_WITH_PARTSUPP_KEY) {
      partsupp.addFirst("PRIMARY KEY (ps_partkey, ps_suppkey)");
    }
    return new DataSet(
        List.of(
            table(TpchTable.REGION, scale, "PRIMARY KEY (r_regionkey)"),
            table(
                TpchTable.NATION,
                scale,
                "PRIMARY KEY (n_nationkey)",
                "FOREIGN KEY (n_regionkey) REFERENCES region"),
            table(
                TpchTable.SUPPLIER,
                scale,
                "PRIMARY KEY (s_suppkey)",
                "FOREIGN KEY (s_nationkey) REFERENCES nation"),
            table(
                TpchTable.CUSTOMER,
                scale,
                "PRIMARY KEY (c_custkey)",
                "FOREIGN KEY (c_nationkey) REFERENCES nation"),
            table(TpchTable.PART, scale, "PRIMARY KEY (p_partkey)"),
            table(TpchTable.PART_SUPPLIER, scale, partsupp.toArray(String[]::new)),
            table(
                TpchTable.ORDERS,
                scale,
                "PRIMARY KEY (o_orderkey)",
                "FOREIGN KEY (o_custkey) REFERENCES customer"),
            table(
                TpchTable.LINE_ITEM,
                scale,
                "PRIMARY KEY (l_orderkey, l_linenumber)",
                "FOREIGN KEY (l_orderkey) REFERENCES orders",
                "FOREIGN KEY (l_partkey) REFERENCES part",
                "FOREIGN KEY (l_suppkey) REFERENCES supplier")));
  }

  private static <R extends TpchEntity> GeneratedTable<R> table(
      TpchTable<R> table, double scale, String... constraints) {
    return new GeneratedTable<>(
        table.getTableName(),
        table.getColumns().stream().map(Tpch::column).toList(),
        List.of(constraints),
        () -> table.createGenerator(scale, 1, 1).iterator());
  }

  private static <R extends TpchEntity> GeneratedColumn<R> column(TpchColumn<R> column) {
    String name = column.getColumnName();
    return switch (column.getType().getBase()) {
      case IDENTIFIER ->
          new GeneratedColumn.Numbers<>(name, DataType.BIGINT, column::getIdentifier);
      case INTEGER -> new GeneratedColumn.Numbers<>(name, DataType.INTEGER, column::getInteger);
      case DATE -> new GeneratedColumn.Numbers<>(name, DataType.DATE, column::getDate);
      // The generator divides whole hundredths by 100, and rounding gets them back exactly.
      case DOUBLE ->
          new GeneratedColumn.Numbers<>(
              name, AMOUNT, row -> Math.round(column.getDouble(row) * 100));
      case VARCHAR -> new GeneratedColumn.Texts<>(name, column::getString);
    };
  }
}
