/** What is known about stored data, and what is estimated about the result of an operator. */
@NullMarked
package dev.iguazu.algebra.statistics;

import org.jspecify.annotations.NullMarked;
