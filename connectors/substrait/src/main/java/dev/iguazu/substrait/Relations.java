package dev.iguazu.substrait;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.QualifiedName;
import dev.iguazu.algebra.logical.Buffer;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.AggregateOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.AggregateStage;
import dev.iguazu.algebra.physical.PhysicalOperator.Append;
import dev.iguazu.algebra.physical.PhysicalOperator.Compute;
import dev.iguazu.algebra.physical.PhysicalOperator.Exchange;
import dev.iguazu.algebra.physical.PhysicalOperator.GenerateSeries;
import dev.iguazu.algebra.physical.PhysicalOperator.Iterate;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.ListRows;
import dev.iguazu.algebra.physical.PhysicalOperator.Materialize;
import dev.iguazu.algebra.physical.PhysicalOperator.MergeJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.ReadBuffer;
import dev.iguazu.algebra.physical.PhysicalOperator.Select;
import dev.iguazu.algebra.physical.PhysicalOperator.Slice;
import dev.iguazu.algebra.physical.PhysicalOperator.SlideWindow;
import dev.iguazu.algebra.physical.PhysicalOperator.Sort;
import dev.iguazu.algebra.physical.PhysicalOperator.StreamAggregate;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PhysicalOperator.TopN;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.property.SortKey;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Coalesce;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Frame;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.WindowCall;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.xforms.derive.Repeatability;
import io.substrait.proto.AggregateRel;
import io.substrait.proto.CrossRel;
import io.substrait.proto.Expression;
import io.substrait.proto.FetchRel;
import io.substrait.proto.FilterRel;
import io.substrait.proto.JoinRel;
import io.substrait.proto.NamedStruct;
import io.substrait.proto.ProjectRel;
import io.substrait.proto.ReadRel;
import io.substrait.proto.Rel;
import io.substrait.proto.RelCommon;
import io.substrait.proto.SetRel;
import io.substrait.proto.SortRel;
import io.substrait.proto.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Translates operators. Substrait knows a column by its position, so each result lists its own. */
final class Relations {
  private record Written(Rel rel, List<Column> fields) {
    Written(Rel.Builder rel, List<Column> fields) {
      this(rel.build(), fields);
    }
  }

  /** A common table is repeated for each reader, which can multiply. */
  private static final long MOST_REPEATED_BYTES = 64 << 20;

  private final Functions functions;
  private final Map<Buffer, Rel> buffers = new HashMap<>();
  private long repeatedBytes;

  Relations(Functions functions) {
    this.functions = functions;
  }

  Rel select(PlanNode node, List<Column> columns) {
    return keeping(write(node), columns).rel;
  }

  private Expressions on(Written input) {
    return new Expressions(functions, input.fields);
  }

  private Written write(PlanNode node) {
    return switch (node.operator()) {
      case TableScan scan when scan.ordering().isAny() -> filtered(read(scan), scan.conditions());
      case ListRows list -> list(list);
      case Select select -> filtered(write(node.input()), select.conditions());
      case Compute compute -> {
        Written input = write(node.input());
        List<Assignment> needed =
            compute.assignments().stream()
                .filter(each -> node.columns().contains(each.column()))
                .toList();
        yield project(
            input,
            Lists.map(needed, each -> on(input).of(each.value())),
            Lists.map(needed, Assignment::column));
      }
      case JoinOperator join when !(join instanceof MergeJoin) ->
          join(join, write(node.input()), write(node.right()));
      case AggregateStage stage when stage.isFinal() -> write(node.input());
      case Exchange exchange -> write(node.input());
      case AggregateOperator groups when !(groups instanceof StreamAggregate) ->
          aggregate(write(node.input()), groups);
      case SlideWindow window ->
          windowed(write(node.input()), window.partition(), window.ordering(), window.calls());
      case Sort sort -> sorted(write(node.input()), sort.ordering());
      case TopN top ->
          fetch(sorted(write(node.input()), top.ordering()), top.offset(), top.count());
      case Slice slice -> fetch(write(node.input()), slice.offset(), slice.count());
      case Append append -> append(node, append);
      case Materialize fill -> materialize(node, fill);
      case ReadBuffer read -> repeat(read);
      case Iterate loop -> throw Substrait.refusal("WITH RECURSIVE");
      case GenerateSeries series -> throw Substrait.refusal("generate_series");
      case PhysicalOperator other ->
          throw Substrait.refusal("the operator " + other.getClass().getSimpleName());
    };
  }

  /** The Substrait library has no way to share a relation. */
  private Written materialize(PlanNode node, Materialize fill) {
    if (Lists.any(node.input().nodes(), each -> choosesAmongTies(each.operator()))) {
      throw Substrait.refusal(
          "a common table that is read twice and has a limit or numbers its rows");
    }
    buffers.put(fill.buffer(), select(node.input(), fill.inputFields()));
    return write(node.right());
  }

  private static boolean choosesAmongTies(PhysicalOperator operator) {
    return operator instanceof SlideWindow window
        ? Lists.any(window.calls(), Repeatability::ignoresPeers)
        : operator instanceof TopN || operator instanceof Slice;
  }

  private Written repeat(ReadBuffer read) {
    Rel rows = requireNonNull(buffers.get(read.buffer()));
    repeatedBytes += rows.getSerializedSize();
    if (repeatedBytes > MOST_REPEATED_BYTES) {
      throw Substrait.refusal("a query whose common tables are read so often");
    }
    return new Written(rows, read.fields());
  }

  private static NamedStruct schemaOf(List<ColumnDefinition> columns) {
    return NamedStruct.newBuilder()
        .addAllNames(Lists.map(columns, ColumnDefinition::name))
        .setStruct(
            Type.Struct.newBuilder()
                .setNullability(Type.Nullability.NULLABILITY_REQUIRED)
                .addAllTypes(
                    Lists.map(columns, column -> Types.proto(column.type(), column.nullable()))))
        .build();
  }

  private static Written read(TableScan scan) {
    QualifiedName qualified = scan.table().layout().qualifiedName();
    ReadRel.Builder read =
        ReadRel.newBuilder()
            .setBaseSchema(schemaOf(scan.table().columns()))
            .setNamedTable(
                ReadRel.NamedTable.newBuilder()
                    .addAllNames(
                        qualified == null
                            ? List.of(scan.table().name())
                            : List.of(qualified.schema(), qualified.name())));
    List<Expression> columns = Lists.map(scan.read().ordinals(), Expressions::field);
    return project(
        Rel.newBuilder().setRead(read).build(),
        scan.table().columns().size(),
        columns,
        List.copyOf(scan.read().columns()));
  }

  private static Written list(ListRows list) {
    ReadRel.VirtualTable.Builder rows = ReadRel.VirtualTable.newBuilder();
    for (List<Literal> row : list.rows()) {
      rows.addExpressions(
          Expression.Nested.Struct.newBuilder()
              .addAllFields(
                  Lists.map(
                      row,
                      value ->
                          Expression.newBuilder().setLiteral(Types.literal(value, true)).build())));
    }
    List<ColumnDefinition> columns =
        Lists.map(list.fields(), field -> new ColumnDefinition(field.name(), field.type(), true));
    return new Written(
        Rel.newBuilder()
            .setRead(ReadRel.newBuilder().setBaseSchema(schemaOf(columns)).setVirtualTable(rows)),
        list.fields());
  }

  private Written filtered(Written input, List<Scalar> conditions) {
    return conditions.isEmpty()
        ? input
        : new Written(
            Rel.newBuilder()
                .setFilter(
                    FilterRel.newBuilder()
                        .setInput(input.rel)
                        .setCondition(on(input).of(And.of(conditions)))),
            input.fields);
  }

  private Written keeping(Written input, List<Column> columns) {
    return input.fields.equals(columns)
        ? input
        : project(input, Lists.map(columns, on(input)::of), columns);
  }

  private static Written project(Written input, List<Expression> values, List<Column> columns) {
    return project(input.rel, input.fields.size(), values, columns);
  }

  /** A projection adds to its input's fields, so only the new ones are emitted. */
  private static Written project(
      Rel input, int width, List<Expression> values, List<Column> columns) {
    RelCommon.Emit.Builder added =
        RelCommon.Emit.newBuilder()
            .addAllOutputMapping(IntStream.range(width, width + values.size()).boxed().toList());
    return new Written(
        Rel.newBuilder()
            .setProject(
                ProjectRel.newBuilder()
                    .setInput(input)
                    .addAllExpressions(values)
                    .setCommon(RelCommon.newBuilder().setEmit(added))),
        columns);
  }

  private Written join(JoinOperator join, Written left, Written right) {
    JoinKind kind = join.type().kind();
    List<Scalar> conditions = Lists.concatenate(join.keys(), join.conditions());
    List<Column> both = Lists.concatenate(left.fields, right.fields);
    if (kind == JoinKind.INNER && conditions.isEmpty()) {
      return new Written(
          Rel.newBuilder().setCross(CrossRel.newBuilder().setLeft(left.rel).setRight(right.rel)),
          both);
    }
    Scalar test = join.type().test();
    Scalar matches =
        switch (kind) {
          case NULL_AWARE_ANTI ->
              And.of(
                  Lists.concatenate(
                      conditions, List.of(new Coalesce(List.of(test, Literal.TRUE)))));
          // Only the test may make the mark NULL.
          case MARK ->
              And.of(
                  join.type()
                      .scalarsWith(
                          Lists.map(
                              conditions, each -> new Coalesce(List.of(each, Literal.FALSE)))));
          default -> And.of(conditions);
        };
    String type =
        switch (kind) {
          case FULL -> "OUTER";
          case SEMI, ANTI, MARK -> "LEFT_" + kind;
          case NULL_AWARE_ANTI -> "LEFT_ANTI";
          default -> kind.name();
        };
    return new Written(
        Rel.newBuilder()
            .setJoin(
                JoinRel.newBuilder()
                    .setLeft(left.rel)
                    .setRight(right.rel)
                    .setType(JoinRel.JoinType.valueOf("JOIN_TYPE_" + type))
                    .setExpression(new Expressions(functions, both).of(matches))),
        !kind.keepsLeft()
            ? right.fields
            : kind.keepsRight()
                ? both
                : Lists.concatenate(left.fields, Lists.ofNullable(join.type().mark())));
  }

  private Written aggregate(Written rows, AggregateOperator groups) {
    Written input = rows;
    List<AggregateCall> calls = new ArrayList<>();
    for (AggregateCall call : groups.calls()) {
      boolean isMax = call.kind() == AggregateCall.Kind.MAX;
      if ((isMax || call.kind() == AggregateCall.Kind.MIN)
          && call.column().type().kind() == TypeKind.TEXT) {
        input = withFirstText(input, groups.keys(), call, isMax);
        calls.add(
            new AggregateCall(
                call.column(), AggregateCall.Kind.ANY_VALUE, List.of(input.fields.getLast())));
      } else {
        calls.add(call);
      }
    }
    AggregateRel.Builder aggregate =
        AggregateRel.newBuilder()
            .setInput(input.rel)
            .addAllGroupingExpressions(Lists.map(groups.keys(), on(input)::of))
            .addAllMeasures(Lists.map(calls, new Measures(on(input))::aggregate));
    aggregate.addGroupings(
        AggregateRel.Grouping.newBuilder()
            .addAllExpressionReferences(IntStream.range(0, groups.keys().size()).boxed().toList()));
    return new Written(
        Rel.newBuilder().setAggregate(aggregate),
        Lists.concatenate(groups.keys(), Lists.map(calls, AggregateCall::column)));
  }

  /** The standard functions lack the least and the greatest text, so a window finds them. */
  private Written withFirstText(
      Written input, List<Column> keys, AggregateCall call, boolean descending) {
    Column text = call.column().derive("text", DataType.TEXT);
    WindowCall first =
        new WindowCall(
            call.column().derive("first", DataType.TEXT),
            WindowCall.Positional.FIRST_VALUE,
            List.of(text),
            false,
            Frame.DEFAULT);
    return windowed(
        adding(input, List.of(on(input).of(call.arguments().getFirst())), List.of(text)),
        keys,
        new Ordering(List.of(new SortKey(text, descending, false))),
        List.of(first));
  }

  private Written windowed(
      Written input, List<Column> partition, Ordering ordering, List<WindowCall> calls) {
    Measures measures = new Measures(on(input));
    return adding(
        input,
        Lists.map(calls, call -> measures.window(partition, ordering, call)),
        Lists.map(calls, WindowCall::column));
  }

  private static Written adding(Written input, List<Expression> values, List<Column> columns) {
    return new Written(
        Rel.newBuilder()
            .setProject(ProjectRel.newBuilder().setInput(input.rel).addAllExpressions(values)),
        Lists.concatenate(input.fields, columns));
  }

  private Written sorted(Written input, Ordering ordering) {
    return ordering.isAny()
        ? input
        : new Written(
            Rel.newBuilder()
                .setSort(
                    SortRel.newBuilder()
                        .setInput(input.rel)
                        .addAllSorts(on(input).sorts(ordering))),
            input.fields);
  }

  @SuppressWarnings("deprecation") // The Substrait library reads only these fields.
  private static Written fetch(Written input, long offset, long count) {
    return new Written(
        Rel.newBuilder()
            .setFetch(
                FetchRel.newBuilder()
                    .setInput(input.rel)
                    .setOffset(offset)
                    .setCount(count == Limit.ALL ? -1 : count)),
        input.fields);
  }

  private Written append(PlanNode node, Append append) {
    SetRel.Builder union = SetRel.newBuilder().setOp(SetRel.SetOp.SET_OP_UNION_ALL);
    for (int input = 0; input < node.inputs().size(); input++) {
      union.addInputs(select(node.inputs().get(input), append.inputFields().get(input)));
    }
    return new Written(Rel.newBuilder().setSet(union), append.fields());
  }
}
