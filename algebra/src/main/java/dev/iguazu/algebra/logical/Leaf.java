package dev.iguazu.algebra.logical;

import java.util.List;

/** An operator without inputs. */
public sealed interface Leaf extends Relation
    permits Scan, ConstantRows, CommonTableScan, BufferScan, Placeholder {
  @Override
  default List<Relation> inputs() {
    return List.of();
  }

  @Override
  default Relation withInputs(List<Relation> inputs) {
    return this;
  }
}
