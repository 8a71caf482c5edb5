/** What is refused in a new document only. A stored one keeps the meaning that it was accepted with. */
import type { Path, SourceDocument } from "../../core/json/document.js";
import { isSlipFor } from "../../core/nearest.js";
import { mapPausing, type Pausable } from "../../core/pausable.js";
import { splice } from "../compile/expressions.js";
import { membersOf } from "../compile/members.js";
import { checkMetadataSize } from "../compile/spliced-metadata.js";
import { misreadIn } from "../transaction/metadata.js";
import { allFaultsOf } from "../transaction/transaction.js";
import { type Finding, stepPath } from "./findings.js";
import type { Flow, Step } from "./flow.js";
import { describeFault, Place } from "./reader.js";
import { show, showPath, showUnquoted } from "./show.js";
import { valueAt, walk } from "./tree.js";

/** What follows two opening braces, as far as an expression could reach. */
const BRACED = /(\$?)\{ ?\{([^{}]{1,200})/g;

/** The paths of the findings are those of the text as written. */
export function* checkNewDocument(flow: Flow, source: SourceDocument, isLegacy: boolean): Pausable<Finding[]> {
  const ofSteps = yield* mapPausing(flow.steps, (step, index) =>
    checkTransaction(step, isLegacy ? ["flow", "steps", index, "step"] : stepPath(index, "transaction"), source),
  );
  return [
    ...checkDefaults(flow, source),
    ...checkBounds(flow),
    ...(isLegacy ? [] : checkExpressions(flow)),
    ...retypedText(source, ["flow", "variables"]),
    ...ofSteps.flat(),
  ];
}

function checkDefaults({ parameters }: Flow, source: SourceDocument): Finding[] {
  return [...parameters].flatMap(([name, parameter]) => {
    const path = ["spec", "parameters", name, "default"];
    if (parameter.sensitive && parameter.default !== undefined) {
      const message =
        `The sensitive parameter ${show(name)} cannot have a default, because a document is stored and shown as it is written. ` +
        "Remove the default, and give the value with each start, beside a reference by which a host can give it again (secure_binding_refs, or --secret-ref)";
      return [{ code: "TXFLOW_FIELD_VALUE", path, message }];
    }
    return parameter.type === "integer" || parameter.type === "boolean" ? [] : retypedText(source, path);
  });
}

/** A transaction takes an amount as text too, so an author could believe that a string's `maximum` caps a payment. */
function checkBounds({ parameters }: Flow): Finding[] {
  return [...parameters].flatMap(([name, parameter]) =>
    (["minimum", "maximum"] as const)
      .filter((bound) => parameter.type === "string" && parameter[bound] !== undefined)
      .map((bound) => ({
        code: "TXFLOW_FIELD_VALUE",
        path: ["spec", "parameters", name, bound],
        message: `The ${bound} of ${show(name)} would never be checked, since its type is string. Make the type integer`,
      })),
  );
}

/** A mistyped expression is plain text, so it would be minted as an asset's name, or stored as a datum. */
function checkExpressions({ steps, parameters }: Flow): Finding[] {
  const findings: Finding[] = [];
  for (const [index, { transaction }] of steps.entries()) {
    walk(transaction, stepPath(index, "transaction"), (value, path) => {
      const name = typeof value === "string" ? mistypedName(value, parameters) : undefined;
      if (name === undefined) return;
      const message = `${showPath(path).slice(2)} has a mistyped expression, which would stay as text. Write \${{ inputs.${name} }}`;
      findings.push({ code: "TXFLOW_EXPRESSION_SYNTAX", path, message });
    });
  }
  return findings;
}

/** Braces are taken for an expression if they start with a word like `inputs`, or follow a `$` and name a parameter. */
function mistypedName(text: string, parameters: Flow["parameters"]): string | undefined {
  for (const [, dollar, inner = ""] of splice(text, () => " ").matchAll(BRACED)) {
    const [, root = "", member] = /^\s*(\w+)[\s.:['"]+([A-Za-z_][\w.-]*)/.exec(inner) ?? [];
    if (member !== undefined && isSlipFor(root, "inputs")) return member;
    const named = [member, ...inner.split(/[^\w.-]+/)].find((word) => word && parameters.has(word));
    if (dollar && named) return named;
  }
  return undefined;
}

/** A transaction is checked only once it is bound, but by then nobody knows how its scalars were spelt. */
function checkTransaction({ transaction }: Step, base: Path, source: SourceDocument): Finding[] {
  const tooLarge = checkMetadataSize(transaction, base);
  if (tooLarge.length > 0) return tooLarge;
  const retyped = allFaultsOf(transaction, new Place([], base, source.spellingAt))
    .filter(({ spelling }) => spelling !== undefined)
    .map((fault) => ({ code: "TXFLOW_FIELD_TYPE", path: fault.path, message: describeFault(fault) }));
  const ofMetadata = membersOf(transaction, (key) => key === "metadata").flatMap(({ path, value }) => {
    const at = [...base, ...path];
    if (typeof value !== "string") return retypedText(source, at);
    const cause = misreadIn(value);
    return cause ? [{ code: "TXFLOW_FIELD_VALUE", path: at, message: `${showPath(at).slice(2)}: ${cause}` }] : [];
  });
  return [...retyped, ...ofMetadata];
}

/** For a part of the document in which any scalar may be text. */
function retypedText(source: SourceDocument, root: Path): Finding[] {
  const findings: Finding[] = [];
  walk(valueAt(source.value, root) ?? null, root, (value, path) => {
    const spelling = value === null ? undefined : source.spellingAt(path);
    if (spelling === undefined) return;
    const message = `${showPath(path).slice(2)} is ${showUnquoted(value, spelling)}, and otherwise ${show(value)}`;
    findings.push({ code: "TXFLOW_FIELD_TYPE", path, message });
  });
  return findings;
}
