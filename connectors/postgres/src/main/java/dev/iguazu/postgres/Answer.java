package dev.iguazu.postgres;

import dev.iguazu.planner.Agreement;
import dev.iguazu.planner.Plan;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
      case "numeric" ->
          Character.isDigit(text.charAt(text.length() - 1))
              ? new BigDecimal(text)
              : Double.valueOf(text);
      default -> text;
    };
  }

  Agreement agreementWith(Answer expected, Plan plan) {
    return columns.equals(expected.columns)
        ? Agreement.of(plan, rows, expected.rows)
        : new Agreement(
            Agreement.Kind.DIFFERENT, "the columns are " + columns + ", not " + expected.columns);
  }
}
