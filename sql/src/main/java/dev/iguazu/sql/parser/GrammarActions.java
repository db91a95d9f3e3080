package dev.iguazu.sql.parser;

import dev.iguazu.algebra.DeepStack;
import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.sql.syntax.Expression;
import dev.iguazu.sql.syntax.Name;
import dev.iguazu.sql.syntax.TypeName;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The Java that the grammar calls: tests of the next tokens, small conversions, and errors. */
abstract class GrammarActions implements GrammarConstants {
  private static final Set<String> INTERVAL_UNITS =
      Set.of(
          "year", "month", "week", "day", "hour", "minute", "second", "years", "months", "weeks",
          "days", "hours", "minutes", "seconds");

  private int depth;

  /** Returns the token that is so many ahead; 0 is the one just consumed. */
  abstract Token getToken(int ahead);

  abstract Token getNextToken();

  abstract Lexer lexer();

  final int kind(int ahead) {
    return getToken(ahead).kind;
  }

  /** Whether the next token is a keyword that is not reserved. */
  final boolean at(String word) {
    return isWord(getToken(1), word);
  }

  final boolean at(String first, String second) {
    return at(first) && isWord(getToken(2), second);
  }

  final boolean atCall(String word) {
    return at(word) && kind(2) == LPAREN;
  }

  /** Whether the token just consumed is a keyword that is not reserved. */
  final boolean after(String word) {
    return isWord(getToken(0), word);
  }

  final boolean atName() {
    return kind(1) == WORD || kind(1) == QUOTED_NAME;
  }

  /** Whether a query comes next that does not begin with a parenthesis. */
  final boolean atQuery() {
    return kind(1) == SELECT || kind(1) == WITH || kind(1) == TABLE || atCall("values");
  }

  final boolean atChange() {
    return at("insert") || at("update") || at("delete");
  }

  final boolean atFrame() {
    return at("rows") || at("range") || at("groups");
  }

  final boolean accept(String word) {
    boolean found = at(word);
    if (found) {
      getNextToken();
    }
    return found;
  }

  /** Consumes one of the words and returns it. */
  final String oneOf(String... words) {
    for (String word : words) {
      if (accept(word)) {
        return word;
      }
    }
    throw syntaxError(Vocabulary.either(Arrays.stream(words).map(GrammarActions::upper).toList()));
  }

  final void takeEqualsSign() {
    if (kind(1) != COMPARISON || !getToken(1).image.equals("=")) {
      throw syntaxError("\"=\"");
    }
    getNextToken();
  }

  /** Consumes a name or a reserved word. */
  final void takeLabel() {
    if (!atName() && !Vocabulary.isReserved(getToken(1))) {
      throw syntaxError("a name");
    }
    getNextToken();
  }

  final Position position() {
    return positionOf(getToken(0));
  }

  final Position nextPosition() {
    return positionOf(getToken(1));
  }

  /** Returns the token just consumed as a name. */
  final Name name(Position position) {
    Token token = getToken(0);
    return new Name(token.image, token.kind == QUOTED_NAME, position);
  }

  final void descend() {
    if (++depth > Expression.MAX_DEPTH) {
      throw Expression.tooDeep(nextPosition());
    }
    DeepStack.reachLevel(depth);
  }

  final void ascend() {
    depth--;
  }

  final boolean nextOperatorIsTighterThan(Precedence level) {
    Precedence next = Precedence.of(kind(1));
    if (next == Precedence.NONE) {
      refuse(Unsupported.OPERATOR);
    }
    return next.isTighterThan(level);
  }

  /** Rejects {@code a < b < c} and its like, which SQL gives no meaning. */
  final void forbidChain(Precedence level) {
    if (Precedence.of(kind(1)) == level) {
      throw syntaxError("AND or OR between two conditions");
    }
  }

  static Comparison.Operator comparison(Token token) {
    return switch (token.image) {
      case "=" -> Comparison.Operator.EQUAL;
      case "<" -> Comparison.Operator.LESS;
      case "<=" -> Comparison.Operator.LESS_OR_EQUAL;
      case ">" -> Comparison.Operator.GREATER;
      case ">=" -> Comparison.Operator.GREATER_OR_EQUAL;
      default -> Comparison.Operator.NOT_EQUAL;
    };
  }

  static Arithmetic.Operator arithmetic(Token token) {
    return switch (token.kind) {
      case PLUS -> Arithmetic.Operator.ADD;
      case MINUS -> Arithmetic.Operator.SUBTRACT;
      case STAR -> Arithmetic.Operator.MULTIPLY;
      case SLASH -> Arithmetic.Operator.DIVIDE;
      default -> Arithmetic.Operator.MODULO;
    };
  }

  /** Whether the word just consumed is a type, as in {@code date '2024-02-29'}, and no column. */
  final boolean inTypedLiteral() {
    Token first = getToken(0);
    Token next = getToken(1);
    boolean zoned = isWord(first, "timestamp") && (at("without") || next.image.equals("with"));
    return first.kind == WORD && (next.kind == STRING || zoned || continuesTypeName(first, next));
  }

  /** Returns the name of a type whose first word was just consumed. */
  final String restOfTypeName() {
    Token first = getToken(0);
    return continuesTypeName(first, getToken(1))
        ? first.image + " " + getNextToken().image
        : first.image;
  }

  private static boolean continuesTypeName(Token first, Token second) {
    return switch (first.image) {
      case "double" -> isWord(second, "precision");
      case "char", "character" -> isWord(second, "varying");
      default -> false;
    };
  }

  /** Returns the interval whose quantity was just consumed, with the unit that may follow. */
  final Expression interval(Position position) {
    Token quantity = getToken(0);
    String text = quantity.image;
    if (kind(1) == WORD && INTERVAL_UNITS.contains(getToken(1).image)) {
      text += " " + getNextToken().image;
      if (at("to")) {
        throw unsupported(nextPosition(), "an interval with a range of units");
      }
    } else if (quantity.kind == NUMBER) {
      throw syntaxError("a unit, such as DAY");
    }
    return new Expression.Cast(
        new Expression.Text(text, positionOf(quantity)),
        new TypeName("interval", List.of(), position),
        position);
  }

  final int typeModifier() {
    try {
      return Integer.parseInt(getToken(0).image);
    } catch (NumberFormatException e) {
      throw new SourceException(
          position(), Vocabulary.describe(getToken(0)) + " is not a valid size for a type");
    }
  }

  /** Refuses the next tokens if they begin one of the constructs. */
  final void refuse(Unsupported constructs) {
    Token next = getToken(1);
    if (next.kind == OTHER_OPERATOR
        && (constructs == Unsupported.OPERATOR || constructs == Unsupported.OPERAND)) {
      throw unsupported(nextPosition(), "the operator " + next.image);
    }
    if (constructs.mayBeginWith(next)) {
      String construct = constructs.find(next, getToken(2));
      if (construct != null) {
        throw unsupported(nextPosition(), construct);
      }
    }
  }

  /** Reports that what comes next is nothing that the verb can be applied to. */
  final SourceException unsupportedObject(String verb) {
    Token next = getToken(1);
    if (next.kind != WORD && !Vocabulary.isReserved(next)) {
      return syntaxError("TABLE");
    }
    String object = Unsupported.OBJECT.find(next, getToken(2));
    return unsupported(position(), verb + " " + (object == null ? upper(next.image) : object));
  }

  final void refuseUnlessQuery() {
    if (!atQuery() && kind(1) != LPAREN) {
      throw unsupported(nextPosition(), "ANY or ALL of an array");
    }
  }

  static SourceException unsupported(Position position, String construct) {
    return new SourceException(position, construct + " is not supported");
  }

  /** Reports that the next token is none of those that could come. */
  final SourceException syntaxError(String expected) {
    Token found = getToken(1);
    return new SourceException(
        positionOf(found),
        found.kind == INVALID
            ? found.image
            : "syntax error: found " + Vocabulary.describe(found) + ", expected " + expected);
  }

  private Position positionOf(Token token) {
    return new Position(lexer().source(), token.beginLine, token.beginColumn);
  }

  private static boolean isWord(Token token, String word) {
    return token.kind == WORD && token.image.equals(word);
  }

  static String upper(String word) {
    return word.toUpperCase(Locale.ROOT);
  }
}
