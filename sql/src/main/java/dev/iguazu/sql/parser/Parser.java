package dev.iguazu.sql.parser;

import dev.iguazu.algebra.DeepStack;
import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.hint.Hint;
import dev.iguazu.sql.syntax.Command;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** The way into the grammar. */
public final class Parser {
  private Parser() {}

  /** Parses one statement, which may end in a semicolon. */
  public static Command parse(String text, Position start) {
    Grammar grammar = new Grammar(new Lexer(text, start));
    try {
      return grammar.Statement();
    } catch (ParseException e) {
      throw grammar.syntaxError(Vocabulary.summarize(e.expectedTokenSequences));
    }
  }

  /** Cuts a script at its semicolons, and makes a statement of each part that holds a token. */
  public static <T> List<T> split(
      String script, Position start, BiFunction<String, Position, T> statement) {
    List<T> statements = new ArrayList<>();
    Lexer lexer = new Lexer(script, start);
    for (Token token = lexer.getNextToken();
        token.kind != GrammarConstants.EOF;
        token = lexer.getNextToken()) {
      // Hints before the first word are part of the statement.
      Token first = lexer.takeHints().stream().findFirst().orElse(token);
      Position position = new Position(start.source(), first.beginLine, first.beginColumn);
      Token last = null;
      while (token.kind != GrammarConstants.SEMICOLON && token.kind != GrammarConstants.EOF) {
        last = token;
        token = lexer.getNextToken();
      }
      List<Token> inside = lexer.takeHints();
      if (last != null && !inside.isEmpty() && inside.getLast().end > last.end) {
        last = inside.getLast();
      }
      if (last != null) {
        statements.add(statement.apply(lexer.text(first, last), position));
      }
    }
    return statements;
  }

  /** Reads the hints in all the comments of a statement that start with a plus. */
  public static List<Hint> hints(String statement, Position start) {
    if (!statement.contains("/*+")) {
      return List.of();
    }
    return atEndOf(statement, start).takeHints().stream()
        .flatMap(comment -> HintReader.read(comment.image).stream())
        .toList();
  }

  public static int parameterCount(String statement, Position start) {
    return statement.contains("?") || statement.contains("$")
        ? atEndOf(statement, start).parameterCount()
        : 0;
  }

  private static Lexer atEndOf(String statement, Position start) {
    Lexer lexer = new Lexer(statement, start);
    Token token;
    do {
      token = lexer.getNextToken();
    } while (token.kind != GrammarConstants.EOF);
    return lexer;
  }

  /**
   * Does work that recurses over syntax. Only a thread whose stack is tiny, or is mostly used, can
   * still overflow.
   */
  public static <T> T withinStack(Position start, Supplier<T> reading) {
    try {
      return DeepStack.call(reading);
    } catch (StackOverflowError tooDeep) {
      throw new SourceException(
          start, "the statement is nested more than this thread's stack allows");
    }
  }

  /** Whether a name means itself when it is written without quotes. */
  public static boolean isPlainName(String name) {
    Token token = new Lexer(name, new Position("", 1, 1)).getNextToken();
    return token.kind == GrammarConstants.WORD && token.image.equals(name);
  }
}
