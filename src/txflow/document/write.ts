/** Writes a definition in the portable form. Parsing the text and writing again gives the same text. */
import type { ScalarTag } from "yaml";
import { type Json, type JsonObject, jsonObject } from "../../core/json/value.js";
import { writeIndentedJson, writeJson } from "../../core/json/write.js";
import { yaml } from "../../core/libraries.js";
import { formatDuration } from "./duration.js";
import type { Flow, Parameter, RequestedSettings, Step } from "./flow.js";
import { API_VERSION } from "./portable.js";

export type Format = "yaml" | "json";

/** The library would write the float `2.0` as the integer `2`. */
const FLOAT: ScalarTag = {
  tag: "tag:yaml.org,2002:float",
  default: true,
  identify: (value) => typeof value === "number",
  resolve: Number,
  test: /^-?\d+\.\d+$/,
  stringify: ({ value }) => writeJson(value as number),
};

/** A legacy flow must be converted first: its `nonPortable` parts have no place in the text. */
export function writeFlow(flow: Flow, format: Format = "yaml"): string {
  const document = flowToJson(flow);
  if (format === "json") return `${writeIndentedJson(document)}\n`;
  return yaml().stringify(document, {
    customTags: (tags) => [FLOAT, ...tags],
    aliasDuplicateObjects: false,
    // Also quotes what a YAML 1.1 reader would misread, such as `yes` and the merge key `<<`.
    compat: "yaml-1.1",
    blockQuote: false,
    doubleQuotedAsJSON: true,
    lineWidth: 0,
  });
}

export function flowToJson(flow: Flow): JsonObject {
  const { name, description, version, annotations } = flow;
  return jsonObject({
    api_version: API_VERSION,
    kind: "TxFlow",
    metadata: jsonObject({ name, description, version, annotations: unlessEmpty(annotations) }),
    spec: jsonObject({
      network: flow.network,
      parameters: unlessEmpty(mapValues(flow.parameters, parameterToJson)),
      execution: unlessEmpty(settingsToJson(flow.execution)),
      extensions: unlessEmpty(flow.extensions),
      steps: flow.steps.map(stepToJson),
    }),
  });
}

function parameterToJson(parameter: Parameter): Json {
  return jsonObject({
    type: parameter.type,
    required: parameter.required || undefined,
    default: parameter.default,
    minimum: parameter.minimum,
    maximum: parameter.maximum,
    max_length: parameter.maxLength === undefined ? undefined : BigInt(parameter.maxLength),
    sensitive: parameter.sensitive || undefined,
  });
}

function settingsToJson({ mode, retry, confirmation, rollback, validity }: RequestedSettings): JsonObject {
  return jsonObject({
    mode,
    retry:
      retry &&
      jsonObject({
        max_attempts: BigInt(retry.maxAttempts),
        backoff: retry.backoff,
        initial_delay: formatDuration(retry.initialDelayMs),
        max_delay: formatDuration(retry.maxDelayMs),
        jitter: retry.jitter,
      }),
    confirmation:
      confirmation &&
      jsonObject({
        min_confirmations: BigInt(confirmation.minConfirmations),
        check_interval: formatDuration(confirmation.checkIntervalMs),
        timeout: formatDuration(confirmation.timeoutMs),
      }),
    rollback:
      rollback &&
      jsonObject({
        action: rollback.action,
        monitoring_horizon: rollback.monitoringHorizon,
        rebuild_scope: rollback.rebuildScope,
        max_recovery_cycles: BigInt(rollback.maxRecoveryCycles),
        reinclusion_window: formatDuration(rollback.reinclusionWindowMs),
        minimum_consistent_absence_observations: BigInt(rollback.requiredAbsences),
      }),
    validity:
      validity &&
      jsonObject({
        window: formatDuration(validity.windowMs),
        resubmit_safety_margin: validity.resubmitSafetyMarginSlots,
      }),
  });
}

function stepToJson({ id, description, needs, fundingFrom, outputs, transaction }: Step): Json {
  const selector = (index: number): Json =>
    jsonObject({ select: jsonObject({ output_index: BigInt(index) }), expect: "exactly_one" });
  return jsonObject({
    id,
    description,
    needs: needs.length > 0 ? needs : undefined,
    funding_from: fundingFrom.length > 0 ? fundingFrom : undefined,
    outputs: unlessEmpty(mapValues(outputs, selector)),
    transaction,
  });
}

function mapValues<T>(map: ReadonlyMap<string, T>, convert: (value: T) => Json): JsonObject {
  return new Map([...map].map(([key, value]) => [key, convert(value)]));
}

function unlessEmpty(object: JsonObject): JsonObject | undefined {
  return object.size > 0 ? object : undefined;
}
