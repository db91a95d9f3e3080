/** Syntax tree to algebra: resolves names, derives types and makes every conversion explicit. */
@NullMarked
package dev.iguazu.sql.binder;

import org.jspecify.annotations.NullMarked;
