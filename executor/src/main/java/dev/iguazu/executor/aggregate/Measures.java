package dev.iguazu.executor.aggregate;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.executor.pipeline.Rows;
import dev.iguazu.executor.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.agrona.collections.IntArrayList;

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
    MAX,
    VARIANCE,
    HELD
  }

  /** A running value. Rows that repeat the first {@code distinctWidth} arguments count once. */
  private record Measure(Kind kind, List<Scalar> arguments, int distinctWidth) {
    Accumulator newAccumulator() {
      DataType type = arguments.getFirst().type();
      return switch (kind) {
        case ROWS, NULLS -> new Tally(kind == Kind.NULLS);
        case SUM -> type.kind() == TypeKind.DOUBLE ? new DoubleSum() : new ExactSum(type.scale());
        case MIN -> new Extreme(type, -1);
        case MAX -> new Extreme(type, 1);

        case VARIANCE -> new Variance();
        case HELD -> new HeldRows(arguments, distinctWidth);
      };
    }
  }

  /** Computes a call's result for the first groups. */
  private interface Formula {
    void apply(Accumulator[] accumulators, int groupCount, Vector result);
  }

  private final List<? extends Scalar> keys;
  private final List<Scalar> outputs;
  private final List<Measure> measures = new ArrayList<>();

  /** Where each measure's arguments start among those of all, and then where the last end. */
  private final IntArrayList argumentStarts = new IntArrayList();

  private final List<Formula> formulas = new ArrayList<>();

  Measures(List<? extends Scalar> keys, List<AggregateCall> calls) {
    this.keys = keys;
    this.outputs = new ArrayList<>(keys);
    argumentStarts.addInt(0);
    for (AggregateCall call : calls) {
      outputs.add(call.column());
      formulas.add(formulaOf(call));
    }
  }

  private Formula formulaOf(AggregateCall call) {
    Scalar argument = call.arguments().isEmpty() ? Literal.TRUE : call.arguments().getFirst();
    return switch (call.kind()) {
      case COUNT -> call.distinct() ? distinct(call) : count(argument);
      case SUM, AVG ->
          call.distinct() ? distinct(call) : sum(argument, call.kind() == AggregateCall.Kind.AVG);
      case MIN, BOOL_AND, ANY_VALUE -> extreme(indexOf(Kind.MIN, argument));
      case MAX, BOOL_OR -> extreme(indexOf(Kind.MAX, argument));
      case VAR_SAMP -> variance(call, /* ofSample= */ true, /* root= */ false);
      case VAR_POP -> variance(call, /* ofSample= */ false, /* root= */ false);
      case STDDEV_SAMP -> variance(call, /* ofSample= */ true, /* root= */ true);
      case STDDEV_POP -> variance(call, /* ofSample= */ false, /* root= */ true);
      case STRING_AGG -> concatenation(call);
    };
  }

  private Formula distinct(AggregateCall call) {
    int held = indexOf(new Measure(Kind.HELD, call.arguments(), 1));
    return (accumulators, groupCount, result) ->
        HeldAggregates.aggregate((HeldRows) accumulators[held], call, groupCount, result);
  }

  private Formula concatenation(AggregateCall call) {
    int distinctWidth = call.distinct() ? call.arguments().size() : 0;
    int held =
        indexOf(new Measure(Kind.HELD, AggregateCall.argumentsOf(List.of(call)), distinctWidth));
    return (accumulators, groupCount, result) ->
        HeldAggregates.concatenate((HeldRows) accumulators[held], call, groupCount, result);
  }

  private Formula variance(AggregateCall call, boolean ofSample, boolean root) {
    if (call.distinct()) {
      return distinct(call);
    }
    int variance = indexOf(Kind.VARIANCE, call.arguments().getFirst());
    return (accumulators, groupCount, result) ->
        ((Variance) accumulators[variance]).results(ofSample, root, groupCount, result);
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
    return indexOf(new Measure(kind, List.of(argument), 0));
  }

  private int indexOf(Measure measure) {
    if (!measures.contains(measure)) {
      measures.add(measure);
      argumentStarts.addInt(argumentStarts.getLast() + measure.arguments.size());
    }
    return measures.indexOf(measure);
  }

  boolean holdsRows() {
    return Lists.any(measures, measure -> measure.kind == Kind.HELD);
  }

  List<? extends Scalar> keys() {
    return keys;
  }

  /** Returns the keys, and then the column of each call. */
  List<Scalar> outputs() {
    return outputs;
  }

  /** Returns what the accumulators are to be given, one after another. */
  List<Scalar> arguments() {
    return measures.stream().flatMap(measure -> measure.arguments.stream()).toList();
  }

  /** Returns one accumulator's share of the values of the {@link #arguments}. */
  Vector[] argumentsOf(int accumulator, Vector[] all) {
    return Arrays.copyOfRange(
        all, argumentStarts.getInt(accumulator), argumentStarts.getInt(accumulator + 1));
  }

  Accumulator[] newAccumulators() {
    Accumulator[] accumulators = new Accumulator[measures.size()];
    Arrays.setAll(accumulators, i -> measures.get(i).newAccumulator());
    return accumulators;
  }

  /** Returns the outputs of the first groups, and takes over the vectors of their keys. */
  Rows results(Vector[] keyValues, Accumulator[] accumulators, int groupCount) {
    Vector[] vectors = new Vector[outputs.size()];
    for (int i = 0; i < vectors.length; i++) {
      if (i < keys.size()) {
        vectors[i] = keyValues[i];
        vectors[i].resize(groupCount);
      } else {
        vectors[i] = new Vector(outputs.get(i).type());
        formulas.get(i - keys.size()).apply(accumulators, groupCount, vectors[i]);
      }
    }
    return new Rows(outputs, vectors, groupCount);
  }
}
