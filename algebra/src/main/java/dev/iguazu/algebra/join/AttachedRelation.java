package dev.iguazu.algebra.join;

import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.NullRejection;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * An input that joins by other than an inner join, analysed.
 *
 * @param type with an equality as its test turned so that the attached relation is on its right
 * @param keys the conditions that can be hashed, turned likewise
 * @param required the other relations that its conditions read, which must be joined before it
 * @param isStrict whether it is a left join that matches nothing if those relations are all NULL
 */
public record AttachedRelation(
    int relation,
    JoinType type,
    List<Comparison> keys,
    List<Scalar> otherConditions,
    boolean hashesOnTest,
    RelationSet required,
    boolean isStrict) {

  static AttachedRelation of(JoinGraph.Attachment attachment, JoinTopology topology) {
    RelationSet self = RelationSet.of(attachment.input());
    RelationSet required = topology.relationsOf(ColumnSet.readBy(attachment.scalars())).minus(self);
    List<Comparison> keys = new ArrayList<>();
    List<Scalar> others = new ArrayList<>();
    for (Scalar condition : attachment.conditions()) {
      Comparison key = topology.analyse(0, condition).asKey(required, self);
      if (key == null) {
        others.add(condition);
      } else {
        keys.add(key);
      }
    }
    Comparison test = topology.analyse(0, attachment.type().test()).asKey(required, self);
    boolean hashesOnTest = test != null && test.isEquality();
    return new AttachedRelation(
        attachment.input(),
        attachment.type().mapTest(original -> Objects.requireNonNullElse(test, original)),
        keys,
        others,
        hashesOnTest,
        required,
        attachment.kind() == JoinKind.LEFT
            && !required.isEmpty()
            && NullRejection.rejects(
                attachment.conditions(), column -> required.contains(topology.relationOf(column))));
  }

  public JoinKind kind() {
    return type.kind();
  }
}
