package dev.iguazu.sql.binder;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.SourceException;
import dev.iguazu.sql.syntax.Name;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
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

  /** Finds one name, without the cost of indexing the others. */
  static <T> @Nullable T findOnce(
      Collection<T> values, Function<T, String> nameOf, Name name, String noun) {
    String folded = Name.fold(name.text());
    List<T> alike =
        values.stream().filter(value -> Name.fold(nameOf.apply(value)).equals(folded)).toList();
    return of(alike, nameOf).find(name, noun);
  }

  void add(String name, T value) {
    String folded = Name.fold(name);
    latestByFoldedName.put(
        folded, new Entry<>(name, value, size++, latestByFoldedName.get(folded)));
  }

  /** Forgets an entry, in time that grows with the later ones of its name. */
  void remove(String name, T value) {
    String folded = Name.fold(name);
    List<Entry<T>> later = new ArrayList<>();
    Entry<T> entry = requireNonNull(latestByFoldedName.remove(folded));
    while (!entry.value.equals(value)) {
      later.add(entry);
      entry = requireNonNull(entry.earlier);
    }
    Entry<T> latest = entry.earlier;
    for (Entry<T> each : later.reversed()) {
      latest = new Entry<>(each.name, each.value, each.number, latest);
    }
    if (latest != null) {
      latestByFoldedName.put(folded, latest);
    }
  }

  /** Returns the number of entries that were ever added. */
  int size() {
    return size;
  }

  /** Returns what the name means, or null. If it could mean two things, that is an error. */
  @Nullable T find(Name name, String noun) {
    return find(name, noun, 0, size);
  }

  /** As {@link #find(Name, String)}, among the entries added from one count up to another. */
  @Nullable T find(Name name, String noun, int from, int to) {
    Entry<T> latest = latestByFoldedName.get(name.quoted() ? Name.fold(name.text()) : name.text());
    while (latest != null && latest.number >= to) {
      latest = latest.earlier;
    }
    T exact = only(latest, name, noun, from, true);
    return exact != null || name.quoted() ? exact : only(latest, name, noun, from, false);
  }

  private @Nullable T only(
      @Nullable Entry<T> latest, Name name, String noun, int from, boolean exactly) {
    T found = null;
    for (Entry<T> entry = latest; entry != null && entry.number >= from; entry = entry.earlier) {
      if (!exactly || entry.name.equals(name.text())) {
        if (found != null && !found.equals(entry.value)) {
          throw new SourceException(name.position(), noun + " " + name + " is ambiguous");
        }
        found = entry.value;
      }
    }
    return found;
  }
}
