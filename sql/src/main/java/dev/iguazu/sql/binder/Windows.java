package dev.iguazu.sql.binder;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Window;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Frame;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.WindowCall;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.sql.syntax.Expression;
import dev.iguazu.sql.syntax.Name;
import dev.iguazu.sql.syntax.QuerySyntax;
import dev.iguazu.sql.syntax.Select;
import dev.iguazu.sql.syntax.WindowSyntax;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * The window calls of one SELECT. Like aggregates, each is a new column to the expressions round
 * it.
 */
final class Windows {
  private static final int MAX_WINDOWS = 2_000;
  private static final Map<String, WindowCall.Positional> POSITIONAL =
      Arrays.stream(WindowCall.Positional.values())
          .collect(Collectors.toMap(kind -> Name.fold(kind.name()), kind -> kind));

  private record Bound(
      WindowCall call,
      List<Scalar> partition,
      List<QuerySyntax.Order> order,
      List<Scalar> keys,
      Position position) {}

  private record Keys(Set<Column> partition, Ordering ordering) {}

  private final Binding binding;
  private final Scope scope;
  private final ExpressionBinder binder;
  private final Map<String, WindowSyntax> named = new HashMap<>();
  private final List<Bound> calls = new ArrayList<>();

  Windows(Context context, Scope scope, Grouping grouping, List<Select.NamedWindow> definitions) {
    this.binding = context.binding();
    this.scope = scope;
    this.binder =
        new ExpressionBinder(
            context, scope, new Clause("another window function", grouping, null, null));
    for (Select.NamedWindow definition : definitions) {
      if (named.put(definition.name().text(), complete(definition.window())) != null) {
        throw new SourceException(
            definition.name().position(), "window " + definition.name() + " is defined twice");
      }
    }
  }

  static boolean needsWindow(Expression.Call call) {
    return POSITIONAL.containsKey(call.function().text());
  }

  boolean isWindowed(Scalar scalar) {
    ColumnSet read = scalar.columns();
    return Lists.any(calls, bound -> read.contains(bound.call.column()));
  }

  /** Fills in what a window takes from the one that it names. */
  private WindowSyntax complete(WindowSyntax window) {
    Name name = window.base();
    if (name == null) {
      return window;
    }
    WindowSyntax base = named.get(name.text());
    if (base == null) {
      throw new SourceException(name.position(), "window " + name + " does not exist");
    }
    if (!window.partition().isEmpty()
        || (!window.order().isEmpty() && (!base.order().isEmpty() || base.frame() != null))
        || (window.frame() != null && base.frame() != null)) {
      throw new SourceException(
          name.position(), "a window cannot replace the partition, order or frame of " + name);
    }
    return new WindowSyntax(
        null,
        base.partition(),
        window.order().isEmpty() ? base.order() : window.order(),
        window.frame() == null ? base.frame() : window.frame());
  }

  Scalar bind(Expression.Call call, WindowSyntax over, String name) {
    if (!call.order().isEmpty()) {
      throw new SourceException(
          call.position(), "ORDER BY among a window function's arguments is not supported");
    }
    WindowSyntax window = complete(over);
    Frames frames = new Frames(binder, window);
    Function<WindowCall, Column> add =
        bound -> {
          List<Scalar> partition = Lists.map(window.partition(), binder::bind);
          calls.add(new Bound(bound, partition, window.order(), frames.keys(), call.position()));
          return bound.column();
        };
    if (!AggregateSignature.isAggregate(call)) {
      return add.apply(positional(call, name, frames.frame()));
    }
    return AggregateSignature.of(call, binder)
        .result(
            call,
            function ->
                add.apply(
                    new WindowCall(
                        binding.computedColumn(name, function.type()),
                        function.kind(),
                        function.arguments(),
                        call.distinct(),
                        frames.frame())));
  }

  private WindowCall positional(Expression.Call call, String name, Frame frame) {
    String text = call.function().text();
    WindowCall.Positional function = POSITIONAL.get(text);
    if (function == null) {
      throw new SourceException(
          call.position(), "the window function " + text + " is not supported");
    }
    List<Operand> given = Lists.map(call.arguments(), binder::operand);
    boolean fits =
        switch (function) {
          case NTILE, FIRST_VALUE, LAST_VALUE -> given.size() == 1;
          case NTH_VALUE -> given.size() == 2;
          case LAG, LEAD -> !given.isEmpty() && given.size() <= 3;
          default -> given.isEmpty();
        };
    if (!fits || call.star() || call.distinct() || call.filter() != null) {
      throw new SourceException(call.position(), text + " does not take these arguments");
    }
    List<Scalar> arguments =
        switch (function) {
          case NTILE -> List.of(given.getFirst().requireCount(text));
          case NTH_VALUE -> List.of(given.getFirst().scalar(), given.getLast().requireCount(text));
          case LAG, LEAD -> shift(given, call);
          default -> Lists.map(given, Operand::scalar);
        };
    DataType type =
        switch (function) {
          case ROW_NUMBER, RANK, DENSE_RANK -> DataType.BIGINT;
          case PERCENT_RANK, CUME_DIST -> DataType.DOUBLE;
          case NTILE -> DataType.INTEGER;
          default -> arguments.getFirst().type();
        };
    return new WindowCall(binding.computedColumn(name, type), function, arguments, false, frame);
  }

  private static List<Scalar> shift(List<Operand> given, Expression.Call call) {
    String text = call.function().text();
    Operand otherwise =
        given.size() == 3
            ? given.getLast()
            : new Operand(new Literal(null, DataType.TEXT), true, call.position());
    List<Scalar> values =
        Coercion.unify(List.of(given.getFirst(), otherwise), text + " cannot give both %s and %s");
    Scalar offset =
        given.size() > 1 ? given.get(1).requireCount(text) : new Literal(1L, DataType.BIGINT);
    return List.of(values.getFirst(), offset, values.getLast());
  }

  /** Restates the calls, as grouping needs, and returns what puts their windows over an input. */
  UnaryOperator<Relation> restated(BiFunction<Scalar, Position, Scalar> restate) {
    Projection input = new Projection(binding, scope);
    Map<Keys, List<WindowCall>> windows = new LinkedHashMap<>();
    for (Bound bound : calls) {
      UnaryOperator<Scalar> each = scalar -> restate.apply(scalar, bound.position);
      Set<Column> partition = new LinkedHashSet<>();
      bound.partition.forEach(key -> partition.add(input.columnFor(each.apply(key), "expr")));
      Keys keys = new Keys(partition, input.ordering(bound.order, Lists.map(bound.keys, each)));
      windows.computeIfAbsent(keys, unused -> new ArrayList<>()).add(bound.call.mapScalars(each));
      if (windows.size() > MAX_WINDOWS) {
        throw new SourceException(
            bound.position, "a SELECT has more than " + MAX_WINDOWS + " different windows");
      }
    }
    // Windows on one partition stand together, the longest order lowest, so that they can share a
    // sort.
    Map<Set<Column>, Integer> partitions = new HashMap<>();
    windows.keySet().forEach(keys -> partitions.putIfAbsent(keys.partition, partitions.size()));
    List<Keys> stacked = new ArrayList<>(windows.keySet());
    stacked.sort(
        Comparator.<Keys>comparingInt(k -> requireNonNull(partitions.get(k.partition)))
            .thenComparingInt(k -> -k.ordering.keys().size()));
    return rows -> {
      Relation relation = input.addedTo(rows);
      for (Keys keys : stacked) {
        relation =
            new Window(
                relation,
                List.copyOf(keys.partition),
                keys.ordering,
                requireNonNull(windows.get(keys)));
      }
      return relation;
    };
  }
}
