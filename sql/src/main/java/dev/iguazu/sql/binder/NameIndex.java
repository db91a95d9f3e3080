package dev.iguazu.sql.binder;

import dev.iguazu.algebra.SourceException;
import dev.iguazu.sql.syntax.Name;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds things by name as SQL does. A quoted name matches exactly. An unquoted one matches exactly
 * if it can, and else the name that differs from it only by case, as a file's {@code UserId} does.
 */
final class NameIndex<T> {
  private record Entry<T>(String name, T value, int number, @Nullable Entry<T> earlier) {}

  private final Map<String, Entry<T>> latestByFoldedName = new HashMap<>();
  private int size;

  static <T> NameIndex<T> of(Collection<T> values, Function<T, String> name) {
    NameIndex<T> index = new NameIndex<>();
    values.forEach(value -> index.add(name.apply(value), value));
    return index;
  }

  void add(String name, T value) {
    String folded = Name.fold(name);
    latestByFoldedName.put(
        folded, new Entry<>(name, value, size++, latestByFoldedName.get(folded)));
  }

  int size() {
    return size;
  }

  /** Returns what the name means, or null. If it could mean two things, that is an error. */
  @Nullable T find(Name name, String noun) {
    return find(name, noun, 0, value -> true);
  }

  /**
   * As {@link #find(Name, String)}, but as if the first {@code hidden} entries, and those that fail
   * a test, were not there.
   */
  @Nullable T find(Name name, String noun, int hidden, Predicate<T> isVisible) {
    Entry<T> latest = latestByFoldedName.get(name.quoted() ? Name.fold(name.text()) : name.text());
    T exact = only(latest, name, noun, hidden, isVisible, true);
    return exact != null || name.quoted()
        ? exact
        : only(latest, name, noun, hidden, isVisible, false);
  }

  private @Nullable T only(
      @Nullable Entry<T> latest,
      Name name,
      String noun,
      int hidden,
      Predicate<T> isVisible,
      boolean exactly) {
    T found = null;
    for (Entry<T> entry = latest; entry != null && entry.number >= hidden; entry = entry.earlier) {
      if ((!exactly || entry.name.equals(name.text())) && isVisible.test(entry.value)) {
        if (found != null && !found.equals(entry.value)) {
          throw new SourceException(name.position(), noun + " " + name + " is ambiguous");
        }
        found = entry.value;
      }
    }
    return found;
  }
}
