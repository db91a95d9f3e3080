package dev.iguazu.sql.binder;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.sql.syntax.Expression;
import dev.iguazu.sql.syntax.GroupingItem;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Spells out GROUP BY as the sets of keys that ROLLUP, CUBE and GROUPING SETS stand for. */
record GroupingSetList(Function<Expression, SelectList.Entry> bindKey) {
  private static final int MAX_SETS = 4096;

  List<List<SelectList.Entry>> of(List<GroupingItem> items) {
    List<List<SelectList.Entry>> sets = List.of(List.of());
    for (GroupingItem item : items) {
      sets = product(sets, of(item), item.position());
    }
    return sets;
  }

  private List<List<SelectList.Entry>> of(GroupingItem item) {
    return switch (item) {
      case GroupingItem.Plain plain -> List.of(unit(plain.key()));
      case GroupingItem.Sets sets ->
          sets.items().stream().flatMap(each -> of(each).stream()).toList();
      case GroupingItem.Rollup rollup -> {
        List<List<SelectList.Entry>> prefixes = new ArrayList<>(List.of(List.of()));
        rollup
            .keys()
            .forEach(key -> prefixes.addFirst(Lists.concatenate(prefixes.getFirst(), unit(key))));
        yield prefixes;
      }
      case GroupingItem.Cube cube -> {
        List<List<SelectList.Entry>> subsets = List.of(List.of());
        for (Expression key : cube.keys()) {
          subsets = product(subsets, List.of(unit(key), List.of()), cube.position());
        }
        yield subsets;
      }
    };
  }

  private List<SelectList.Entry> unit(Expression key) {
    return key instanceof Expression.Row row
        ? row.values().stream().flatMap(value -> unit(value).stream()).toList()
        : List.of(bindKey.apply(key));
  }

  private static <T> List<List<T>> product(
      List<List<T>> first, List<List<T>> second, Position position) {
    if ((long) first.size() * second.size() > MAX_SETS) {
      throw new SourceException(position, "GROUP BY has more than " + MAX_SETS + " grouping sets");
    }
    return first.stream()
        .flatMap(a -> second.stream().map(b -> Lists.<T>concatenate(a, b)))
        .toList();
  }
}
