package dev.iguazu.sql.syntax;

/** A whole statement. */
public sealed interface Command
    permits QuerySyntax,
        Definition,
        CreateTableAs,
        CreateView,
        Drop,
        Insert,
        Update,
        Delete,
        Explain,
        Setting {}
