package dev.iguazu.postgres;

import dev.iguazu.planner.Agreement;

import java.sql.Types;
import java.sql.ResultSetMetaData;

import dev.iguazu.algebra.physical.PlanNode;
import java.sql.ResultSet;
import java.util.ArrayList;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.physical.PhysicalOperator.Slice;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.physical.PhysicalOperator.Sort;
import dev.iguazu.algebra.physical.PhysicalOperator.Compute;
import java.math.BigDecimal;
import java.util.List;
import dev.iguazu.algebra.physical.PhysicalOperator.Materialize;
import java.util.Optional;
import dev.iguazu.algebra.function.RowComparison;
import java.util.stream.IntStream;
import java.sql.SQLException;
import dev.iguazu.algebra.physical.PhysicalOperator.TopN;
import dev.iguazu.algebra.logical.Query;
import org.jspecify.annotations.Nullable;
import dev.iguazu.planner.Plan;

/**
 * The result of a query.
 *
 * @param columns the name and the type of each
 */
record Answer(List<String> columns, List<List<@Nullable Object>> rows) {
  /** Numbers are kept as numbers, so that rounding can be allowed for, and all else as text. */
  static Answer of(ResultSet results) throws SQLException {
    ResultSetMetaData description = results.getMetaData();
    List<String> columns = new ArrayList<>();
    List<String> types = new ArrayList<>();
    for (int column = 1; column <= description.getColumnCount(); column++) {
      // The driver calls an integer serial if it comes straight from such a column.
      types.add(
          switch (description.getColumnType(column)) {
            case Types.SMALLINT -> "int2";
            case Types.INTEGER -> "int4";
            case Types.BIGINT -> "int8";
            default -> description.getColumnTypeName(column);
          });
      columns.add(description.getColumnLabel(column) + " " + types.getLast());
    }
    List<List<@Nullable Object>> rows = new ArrayList<>();
    while (results.next()) {
      List<@Nullable Object> row = new ArrayList<>();
      for (String type : types) {
        row.add(valueOf(results.getString(row.size() + 1), type));
      }
      rows.add(row);
    }
    return new Answer(columns, rows);
  }

  private static @Nullable Object valueOf(@Nullable String text, String type) {
    if (text == null) {
      return null;
    }
    return switch (type) {
      case "float4", "float8" -> Double.valueOf(text);
      case "numeric" -> Character.isDigit(text.charAt(text.length() - 1)) ? new BigDecimal(text) : Double.valueOf(text);
      default -> text;
    };
  }

  Agreement agreementWith(Answer expected, Plan plan) {
 return columns.equals(expected.columns) ? Agreement.of(plan, rows, expected.rows) : new Agreement(Agreement.Kind.DIFFERENT, "the columns are " + columns + ", not " + expected.columns); }
}
