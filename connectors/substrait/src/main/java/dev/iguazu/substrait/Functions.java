package dev.iguazu.substrait;

import dev.iguazu.algebra.Lists;
import io.substrait.extension.DefaultExtensionCatalog;
import io.substrait.extension.ExtensionCollector;
import io.substrait.extension.SimpleExtension;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the standard functions that a plan calls, and declares them. */
final class Functions {
  private static final SimpleExtension.ExtensionCollection STANDARD =
      DefaultExtensionCatalog.DEFAULT_COLLECTION;
  private static final Map<String, SimpleExtension.Function> BY_SIGNATURE =
      Stream.of(
              STANDARD.scalarFunctions(), STANDARD.aggregateFunctions(), STANDARD.windowFunctions())
          .<SimpleExtension.Function>flatMap(List::stream)
          .collect(
              Collectors.toMap(
                  SimpleExtension.Function::key, function -> function, (first, later) -> first));

  private final ExtensionCollector called = new ExtensionCollector();

  /**
   * Returns the number by which the plan refers to a function.
   *
   * @param arguments the short name of each one's type
   */
  int reference(String name, List<String> arguments) {
    List<String> generic = Lists.map(arguments, type -> "any");
    List<String> mixed = Lists.map(arguments, type -> type.equals("i32") ? type : "any");
    // A function of any number of arguments lists only the first ones.
    return Stream.of(arguments, generic, mixed)
        .flatMap(types ->
            Stream.of(
                types,
                types.subList(0, Math.min(2, types.size())),
                types.subList(0, Math.min(1, types.size()))))
        .map(types -> BY_SIGNATURE.get(name + ":" + String.join("_", types)))
        .filter(function ->
            function != null
                && (function.variadic().isPresent() || function.args().size() == arguments.size()))
        .findFirst()
        .map(called::getFunctionReference)
        .orElseThrow(() -> Substrait.refusal(name + "(" + String.join(", ", arguments) + ")"));
  }

  io.substrait.proto.Plan declaredIn(io.substrait.proto.Plan.Builder plan) {
    called.addExtensionsToPlan(plan);
    return plan.build();
  }
}
