package dev.iguazu.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code CREATE INDEX}, without the directions of its columns. */
public record CreateIndex(
    @Nullable Name name, boolean unique, boolean ifAbsent, Name table, List<Name> columns)
    implements Definition {}
