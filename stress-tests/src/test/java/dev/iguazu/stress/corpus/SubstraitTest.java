package dev.iguazu.stress.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.physical.PhysicalOperator.Materialize;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Plan;
import dev.iguazu.planner.Planner;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.stress.Workloads;
import dev.iguazu.stress.query.RandomDatabase;
import dev.iguazu.substrait.Substrait;
import io.substrait.plan.ProtoPlanConverter;
import io.substrait.relation.NamedScan;
import io.substrait.relation.Rel;
import io.substrait.type.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The Substrait library reads plans back, which checks their fields, types and functions. */
class SubstraitTest {
  private static Planner plannerOf(Catalog catalog) {
    return Planner.builder()
        .catalog(catalog)
        .options(Substrait.restrict(SearchOptions.DEFAULT))
        .build();
  }

  private static void assertReadBack(Plan plan) throws InvalidProtocolBufferException {
    io.substrait.plan.Plan.Root root =
        new ProtoPlanConverter()
            .from(io.substrait.proto.Plan.parseFrom(Substrait.of(plan).toByteArray()))
            .getRoots()
            .getFirst();

    assertThat(root.getNames()).isEqualTo(Lists.map(plan.outputs(), Query.Output::name));
    assertThat(Lists.map(root.getInput().getRecordType().fields(), SubstraitTest::typeOf))
        .isEqualTo(Lists.map(plan.outputs(), output -> output.column().type()));
    if (!(plan.root().operator() instanceof Materialize)) {
      assertThat(shapeOf(root.getInput())).isEqualTo(shapeOf(plan.root()));
    }
  }

  private static DataType typeOf(Type type) {
    return switch (type) {
      case Type.Decimal decimal -> DataType.decimal(decimal.precision(), decimal.scale());
      case Type.Bool _ -> DataType.BOOLEAN;
      case Type.I16 _ -> DataType.SMALLINT;
      case Type.I32 _ -> DataType.INTEGER;
      case Type.I64 _ -> DataType.BIGINT;
      case Type.FP64 _ -> DataType.DOUBLE;
      case Type.Str _ -> DataType.TEXT;
      case Type.Date _ -> DataType.DATE;
      case Type.PrecisionTimestamp _ -> DataType.TIMESTAMP;
      default -> throw new AssertionError(type);
    };
  }

  private static String shapeOf(Rel rel) {
    return rel instanceof NamedScan scan
        ? scan.getNames().getLast()
        : nested(Lists.map(rel.getInputs(), SubstraitTest::shapeOf));
  }

  private static String shapeOf(PlanNode node) {
    return node.operator() instanceof TableScan scan
        ? scan.table().name()
        : nested(Lists.map(node.inputs(), SubstraitTest::shapeOf));
  }

  private static String nested(List<String> inputs) {
    return inputs.size() == 1 ? inputs.getFirst() : inputs.toString();
  }

  @ParameterizedTest
  @CsvSource({"tpch, 22", "tpcds, 99", "job, 113"})
  void everyQueryOfAWorkload(String workload, int count) throws IOException {
    try (Planner planner = plannerOf(Catalog.fromDdl(Workloads.read(workload + "/schema.sql")));
        Stream<Path> files = Files.list(Workloads.path(workload + "/queries"))) {
      assertThat(files)
          .hasSize(count)
          .allSatisfy(file -> assertReadBack(planner.plan(Files.readString(file))));
    }
  }

  @Test
  void randomQueriesAreReadBackOrRefusedByName() throws IOException {
    RandomDatabase database = new RandomDatabase(-1);
    int written = 0;
    try (Planner planner = plannerOf(Catalog.fromDdl(String.join(";", database.definitions())))) {
      for (int seed = 0; seed < 300; seed++) {
        try {
          assertReadBack(planner.plan(database.query(seed).sql()));
          written++;
        } catch (IguazuException refusal) {
          assertThat(refusal.getMessage())
              .containsAnyOf("cannot be written as Substrait", "out of range");
        }
      }
    }
    assertThat(written).isGreaterThan(60);
  }
}
