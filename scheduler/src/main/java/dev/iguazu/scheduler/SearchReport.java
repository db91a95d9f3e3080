package dev.iguazu.scheduler;

import dev.iguazu.xforms.RuleLog;
import java.util.List;

/**
 * What an {@link Inspection} asked for. Whatever it did not ask for is empty.
 *
 * @param memo the groups of the query's searches, each after the inputs of its first expression
 * @param times those of the searches alone, which come with the rules' statistics
 */
public record SearchReport(
    List<RuleLog.Tally> tallies,
    List<RuleLog.Firing> firings,
    List<GroupReport> memo,
    JobTimes times) {
  public static final SearchReport NONE =
      new SearchReport(List.of(), List.of(), List.of(), JobTimes.NONE);
}
