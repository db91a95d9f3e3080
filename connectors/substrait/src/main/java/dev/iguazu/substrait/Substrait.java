package dev.iguazu.substrait;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.util.JsonFormat;
import dev.iguazu.algebra.DeepStack;
import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.planner.Plan;
import dev.iguazu.scheduler.SearchOptions;
import io.substrait.proto.PlanRel;
import io.substrait.proto.RelRoot;
import io.substrait.proto.Version;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Turns a plan into Substrait. What that cannot say with the same meaning is refused by name. */
public final class Substrait {
  private Substrait() {}

  /** Returns options under which plans have only operators that Substrait has too. */
  public static SearchOptions restrict(SearchOptions options) {
    SearchOptions unrefined = options.withoutRefinements();
    Set<String> disabled = unrefined.rules().disabledNames();
    disabled.addAll(
        List.of("ImplementMergeJoin", "ImplementMergeFullJoin", "ImplementStreamAggregate"));
    return unrefined.withDisabledRules(disabled);
  }

  /** Takes a plan that was made under {@linkplain #restrict restricted} options. */
  public static io.substrait.proto.Plan of(Plan plan) {
    return written(plan, Function.identity());
  }

  /** Returns the same in its binary form. */
  public static byte[] bytes(Plan plan) {
    return written(plan, io.substrait.proto.Plan::toByteArray);
  }

  /** Returns the same in the JSON form of Protocol Buffers, on one line. */
  public static String json(Plan plan) {
    return written(plan, Substrait::print);
  }

  /**
   * Protocol Buffers take many frames for each level of a plan or an expression, so any plan gets a
   * deep stack.
   */
  private static <T> T written(Plan plan, Function<io.substrait.proto.Plan, T> form) {
    return DeepStack.call(() -> {
      DeepStack.reachOperators(Integer.MAX_VALUE);
      return form.apply(translate(plan));
    });
  }

  private static io.substrait.proto.Plan translate(Plan plan) {
    Functions functions = new Functions();
    RelRoot root =
        RelRoot.newBuilder()
            .setInput(
                new Relations(functions)
                    .select(plan.root(), Lists.map(plan.outputs(), Query.Output::column)))
            .addAllNames(Lists.map(plan.outputs(), Query.Output::name))
            .build();
    io.substrait.plan.Plan.Version version = io.substrait.plan.Plan.Version.DEFAULT_VERSION;
    return functions.declaredIn(
        io.substrait.proto.Plan.newBuilder()
            .setVersion(
                Version.newBuilder()
                    .setMajorNumber(version.getMajor())
                    .setMinorNumber(version.getMinor())
                    .setPatchNumber(version.getPatch())
                    .setProducer("iguazu"))
            .addRelations(PlanRel.newBuilder().setRoot(root)));
  }

  private static String print(io.substrait.proto.Plan plan) {
    try {
      return JsonFormat.printer().omittingInsignificantWhitespace().print(plan);
    } catch (InvalidProtocolBufferException e) {
      throw new IllegalStateException(e);
    }
  }

  static IguazuException refusal(String construct) {
    return new IguazuException(construct + " cannot be written as Substrait with the same meaning");
  }
}
