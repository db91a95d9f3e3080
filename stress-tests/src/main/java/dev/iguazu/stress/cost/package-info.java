/** Cost models that make the search choose plans which it otherwise never would. */
@NullMarked
package dev.iguazu.stress.cost;

import org.jspecify.annotations.NullMarked;
