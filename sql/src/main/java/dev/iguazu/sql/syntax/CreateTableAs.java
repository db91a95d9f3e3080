package dev.iguazu.sql.syntax;

import java.util.List;

/** {@code CREATE TABLE ... AS}. The names, if there are any, replace the first headings. */
public record CreateTableAs(
    Name name, boolean replace, boolean ifAbsent, List<Name> columns, QuerySyntax query)
    implements Command {}
