package dev.iguazu.sql.syntax;

import org.jspecify.annotations.Nullable;

/** {@code DELETE}. */
public record Delete(Name table, @Nullable Name alias, @Nullable Expression where)
    implements Command {}
