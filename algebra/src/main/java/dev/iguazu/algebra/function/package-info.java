/**
 * What each scalar means, written once. The static methods on primitives serve both the {@link
 * dev.iguazu.algebra.function.Interpreter} and the executor's loops. They follow PostgreSQL, and
 * fail with {@link dev.iguazu.algebra.EvaluationException}.
 */
@NullMarked
package dev.iguazu.algebra.function;

import org.jspecify.annotations.NullMarked;
