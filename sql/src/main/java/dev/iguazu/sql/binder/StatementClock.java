package dev.iguazu.sql.binder;

import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.type.DataType;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** The functions that tell the time, in UTC. All calls in one statement see the same instant. */
final class StatementClock {
  private final Instant start = Instant.now();

  /** Returns the value of a function without arguments, or null if it does not tell the time. */
  @Nullable Literal read(String function) {
    return switch (function) {
      case "current_date" -> new Literal(now().toLocalDate(), DataType.DATE);
      case "current_timestamp", "localtimestamp", "now" -> new Literal(now(), DataType.TIMESTAMP);
      default -> null;
    };
  }

  private LocalDateTime now() {
    return LocalDateTime.ofInstant(start.truncatedTo(ChronoUnit.MICROS), ZoneOffset.UTC);
  }
}
