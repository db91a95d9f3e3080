/**
 * The syntax tree: statements as they were written, with positions, before any name or type is
 * known.
 */
@NullMarked
package dev.iguazu.sql.syntax;

import org.jspecify.annotations.NullMarked;
