package dev.iguazu.executor.join;

import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.expression.Batch;
import dev.iguazu.executor.expression.Expression;
import dev.iguazu.executor.expression.RowFilter;
import dev.iguazu.executor.pipeline.Stage;
import dev.iguazu.executor.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds each left row's mark, and then adds it as a column or keeps the row by it. */
final class MarkStage implements Stage {
  // So ordered that OR gives the greater.
  private static final byte FALSE = 0;
  private static final byte UNKNOWN = 1;
  private static final byte TRUE = 2;

  /**
   * A part of the mark: the OR of a test over some matches.
   *
   * @param guards what a left row must pass to take part
   * @param lookup asked for only when a row does
   */
  record Search(List<Scalar> guards, Supplier<Lookup> lookup, Scalar test) {}

  private final Batch left;
  private final JoinKind kind;
  private final List<Searcher> searchers = new ArrayList<>();
  private final byte[] marks;
  private final int[] kept;
  private final Vector markColumn = new Vector(DataType.BOOLEAN);
  private final Batch output;

  MarkStage(Batch left, JoinType type, List<Search> searches, int batchRows) {
    this.left = left;
    this.kind = type.kind();
    this.marks = new byte[batchRows];
    this.kept = new int[batchRows];
    Column mark = type.mark();
    this.output = mark == null ? left.view() : left.extendedBy(Map.of(mark, markColumn));
    searches.forEach(search -> searchers.add(new Searcher(search)));
  }

  @Override
  public Batch output() {
    return output;
  }

  @Override
  public void first() {
    Arrays.fill(marks, 0, left.size(), FALSE);
    searchers.forEach(Searcher::run);
    if (kind == JoinKind.MARK) {
      giveMarks();
    } else {
      keepRowsMarked(kind == JoinKind.SEMI ? TRUE : FALSE);
    }
  }

  private void giveMarks() {
    long[] truths = markColumn.reset(left.size());
    for (int row = 0; row < left.size(); row++) {
      truths[row] = marks[row] == TRUE ? 1 : 0;
      if (marks[row] == UNKNOWN) {
        markColumn.set(row, null);
      }
    }
    output.select(null, left.size());
  }

  private void keepRowsMarked(byte wanted) {
    int count = 0;
    for (int row = 0; row < left.size(); row++) {
      kept[count] = row;
      count += marks[row] == wanted ? 1 : 0;
    }
    output.select(count == left.size() ? null : kept, count);
  }

  private final class Searcher {
    private final Search search;
    private final RowFilter guard;

    /** The mark from which on this search can change nothing that matters. */
    private final byte settled;

    private @Nullable Matches matches;

    Searcher(Search search) {
      this.search = search;
      this.guard = new RowFilter(search.guards(), left);
      boolean isNeverTrue = search.test() instanceof Literal literal && literal.value() == null;
      this.settled = isNeverTrue || kind == JoinKind.NULL_AWARE_ANTI ? UNKNOWN : TRUE;
    }

    void run() {
      guard.apply();
      if (guard.output().size() == 0) {
        return;
      }
      if (matches == null) {
        matches = new Matches(guard.output(), search.lookup().get());
      }
      Matches found = matches;
      Expression test = found.output().compile(search.test());
      found.search(row -> marks[guard.inputRow(row)] < settled, () -> mark(found, test.evaluate()));
    }

    private void mark(Matches found, Vector truths) {
      for (int i = 0; i < truths.size(); i++) {
        int row = guard.inputRow(found.leftRow(i));
        long truth = truths.isNull(i) ? UNKNOWN : truths.values()[i] * TRUE;
        marks[row] = (byte) Math.max(marks[row], truth);
      }
    }
  }
}
