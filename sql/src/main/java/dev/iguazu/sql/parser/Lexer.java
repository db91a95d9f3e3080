package dev.iguazu.sql.parser;

import dev.iguazu.algebra.Position;
import dev.iguazu.sql.syntax.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Cuts text into tokens, in place: JavaCC's own token manager would allocate buffers for each
 * statement. It never throws. Bad text becomes an INVALID token that carries the reason, so that a
 * script can still be split after it.
 *
 * <p>A word's image is folded, and that of a string or a quoted name is its value.
 */
final class Lexer implements TokenManager, GrammarConstants {
  private static final char BYTE_ORDER_MARK = 0xFEFF;
  private static final int MOST_PARAMETERS = 65_535;

  private final String text;
  private final String source;
  private final List<Token> hints = new ArrayList<>();
  private int start;
  private int offset;
  private int line;
  private int questionMarks;
  private boolean hasNumberedParameters;
  private int parameterCount;

  /** The offset at which this line would start if each of its characters were one char. */
  private int lineStart;

  Lexer(String text, Position position) {
    this.text = text;
    this.source = position.source();
    this.line = position.line();
    this.lineStart = 1 - position.column();
  }

  /**
   * Returns the comments that start with a plus, since the last call. Each image is what follows
   * that.
   */
  List<Token> takeHints() {
    List<Token> taken = List.copyOf(hints);
    hints.clear();
    return taken;
  }

  /** Returns the highest number of a parameter so far. */
  int parameterCount() {
    return parameterCount;
  }

  String source() {
    return source;
  }

  /** Returns the text from one token to another, both included. */
  String text(Token first, Token last) {
    return text.substring(first.start, last.end);
  }

  @Override
  public Token getNextToken() {
    skipBlanks();
    start = offset;
    int tokenLine = line;
    int tokenColumn = offset - lineStart + 1;
    Token token = offset == text.length() ? new Token(EOF, "") : scan(text.charAt(offset));
    token.start = start;
    token.end = offset;
    token.beginLine = tokenLine;
    token.beginColumn = tokenColumn;
    return token;
  }

  private void skipBlanks() {
    while (true) {
      char c = peek(offset);
      if (c == ' ') {
        offset++;
      } else if ((c >= '\t' && c <= '\r') || c == BYTE_ORDER_MARK) {
        advanceTo(offset + 1);
      } else if (c == '-' && peek(offset + 1) == '-') {
        while (offset < text.length() && peek(offset) != '\n' && peek(offset) != '\r') {
          offset++;
        }
      } else if (c == '/' && peek(offset + 1) == '*' && endOfComment() >= 0) {
        if (peek(offset + 2) == '+') {
          Token hint = new Token(STRING, text.substring(offset + 3, endOfComment() - 2));
          hint.start = offset;
          hint.end = endOfComment();
          hint.beginLine = line;
          hint.beginColumn = offset - lineStart + 1;
          hints.add(hint);
        }
        advanceTo(endOfComment());
      } else {
        return;
      }
    }
  }

  /** Returns the end of the comment that starts here, or -1 if it has none. Comments nest. */
  private int endOfComment() {
    int depth = 0;
    int i = offset;
    while (i < text.length()) {
      int change = text.startsWith("/*", i) ? 1 : text.startsWith("*/", i) ? -1 : 0;
      depth += change;
      i += change == 0 ? 1 : 2;
      if (depth == 0) {
        return i;
      }
    }
    return -1;
  }

  private Token scan(char c) {
    if (isLetter(c)) {
      return word();
    }
    if (isDigit(c) || (c == '.' && isDigit(peek(offset + 1)))) {
      return number();
    }
    return switch (c) {
      case '.' -> symbol(DOT, ".");
      case ',' -> symbol(COMMA, ",");
      case '(' -> symbol(LPAREN, "(");
      case ')' -> symbol(RPAREN, ")");
      case ';' -> symbol(SEMICOLON, ";");
      case '[' -> symbol(OTHER_SYMBOL, "[");
      case '?' -> questionMark();
      case ':' -> peek(offset + 1) == ':' ? symbol(DOUBLE_COLON, "::") : unexpected();
      case '\'' -> quoted(STRING, false);
      case '"' -> quoted(QUOTED_NAME, false);
      case '$' -> dollar();
      default -> c == '+' || c == '-' || isOperatorPart(c) ? operator() : unexpected();
    };
  }

  private Token symbol(int kind, String image) {
    offset += image.length();
    return new Token(kind, image);
  }

  private Token word() {
    skipWord();
    String word = Name.fold(text.substring(start, offset));
    if (word.length() == 1 && peek(offset) == '\'' && "benx".contains(word)) {
      quoted(STRING, word.equals("e"));
      return invalid(
          "a string with the prefix " + word.toUpperCase(Locale.ROOT) + " is not supported");
    }
    return new Token(Vocabulary.kindOfWord(word), word);
  }

  private void skipWord() {
    for (char c = peek(offset); isLetter(c) || isDigit(c) || c == '$'; c = peek(++offset)) {
      if (Character.isLowSurrogate(c)) {
        lineStart++;
      }
    }
  }

  private Token number() {
    skipDigits();
    if (peek(offset) == '.') {
      offset++;
      skipDigits();
    }
    if (peek(offset) == 'e' || peek(offset) == 'E') {
      int exponent = offset + (peek(offset + 1) == '+' || peek(offset + 1) == '-' ? 2 : 1);
      if (isDigit(peek(exponent))) {
        offset = exponent;
        skipDigits();
      }
    }
    if (isLetter(peek(offset))) {
      skipWord();
      return invalid(Vocabulary.quote(text.substring(start, offset)) + " is not a number");
    }
    return new Token(NUMBER, text.substring(start, offset));
  }

  private void skipDigits() {
    while (isDigit(peek(offset))) {
      offset++;
    }
  }

  private Token quoted(int kind, boolean backslashEscapes) {
    char quote = text.charAt(offset);
    boolean doubled = false;
    int i = offset + 1;
    while (i < text.length() && (peek(i) != quote || peek(i + 1) == quote)) {
      doubled |= peek(i) == quote;
      i += peek(i) == quote || (backslashEscapes && peek(i) == '\\') ? 2 : 1;
    }
    if (i >= text.length()) {
      return unterminated(kind == STRING ? "string" : "quoted name");
    }
    String value = text.substring(offset + 1, i);
    advanceTo(i + 1);
    if (kind == QUOTED_NAME && value.isEmpty()) {
      return invalid("a quoted name cannot be empty");
    }
    return new Token(kind, doubled ? value.replace("" + quote + quote, "" + quote) : value);
  }

  /** Reads {@code $tag$text$tag$}, or the parameter {@code $1}. */
  private Token dollar() {
    if (isDigit(peek(offset + 1))) {
      offset++;
      skipDigits();
      String digits = text.substring(start + 1, offset);
      hasNumberedParameters = true;
      return parameter(digits.length() > 9 ? 0 : Integer.parseInt(digits));
    }
    int i = offset + 1;
    while (isLetter(peek(i)) || isDigit(peek(i))) {
      i++;
    }
    if (peek(i) != '$') {
      return unexpected();
    }
    String delimiter = text.substring(offset, i + 1);
    int end = text.indexOf(delimiter, i + 1);
    if (end < 0) {
      return unterminated("string");
    }
    advanceTo(end + delimiter.length());
    return new Token(STRING, text.substring(i + 1, end));
  }

  private Token questionMark() {
    offset++;
    return parameter(++questionMarks);
  }

  private Token parameter(int number) {
    if (hasNumberedParameters && questionMarks > 0) {
      return invalid("parameters are either all ? or all numbered");
    }
    if (number < 1 || number > MOST_PARAMETERS) {
      return invalid("parameters are numbered from 1 to " + MOST_PARAMETERS);
    }
    parameterCount = Math.max(parameterCount, number);
    return new Token(PARAMETER, "$" + number);
  }

  private Token operator() {
    if (text.startsWith("/*", offset)) {
      return unterminated("comment");
    }
    do {
      offset++;
    } while (isOperatorPart(peek(offset)) && !text.startsWith("/*", offset));
    String image = text.substring(start, offset);
    return new Token(Vocabulary.kindOfOperator(image), image);
  }

  private Token unterminated(String what) {
    advanceTo(text.length());
    return invalid("this " + what + " is never closed");
  }

  private Token unexpected() {
    char c = text.charAt(offset++);
    return invalid(
        "unexpected character "
            + (c > ' ' && c <= '~' ? "\"" + c + "\"" : "U+%04X".formatted((int) c)));
  }

  private static Token invalid(String reason) {
    return new Token(INVALID, reason);
  }

  /** Moves over text that may hold line breaks and surrogate pairs. */
  private void advanceTo(int end) {
    while (offset < end) {
      char c = text.charAt(offset++);
      if (c == '\n' || (c == '\r' && peek(offset) != '\n')) {
        line++;
        lineStart = offset;
      } else if (Character.isLowSurrogate(c) || c == BYTE_ORDER_MARK) {
        lineStart++;
      }
    }
  }

  private char peek(int index) {
    return index < text.length() ? text.charAt(index) : 0;
  }

  private static boolean isLetter(char c) {
    return c < 0x80
        ? (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'
        : !Character.isSpaceChar(c) && !Character.isIdentifierIgnorable(c);
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  /** A sign is no such part, so that {@code a<-1} is a comparison with a negative number. */
  private static boolean isOperatorPart(char c) {
    return switch (c) {
      case '=', '<', '>', '!', '*', '/', '%', '|', '&', '^', '~', '@', '#' -> true;
      default -> false;
    };
  }
}
