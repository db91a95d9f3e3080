/** A planner and an executor together, running statements over a folder of data files. */
@NullMarked
package dev.iguazu.engine;

import org.jspecify.annotations.NullMarked;
