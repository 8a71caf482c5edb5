import { messageOf, Refusal } from "../../core/errors.js";
import type { JsonObject } from "../../core/json/value.js";
import { writeCanonicalJson } from "../../core/json/write.js";
import { mapPausing } from "../../core/pausable.js";
import { CommitConflict } from "../../core/ports/store.js";
import type { Caller } from "../../core/run.js";
import type { Definition } from "../../workflow/definition/definition.js";
import { correlatedKeys, correlationsOf, typeKey } from "../../workflow/durable/message-keys.js";
import type { Runtime } from "../runtime.js";

const SWEEP_EVERY_MS = 60_000;
const PAGE = 256;

/** Stores messages so that receivers find them, and deletes them when they are past their retention. */
export class Messages {
  readonly #announced = new WeakMap<Definition, Promise<unknown>>();
  readonly #refiled = new WeakSet<Definition>();
  #cancelSweep?: () => void;

  constructor(private readonly runtime: Runtime) {}

  /** Tells whether the message is new. */
  async publish(id: string, body: JsonObject, caller: Caller): Promise<boolean> {
    const { store, clock } = this.runtime.ports;
    const eventType = body.get("type");
    if (typeof eventType !== "string" || eventType.trim() === "") {
      throw new Refusal(
        "invalid",
        "INVALID_MESSAGE",
        'A message needs a "type" that is text, or no node could receive it',
      );
    }
    const filing = mapPausing(await store.correlations(eventType), (by) => correlatedKeys(by, body));
    const correlated = (await this.runtime.pacer.run(eventType, filing)).flat();
    const message = { id, eventType, body, caller, receivedMs: clock.nowMs() };
    try {
      this.runtime.dispatcher.wake(await store.saveMessage(message, [typeKey(eventType), ...correlated]));
      return true;
    } catch (error) {
      if (!(error instanceof CommitConflict)) {
        this.runtime.dispatcher.rescanSoon();
        throw error;
      }
    }
    const stored = await store.message(id);
    if (!stored || writeCanonicalJson(stored.body) === writeCanonicalJson(body)) return false;
    throw new Refusal("conflict", "MESSAGE_CONFLICT", `A message with other content has the id ${JSON.stringify(id)}`);
  }

  /** Must come before a run of the definition starts, so that every message that it can look back on has its keys. */
  async announce(definition: Definition): Promise<void> {
    // The starts of a batch all come here at once, and share one write.
    const { store } = this.runtime.ports;
    const saving =
      this.#announced.get(definition) ?? Promise.all(correlationsOf(definition).map((by) => store.saveCorrelation(by)));
    this.#announced.set(definition, saving);
    try {
      await saving;
    } catch (error) {
      this.#announced.delete(definition);
      throw error;
    }
  }

  /** For an imported run, which looks back on messages that were stored before its definition was announced. */
  async refile(definition: Definition): Promise<void> {
    const { store } = this.runtime.ports;
    if (this.#refiled.has(definition)) return;
    for (const correlation of correlationsOf(definition)) {
      for (let after: number | undefined = 0; after !== undefined; ) {
        const page = await store.messages(typeKey(correlation.eventType), "", after, PAGE);
        const filing = mapPausing(page, ({ body }) => correlatedKeys(correlation, body));
        const keys = await this.runtime.pacer.run(definition, filing);
        await Promise.all(
          page.flatMap(({ position }, at) => (keys[at] ?? []).map((key) => store.keyMessage(position, key))),
        );
        after = page[PAGE - 1]?.position;
      }
    }
    this.#refiled.add(definition);
  }

  startSweeping(retentionMs: number, delayMs = SWEEP_EVERY_MS): void {
    const { store, clock, log } = this.runtime.ports;
    this.#cancelSweep = clock.after(delayMs, async () => {
      const deleted = await store.deleteMessages(clock.nowMs() - retentionMs, PAGE).catch((error) => {
        log.error("Could not delete old messages", { error: messageOf(error) });
      });
      if (this.#cancelSweep) this.startSweeping(retentionMs, deleted === PAGE ? 0 : SWEEP_EVERY_MS);
    });
  }

  stopSweeping(): void {
    this.#cancelSweep?.();
    this.#cancelSweep = undefined;
  }
}
