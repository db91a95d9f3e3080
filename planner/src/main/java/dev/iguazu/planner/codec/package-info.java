/** Immutable values as bytes, for digests and for stored plans. Internal. */
@NullMarked
package dev.iguazu.planner.codec;

import org.jspecify.annotations.NullMarked;
