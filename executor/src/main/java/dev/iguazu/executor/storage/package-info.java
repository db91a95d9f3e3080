/** Immutable columnar tables in memory, and the builder that fills them. */
@NullMarked
package dev.iguazu.executor.storage;

import org.jspecify.annotations.NullMarked;
