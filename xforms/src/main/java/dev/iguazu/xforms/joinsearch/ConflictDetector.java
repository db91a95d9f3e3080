package dev.iguazu.xforms.joinsearch;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.join.AttachedRelation;
import dev.iguazu.algebra.join.JoinTopology;
import dev.iguazu.algebra.join.RelationSet;
import dev.iguazu.algebra.logical.JoinKind;
import org.jspecify.annotations.Nullable;

/**
 * Says which pairs of sets may be joined, and how, so that every order gives the same rows.
 *
 * <p>A set is <em>anchored</em> if it has a relation of the inner join. Two anchored sets join
 * freely. An attached relation joins, as the right side, any anchored set that has all that its
 * conditions read: a hyperedge. That admits every exchange of a left, semi, anti or mark join with
 * the joins on its left side.
 *
 * <p>Left joins also associate if the upper one is strict:
 *
 * <pre>
 * (a LEFT b) LEFT c  =  a LEFT (b LEFT c)   if c's conditions read only b, and reject its NULLs
 * </pre>
 *
 * So a strict relation may join a set that is not anchored, which then attaches as a whole in place
 * of its first relation. A full join is a graph of its own, and moves past nothing.
 */
public final class ConflictDetector {
  /**
   * A pair that may be joined.
   *
   * @param attached the relation whose join it is; null for an inner join
   * @param isReversed whether that relation is on the pair's left
   */
  public record Admission(@Nullable AttachedRelation attached, boolean isReversed) {}

  private static final Admission INNER = new Admission(null, false);

  private final JoinTopology topology;

  ConflictDetector(JoinTopology topology) {
    this.topology = topology;
  }

  /** Returns how two sets join, each of which can be joined itself, or null if they must not. */
  public @Nullable Admission admit(RelationSet one, RelationSet other) {
    if (topology.isAnchored(one) && topology.isAnchored(other)) {
      return INNER;
    }
    AttachedRelation attached = attaching(one, other);
    if (attached != null) {
      return new Admission(attached, false);
    }
    attached = attaching(other, one);
    return attached == null ? null : new Admission(attached, true);
  }

  private @Nullable AttachedRelation attaching(RelationSet preserved, RelationSet added) {
    if (topology.isAnchored(added)) {
      return null;
    }
    AttachedRelation attached = requireNonNull(topology.attached(added.first()));
    boolean mayHold =
        topology.isAnchored(preserved)
            || (attached.isStrict()
                && requireNonNull(topology.attached(preserved.first())).kind() == JoinKind.LEFT);
    return mayHold && preserved.containsAll(attached.required()) ? attached : null;
  }
}
