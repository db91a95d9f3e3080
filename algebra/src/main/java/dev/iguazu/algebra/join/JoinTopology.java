package dev.iguazu.algebra.join;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The equalities and conditions of a join graph, indexed by the inputs that they connect. */
public final class JoinTopology {
  /** Columns that are all equal, one from each of the relations. */
  public record Equivalence(int number, ColumnSet columns, RelationSet relations) {}

  /**
   * Any other condition.
   *
   * @param relations those that it reads; the first input if it reads none
   * @param leftSide for an equality, the relations of its left side, else empty
   * @param rightSide likewise
   */
  public record Condition(
      int number,
      Scalar scalar,
      RelationSet relations,
      RelationSet leftSide,
      RelationSet rightSide) {

    /**
     * Returns this as an equality of something on the left with something on the right, if it is.
     */
    public @Nullable Comparison asKey(RelationSet left, RelationSet right) {
      if (leftSide.isEmpty() || rightSide.isEmpty()) {
        return null;
      }
      if (left.containsAll(leftSide) && right.containsAll(rightSide)) {
        return (Comparison) scalar;
      }
      return left.containsAll(rightSide) && right.containsAll(leftSide)
          ? ((Comparison) scalar).mirrored()
          : null;
    }
  }

  private final int size;
  private final RelationSet relations;
  private final RelationSet inner;
  private final Map<Integer, AttachedRelation> attached = new LinkedHashMap<>();
  private final Map<Column, Integer> relationOf;
  private final List<Equivalence> equivalences = new ArrayList<>();
  private final List<Condition> conditions = new ArrayList<>();
  private final List<List<Equivalence>> equivalencesOf = new ArrayList<>();
  private final List<List<Condition>> conditionsOf = new ArrayList<>();

  public JoinTopology(JoinGraph graph) {
    size = graph.inputs().size();
    relations = RelationSet.below(size);
    relationOf = graph.inputOfEachColumn();
    for (int relation = 0; relation < size; relation++) {
      equivalencesOf.add(new ArrayList<>());
      conditionsOf.add(new ArrayList<>());
    }
    RelationSet unattached = relations;
    for (JoinGraph.Attachment attachment : graph.attachments()) {
      attached.put(attachment.input(), AttachedRelation.of(attachment, this));
      unattached = unattached.minus(RelationSet.of(attachment.input()));
    }
    inner = unattached;
    graph.equivalences().forEach(this::addEquivalence);
    graph.conditions().forEach(this::addCondition);
  }

  private void addEquivalence(ColumnSet columns) {
    Equivalence equivalence = new Equivalence(equivalences.size(), columns, relationsOf(columns));
    equivalences.add(equivalence);
    equivalence.relations.forEach(relation -> equivalencesOf.get(relation).add(equivalence));
  }

  private void addCondition(Scalar scalar) {
    Condition condition = analyse(conditions.size(), scalar);
    if (scalar instanceof Comparison comparison
        && comparison.equatesColumns()
        && condition.relations.size() == 2
        && inner.containsAll(condition.relations)) {
      addEquivalence(scalar.columns());
    } else {
      conditions.add(condition);
      condition.relations.forEach(relation -> conditionsOf.get(relation).add(condition));
    }
  }

  Condition analyse(int number, Scalar scalar) {
    ColumnSet columns = scalar.columns();
    RelationSet read = columns.isEmpty() ? RelationSet.of(0) : relationsOf(columns);
    return scalar instanceof Comparison key && key.isKey()
        ? new Condition(
            number,
            scalar,
            read,
            relationsOf(key.left().columns()),
            relationsOf(key.right().columns()))
        : new Condition(number, scalar, read, RelationSet.EMPTY, RelationSet.EMPTY);
  }

  /** Returns the relations that are not attached. */
  public RelationSet inner() {
    return inner;
  }

  /**
   * Whether a set has a relation of the inner join. The graph's conditions apply only to such sets.
   */
  public boolean isAnchored(RelationSet set) {
    return set.intersects(inner);
  }

  public Collection<AttachedRelation> attached() {
    return attached.values();
  }

  /** Returns how a relation is attached, or null if it is not. */
  public @Nullable AttachedRelation attached(int relation) {
    return attached.get(relation);
  }

  /** Returns the number of relations. */
  public int size() {
    return size;
  }

  public RelationSet relations() {
    return relations;
  }

  public List<Equivalence> equivalences() {
    return equivalences;
  }

  public List<Condition> conditions() {
    return conditions;
  }

  public List<Equivalence> equivalencesOf(int relation) {
    return equivalencesOf.get(relation);
  }

  public int relationOf(Column column) {
    return requireNonNull(relationOf.get(column), () -> "no input of the join has " + column);
  }

  RelationSet relationsOf(ColumnSet columns) {
    RelationSet relations = RelationSet.EMPTY;
    for (Column column : columns) {
      relations = relations.union(RelationSet.of(relationOf(column)));
    }
    return relations;
  }

  /** Returns the column that stands for an equivalence in a join of the given relations. */
  public Column representative(Equivalence equivalence, RelationSet relations) {
    for (Column column : equivalence.columns) {
      if (relations.contains(relationOf(column))) {
        return column;
      }
    }
    throw new IllegalArgumentException(equivalence + " has no column in " + relations);
  }

  /** Returns the equivalences with a column on each side, in order of number. */
  public List<Equivalence> equivalencesBetween(RelationSet left, RelationSet right) {
    Map<Integer, Equivalence> found = new TreeMap<>();
    smaller(left, right)
        .forEach(relation -> {
          for (Equivalence candidate : equivalencesOf.get(relation)) {
            if (candidate.relations.intersects(left) && candidate.relations.intersects(right)) {
              found.put(candidate.number, candidate);
            }
          }
        });
    return List.copyOf(found.values());
  }

  /** Returns the conditions that a join of the two sides is the first join able to test. */
  public List<Condition> conditionsBetween(RelationSet left, RelationSet right) {
    RelationSet both = left.union(right);
    // A condition on one relation waits for that relation's first join, whichever side it is on.
    RelationSet searched = both.size() == 2 || !attached.isEmpty() ? both : smaller(left, right);
    Map<Integer, Condition> found = new TreeMap<>();
    searched.forEach(relation -> {
      for (Condition candidate : conditionsOf.get(relation)) {
        if (isAnchored(both)
            && both.containsAll(candidate.relations)
            && !isTestedWithin(left, candidate)
            && !isTestedWithin(right, candidate)) {
          found.put(candidate.number, candidate);
        }
      }
    });
    return List.copyOf(found.values());
  }

  /** Whether a join of the two sides has an equality to hash on. */
  public boolean hasKeyBetween(RelationSet left, RelationSet right) {
    RelationSet smaller = smaller(left, right);
    for (int relation = smaller.first(); relation >= 0; relation = smaller.after(relation)) {
      for (Equivalence equivalence : equivalencesOf.get(relation)) {
        if (equivalence.relations.intersects(left) && equivalence.relations.intersects(right)) {
          return true;
        }
      }
      for (Condition condition : conditionsOf.get(relation)) {
        if (condition.asKey(left, right) != null) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean isTestedWithin(RelationSet side, Condition condition) {
    return side.size() > 1 && isAnchored(side) && side.containsAll(condition.relations);
  }

  private static RelationSet smaller(RelationSet left, RelationSet right) {
    return left.size() <= right.size() ? left : right;
  }
}
