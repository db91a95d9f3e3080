package dev.iguazu.sql.syntax;

/** A statement that changes the schema. */
public sealed interface Definition extends Command
    permits CreateTable, AlterTable, CreateIndex, CreatePartition {}
