import type { Command } from "commander";
import type { Declarations } from "../declarations.js";
import { INPUT, JSON_FLAG } from "./flags.js";

export function declareLocal(program: Command, commands: Declarations): void {
  commands.add(program, "validate <file>", "validate a workflow, or parse and preflight a TxFlow", {
    flags: [INPUT, JSON_FLAG],
    settings: [],
    example: "validate pay.yaml --input @input.json --config sideflow.yaml",
    load: async () => (await import("../commands/validate.js")).validate,
  });
  commands
    .add(program, "eval <expression>", "evaluate an expression", {
      flags: [
        ["--context <json>", "a JSON object or @FILE"],
        ["--event <json>", "likewise, for a receiver's expressions"],
        JSON_FLAG,
      ],
      example: `eval 'context.total > 100' --context '{"total": 250}'`,
      load: async () => (await import("../commands/eval.js")).evaluate,
    })
    .allowUnknownOption();
  commands.add(program, "convert <file>", "print a legacy TxFlow in portable form", {
    flags: [JSON_FLAG],
    example: "convert legacy.yaml > portable.yaml",
    load: async () => (await import("../commands/convert.js")).convert,
  });
  commands.add(program, "graph <file>", "print a workflow or a TxFlow as a Mermaid flowchart", {
    flags: [JSON_FLAG],
    example: "graph order.yaml",
    load: async () => (await import("../commands/graph.js")).graph,
  });
  commands.add(program, "run <file>", "try a file on a throwaway store and a fast devnet", {
    flags: [
      INPUT,
      ["--mock <file>", "a map from action types to their outputs"],
      ["--flow <file>", "a TxFlow for sideflow.txflow actions (repeatable)", "repeatable"],
      ["--workflow <file>", "a workflow for sideflow.workflow actions (repeatable)", "repeatable"],
      ["--fail <type>", "make this action type fail, with its mock's output (repeatable)", "repeatable"],
      ["--patience <duration>", "how long to wait for timers, in all (default: 10s)"],
      JSON_FLAG,
    ],
    settings: ["fund"],
    example: "run order.yaml --mock mocks.yaml --flow pay.yaml",
    load: async () => (await import("../commands/run.js")).run,
  });
}
