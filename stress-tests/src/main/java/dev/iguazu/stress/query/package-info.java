/** Generators of queries, with the schemas and statistics that they need. */
@NullMarked
package dev.iguazu.stress.query;

import org.jspecify.annotations.NullMarked;
