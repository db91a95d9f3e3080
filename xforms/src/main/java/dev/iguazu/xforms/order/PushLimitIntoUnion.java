package dev.iguazu.xforms.order;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Branch;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.UnionAll;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.property.SortKey;
import dev.iguazu.algebra.scalar.Column;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Takes from each branch of a union only the rows that a limit can reach.
 *
 * <pre>
 * Limit(n from k, UnionAll(a, b))  =>  Limit(n from k, UnionAll(Limit(k + n, a), Limit(k + n, b)))
 * </pre>
 *
 * A row with k + n before it in its branch has as many before it in the union. The offset stays
 * above, as nothing says which branch the skipped rows come from.
 */
public final class PushLimitIntoUnion extends LimitPushdown {
  @Override
  public String description() {
    return "Limits each branch of a UNION ALL under a limit";
  }

  @Override
  Relation cutInputs(Relation operator, Ordering ordering, long rows) {
    if (!(operator instanceof UnionAll union)) {
      return operator;
    }
    List<Branch> branches =
        Lists.mapKeepingIdentity(
            union.branches(), branch -> cutBranch(union, branch, ordering, rows));
    return Lists.same(branches, union.branches()) ? union : new UnionAll(branches, union.fields());
  }

  private static Branch cutBranch(UnionAll union, Branch branch, Ordering ordering, long rows) {
    // A nested union is about to be flattened, which a limit would prevent.
    if (branch.relation() instanceof UnionAll) {
      return branch;
    }
    Map<Column, Column> sources = union.sourcesIn(branch);
    Map<Column, SortKey> keys = new LinkedHashMap<>();
    for (SortKey key : ordering.keys()) {
      Column source = requireNonNull(sources.get(key.column()));
      keys.putIfAbsent(source, new SortKey(source, key.descending(), key.nullsFirst()));
    }
    Ordering own = new Ordering(List.copyOf(keys.values()));
    return Lists.ifChanged(branch, branch.relation(), all -> cut(all, own, rows), branch::over);
  }
}
