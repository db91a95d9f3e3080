package dev.iguazu.planner;

/**
 * What a planner has done since it was built. Each finished request counts in one of the first
 * five.
 *
 * @param searches requests that got their plan from a search of their own
 * @param cacheHits those that got it from memory, or shared another's search
 * @param refusals those that found the queue full
 * @param waiting the requests that are in the queue now
 */
public record Counters(
    long searches, long cacheHits, long storeHits, long failures, long refusals, int waiting) {}
