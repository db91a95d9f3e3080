package dev.iguazu.algebra.statistics;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * What a scan's column brings to a join beyond its number of values.
 *
 * @param tableRows the rows that the degrees were counted in
 * @param isUnique whether no value is there twice
 * @param passing the sampled rows that are like those which pass the scan's conditions; null if all
 *     are
 */
public record JoinKey(
    Degrees degrees,
    double tableRows,
    boolean isUnique,
    @Nullable Sample sample,
    @Nullable BitSet passing) {}
