package dev.iguazu.executor.aggregate;

import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.executor.pipeline.Rows;
import dev.iguazu.executor.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What an aggregation must keep for each group, and how its results follow from that. Calls share
 * measures: SUM and AVG of an argument share a sum, and all share one count of rows, from which an
 * argument's NULLs are subtracted.
 */
final class Measures {
  private enum Kind {
    ROWS,
    NULLS,
    SUM,
    MIN,
    MAX
  }

  private record Measure(Kind kind, Scalar argument) {
    Accumulator newAccumulator() {
      DataType type = argument.type();
      return switch (kind) {
        case ROWS, NULLS -> new Tally(kind == Kind.NULLS);
        case SUM -> type.kind() == TypeKind.DOUBLE ? new DoubleSum() : new ExactSum(type.scale());
        case MIN, MAX -> new Extreme(type, kind == Kind.MAX);
      };
    }
  }

  /** Computes a call's result for the first groups. */
  private interface Formula {
    void apply(Accumulator[] accumulators, int groupCount, Vector result);
  }

  private final List<Column> keys;
  private final List<Column> outputs;
  private final List<Measure> measures = new ArrayList<>();
  private final List<Formula> formulas = new ArrayList<>();

  Measures(List<Column> keys, List<AggregateCall> calls) {
    this.keys = keys;
    this.outputs = new ArrayList<>(keys);
    for (AggregateCall call : calls) {
      outputs.add(call.column());
      formulas.add(formulaOf(call));
    }
  }

  private Formula formulaOf(AggregateCall call) {
    Scalar argument = call.arguments().isEmpty() ? Literal.TRUE : call.arguments().getFirst();
    return switch (call.kind()) {
      case COUNT -> count(argument);
      case SUM, AVG -> sum(argument, call.kind() == AggregateCall.Kind.AVG);
      case MIN -> extreme(indexOf(Kind.MIN, argument));
      case MAX -> extreme(indexOf(Kind.MAX, argument));
      default -> throw new UnsupportedOperationException("TODO");
    };
  }

  private Formula count(Scalar argument) {
    int rows = indexOf(Kind.ROWS, Literal.TRUE);
    int nulls = indexOf(Kind.NULLS, argument);
    return (accumulators, groupCount, result) -> {
      long[] counts = result.reset(groupCount);
      for (int group = 0; group < groupCount; group++) {
        counts[group] =
            ((Tally) accumulators[rows]).count(group) - ((Tally) accumulators[nulls]).count(group);
      }
    };
  }

  private Formula sum(Scalar argument, boolean average) {
    Formula count = count(argument);
    int sum = indexOf(Kind.SUM, argument);
    return (accumulators, groupCount, result) -> {
      // Each count is read from the result just before the quotient replaces it.
      count.apply(accumulators, groupCount, result);
      for (int group = 0; group < groupCount; group++) {
        long values = result.values()[group];
        if (values == 0) {
          result.set(group, null);
        } else {
          ((Sum) accumulators[sum]).divide(group, average ? values : 1, result);
        }
      }
    };
  }

  private static Formula extreme(int measure) {
    return (accumulators, groupCount, result) ->
        ((Extreme) accumulators[measure]).values().read(0, groupCount, result);
  }

  private int indexOf(Kind kind, Scalar argument) {
    Measure measure = new Measure(kind, argument);
    if (!measures.contains(measure)) {
      measures.add(measure);
    }
    return measures.indexOf(measure);
  }

  List<Column> keys() {
    return keys;
  }

  /** Returns the keys, and then the column of each call. */
  List<Column> outputs() {
    return outputs;
  }

  /** Returns what each accumulator is to be given. */
  List<Scalar> arguments() {
    return measures.stream().map(Measure::argument).toList();
  }

  Accumulator[] newAccumulators() {
    Accumulator[] accumulators = new Accumulator[measures.size()];
    Arrays.setAll(accumulators, i -> measures.get(i).newAccumulator());
    return accumulators;
  }

  /** Returns the outputs of the first groups. */
  Rows results(Vector[] keyValues, Accumulator[] accumulators, int groupCount) {
    Vector[] vectors = new Vector[outputs.size()];
    for (int i = 0; i < vectors.length; i++) {
      vectors[i] = new Vector(outputs.get(i).type());
      if (i < keys.size()) {
        keyValues[i].read(0, groupCount, vectors[i]);
      } else {
        formulas.get(i - keys.size()).apply(accumulators, groupCount, vectors[i]);
      }
    }
    return new Rows(outputs, vectors, groupCount);
  }
}
