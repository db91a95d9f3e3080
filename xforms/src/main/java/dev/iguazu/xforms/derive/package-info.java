/**
 * What is certain of a relation's rows. It follows from primary keys, UNIQUE and NOT NULL, and
 * never from foreign keys or statistics. An answer may always leave something out.
 */
@NullMarked
package dev.iguazu.xforms.derive;

import org.jspecify.annotations.NullMarked;
