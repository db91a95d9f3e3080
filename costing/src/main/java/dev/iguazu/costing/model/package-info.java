/**
 * What users can put in place of the built-in costs and row estimates, and the built-in cost
 * models.
 */
@NullMarked
package dev.iguazu.costing.model;

import org.jspecify.annotations.NullMarked;
