package dev.iguazu.xforms.aggregate;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Some inner inputs of a join, which are to be joined first and then stand as one input.
 *
 * @param members their positions, in order
 * @param columns all the columns that they have
 */
record JoinPart(JoinGraph graph, List<Integer> members, ColumnSet columns) {
  static JoinPart of(JoinGraph graph, List<Integer> members) {
    List<Column> columns = new ArrayList<>();
    members.forEach(member -> columns.addAll(graph.inputs().get(member).columns()));
    return new JoinPart(graph, members, ColumnSet.of(columns));
  }

  /** Whether equal columns link all the members, so that they need no cross product. */
  boolean isConnected() {
    ColumnSet reached = inputs().getFirst().columns();
    for (int round = 1; round < members.size(); round++) {
      for (Relation input : inputs()) {
        if (areLinked(reached, input.columns())) {
          reached = reached.union(input.columns());
        }
      }
    }
    return reached.size() == columns.size();
  }

  private boolean areLinked(ColumnSet some, ColumnSet others) {
    return Lists.any(
        graph.equivalences(),
        equal -> !Collections.disjoint(equal, some) && !Collections.disjoint(equal, others));
  }

  /** Returns those of its columns that the rest of the join reads. */
  ColumnSet readByRest() {
    return ColumnSet.readBy(rest(inputs().getFirst(), ColumnSet.EMPTY).scalars())
        .intersection(columns);
  }

  /** Returns the join of the members, with at least the given columns. */
  Relation joined(ColumnSet needed) {
    if (members.size() == 1) {
      return inputs().getFirst();
    }
    return new JoinGraph(
        inputs(),
        List.of(),
        equivalences(equal -> equal.intersection(columns)),
        graph.conditions().stream().filter(this::isInternal).toList(),
        leftDeep(members.size()),
        needed);
  }

  /** Returns the whole join, with a relation in the place of the first member and of the others. */
  JoinGraph rest(Relation replacement, ColumnSet passedOn) {
    List<Relation> inputs = new ArrayList<>(graph.inputs());
    inputs.set(members.getFirst(), replacement);
    List<Integer> gone = members.subList(1, members.size());
    if (gone.isEmpty()) {
      return graph.withInputs(inputs).withColumns(passedOn);
    }
    gone.reversed().forEach(member -> inputs.remove((int) member));
    IntUnaryOperator move = from -> from - (int) gone.stream().filter(each -> each < from).count();
    return new JoinGraph(
        inputs,
        Lists.map(graph.attachments(), each -> each.renumbered(move)),
        equivalences(equal ->
            equal.minus(columns).union(equal.intersection(columns).stream().limit(1).toList())),
        graph.conditions().stream().filter(condition -> !isInternal(condition)).toList(),
        leftDeep(inputs.size()),
        passedOn);
  }

  private List<Relation> inputs() {
    return Lists.map(members, graph.inputs()::get);
  }

  private boolean isInternal(Scalar condition) {
    return columns.containsAll(condition.columns());
  }

  private List<ColumnSet> equivalences(UnaryOperator<ColumnSet> narrowing) {
    return graph.equivalences().stream().map(narrowing).filter(equal -> equal.size() > 1).toList();
  }

  private static List<JoinGraph.WrittenJoin> leftDeep(int inputCount) {
    return IntStream.range(1, inputCount)
        .mapToObj(last -> new JoinGraph.WrittenJoin(0, last, last + 1))
        .toList();
  }
}
