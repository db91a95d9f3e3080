package dev.iguazu.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code DELETE}, or {@code TRUNCATE}. */
public record Delete(
    With with, FromItem.Target target, List<FromItem> using, @Nullable Expression where)
    implements Command {}
