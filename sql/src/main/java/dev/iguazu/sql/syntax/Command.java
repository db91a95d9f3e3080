package dev.iguazu.sql.syntax;

/** A whole statement. */
public sealed interface Command
    permits QuerySyntax,
        Definition,
        CreateTableAs,
        CreateView,
        CreateIndex,
        Drop,
        Insert,
        Update,
        Delete,
        Explain,
        Setting {}
