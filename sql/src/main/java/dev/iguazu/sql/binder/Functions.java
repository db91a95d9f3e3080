package dev.iguazu.sql.binder;

import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.scalar.Coalesce;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.List;

/** Binds calls of scalar functions. */
final class Functions {
  private Functions() {}

  static Scalar bind(String name, List<Operand> arguments, Position position) {
    if (name.equals("coalesce") && !arguments.isEmpty()) {
      return new Coalesce(Coercion.unify(arguments, "COALESCE cannot mix %s and %s"));
    }
    throw new SourceException(position, "the function " + name + " does not exist");
  }
}
