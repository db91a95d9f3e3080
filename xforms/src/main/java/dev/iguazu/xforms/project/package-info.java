/** Rules that compute and carry only the columns that are needed. */
@NullMarked
package dev.iguazu.xforms.project;

import org.jspecify.annotations.NullMarked;
