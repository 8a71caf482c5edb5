import { holdsWakeKey } from "../../src/runtime/run-type.js";
import { openRuntime } from "../support/runtime.js";

/** A run type whose state is simply its open effects and its holds, so that tests can steer the runtime directly. */
export async function openToyRuntime({ perform = {}, isStarted = true, ...options } = {}) {
  const opened = await openRuntime(options);
  const { runtime, hosts } = opened;
  const close = (job, type = "DONE") =>
    job.apply(({ state }) => ({
      decision: decision({ ...state, effects: state.effects.filter(({ id }) => id !== job.effect.id) }, [type]),
    }));
  const type = {
    kind: "workflow",
    *readDefinition(text) {
      yield;
      return text;
    },
    summarize: ({ effects, ended, wallet }) => ({
      wallet,
      state: ended ?? (effects.length > 0 ? "WAITING" : "COMPLETED"),
    }),
    effects: (_, { effects }) => effects,
    holds: (_, { holds = [] }) => holds,
    waitOf: ({ id }) => ({ kind: "TIMER", description: id }),
    performers: {
      timer: { place: ({ dueMs }) => ({ dueMs }), perform: (job) => close(job, "FIRED").then(() => {}) },
      call: {
        keepsAnswer: true,
        place: ({ name }) => ({ offer: { kind: "executor", name } }),
        async perform(job) {
          await close(job, await hosts.execute({ actionType: job.effect.name, runId: job.run.record.id }, job));
        },
      },
      watch: {
        place: ({ scope }) => ({ wakeKey: holdsWakeKey(scope) }),
        perform: (job) => perform.watch(job),
      },
    },
  };
  runtime.runs.register(type);
  if (isStarted) await runtime.dispatcher.start();
  const definition = await runtime.definitions.save(type, "toy");
  const create = (id, state, identity = {}) =>
    runtime.runs.create(type, { id, name: "toy", requestDigest: "", definition, ...identity }, () =>
      decision({ effects: [], ...state }, ["STARTED"]),
    );
  const change = (id, patch, { events = ["CHANGED"], caller, reply } = {}) =>
    runtime.runs.update(
      type,
      id,
      ({ state }) => ({ decision: decision({ ...state, ...patch }, events), reply }),
      caller,
    );
  const eventTypes = async (id) => (await opened.store.events(id, 0, 1000)).map(({ type }) => type);
  return { ...opened, type, create, change, close, eventTypes };
}

const decision = (state, types) => ({ state, events: types.map((type) => ({ type })), history: [] });
