/**
 * Unnesting: every subquery and lateral join becomes ordinary joins, so nothing is evaluated again
 * for each row.
 */
@NullMarked
package dev.iguazu.xforms.subquery;

import org.jspecify.annotations.NullMarked;
