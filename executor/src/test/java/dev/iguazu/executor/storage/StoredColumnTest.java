package dev.iguazu.executor.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.RandomValues;
import dev.iguazu.executor.vector.TextPool;
import dev.iguazu.executor.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class StoredColumnTest {
  private static final int BLOCK = StoredColumn.BLOCK_ROWS;

  private static StoredColumn store(DataType type, List<?> values) {
    ColumnBuilder builder = new ColumnBuilder(type);
    values.forEach(builder::append);
    return builder.build();
  }

  private static List<Object> boxed(Vector vector) {
    return IntStream.range(0, vector.size()).mapToObj(vector::get).toList();
  }

  private static Vector readAll(StoredColumn column) {
    Vector vector = new Vector(column.type());
    column.read(0, column.size(), vector);
    return vector;
  }

  static List<DataType> types() {
    return RandomValues.TYPES;
  }

  @ParameterizedTest
  @MethodSource("types")
  void givesBackValuesThatWidenFromBlockToBlock(DataType type) {
    Random random = new Random(1);
    List<Object> values = new ArrayList<>();
    for (RandomValues source :
        List.of(
            new RandomValues(random, 10, 0, 0),
            new RandomValues(random, 1000, 0.3, 0.3),
            new RandomValues(random, 10, 1, 0))) {
      Stream.generate(() -> source.next(type)).limit(BLOCK + 5).forEach(values::add);
    }
    StoredColumn column = store(type, values);
    assertThat(boxed(readAll(column))).isEqualTo(values);

    int[] offsets = random.ints(500, 0, values.size() - 7).toArray();
    Vector gathered = new Vector(type);
    column.gather(7, offsets, offsets.length, gathered);
    assertThat(boxed(gathered))
        .isEqualTo(Arrays.stream(offsets).mapToObj(i -> values.get(7 + i)).toList());

    List<Object> known = values.stream().filter(Objects::nonNull).sorted(Values::compare).toList();
    assertThat(column.nullCount()).isEqualTo(values.size() - known.size());
    assertThat(column.min()).isEqualTo(type.equals(DataType.TEXT) ? null : known.getFirst());
    assertThat(column.max()).isEqualTo(type.equals(DataType.TEXT) ? null : known.getLast());
  }

  @ParameterizedTest
  @ValueSource(longs = {127, 128, -128, -129, 32_767, 32_768, -32_769, 1L << 31, -(1L << 31) - 1})
  void packsValuesAtTheEdgeOfEachWidth(long value) {
    assertThat(store(DataType.BIGINT, List.of(value)).value(0)).isEqualTo(value);
  }

  @Test
  void keepsADictionaryOnlyForRepeatedText() {
    IntFunction<List<String>> texts =
        distinct ->
            IntStream.range(0, 600_000)
                .mapToObj(i -> "a text of some length, " + i % distinct)
                .toList();
    TextPool repeated = readAll(store(DataType.TEXT, texts.apply(50))).texts();
    assertThat(repeated.isDictionary()).isTrue();
    assertThat(repeated.size()).isEqualTo(50);

    Vector unique = readAll(store(DataType.TEXT, texts.apply(600_000)));
    assertThat(unique.texts().isDictionary()).isFalse();
    assertThat(boxed(unique)).isEqualTo(texts.apply(600_000));
  }

  @Test
  void holdsTextsLongerThanAPage() {
    List<String> texts = List.of("a", "x".repeat(5_000_000), "", "b");
    assertThat(boxed(readAll(store(DataType.TEXT, texts)))).isEqualTo(texts);
  }

  @Test
  void boundsRuleOutBlocks() {
    List<Long> values = new ArrayList<>(LongStream.range(0, BLOCK).boxed().toList());
    values.addAll(Collections.nCopies(BLOCK, null));
    values.add(-1L);
    StoredColumn column = store(DataType.BIGINT, values);
    BiFunction<Comparison.Operator, Long, List<Integer>> blocks =
        (operator, value) -> {
          Vector constant =
              Vector.of(DataType.BIGINT, List.of(new Literal(value, DataType.BIGINT)));
          return Stream.of(0, 1, 2)
              .filter(block -> column.mayHold(block, operator, constant))
              .toList();
        };
    assertThat(blocks.apply(Comparison.Operator.EQUAL, 5L)).containsExactly(0);
    assertThat(blocks.apply(Comparison.Operator.LESS, 0L)).containsExactly(2);
    assertThat(blocks.apply(Comparison.Operator.LESS_OR_EQUAL, 0L)).containsExactly(0, 2);
    assertThat(blocks.apply(Comparison.Operator.NOT_EQUAL, -1L)).containsExactly(0);
    assertThat(blocks.apply(Comparison.Operator.GREATER, BLOCK - 1L)).isEmpty();
  }

  @Test
  void visitsEqualValuesAlike() {
    Set<Object> seen = new HashSet<>();
    StoredColumn.Visitor visitor =
        new StoredColumn.Visitor() {
          @Override
          public void visit(long key) {
            seen.add(key);
          }

          @Override
          public void visitText(byte[] utf8, int from, int to) {
            seen.add(new String(utf8, from, to - from, UTF_8));
          }
        };
    store(DataType.DOUBLE, Arrays.asList(0.0, -0.0, null, 1.0, 1.0)).visitValues(visitor);
    assertThat(seen).hasSize(2);
    seen.clear();
    store(DataType.TEXT, Arrays.asList("é", null, "", "é")).visitValues(visitor);
    assertThat(seen).containsExactlyInAnyOrder("é", "");
  }

  @Test
  void refusesValuesOutsideTheType() {
    assertThatThrownBy(() -> new ColumnBuilder(DataType.SMALLINT).appendLong(40_000))
        .hasMessage("smallint out of range");
    assertThatThrownBy(() -> new ColumnBuilder(DataType.decimal(4, 2)).appendLong(10_000))
        .hasMessage("decimal(4,2) out of range");
    assertThatThrownBy(() -> new ColumnBuilder(DataType.DATE).appendParsed("soon"))
        .isInstanceOf(EvaluationException.class);
  }
}
