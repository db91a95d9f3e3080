package dev.iguazu.sql.parser;

/** Where a token lies in its text. JavaCC's tokens extend it. */
class Span {
  int start;
  int end;
}
