package dev.iguazu.stress.data;

import dev.iguazu.algebra.type.DataType;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import io.trino.tpcds.column.ColumnType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.StreamSupport;

/** The 24 tables of TPC-DS, with the rows of the benchmark's own generator. */
public final class Tpcds {
  /** Each is keyed by its first column, and listed after those that it refers to. */
  private static final List<Table> DIMENSIONS =
      List.of(
          Table.DATE_DIM,
          Table.TIME_DIM,
          Table.INCOME_BAND,
          Table.HOUSEHOLD_DEMOGRAPHICS,
          Table.CUSTOMER_DEMOGRAPHICS,
          Table.CUSTOMER_ADDRESS,
          Table.CUSTOMER,
          Table.ITEM,
          Table.PROMOTION,
          Table.REASON,
          Table.SHIP_MODE,
          Table.STORE,
          Table.WAREHOUSE,
          Table.CALL_CENTER,
          Table.CATALOG_PAGE,
          Table.WEB_PAGE,
          Table.WEB_SITE);

  /** The abbreviations in the names of columns that refer to these tables. */
  private static final Map<Table, String> SHORT_NAMES =
      Map.of(
          Table.DATE_DIM,
          "date",
          Table.TIME_DIM,
          "time",
          Table.HOUSEHOLD_DEMOGRAPHICS,
          "hdemo",
          Table.CUSTOMER_DEMOGRAPHICS,
          "cdemo",
          Table.CUSTOMER_ADDRESS,
          "addr",
          Table.PROMOTION,
          "promo");

  /** The columns that the generator names otherwise than the specification. */
  private static final Map<String, String> SPELLINGS =
      Map.of("p_response_targe", "p_response_target");

  private Tpcds() {}

  /** Returns the tables at a scale factor. At 1, store_sales has 2.9 million rows. */
  public static DataSet atScale(double scale) {
    DataSet.checkScale(scale);
    Session session = Session.getDefaultSession().withScale(scale);
    List<GeneratedTable<?>> tables = new ArrayList<>();
    DIMENSIONS.forEach(table -> tables.add(table(table, session, table.getColumns()[0].getName())));
    tables.add(table(Table.INVENTORY, session, "inv_date_sk", "inv_item_sk", "inv_warehouse_sk"));
    tables.add(table(Table.WEB_RETURNS, session, "wr_item_sk", "wr_order_number"));
    tables.add(table(Table.WEB_SALES, session, "ws_item_sk", "ws_order_number"));
    tables.add(table(Table.CATALOG_RETURNS, session, "cr_item_sk", "cr_order_number"));
    tables.add(table(Table.CATALOG_SALES, session, "cs_item_sk", "cs_order_number"));
    tables.add(table(Table.STORE_RETURNS, session, "sr_item_sk", "sr_ticket_number"));
    tables.add(table(Table.STORE_SALES, session, "ss_item_sk", "ss_ticket_number"));
    return new DataSet(tables);
  }

  private static GeneratedTable<List<String>> table(Table table, Session session, String... key) {
    List<GeneratedColumn<List<String>>> columns = new ArrayList<>();
    List<String> constraints =
        new ArrayList<>(List.of("PRIMARY KEY (" + String.join(", ", key) + ")"));
    for (Column column : table.getColumns()) {
      GeneratedColumn<List<String>> values = values(column);
      columns.add(
          List.of(key).contains(column.getName())
              ? values
              : new GeneratedColumn.WithNulls<>(
                  values, row -> row.get(column.getPosition()) == null));
      DIMENSIONS.stream()
          .filter(target -> target != table && refersTo(column, target))
          .forEach(target ->
              constraints.add(
                  "FOREIGN KEY (" + column.getName() + ") REFERENCES " + target.getName()));
    }
    return new GeneratedTable<>(table.getName(), columns, constraints, () -> rows(table, session));
  }

  private static boolean refersTo(Column column, Table dimension) {
    return column
        .getName()
        .endsWith("_" + SHORT_NAMES.getOrDefault(dimension, dimension.getName()) + "_sk");
  }

  /** Each step of the generator gives a list whose first row is of the table asked for. */
  private static Iterator<List<String>> rows(Table table, Session session) {
    Results steps = Results.constructResults(table, session.withTable(table));
    return StreamSupport.stream(steps.spliterator(), false).map(List::getFirst).iterator();
  }

  private static GeneratedColumn<List<String>> values(Column column) {
    String name = SPELLINGS.getOrDefault(column.getName(), column.getName());
    int at = column.getPosition();
    ColumnType type = column.getType();
    // The generator types a few references as integers, unlike the keys that they refer to.
    return switch (name.endsWith("_sk") ? ColumnType.Base.IDENTIFIER : type.getBase()) {
      case IDENTIFIER ->
          new GeneratedColumn.Numbers<>(name, DataType.BIGINT, row -> Long.parseLong(row.get(at)));
      case INTEGER ->
          new GeneratedColumn.Numbers<>(name, DataType.INTEGER, row -> Long.parseLong(row.get(at)));
      case DATE ->
          new GeneratedColumn.Numbers<>(
              name, DataType.DATE, row -> LocalDate.parse(row.get(at)).toEpochDay());
      case DECIMAL -> {
        int scale = type.getScale().orElseThrow();
        yield new GeneratedColumn.Numbers<>(
            name,
            DataType.decimal(type.getPrecision().orElseThrow(), scale),
            row -> new BigDecimal(row.get(at)).movePointRight(scale).longValueExact());
      }
      case CHAR, VARCHAR, TIME -> new GeneratedColumn.Texts<>(name, row -> row.get(at));
    };
  }
}
