/** SQL's data types and their values. */
@NullMarked
package dev.iguazu.algebra.type;

import org.jspecify.annotations.NullMarked;
