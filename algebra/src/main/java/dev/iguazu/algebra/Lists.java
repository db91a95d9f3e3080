package dev.iguazu.algebra;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * List operations for immutable trees, where keeping identity is how a rewrite says "unchanged".
 *
 * @hidden
 */
public final class Lists {
  private Lists() {}

  /** Applies a function to each element. Returns the very same list if no element changes. */
  public static <T> List<T> mapKeepingIdentity(List<T> elements, UnaryOperator<T> function) {
    List<T> mapped = null;
    for (int i = 0; i < elements.size(); i++) {
      T element = elements.get(i);
      T result = function.apply(element);
      if (!same(result, element)) {
        if (mapped == null) {
          mapped = new ArrayList<>(elements);
        }
        mapped.set(i, result);
      }
    }
    return mapped == null ? elements : mapped;
  }

  /** Compares by identity, which unlike {@code equals} does not walk a tree. */
  @SuppressWarnings("ReferenceEquality")
  public static boolean same(Object a, Object b) {
    return a == b;
  }

  /**
   * Applies a function to each element. Here and in the next two, a stream would take longer to set
   * up than to run.
   */
  public static <T, R> List<R> map(List<T> elements, Function<? super T, ? extends R> function) {
    int size = elements.size();
    if (size <= 2) {
      return size == 0
          ? List.of()
          : size == 1
              ? List.of(function.apply(elements.get(0)))
              : List.of(function.apply(elements.get(0)), function.apply(elements.get(1)));
    }
    @SuppressWarnings("unchecked") // The list copies the array, and its type is erased there too.
    R[] mapped = (R[]) new Object[size];
    for (int i = 0; i < size; i++) {
      mapped[i] = function.apply(elements.get(i));
    }
    return List.of(mapped);
  }

  public static <T> List<T> ofNullable(@Nullable T element) {
    return element == null ? List.of() : List.of(element);
  }

  public static <T> boolean any(Collection<T> elements, Predicate<? super T> test) {
    if (!elements.isEmpty()) {
      for (T element : elements) {
        if (test.test(element)) {
          return true;
        }
      }
    }
    return false;
  }

  public static <T> boolean all(Collection<T> elements, Predicate<? super T> test) {
    if (!elements.isEmpty()) {
      for (T element : elements) {
        if (!test.test(element)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Whether two lists of one length hold the very same objects. */
  public static boolean sameElements(List<?> these, List<?> those) {
    for (int i = 0; i < these.size(); i++) {
      if (!same(these.get(i), those.get(i))) {
        return false;
      }
    }
    return true;
  }

  public static <T> List<T> concatenate(List<? extends T> first, List<? extends T> second) {
    List<T> all = new ArrayList<>(first.size() + second.size());
    all.addAll(first);
    all.addAll(second);
    return all;
  }

  /** Rebuilds a whole round a mapped part, unless the mapping gives back the very same part. */
  public static <W, P> W ifChanged(
      W whole, P part, UnaryOperator<P> mapping, Function<P, W> rebuild) {
    P mapped = mapping.apply(part);
    return same(mapped, part) ? whole : rebuild.apply(mapped);
  }

  /** Returns an unmodifiable copy of some lists. */
  public static <T> List<List<T>> copyOfEach(List<List<T>> lists) {
    return List.copyOf(map(lists, List::copyOf));
  }
}
