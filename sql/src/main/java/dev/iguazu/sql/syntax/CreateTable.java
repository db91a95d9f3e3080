package dev.iguazu.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code CREATE TABLE}. The constraints include those written beside a column. */
public record CreateTable(
    Name name,
    boolean replace,
    boolean ifAbsent,
    List<Column> columns,
    List<Constraint> constraints)
    implements Definition {
  /** A column's declaration. */
  public record Column(Name name, TypeName type, @Nullable Default defaultValue) {}

  /** What follows DEFAULT, and its text as it was written. */
  public record Default(Expression value, String text) {}
}
