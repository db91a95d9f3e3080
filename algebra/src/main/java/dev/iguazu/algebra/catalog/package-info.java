/**
 * Tables as DDL declares them: columns, keys and foreign keys. Names here are exact; folding their
 * case is the binder's job.
 */
@NullMarked
package dev.iguazu.algebra.catalog;

import org.jspecify.annotations.NullMarked;
