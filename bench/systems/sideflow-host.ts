import { type Action, attach, completed, connect } from "@sideflow/sdk";

attach(connect(process.argv[2]), {
  executors: { step: ({ inputs }: Action<{ step: number }>) => completed({ step: inputs.step + 1 }) },
});
