/** Reads the envelope of a portable document: everything but the steps' transactions. */
import type { SourceDocument } from "../../core/json/document.js";
import type { JsonObject } from "../../core/json/value.js";
import type { Draft } from "./draft.js";
import type { Finding } from "./findings.js";
import { type Flow, PARAMETER_TYPES, type Parameter, type Step } from "./flow.js";
import {
  anyValue,
  listOf,
  mapOf,
  nonBlank,
  object,
  oneOf,
  Place,
  type Reader,
  record,
  refine,
  required,
  string,
} from "./reader.js";
import { boolean, count, int64, within } from "./scalars.js";
import { execution } from "./settings.js";
import { show } from "./show.js";
import { findString } from "./tree.js";

export const API_VERSION = "txflow.cardano-client.dev/v1";
const API_VERSIONS = [API_VERSION, "txflow.cardano-client.dev/v1alpha1"];
const NAMESPACE = /^[a-z][a-z0-9_-]{0,31}$/;

const parameter: Reader<Parameter> = refine(
  record({
    type: required(oneOf(PARAMETER_TYPES)),
    required: boolean,
    default: anyValue,
    minimum: int64,
    maximum: int64,
    max_length: within(count, 0),
    sensitive: boolean,
  }),
  ({ max_length: maxLength, required = false, sensitive = false, ...rest }, place) => {
    const { minimum, maximum } = rest;
    if (required && rest.default !== undefined) place.at("default").fail("range", "cannot be set with required: true");
    if (minimum !== undefined && maximum !== undefined && minimum > maximum) {
      place.at("minimum").fail("range", `must not be above maximum (${maximum})`, String(minimum));
    }
    return { ...rest, maxLength, required, sensitive };
  },
);

const extensionFields = record({
  extension: required(nonBlank(string)),
  schema_version: required(nonBlank(string)),
  protocol: string,
  contract_version: string,
  deployment: object,
});

const extension: Reader<JsonObject> = refine(object, (members, place) => {
  if (!NAMESPACE.test(String(place.path.at(-1)))) return place.fail("value", `must have a name that fits ${NAMESPACE}`);
  const known = extensionFields(members, place);
  return known && new Map([...members].filter(([key]) => Object.hasOwn(known, key)));
});

const output: Reader<number> = refine(
  record({
    select: required(record({ output_index: required(within(count, 0)) })),
    expect: required(oneOf(["exactly_one"])),
  }),
  ({ select }) => select.output_index,
);

const step: Reader<Step> = refine(
  record({
    id: required(nonBlank(string)),
    description: string,
    needs: listOf(string),
    funding_from: listOf(string),
    outputs: mapOf(output),
    transaction: required(object),
  }),
  ({ needs = [], funding_from: fundingFrom = [], outputs = new Map(), ...rest }) => ({
    ...rest,
    needs,
    fundingFrom,
    outputs,
  }),
);

const envelope = record({
  api_version: required(string),
  kind: required(oneOf(["TxFlow"])),
  metadata: required(
    record({ name: required(string), description: string, version: string, annotations: mapOf(string) }),
  ),
  spec: required(
    record({
      network: string,
      parameters: mapOf(parameter),
      execution,
      extensions: mapOf(extension),
      steps: required(listOf(step)),
    }),
  ),
});

export function readPortable(source: SourceDocument): Draft {
  const place = new Place([], [], source.spellingAt);
  const written = envelope(source.value, place);
  if (!written) return { faults: place.faults, stages: [], notices: [] };
  const { metadata, spec } = written;
  const flow: Flow = {
    ...metadata,
    annotations: metadata.annotations ?? new Map(),
    network: spec.network,
    parameters: spec.parameters ?? new Map(),
    execution: spec.execution ?? {},
    extensions: spec.extensions ?? new Map(),
    steps: spec.steps,
    nonPortable: [],
    locate: source.locate,
  };
  const stages = [checkVersion(written.api_version), checkNoPlaceholder(source)];
  return { flow, faults: place.faults, stages, notices: [] };
}

function checkVersion(version: string): Finding[] {
  if (API_VERSIONS.includes(version)) return [];
  const message = `api_version must be ${API_VERSIONS.join(" or ")}, but is ${show(version)}`;
  return [{ code: "TXFLOW_UNSUPPORTED_API_VERSION", path: ["api_version"], message }];
}

export function checkNoPlaceholder({ value }: Pick<SourceDocument, "value">): Finding[] {
  const at = findString(value, /\$\{(?!\{)/);
  const message = "A portable document cannot hold `${` unless it starts an expression, as in `${{ inputs.name }}`";
  return at ? [{ code: "TXFLOW_EXPRESSION_SYNTAX", path: [], at, message }] : [];
}
