package dev.iguazu.sql.syntax;

import java.util.List;

/** {@code DROP} of one or more things of a kind. */
public record Drop(Kind kind, boolean ifPresent, List<Name> names, boolean cascade)
    implements Command {
  /** What can be dropped. */
  public enum Kind {
    TABLE,
    VIEW,
    INDEX
  }
}
