package dev.iguazu.algebra.property;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/** How rows lie on the nodes of a cluster. */
public sealed interface Distribution permits Unkeyed, Distribution.Hashed {
  /**
   * Each row is on the node that the hash of its key chooses.
   *
   * @param key for each of its parts, expressions that are equal in every row
   */
  record Hashed(List<List<Scalar>> key) implements Distribution {
    public Hashed {
      key = Lists.copyOfEach(key);
    }
  }

  static Distribution hashedOn(List<? extends Scalar> key) {
    return new Hashed(Lists.map(key, List::<Scalar>of));
  }

  /** Whether each row is on one node, and the work on them is therefore shared. */
  default boolean isPartitioned() {
    return this instanceof Hashed || this == Unkeyed.SCATTERED;
  }

  /** Whether a node that has a row has all that agree with it in some expressions. */
  default boolean keepsTogether(Collection<? extends Scalar> keys) {
    return this instanceof Hashed(List<List<Scalar>> key)
        ? Lists.all(key, part -> Lists.any(part, keys::contains))
        : !isPartitioned();
  }

  /** Whether rows that lie in this way also lie in the required one. */
  default boolean satisfies(Distribution required) {
    if (this instanceof Hashed(List<List<Scalar>> own)
        && required instanceof Hashed(List<List<Scalar>> wanted)) {
      return own.size() == wanted.size()
          && IntStream.range(0, own.size())
              .allMatch(part -> Lists.any(wanted.get(part), own.get(part)::contains));
    }
    return equals(required);
  }
}
