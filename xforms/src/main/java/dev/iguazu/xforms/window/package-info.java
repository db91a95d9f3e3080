/** Rules for window functions. */
@NullMarked
package dev.iguazu.xforms.window;

import org.jspecify.annotations.NullMarked;
