/**
 * The vocabulary that all modules share. This package holds the one family of exceptions that users
 * see; the subpackages hold types, scalars, operators, schemas and statistics.
 */
@NullMarked
package dev.iguazu.algebra;

import org.jspecify.annotations.NullMarked;
