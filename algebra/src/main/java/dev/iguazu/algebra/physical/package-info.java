/**
 * Physical operators and the plans made of them: what the search produces and the executor runs.
 */
@NullMarked
package dev.iguazu.algebra.physical;

import org.jspecify.annotations.NullMarked;
