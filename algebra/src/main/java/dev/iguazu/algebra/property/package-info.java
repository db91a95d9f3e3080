/** Physical properties: what an operator may require of its input beyond the rows themselves. */
@NullMarked
package dev.iguazu.algebra.property;

import org.jspecify.annotations.NullMarked;
