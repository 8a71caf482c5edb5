/** The shape of a portable TxFlow. What depends on bindings, policy or other steps is left to `sideflow validate`. */
import {
  BACKOFFS,
  MODES,
  MONITORING_HORIZONS,
  PARAMETER_TYPES,
  REBUILD_SCOPES,
  ROLLBACK_ACTIONS,
} from "../../src/txflow/document/flow.js";
import { API_VERSION } from "../../src/txflow/document/portable.js";
import { choice, DRAFT, flag, integer, list, mapOf, record, type Schema, text } from "./json-schema.js";
import { DEFINITIONS, transaction } from "./transaction-schema.js";

const duration = (description: string): Schema => ({
  ...text(`${description} Such as 500ms, 10s, 5m, 2h or P2D.`),
  pattern: String.raw`^(\d+(ms|s|m|h)|P[\dDTHMS.]+)$`,
});
const stepIds = (description: string): Schema => list(description, { type: "string" });

const parameter = record(
  "A value that the caller binds.",
  { type: choice("An address and an asset unit are strings.", PARAMETER_TYPES) },
  {
    required: flag("The caller must bind it. It then has no default."),
    default: { description: "Its value if the caller gives none.", type: ["string", "integer", "boolean"] },
    minimum: integer("The least that an integer may be."),
    maximum: integer("The most that an integer may be."),
    max_length: integer("The longest that a string may be.", 0),
    sensitive: flag("Keeps the value out of the store, logs and diagnostics. It cannot have a default."),
  },
);

const execution = record(
  "Requests that the operator's policy may lower or refuse.",
  {},
  {
    mode: choice("SEQUENTIAL, the default, confirms each step before it builds the next.", MODES),
    retry: record(
      "How a step that failed is tried again. Without this, it is tried once.",
      {},
      {
        max_attempts: integer("Attempts in all. The default is 3.", 1, 100),
        backoff: choice("How the wait grows. The default is exponential.", [
          ...BACKOFFS,
          ...BACKOFFS.map((name) => name.toUpperCase()),
        ]),
        initial_delay: duration("The first wait. The default is 1s."),
        max_delay: duration("The longest wait. The default is 30s."),
        jitter: {
          description: "The part of a wait that is random. The default is 0.2.",
          type: "number",
          minimum: 0,
          maximum: 1,
        },
      },
    ),
    confirmation: record(
      "When a transaction counts as confirmed.",
      {},
      {
        preset: choice("A depth of 10, 6, 3 or 1. Written fields win over it.", [
          "defaults",
          "testnet",
          "devnet",
          "quick",
        ]),
        min_confirmations: integer("The depth, in blocks.", 0, 100_000),
        check_interval: duration("The time between looks at the chain."),
        timeout: duration("How long to wait for that depth."),
      },
    ),
    rollback: record(
      "What to do when a transaction leaves the chain.",
      { action: choice("What to do.", ROLLBACK_ACTIONS) },
      {
        monitoring_horizon: choice("How long to watch for it.", MONITORING_HORIZONS),
        rebuild_scope: choice("What may be built again.", REBUILD_SCOPES),
        max_recovery_cycles: integer("How many rollbacks to recover from. The default is 3.", 0, 100),
        reinclusion_window: duration("How long to wait for it to come back. The default is 2m."),
        minimum_consistent_absence_observations: integer(
          "How often it must be seen to be absent. The default is 2.",
          1,
          100,
        ),
      },
    ),
    validity: record(
      "When transactions expire.",
      { window: duration("How long each is valid for.") },
      { resubmit_safety_margin: integer("Slots that recovery keeps clear of the expiry.", 0) },
    ),
  },
);

const output = record("One output of this step's transaction.", {
  select: record("Which one.", { output_index: integer("The first payment is output 0.", 0) }),
  expect: choice("How many it must match.", ["exactly_one"]),
});

const step = record(
  "One transaction.",
  { id: text("Unique within the flow."), transaction },
  {
    description: text("For people."),
    needs: stepIds("Earlier steps. It records an order, and nothing else."),
    funding_from: stepIds("Earlier steps whose outputs coin selection may use before they are confirmed."),
    outputs: mapOf("Names for outputs, which later steps spend as a flow_output.", output),
  },
);

export function txFlowSchema(): Schema {
  const flow = record("An ordered list of Cardano transactions, in the format of cardano-client-lib TxFlow.", {
    api_version: choice("The version of the format.", [API_VERSION, `${API_VERSION}alpha1`]),
    kind: choice("The kind of document.", ["TxFlow"]),
    metadata: record(
      "What the flow is called.",
      { name: text("The name under which it is registered.") },
      {
        description: text("For people."),
        version: text("Your own, as text."),
        annotations: mapOf("Text by name.", { type: "string" }),
      },
    ),
    spec: record(
      "What the flow does.",
      { steps: { ...list("They run in written order.", step), minItems: 1, maxItems: 1_000 } },
      {
        network: { ...text("It must be the backend's."), examples: ["mainnet", "preprod", "preview"] },
        parameters: mapOf("By name. A transaction reads one as inputs.NAME, in an expression.", parameter),
        execution,
      },
    ),
  });
  return { $schema: DRAFT, title: "TxFlow", ...flow, definitions: DEFINITIONS };
}
