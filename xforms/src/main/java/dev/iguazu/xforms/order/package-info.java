/** Rules for ORDER BY and LIMIT. */
@NullMarked
package dev.iguazu.xforms.order;

import org.jspecify.annotations.NullMarked;
