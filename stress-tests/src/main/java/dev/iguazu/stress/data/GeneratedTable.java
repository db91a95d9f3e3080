package dev.iguazu.stress.data;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A table whose rows are made while they are read.
 *
 * @param constraints its keys, as CREATE TABLE spells them
 */
record GeneratedTable<R>(
    String name, List<GeneratedColumn<R>> columns, List<String> constraints, Iterable<R> rows) {

  String ddl() {
    Stream<String> definitions =
        columns.stream()
            .map(column ->
                column.name()
                    + " "
                    + column.type()
                    + (column instanceof GeneratedColumn.WithNulls ? "" : " NOT NULL"));
    return Stream.concat(definitions, constraints.stream())
        .collect(Collectors.joining(",\n  ", "CREATE TABLE " + name + " (\n  ", "\n);\n"));
  }
}
