package dev.iguazu.stress.query;

import java.util.List;

/** What a FROM clause can read, and the columns that it gives. */
record Source(String sql, List<Field> fields) {}
