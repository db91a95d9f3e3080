package dev.iguazu.executor.expression;

import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Call;
import dev.iguazu.algebra.scalar.Case;
import dev.iguazu.algebra.scalar.Cast;
import dev.iguazu.algebra.scalar.Coalesce;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Failure;
import dev.iguazu.algebra.scalar.InList;
import dev.iguazu.algebra.scalar.IsNull;
import dev.iguazu.algebra.scalar.Like;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Not;
import dev.iguazu.algebra.scalar.Or;
import dev.iguazu.algebra.scalar.Parameter;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.Subquery;
import dev.iguazu.algebra.type.TypeKind;

/** Chooses the kernel for each kind of scalar. */
final class Kernels {
  private Kernels() {}

  static Expression choose(Scalar scalar, Batch batch) {
    if (scalar instanceof Comparison
        || scalar instanceof InList
        || scalar instanceof Like
        || scalar instanceof Call) {
      ColumnSet columns = scalar.columns();
      Column only = columns.size() == 1 ? columns.iterator().next() : null;
      if (only != null && only.type().kind() == TypeKind.TEXT) {
        return scalar instanceof Call call
            ? new DictionaryCall(call, only, batch)
            : new DictionaryPredicate(scalar, only, batch);
      }
    }
    return rowByRow(scalar, batch);
  }

  /** Returns a kernel that computes the scalar for each row, even if many rows are alike. */
  static Expression rowByRow(Scalar scalar, Batch batch) {
    return switch (scalar) {
      case Column column -> batch.compile(column);
      case Literal literal -> new ConstantKernel(literal, batch);
      case Comparison comparison -> new ComparisonKernel(comparison, batch);
      case Arithmetic arithmetic -> new ArithmeticKernel(arithmetic, batch);
      case And and -> new ConnectiveKernel(and.operands(), false, batch);
      case Or or -> new ConnectiveKernel(or.operands(), true, batch);
      case Not not -> batch.compile(Comparison.equal(not.operand(), Literal.FALSE));
      case IsNull test -> new IsNullKernel(test, batch);
      case InList list -> new InListKernel(list, batch);
      case Like like -> new LikeKernel(like, batch);
      case Case choice ->
          BlendKernel.suits(choice)
              ? new BlendKernel(choice, batch)
              : new CaseKernel(choice, batch);
      case Call call -> new CallKernel(call, batch);
      case Coalesce coalesce -> new CoalesceKernel(coalesce, batch);
      case Parameter parameter -> throw parameter.unknown();
      case Failure failure -> new FailureKernel(failure, batch);
      case Subquery _ -> throw new IllegalArgumentException("a subquery must be unnested");
      case Cast cast -> new CastKernel(cast, batch);
    };
  }
}
