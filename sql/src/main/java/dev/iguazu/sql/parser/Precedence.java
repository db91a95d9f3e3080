package dev.iguazu.sql.parser;

/** How tightly operators bind, loosest first, as in PostgreSQL. */
public enum Precedence {
  NONE,
  OR,
  AND,
  NOT,
  TEST,
  COMPARISON,
  PREDICATE,
  CONCATENATION,
  SUM,
  PRODUCT,
  POWER,
  SIGN,
  CAST;

  public boolean isTighterThan(Precedence other) {
    return compareTo(other) > 0;
  }

  /** Returns the level of a token that follows an operand: NONE if it is no operator. */
  static Precedence of(int kind) {
    return switch (kind) {
      case GrammarConstants.OR -> OR;
      case GrammarConstants.AND -> AND;
      case GrammarConstants.IS, GrammarConstants.ISNULL, GrammarConstants.NOTNULL -> TEST;
      case GrammarConstants.COMPARISON -> COMPARISON;
      case GrammarConstants.NOT,
          GrammarConstants.BETWEEN,
          GrammarConstants.IN,
          GrammarConstants.LIKE,
          GrammarConstants.ILIKE ->
          PREDICATE;
      case GrammarConstants.CONCATENATE -> CONCATENATION;
      case GrammarConstants.CARET -> POWER;
      case GrammarConstants.PLUS, GrammarConstants.MINUS -> SUM;
      case GrammarConstants.STAR, GrammarConstants.SLASH, GrammarConstants.PERCENT -> PRODUCT;
      case GrammarConstants.DOUBLE_COLON -> CAST;
      default -> NONE;
    };
  }
}
