import { type Twin, twinOf } from "../generate/renamed.js";
import type { GeneratedWorkflow } from "../generate/workflow.js";
import type { World } from "../world/world.js";
import type { Client } from "./client.js";

/** An operator who moves runs between a workflow and its twin, whatever they are doing. */
export class Migrator {
  readonly #twin: Twin;
  #registration?: Promise<unknown>;

  constructor(
    private readonly world: World,
    private readonly client: Client,
    private readonly workflow: GeneratedWorkflow,
  ) {
    this.#twin = twinOf(workflow.document);
  }

  /** Moves some new runs to and fro. */
  async follow(runId: string): Promise<void> {
    const { world } = this;
    for (let moves = 0; moves < 3 && world.random.chance(moves === 0 ? 0.3 : 0.5); moves++) {
      await world.sleep(0, world.random.pick([20, 500, 4_000]));
      await this.move(runId, moves % 2 === 0 ? this.workflow.name : this.#twin.name);
    }
  }

  /** `fromName` is the definition that the run was last seen to have. A run of another workflow is left alone. */
  async move(runId: string, fromName: string): Promise<void> {
    const { client, workflow } = this;
    const { name, document, renames } = this.#twin;
    if (fromName !== name && fromName !== workflow.name) return;
    this.#registration ??= client.insist(({ workflows }) => workflows.starts.register(document));
    await this.#registration;
    const back = { name: workflow.name, renames: new Map(Array.from(renames, ([one, other]) => [other, one])) };
    const migration = { kind: "migrate", ...(fromName === name ? back : { name, renames }) } as const;
    await client.request({
      name: "migrate",
      runId,
      send: async ({ workflows }, caller) =>
        (await workflows.migrate(runId, migration, caller)) ? "applied" : "unchanged",
      onRepeat: (reply) => (reply === "applied" ? reply : undefined),
    });
  }
}
