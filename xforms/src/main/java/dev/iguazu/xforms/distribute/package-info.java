/** Places a plan on a cluster: how each operator's rows lie, and the exchanges that move them. */
@NullMarked
package dev.iguazu.xforms.distribute;

import org.jspecify.annotations.NullMarked;
