/**
 * SQL text to algebra and back, and the statistics file. Other modules use this package only; the
 * parser, the syntax tree and the binder below it are its parts.
 */
@NullMarked
package dev.iguazu.sql;

import org.jspecify.annotations.NullMarked;
