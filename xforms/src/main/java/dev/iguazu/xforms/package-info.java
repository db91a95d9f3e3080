/**
 * The kinds of rule, their catalogue, and the machinery that matches them. The rules themselves are
 * in a package for each family.
 */
@NullMarked
package dev.iguazu.xforms;

import org.jspecify.annotations.NullMarked;
