/** Writes a plan as SQL that holds another engine to its join order. */
@NullMarked
package dev.iguazu.sql.export;

import org.jspecify.annotations.NullMarked;
