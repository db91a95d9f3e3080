package dev.iguazu.spark;

import org.apache.spark.sql.SparkSessionExtensions;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/** What the setting {@code spark.sql.extensions} names to have Iguazu order a session's joins. */
public final class IguazuExtensions extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
  /** The setting that turns the extension off while it is false. */
  public static final String ENABLED = "spark.iguazu.enabled";

  /** At that point filters have been pushed down, and nothing has relied on an order of joins. */
  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    extensions.injectPreCBORule(ReorderJoins::new);
    return BoxedUnit.UNIT;
  }
}
