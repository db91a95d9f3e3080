package dev.iguazu.stress.query;

import java.util.List;

/** The state of one statement while it is generated, and the makers of its parts. */
final class Generator {
  /** The tables past which a statement gets no more subqueries, so that it stays readable. */
  private static final int ENOUGH_TABLES = 5;

  final Dice dice;
  final RandomScalars scalars;
  final RandomCalls calls;
  final RandomSources sources;
  final RandomSelects selects;

  Generator(Dice dice, List<Source> tables) {
    this.dice = dice;
    this.scalars = new RandomScalars(this);
    this.calls = new RandomCalls(this);
    this.sources = new RandomSources(this, tables);
    this.selects = new RandomSelects(this);
  }

  boolean mayNest(Scope scope) {
    return scope.depth() > 0 && sources.count() < ENOUGH_TABLES;
  }
}
