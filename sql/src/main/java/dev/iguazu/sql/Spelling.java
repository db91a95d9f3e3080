package dev.iguazu.sql;

import dev.iguazu.algebra.function.WrittenCall;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Call;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.ScalarFunction;
import dev.iguazu.algebra.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * SQL text with gaps for operands, as a function, so that {@link SqlText} can write what the
 * algebra has no form for.
 *
 * @param parts one more than there are operands
 * @param isInfix whether it needs parentheses inside other operators, and gives them to its
 *     operands
 * @hidden
 */
public record Spelling(List<String> parts, boolean isInfix) implements ScalarFunction {
  /** Takes texts and scalars, which stay as they are, and lists of scalars, which get commas. */
  public static Scalar of(Object... pieces) {
    return assemble(false, pieces);
  }

  public static Scalar infix(Object... pieces) {
    return assemble(true, pieces);
  }

  private static Scalar assemble(boolean isInfix, Object[] pieces) {
    List<String> parts = new ArrayList<>(List.of(""));
    List<Scalar> operands = new ArrayList<>();
    for (Object piece : pieces) {
      List<?> items = piece instanceof List<?> list ? list : List.of(piece);
      for (int i = 0; i < items.size(); i++) {
        String text = parts.removeLast() + (i == 0 ? "" : ", ");
        if (items.get(i) instanceof Scalar operand) {
          operands.add(operand);
          parts.addAll(List.of(text, ""));
        } else {
          parts.add(text + items.get(i));
        }
      }
    }
    return new Call(new Spelling(parts, isInfix), operands, DataType.TEXT);
  }

  /** Returns a call in PostgreSQL's syntax, which is how it was written. */
  public static Scalar ofWritten(WrittenCall call, List<Scalar> operands) {
    String name = call.sqlName();
    return switch (call.form()) {
      case NUMERAL -> operands.getFirst();
      case NEGATION -> of("-(", operands, ")");
      case CAST -> of("CAST(", operands, " AS " + name + ")");
      case OPERATOR ->
          new Arithmetic(
              Stream.of(Arithmetic.Operator.values())
                  .filter(each -> each.symbol().equals(name))
                  .findAny()
                  .orElseThrow(),
              operands.getFirst(),
              operands.getLast(),
              call.meaning().type());
      case FUNCTION -> ofFunction(name, operands);
    };
  }

  /** Returns a call of a function in PostgreSQL's syntax. */
  public static Scalar ofFunction(String name, List<Scalar> operands) {
    return switch (name) {
      case "current_date", "current_timestamp", "localtimestamp" -> of(name);
      case "||" -> infix(operands.getFirst(), " || ", operands.getLast());
      case "position" -> of("strpos(", operands.reversed(), ")");
      case "extract" -> of("extract(", operands.getFirst(), " FROM ", operands.getLast(), ")");
      case "ilike" ->
          operands.size() == 2
              ? infix(operands.get(0), " ILIKE ", operands.get(1))
              : infix(operands.get(0), " ILIKE ", operands.get(1), " ESCAPE ", operands.get(2));
      default -> of(name + "(", operands, ")");
    };
  }

  @Override
  public String sqlName() {
    return String.join("?", parts);
  }

  @Override
  public boolean isStrict() {
    return false;
  }

  @Override
  public @Nullable Object apply(Call call, List<@Nullable Object> arguments) {
    throw new IllegalStateException("only another engine can compute " + sqlName());
  }
}
