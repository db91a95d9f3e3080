package dev.iguazu.sql.syntax;

import org.jspecify.annotations.Nullable;

/**
 * {@code SET} or {@code RESET}. {@code RESET ALL} has the name {@code all}.
 *
 * @param value null for {@code RESET} and {@code DEFAULT}; the parts of a list are joined by commas
 */
public record Setting(Name name, @Nullable String value) implements Command {}
