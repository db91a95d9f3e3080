package dev.iguazu.algebra.scalar;

import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A constant.
 *
 * @param value null for NULL, else an instance of the type's {@link TypeKind#valueClass}
 */
public record Literal(@Nullable Object value, DataType type) implements Scalar {
  public static final Literal TRUE = new Literal(true, DataType.BOOLEAN);
  public static final Literal FALSE = new Literal(false, DataType.BOOLEAN);

  public Literal {
    if (value != null && !type.kind().valueClass().isInstance(value)) {
      throw new IllegalArgumentException(value.getClass().getName() + " is no " + type);
    }
  }

  @Override
  public List<Scalar> operands() {
    return List.of();
  }

  @Override
  public Scalar withOperands(List<Scalar> operands) {
    return this;
  }
}
