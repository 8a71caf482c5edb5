import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { parseJson } from "../../../src/core/json/parse.js";
import { writeCanonicalJson } from "../../../src/core/json/write.js";
import { compileExpression, EvaluationError } from "../../../src/workflow/expression/expression.js";
import { generateExpressions } from "./generate.js";
import { ROOTS } from "./grammar.js";

const COUNT = 20_000;
const SEED = Number(process.env.SEED ?? 1);

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

function fetchClassPath() {
  const folder = mkdtempSync(join(tmpdir(), "sideflow-expressly-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "class-path");
  const args = ["-B", "-q", "-f", beside("pom.xml"), "dependency:build-classpath", `-Dmdep.outputFile=${file}`];
  execFileSync("mvn", args, { stdio: "inherit" });
  return readFileSync(file, "utf8");
}

function expresslyOutcomes(expressions, rootsJson) {
  const input = `{"roots": ${rootsJson}, "expressions": ${JSON.stringify(expressions)}}`;
  const args = ["-Duser.language=en", "-cp", fetchClassPath(), beside("Oracle.java")];
  const output = execFileSync("java", args, { input, encoding: "utf8", maxBuffer: 2 ** 28 });
  return output
    .trimEnd()
    .split("\n")
    .map((line) => writeCanonicalJson(parseJson(line)));
}

function ourOutcome(text, roots) {
  const expression = compileExpression(text);
  try {
    return `{"value":${writeCanonicalJson(expression.evaluate(roots))}}`;
  } catch (error) {
    if (!(error instanceof EvaluationError)) throw error;
    return `{"fails":"${expression.syntaxError ? "syntax" : "evaluation"}"}`;
  }
}

it(`agrees with Expressly on ${COUNT} generated expressions (seed ${SEED})`, () => {
  const expressions = generateExpressions(COUNT, SEED);
  const roots = Object.fromEntries(parseJson(ROOTS));
  const theirs = expresslyOutcomes(expressions, ROOTS);
  const disagreements = expressions
    .map((text, index) => ({ text, ours: ourOutcome(text, roots), theirs: theirs[index] }))
    .filter(({ ours, theirs }) => ours !== theirs)
    .sort((a, b) => a.text.length - b.text.length)
    .map(({ text, ours, theirs }) => `${text}  ours ${ours}  Expressly ${theirs}`);

  const starting = (prefix) => theirs.filter((outcome) => outcome.startsWith(prefix)).length;
  const tally = { values: starting('{"value"'), failures: starting('{"fails":"e'), syntax: starting('{"fails":"s') };
  console.log(tally, `${disagreements.length} disagreements`, ["", ...disagreements.slice(0, 50)].join("\n"));
  expect(disagreements.length).toBe(0);
  expect(tally.values).toBeGreaterThan(COUNT / 2);
  expect(Math.min(tally.failures, tally.syntax)).toBeGreaterThan(COUNT / 50);
});

it("differs from Expressly in each example of the manual's list of differences, and in no other example", () => {
  const page = readFileSync(beside("../../../docs/expressions.md"), "utf8");
  const rootsJson = `{"context": ${page.match(/```json\n(.*?)```/s)[1]}}`;
  const roots = Object.fromEntries(parseJson(rootsJson));
  const examplesIn = (text) => Array.from(text.matchAll(/^\| `([^`$]+)` \| (?:`[^`]+`|fails) \|/gm), (row) => row[1]);
  const examples = examplesIn(page);
  const theirs = expresslyOutcomes(examples, rootsJson);
  const differing = examples.filter((text, index) => ourOutcome(text, roots) !== theirs[index]);
  expect(differing).toEqual(examplesIn(page.slice(page.indexOf("## Differences from Expressly"))));
});
