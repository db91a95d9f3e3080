package dev.iguazu.sql.binder;

import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.function.UserFunction;
import dev.iguazu.sql.syntax.Name;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a query found in the schema as it was bound. In any schema where the same names lead to
 * equal things, it means the same, unless it reads the clock.
 */
public final class Footprint {
  /** A name that a query uses. */
  public record Lookup(String name, boolean isQuoted, boolean isFunction) {
    private static final Position NOWHERE = new Position("", 1, 1);

    /** Returns the table, the view or the list of users' functions that it means, or else null. */
    public @Nullable Object in(SchemaNames names) {
      try {
        return isFunction
            ? names.functions(name)
            : names.relation(new Name(name, isQuoted, NOWHERE));
      } catch (SourceException missingOrAmbiguous) {
        return null;
      }
    }
  }

  private final Map<Lookup, Object> found = new LinkedHashMap<>();
  private boolean readsClock;

  /** Returns the table or view of a name: the same one each time, even if the schema is live. */
  Object relation(Name name, SchemaNames names) {
    return found.computeIfAbsent(
        new Lookup(name.text(), name.quoted(), false), unused -> names.relation(name));
  }

  List<UserFunction> functions(String name, SchemaNames names) {
    List<UserFunction> overloads = names.functions(name);
    found.put(new Lookup(name, false, true), overloads);
    return overloads;
  }

  void noteClock() {
    readsClock = true;
  }

  public boolean readsClock() {
    return readsClock;
  }

  public List<Lookup> lookups() {
    return List.copyOf(found.keySet());
  }

  /** Returns what each of the lookups found. */
  public List<Object> found() {
    return List.copyOf(found.values());
  }
}
