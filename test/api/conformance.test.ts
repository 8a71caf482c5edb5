import { completed, pending } from "@sideflow/sdk";
import { Severity } from "@sideflow/sdk/v1";
import { describe, expect, it } from "vitest";
import { writeJson } from "../../src/core/json/write.js";
import { conformanceFolder, readConformance } from "../support/conformance.js";
import { startTestSidecar } from "../support/sidecar.js";
import { graph, node, repeat, workflow } from "../workflow/definition/build.js";
import { attachHost, documentAround, inline, instanceOf, refusalOf, refused, result, whenIdle } from "./support.js";

const load = (name) => JSON.parse(readConformance(`workflow/${name}.json`));

async function eachCase(name, check) {
  const cases = load(name);
  expect(cases.length).toBeGreaterThan(0);
  for (const sample of cases) await check(sample, sample.name ?? JSON.stringify(sample));
}

const brief = (diagnostics) =>
  diagnostics.map(
    ({ code, severity, nodeId, edgeId }) => `${code}:${Severity[severity].toLowerCase()}:${edgeId || nodeId}`,
  );

/** The two ways to run a workflow. `start` and `complete` give the instance once it has ended or parked. */
const RUNNERS = {
  "the stateless service": ({ engine }, host) => {
    let latest = {};
    const move = async (call, request) => {
      latest = { ...latest, ...request };
      latest.instanceJson = (await call({ ...latest, host: await host.forCall() })).instanceJson;
      return JSON.parse(latest.instanceJson);
    };
    return {
      problems: async (document) => brief((await engine.validateWorkflow({ document })).diagnostics),
      start: (document, context = {}) => move(engine.startInstance, { document, contextJson: JSON.stringify(context) }),
      complete: (nodeId, output) => move(engine.completeInstanceNode, { nodeId, result: result(output) }),
    };
  },
  "durable runs": (sidecar) => {
    const { workflows } = sidecar;
    let runId = "";
    const move = async (call) => {
      runId = (await call).run.id;
      return instanceOf(await whenIdle(sidecar, runId));
    };
    return {
      problems: async (document) => brief((await workflows.registerWorkflow({ document })).diagnostics),
      start: (document, context = {}) =>
        move(
          workflows.startWorkflow({
            workflow: inline(document),
            contextJson: JSON.stringify(context),
            errorHandler: "fail",
          }),
        ),
      complete: (nodeId, output) => move(workflows.completeNode({ runId, nodeId, result: result(output) })),
    };
  },
};

function topologyOf({ nodes, edges }) {
  const edgeOf = ([source, target, condition], priority) => ({
    ...{ id: `e${priority}`, source, target, priority },
    ...(condition === "default" ? { isDefault: true } : { condition }),
  });
  return writeJson(
    workflow(
      nodes.map((id) => node(id, /^(start|end)$/.test(id) ? id : "action")),
      edges.map(edgeOf),
    ),
  );
}

describe.skipIf(!conformanceFolder)("Apitomy Flow's conformance data", () => {
  it("holds for ResolveExpression and MatchesEvent", async () => {
    const { engine } = await startTestSidecar();
    await eachCase("expressions", async ({ expression, context = {}, event, invalid, value, condition }, label) => {
      const contextJson = JSON.stringify(context);
      const resolve = () => engine.resolveExpression({ expression, contextJson });
      if (invalid) expect(await refused(resolve()), label).toBe("InvalidArgument EVALUATION_FAILED");
      else if (!event) expect(JSON.parse((await resolve()).valueJson), label).toEqual(value);
      const document = documentAround("receive-event", { match: [expression] });
      const { instanceJson } = await engine.startInstance({ document, contextJson });
      const { matches } = await engine.matchesEvent({
        document,
        instanceJson,
        eventJson: JSON.stringify({ ...event, type: "paid" }),
      });
      expect(matches, label).toBe(condition ?? value === true);
    });
  });

  describe.each(Object.keys(RUNNERS))("through %s", (name) => {
    async function open(execute = () => completed()) {
      const sidecar = await startTestSidecar();
      const executed = [];
      const work = (action) => executed.push(action) && execute(action.node.id);
      const host = await attachHost(sidecar, { executors: { work, pending: work } });
      return { ...RUNNERS[name](sidecar, host), executed };
    }

    it("holds for expressions, as conditions and as mappings", async () => {
      const { problems, start, complete } = await open();
      await eachCase(
        "expressions",
        async ({ expression, context, event, invalid = false, value, condition }, label) => {
          // Beside a default edge, a blank condition would be half a fork.
          const arrows = expression.trim() ? "start?endYes start*endNo" : "start?endYes";
          const routed = writeJson(graph(arrows, { "start?endYes": { condition: expression } }));
          const mapped = documentAround("receive-event", { outputs: [{ contextKey: "value", expression }] });
          expect((await problems(routed)).includes("INVALID_CONDITION:warning:start?endYes"), label).toBe(invalid);
          expect((await problems(mapped)).includes("INVALID_OUTPUT_EXPRESSION:error:n"), label).toBe(invalid);
          if (invalid) return expect((await start(routed, context)).failureReason, label).toContain("EDGE_CONDITION");
          if (!event)
            expect((await start(routed, context)).currentNodeId, label).toBe(
              (condition ?? value === true) ? "endYes" : "endNo",
            );
          await start(mapped, context);
          const instance = await complete("n", event);
          expect([instance.status, instance.context.value ?? null], label).toEqual(["completed", value]);
        },
      );
    });

    it("holds for validation and for configs", async () => {
      const { problems } = await open();
      await eachCase("validation", async (sample, label) => {
        const source = graph("start>wait wait>end", { wait: node("wait", "wait", { duration: sample.duration }) });
        expect(await problems(writeJson(source)), label).toEqual(sample.problems);
      });
      await eachCase("config-invalid-v1", async ({ type, config, code }, label) => {
        expect(await problems(writeJson(workflow([{ id: "n", name: "N", type, config }], []))), label).toContain(
          `${code}:error:n`,
        );
      });
      expect((await problems(JSON.stringify(load("config-v1").workflow))).join()).not.toContain(":error:");
    });

    it("hands an executor its node's config as it was written", async () => {
      const sidecar = await startTestSidecar();
      const action = load("config-v1").workflow.nodes.find(({ type }) => type === "action");
      const configs = [];
      const host = await attachHost(sidecar, {
        provider:
          () =>
          ({ nodeConfig }) =>
            configs.push(nodeConfig) && pending(),
      });
      await RUNNERS[name](sidecar, host).start(writeJson(graph("start>n n>end", { n: { config: action.config } })));
      expect(configs).toEqual([action.config]);
    });

    it("holds for routing", async () => {
      const { problems, start, complete, executed } = await open(() => pending({}));
      await eachCase("routing", async (sample, label) => {
        const document = JSON.stringify(sample.workflow);
        expect(await problems(document), label).toEqual(sample.problems);
        let instance = await start(document, sample.context);
        for (const { resume, output, completed, ...expected } of sample.steps) {
          if (resume) instance = await complete(resume, output);
          const { activeBranches, joinArrivals, context, history, status } = instance;
          const visited = history.map(({ nodeId }) => nodeId);
          expect({ activeBranches, joinArrivals, context, visited }, label).toEqual(expected);
          expect(status, label).toBe(completed ? "completed" : "waiting");
        }
        for (const [nodeId, inputs] of Object.entries(sample.inputs ?? {})) {
          expect(executed.find(({ node }) => node.id === nodeId).inputs, label).toEqual(inputs);
        }
      });
    });

    it("holds for budgets", async () => {
      const { start, complete } = await open();
      await eachCase("budgets", async ({ resumes, transitionsPerResume, status }, label) => {
        const at = (index) => (index === 0 ? "task" : `a${index}`);
        const last = at(transitionsPerResume - 1);
        const arrows = `start>task ${repeat(transitionsPerResume - 1, (i) => `${at(i)}>${at(i + 1)}`)} ${last}?task ${last}*end`;
        const changes = { task: node("task", "human-task"), [`${last}?task`]: { condition: "context.repeat" } };
        let instance = await start(writeJson(graph(arrows.replace("  ", " "), changes)));
        for (let left = resumes; left > 0; left--) {
          expect(instance.status, label).toBe("waiting");
          instance = await complete("task", { repeat: left > 1 });
        }
        expect([instance.status, /transition limit/.test(instance.failureReason)], label).toEqual([
          status,
          status === "failed",
        ]);
      });
    });

    it.each(["at once", "first branch first", "last branch first"])(
      "holds for parallel topologies, completed %s",
      async (order) => {
        let outputOf = null;
        const { problems, start, complete, executed } = await open((id) =>
          order === "at once" ? completed(outputOf(id)) : pending(),
        );
        await eachCase("parallel-topology", async (sample, label) => {
          const document = topologyOf(sample);
          for (const choose of [true, false]) {
            let repeats = 0;
            outputOf = (id) => (id === sample.repeatAt ? { repeat: repeats++ === 0 } : (sample.outputs?.[id] ?? {}));
            executed.length = 0;
            if (sample.problem) {
              const problem = `${sample.problem.code}:error:${sample.problem.nodeId}`;
              const { code, diagnostics } = await refusalOf(start(document, { choose }));
              expect(await problems(document), label).toContain(problem);
              expect([code, brief(diagnostics).includes(problem), executed], label).toEqual([
                "WORKFLOW_INVALID",
                true,
                [],
              ]);
              continue;
            }
            let instance = await start(document, { choose });
            while (instance.status === "waiting") {
              const { nodeId } = instance.activeBranches.at(order === "last branch first" ? -1 : 0);
              instance = await complete(nodeId, outputOf(nodeId));
            }
            const { visits, context = instance.context } =
              sample.cases?.find((item) => item.choose === choose) ?? sample;
            const counts = Object.keys(visits).map((id) => [
              id,
              instance.history.filter(({ nodeId }) => nodeId === id).length,
            ]);
            const { status, activeBranches, joinArrivals } = instance;
            expect([status, activeBranches, joinArrivals], label).toEqual(["completed", [], {}]);
            expect([Object.fromEntries(counts), instance.context], label).toEqual([visits, context]);
          }
        });
      },
    );
  });
});
