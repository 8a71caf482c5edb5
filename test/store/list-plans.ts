/** A store of many ordinary runs, in which each filter finds only the oldest few, and the index that must serve it. */
import { nodeTag, waitTag } from "../../src/core/tags.js";

export const RUNS = 20_000;

/** `numbers` is a table of `n` from 1 to `RUNS`. */
export const fill = (numbers) => `
  insert into runs (id, kind, name, definition_digest, request_digest, parent_id, state, needs_attention, revision,
    last_sequence, history_length, created_ms, updated_ms, head, labels, whereabouts)
  select 'run-' || n, case when n < 4 then 'payout' else 'workflow' end, case when n % 2 = 1 then 'odd' else 'even' end,
    case when n < 4 then 'old' else 'new' end, '', case when n < 4 then 'parent' end,
    case when n < 4 then 'FAILED' when n % 2 = 1 then 'COMPLETED' else 'WAITING' end, case when n < 4 then 1 else 0 end,
    1, 0, 0, n, n, '{}', case when n < 4 then 'a=rare' else 'a=common' end,
    case when n < 4 then '${nodeTag("ask")}\n${waitTag("TASK")}' end
  from ${numbers} order by n;
  insert into run_tags select labels, position from runs;
  insert into run_tags select '${nodeTag("ask")}', position from runs where whereabouts is not null;
  insert into run_tags select '${waitTag("TASK")}', position from runs where whereabouts is not null;`;

/** Each filter, how many runs it finds, and its index. */
export const CASES = [
  [{ kind: "payout" }, 3, "runs_by_kind"],
  [{ states: ["FAILED"] }, 3, "runs_by_kind"],
  [{ name: "none" }, 0, "runs_by_name"],
  // Half of all runs have this name, and half have this state.
  [{ name: "odd", states: ["WAITING"] }, 0, "runs_by_name"],
  [{ definitionDigest: "old" }, 3, "runs_by_definition"],
  [{ parentId: "parent" }, 3, "runs_by_parent"],
  [{ needsAttention: true }, 3, "runs_needing_attention"],
  [{ labels: ["a=rare"] }, 3, "run_tags"],
  [{ labels: ["a=common"], states: ["FAILED"] }, 0, "runs_by_kind"],
  [{ whereabouts: [nodeTag("ask")] }, 3, "run_tags"],
  [{ whereabouts: [waitTag("TASK")], name: "odd" }, 2, "run_tags"],
  [{ untilMs: 4 }, 3, "run_spans"],
  [{ sinceMs: RUNS - 2 }, 3, "run_spans"],
];

/** A walk through every run would take more than a dozen. */
export const MOST_STATEMENTS = 8;
