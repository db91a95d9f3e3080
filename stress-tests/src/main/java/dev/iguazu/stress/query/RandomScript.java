package dev.iguazu.stress.query;

/**
 * Generated statements, of which the last is a query. They may overflow. Whatever else could fail,
 * such as a division, is guarded by a CASE and so must not.
 *
 * @param isOrdered whether only one order of the query's rows is right
 */
public record RandomScript(String sql, boolean isOrdered) {}
