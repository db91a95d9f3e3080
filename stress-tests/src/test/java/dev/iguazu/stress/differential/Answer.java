package dev.iguazu.stress.differential;

import dev.iguazu.algebra.function.RowComparison;
import dev.iguazu.stress.oracle.Oracle;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a script's last statement, or why there are none. */
record Answer(List<List<Object>> rows, @Nullable Throwable failure) {
  static Answer failed(Throwable failure) {
    return new Answer(List.of(), failure);
  }

  static Answer of(Oracle oracle, String script) {
    List<String> statements = statements(script);
    try {
      for (String statement : statements.subList(0, statements.size() - 1)) {
        oracle.execute(statement);
      }
      return new Answer(oracle.query(statements.getLast()), null);
    } catch (SQLException refusal) {
      return failed(refusal);
    }
  }

  static List<String> statements(String script) {
    return List.of(script.split(";\n"));
  }

  boolean hasRows() {
    return failure == null;
  }

  boolean failedWith(String... phrases) {
    return failure != null
        && Stream.of(phrases).anyMatch(String.valueOf(failure.getMessage())::contains);
  }

  /** Returns how this differs from another answer, if both have rows and these differ. */
  Optional<String> differenceFrom(Answer other, boolean isOrdered) {
    return hasRows() && other.hasRows()
        ? RowComparison.difference(rows, other.rows, isOrdered)
        : Optional.empty();
  }

  boolean confirms(Answer other, boolean isOrdered) {
    return hasRows() && differenceFrom(other, isOrdered).isEmpty();
  }
}
