package dev.iguazu.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code UPDATE}. */
public record Update(
    With with,
    FromItem.Target target,
    List<Change> changes,
    List<FromItem> from,
    @Nullable Expression where)
    implements Command {
  /** One {@code column = value}. */
  public record Change(Name column, Expression value) {}
}
