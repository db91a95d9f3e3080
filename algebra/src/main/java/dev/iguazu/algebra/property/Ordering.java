package dev.iguazu.algebra.property;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.scalar.Column;
import java.util.List;

/** An order of rows, most significant key first. */
public record Ordering(List<SortKey> keys) {
  /** No particular order, which every order satisfies. */
  public static final Ordering ANY = new Ordering(List.of());

  public Ordering {
    keys = List.copyOf(keys);
  }

  public static Ordering ascending(List<Column> columns) {
    return new Ordering(Lists.map(columns, SortKey::ascending));
  }

  public boolean isAny() {
    return keys.isEmpty();
  }

  /** Whether rows in this order are also in the required one: that is, whether it is a prefix. */
  public boolean satisfies(Ordering required) {
    int length = required.keys.size();
    return length == 0 || (length <= keys.size() && keys.subList(0, length).equals(required.keys));
  }

  public List<Column> columns() {
    return isAny() ? List.of() : Lists.map(keys, SortKey::column);
  }
}
