/** Rules for UNION, INTERSECT and EXCEPT. */
@NullMarked
package dev.iguazu.xforms.setop;

import org.jspecify.annotations.NullMarked;
