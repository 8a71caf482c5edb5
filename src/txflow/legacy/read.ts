/** Reads a legacy document as the portable flow that comes closest to it, and lists what that flow cannot say. */
import type { Path, SourceDocument } from "../../core/json/document.js";
import { isObject, type JsonObject, jsonObject } from "../../core/json/value.js";
import type { Draft } from "../document/draft.js";
import { type Finding, stepPath } from "../document/findings.js";
import type { Flow, NonPortablePart, Step } from "../document/flow.js";
import { anyValue, listOf, object, oneOf, Place, record, refine, required, type Values } from "../document/reader.js";
import { show } from "../document/show.js";
import { valueAt } from "../document/tree.js";
import { flag, nonBlankText, smallInteger, text, wordInAnyCase } from "../transaction/scalars.js";
import { withOneDrepForm } from "./drep.js";
import { CONTEXT, retry, translateSettings } from "./settings.js";
import { checkNoExpression, hasPlaceholder, substituteVariables } from "./variables.js";

const dependency = refine(
  record({
    from_step: required(nonBlankText),
    strategy: wordInAnyCase("all", "index", "filter"),
    utxo_index: smallInteger(0),
    filter: anyValue,
    // Of no effect: a step runs only after every earlier one has produced its outputs.
    optional: flag,
  }),
  (written, place) =>
    written.strategy === "index" && written.utxo_index === undefined
      ? place.at("utxo_index").fail("value", "is required with strategy: index")
      : written,
);

const STEP = {
  id: required(nonBlankText),
  description: text,
  depends_on: listOf(dependency),
  retry,
  tx: required(object),
  context: object,
};

type LegacyStep = Values<typeof STEP>;

const FLOW = {
  id: required(text),
  description: text,
  variables: object,
  steps: required(listOf(refine(record({ step: required(record(STEP)) }), ({ step }) => step))),
};

const envelope = record({
  version: anyValue,
  kind: oneOf(["TxFlow"]),
  context: record(CONTEXT),
  flow: required(record(FLOW)),
});

export function readLegacy(root: JsonObject, { locate, spellingAt }: SourceDocument): Draft {
  const refused = (findings: Finding[]): Draft => ({ faults: [], stages: [findings], notices: [] });
  if (!root.has("flow")) {
    const message = "api_version is required; only a legacy document, which has `flow` at its root, goes without";
    return refused([{ code: "TXFLOW_FIELD_VALUE", path: ["api_version"], message }]);
  }
  const { value, findings } = substituteVariables(root);
  if (findings.length > 0) return refused(findings);
  const place = new Place([], [], spellingAt);
  const written = envelope(value, place);
  // A step with `scriptTx` lacks `tx`, and the unknown field is what explains that.
  const isRetiredForm = ({ path }: { path: Path }): boolean => path.at(-1) === "scriptTx";
  const retired = place.faults.filter(isRetiredForm);
  if (retired.length > 0) {
    const message = "scriptTx is not supported; write script intents under tx";
    return refused(retired.map(({ path }) => ({ code: "TXFLOW_UNKNOWN_FIELD", path, message })));
  }
  if (!written) return { faults: place.faults, stages: [], notices: [] };

  const { id, description, variables, steps } = written.flow;
  const settings = translateSettings(
    written.context ?? {},
    steps.map((step) => step.retry),
  );
  const flow: Flow = {
    name: id,
    description,
    annotations: new Map(),
    parameters: new Map(),
    execution: settings.execution,
    extensions: new Map(),
    steps: steps.map(toStep),
    nonPortable: [
      ...(variables?.size ? variableParts(root, steps) : []),
      ...steps.flatMap(dependencyParts),
      ...settings.nonPortable,
    ],
    locate: (path) => locate(toLegacyPath(path)),
  };
  return { flow, faults: place.faults, stages: [checkNoExpression(value)], notices: noticesFor(root, steps) };
}

function toStep({ id, description, depends_on: dependencies = [], tx, context }: LegacyStep): Step {
  const producers = [...new Set(dependencies.map(({ from_step }) => from_step))];
  const transaction = jsonObject({ tx: withOneDrepForm(tx), context });
  return { id, description, needs: producers, fundingFrom: producers, outputs: new Map(), transaction };
}

function dependencyParts({ depends_on: dependencies = [] }: LegacyStep, index: number): NonPortablePart[] {
  return dependencies.map(({ from_step, strategy, utxo_index }, position) => ({
    code: "TXFLOW_NON_PORTABLE_DEPENDENCY",
    path: stepPath(index, "depends_on", position),
    message: "depends_on is replaced by needs and funding_from",
    change:
      strategy === "index"
        ? `coin selection could use every output of step ${show(from_step)}, and not just output ${utxo_index}`
        : undefined,
  }));
}

function variableParts(root: JsonObject, steps: readonly LegacyStep[]): NonPortablePart[] {
  const ofSteps = steps.flatMap((_, index) => {
    const path = stepPath(index, "transaction");
    const step = valueAt(root, toLegacyPath(path));
    if (!isObject(step) || !hasPlaceholder(jsonObject({ tx: step.get("tx"), context: step.get("context") }))) return [];
    return [{ code: "TXFLOW_NON_PORTABLE_TXPLAN_VARIABLES", path, message: "The transaction uses flow.variables" }];
  });
  const message = "flow.variables is replaced by parameters";
  return [{ code: "TXFLOW_NON_PORTABLE_FLOW_VARIABLES", path: ["spec", "variables"], message }, ...ofSteps];
}

function noticesFor(root: JsonObject, steps: readonly LegacyStep[]): Finding[] {
  const notices: Finding[] = [];
  const warn = (code: string, path: Path, message: string): void => {
    notices.push({ code, path, message, isWarning: true });
  };
  warn("TXFLOW_LEGACY_FORMAT", [], "This document is in the legacy form; `sideflow convert` writes the portable one");
  if (!root.has("version"))
    warn("TXFLOW_LEGACY_VERSION_DEFAULTED", ["version"], "version is missing, so 1.0 is assumed");
  steps.forEach(({ depends_on: dependencies = [] }, index) => {
    dependencies.forEach(({ filter }, position) => {
      if (filter === undefined) return;
      const path = ["flow", "steps", index, "step", "depends_on", position, "filter"];
      warn("TXFLOW_LEGACY_UNUSED_FILTER", path, "A dependency's filter is never applied");
    });
  });
  return notices;
}

const LEGACY_KEYS: Readonly<Record<string, string>> = {
  name: "id",
  mode: "chaining_mode",
  rollback: "rollback_strategy",
  needs: "depends_on",
  funding_from: "depends_on",
};

/** Where a legacy document writes what a portable one has at `path`. */
function toLegacyPath(path: Path): Path {
  const renamed = ([key, ...rest]: Path): Path => (key === undefined ? [] : [LEGACY_KEYS[key] ?? key, ...rest]);
  const [, section, index, ...inStep] = path;
  if (section === undefined) return [];
  if (section === "execution") return ["context", ...renamed(path.slice(2))];
  if (section !== "steps" || index === undefined) return ["flow", ...renamed([section])];
  return ["flow", "steps", index, "step", ...(inStep[0] === "transaction" ? inStep.slice(1) : renamed(inStep))];
}
