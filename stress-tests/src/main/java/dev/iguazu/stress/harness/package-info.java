/**
 * Plans many queries at once, with faults if asked, and checks each outcome against the plan of one
 * thread. It starts at {@link dev.iguazu.stress.harness.StressTest}.
 */
@NullMarked
package dev.iguazu.stress.harness;

import org.jspecify.annotations.NullMarked;
