/** What a rule is, for the built-in ones and for users' own. */
@NullMarked
package dev.iguazu.xforms.rule;

import org.jspecify.annotations.NullMarked;
