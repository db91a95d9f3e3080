/** Rules that test each condition as early as possible, and the algorithm for those that remain. */
@NullMarked
package dev.iguazu.xforms.filter;

import org.jspecify.annotations.NullMarked;
