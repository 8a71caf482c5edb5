/** The flags by which `list`, and the commands that change many runs, choose their runs. */
import type { MessageInitShape } from "@bufbuild/protobuf";
import { timestampFromMs } from "@bufbuild/protobuf/wkt";
import { type ListRunsRequestSchema, RunKind, WaitKind } from "../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../gen/ts/sideflow/v1/run_state_pb.js";
import { enumArgument, labelsArgument, readDurationMs, timeArgumentMs } from "./arguments.js";
import { Misuse } from "./io.js";

export interface FilterFlags {
  readonly kind?: string;
  readonly name?: string;
  readonly definition?: string;
  readonly state?: readonly string[];
  readonly label?: readonly string[];
  readonly since?: string;
  readonly until?: string;
  readonly node?: string;
  readonly waitingFor?: string;
  readonly parent?: string;
  readonly attention?: true;
}

export type Filter = Exclude<MessageInitShape<typeof ListRunsRequestSchema>, { $typeName: string }>;

const KINDS = { ...RunKind, TXFLOW: RunKind.EXECUTION };

/** Has only the parts that were given, so it is empty if none was. */
export function filterOf(flags: FilterFlags): Filter {
  const { kind, name, definition, state, label, since, until, node, waitingFor, parent, attention } = flags;
  const filter: Filter = {
    kind: kind === undefined ? undefined : enumArgument("--kind", kind, KINDS),
    name,
    definitionDigest: definition === undefined ? undefined : digestArgument(definition),
    states: state?.map((written) => enumArgument("--state", written, RunState)),
    labels: label && labelsArgument(label),
    since: since === undefined ? undefined : timestampFromMs(pastArgumentMs("--since", since)),
    until: until === undefined ? undefined : timestampFromMs(pastArgumentMs("--until", until)),
    nodeId: node,
    waitingFor: waitingFor === undefined ? undefined : enumArgument("--waiting-for", waitingFor, WaitKind),
    parentRunId: parent,
    needsAttention: attention,
  };
  return Object.fromEntries(Object.entries(filter).filter(([, part]) => part !== undefined));
}

function digestArgument(written: string): string {
  if (/^[\da-f]{64}$/i.test(written)) return written.toLowerCase();
  throw new Misuse(`--definition must be a digest of 64 hex digits, but is ${JSON.stringify(written)}`);
}

/** A duration means that long ago. */
function pastArgumentMs(flag: string, written: string): number {
  const agoMs = readDurationMs(written);
  return agoMs === undefined ? timeArgumentMs(flag, written, ", or a duration such as 2h") : Date.now() - agoMs;
}
