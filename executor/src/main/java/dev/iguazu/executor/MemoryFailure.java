package dev.iguazu.executor;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.executor.pipeline.Allowance;
import dev.iguazu.executor.pipeline.Workers;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns a want of memory into a message that names the operator and the remedies. */
final class MemoryFailure {
  private static final String REMEDIES =
      "; or have the query keep fewer rows or columns, with a filter, a LIMIT or a missing join condition";

  private MemoryFailure() {}

  static <T extends @Nullable Object> T blaming(
      Supplier<String> culprit, Workers workers, Supplier<T> work) {
    try {
      return work.get();
    } catch (Allowance.Exceeded _) {
      throw new IguazuException(
          String.format(
              Locale.ROOT,
              "%s needs more than the memory limit of %,.1f MB. Raise --memory-limit%s",
              culprit.get(),
              workers.allowance().limit() / 0x1p20,
              REMEDIES));
    } catch (OutOfMemoryError error) {
      throw new IguazuException(
          culprit.get() + " needs more memory than the Java heap has. Raise -Xmx" + REMEDIES,
          error);
    }
  }

  static String nameOf(PlanNode node) {
    List<String> tables = node.relations();
    String name = node.operator().getClass().getSimpleName();
    return tables.isEmpty()
        ? name
        : name
            + " over "
            + String.join(", ", tables.subList(0, Math.min(tables.size(), 3)))
            + (tables.size() > 3 ? " and more" : "");
  }
}
