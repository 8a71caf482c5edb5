import type { WorkflowError } from "../../core/action.js";
import type { JsonObject } from "../../core/json/value.js";
import type { Positioned, TaskFilter } from "../../core/ports/store.js";
import type { Caller } from "../../core/run.js";
import type { Showing } from "../../payout/showing.js";
import { WORKFLOW_ACTION_TYPE } from "../../workflow/definition/definition.js";
import type { Command, Ignored, TaskEffect } from "../../workflow/durable/contract.js";
import { type Trail, trailOf } from "../../workflow/durable/trail.js";
import { instanceJson, liveAttempts, type OpenTask, taskInfo } from "../../workflow/durable/views.js";
import type { Runtime } from "../runtime.js";
import { showingOf, submitAnswer } from "./answers.js";
import type { ChildOf } from "./children.js";
import { type FoundTask, findTask } from "./find-task.js";
import { historyPage, latestHistory } from "./history.js";
import { Messages } from "./messages.js";
import { decideMigration, type Migration, type TargetOf } from "./migration.js";
import type { WorkflowRun, WorkflowType } from "./run.js";
import { WorkflowStarts } from "./starts.js";
import { subWorkflow } from "./sub-workflow.js";
import { workflowType } from "./workflow-type.js";

export interface WorkflowDetail {
  readonly instance: JsonObject;
  /** How many earlier history entries `instance` leaves out. */
  readonly historyOffset: number;
  readonly error?: WorkflowError;
  readonly liveAttempts: readonly string[];
  /** That of the history which `instance` has. */
  trail(): Trail;
}

export interface ListedTask {
  readonly runId: string;
  readonly workflow: string;
  /** Absent if it was answered while the list was being read. */
  readonly task?: OpenTask;
  readonly showing?: Showing;
}

/** Durable workflows, as callers see them. */
export class Workflows {
  readonly messages: Messages;
  readonly starts: WorkflowStarts;
  readonly #type: WorkflowType;
  readonly #targetOf: TargetOf = (name) => this.starts.targetOf(name);

  constructor(
    private readonly runtime: Runtime,
    childOf: ChildOf,
  ) {
    this.#type = workflowType(
      runtime,
      (id, job) =>
        job.effect.actionType === WORKFLOW_ACTION_TYPE ? subWorkflow(runtime, this.#type, id, job) : childOf(id, job),
      this.#targetOf,
    );
    runtime.runs.register(this.#type);
    this.messages = new Messages(runtime);
    this.starts = new WorkflowStarts(runtime, this.#type, this.messages);
  }

  command(runId: string, command: Command, caller: Caller): Promise<Ignored | "applied"> {
    if (command.kind === "complete") return submitAnswer(this.runtime, runId, command, caller);
    return this.runtime.commands.submit(runId, command, caller);
  }

  /** Tells whether the run has moved. One that has the latest of everything stays as it is. */
  async migrate(runId: string, migration: Migration, caller: Caller): Promise<boolean> {
    return (await this.runtime.commands.submit(runId, migration, caller)) === "applied";
  }

  /** Answers, or refuses, as `migrate` would. */
  wouldMigrate(runId: string, migration: Migration): Promise<boolean> {
    const { runs, ports } = this.runtime;
    return runs.read(this.#type, runId, async (run) => {
      const turn = { nowMs: ports.clock.nowMs(), random: ports.random };
      return (await decideMigration(this.runtime, this.#targetOf, run, migration, turn)).reply === "applied";
    });
  }

  /** Call it from within `Runs.read`, so that the history agrees with the run. */
  async detailOf(run: WorkflowRun, historyLimit: number): Promise<WorkflowDetail> {
    const entries = await latestHistory(this.runtime.ports.store, run, historyLimit);
    return {
      instance: await this.runtime.shelves.withContext(run.state, (state) => instanceJson(state, entries)),
      historyOffset: run.record.historyLength - entries.length,
      error: run.state.failure?.error,
      liveAttempts: liveAttempts(run.state),
      trail: () => trailOf(run.definition, run.state, entries),
    };
  }

  history(runId: string, fromIndex: number, limit: number): Promise<{ entries: string[]; historyLength: number }> {
    return this.runtime.runs.read(this.#type, runId, async (run) => ({
      entries: await historyPage(this.runtime.ports.store, run, fromIndex, limit),
      historyLength: run.record.historyLength,
    }));
  }

  task(runId: string, visitId: string): Promise<FoundTask> {
    const { runs, ports } = this.runtime;
    return runs.read(this.#type, runId, (run) => findTask(ports, run, visitId));
  }

  /** Loads each task's run only when it is asked for, since a caller may stop once its page is large enough. */
  async *tasks(filter: TaskFilter, afterPosition: number, limit: number): AsyncGenerator<Positioned<ListedTask>> {
    const { runs, ports } = this.runtime;
    for (const { position, runId, effectId } of await ports.store.listTasks(filter, afterPosition, limit)) {
      yield runs.read(this.#type, runId, async ({ record, definition, state, effects }) => {
        const effect = effects.find(({ id }) => id === effectId) as TaskEffect | undefined;
        const task = effect && taskInfo(definition, state, effect.visitId);
        const showing = task?.shown && (await showingOf(ports.store, task.shown));
        return { position, runId, workflow: record.name, task, showing };
      });
    }
  }
}
