package dev.iguazu.sql.syntax;

import java.util.List;

/**
 * {@code CREATE VIEW}. The names, if there are any, replace the first headings.
 *
 * @param text the query as it was written
 */
public record CreateView(
    Name name, boolean replace, List<Name> columns, QuerySyntax query, String text)
    implements Command {}
