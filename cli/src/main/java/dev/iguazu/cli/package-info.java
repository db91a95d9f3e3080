/**
 * The command line: options, inputs and output. Whatever an embedder would want lives elsewhere.
 */
@NullMarked
package dev.iguazu.cli;

import org.jspecify.annotations.NullMarked;
