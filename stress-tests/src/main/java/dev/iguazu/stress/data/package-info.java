/** Data sets that are the same on every run, written as Parquet files with their DDL. */
@NullMarked
package dev.iguazu.stress.data;

import org.jspecify.annotations.NullMarked;
