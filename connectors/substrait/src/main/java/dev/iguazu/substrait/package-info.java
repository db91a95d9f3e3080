/** Writes plans as Substrait, with its logical relations and its standard functions alone. */
@NullMarked
package dev.iguazu.substrait;

import org.jspecify.annotations.NullMarked;
