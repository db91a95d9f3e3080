/**
 * A join graph seen by input number: which inputs each equality and condition connects. Estimation
 * and enumeration both work on this view.
 */
@NullMarked
package dev.iguazu.algebra.join;

import org.jspecify.annotations.NullMarked;
