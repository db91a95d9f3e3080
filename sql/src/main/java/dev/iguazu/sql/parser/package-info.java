/**
 * Text to syntax tree: a hand-written lexer under the JavaCC grammar in {@code src/main/javacc}.
 */
@NullMarked
package dev.iguazu.sql.parser;

import org.jspecify.annotations.NullMarked;
