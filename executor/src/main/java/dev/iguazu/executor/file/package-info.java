/**
 * Tables in files: finding them in a folder, learning their columns, and reading Parquet and CSV
 * into memory.
 */
@NullMarked
package dev.iguazu.executor.file;

import org.jspecify.annotations.NullMarked;
