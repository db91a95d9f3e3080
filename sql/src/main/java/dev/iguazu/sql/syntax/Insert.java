package dev.iguazu.sql.syntax;

import java.util.List;

/** {@code INSERT}. A list of rows is a query whose body is {@link Values}. */
public record Insert(With with, Name table, List<Name> columns, QuerySyntax rows)
    implements Command {}
