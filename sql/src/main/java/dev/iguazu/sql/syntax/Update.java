package dev.iguazu.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code UPDATE}. */
public record Update(
    Name table, @Nullable Name alias, List<Change> changes, @Nullable Expression where)
    implements Command {
  /** One {@code column = value}. */
  public record Change(Name column, Expression value) {}
}
