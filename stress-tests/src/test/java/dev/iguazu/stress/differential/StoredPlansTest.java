package dev.iguazu.stress.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Plan;
import dev.iguazu.planner.PlanStore;
import dev.iguazu.planner.Planner;
import dev.iguazu.planner.Request;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.stress.query.RandomDatabase;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Any plan comes back from a store as it went in, and cannot be changed by those who share it. */
class StoredPlansTest {
  @Test
  void randomPlansComeBackWhole() throws ReflectiveOperationException {
    Map<String, byte[]> entries = new HashMap<>();
    PlanStore store =
        new PlanStore() {
          @Override
          public byte[] get(byte[] key) {
            return entries.get(Arrays.toString(key));
          }

          @Override
          public void put(byte[] key, byte[] entry) {
            entries.put(Arrays.toString(key), entry);
          }
        };
    try (Planner planner =
        Planner.builder().driver(Driver.INLINE).cacheBytes(0).planStore(store).build()) {
      for (int seed = 0; seed < 200; seed++) {
        RandomDatabase database = new RandomDatabase(seed / 20);
        String sql = database.query(seed).sql();
        Request request =
            Request.of(sql).withCatalog(Catalog.fromDdl(String.join(";", database.definitions())));
        Plan searched = planner.plan(request);
        Plan stored = planner.plan(request);
        assertThat(stored.origin()).as(sql).isEqualTo(Plan.Origin.STORE);
        assertThat(stored.root()).as(sql).isEqualTo(searched.root());
        assertThat(stored.explainWithRules()).as(sql).isEqualTo(searched.explainWithRules());
        assertImmutable(searched, "the plan");
      }
    }
  }

  private static void assertImmutable(Object part, String where)
      throws ReflectiveOperationException {
    if (part instanceof List<?> list) {
      assertThat(list).as(where).isUnmodifiable();
      for (Object element : list) {
        assertImmutable(element, where);
      }
    } else if (part instanceof Record) {
      for (RecordComponent component : part.getClass().getRecordComponents()) {
        assertImmutable(
            component.getAccessor().invoke(part), part.getClass() + "." + component.getName());
      }
    }
  }
}
