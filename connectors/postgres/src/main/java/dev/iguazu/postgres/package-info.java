/**
 * Reads the catalog of a live PostgreSQL server, and tries rewritten queries on it. Nothing here
 * writes to the server.
 */
@NullMarked
package dev.iguazu.postgres;

import org.jspecify.annotations.NullMarked;
