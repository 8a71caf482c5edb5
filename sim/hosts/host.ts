import { create } from "@bufbuild/protobuf";
import {
  type Answer,
  AnswerSchema,
  type AttachRequest,
  AttachRequestSchema,
  AttachResponseSchema,
  type Callback,
} from "../../gen/ts/sideflow/v1/host_pb.js";
import type { HostResponse } from "../../src/host/attached-host.js";
import type { Network } from "../chain/network.js";
import type { Fleet } from "../sidecar/fleet.js";
import type { Life } from "../sidecar/life.js";
import type { World } from "../world/world.js";
import { outcomeOf } from "./answers.js";
import type { Offers } from "./offers.js";

/** An application on an `Attach` stream to the shipped hub. Unlike a host kit, it goes on with withdrawn callbacks. */
export class Host {
  readonly #name: string;
  readonly #outbox: Answer[] = [];
  #stream?: AbortController;
  #wakeSender?: () => void;
  #restores = 0;

  constructor(
    private readonly world: World,
    private readonly fleet: Fleet,
    private readonly network: Network,
    private readonly offers: Offers,
  ) {
    this.#name = world.newName("host");
    // It is started again, and so loses the answers that it owes.
    world.watch(({ kind }) => {
      if (kind !== "restore") return;
      this.#restores++;
      this.#outbox.length = 0;
      this.#breakStream();
    });
    world.spawn(this.#stayAttached());
    world.spawn(this.#comeAndGo());
  }

  async #stayAttached(): Promise<void> {
    const { world } = this;
    for (;;) {
      const { sidecar, life, hub } = await this.fleet.connect();
      const stream = new AbortController();
      this.#stream = stream;
      await new Promise<void>((resolve) => {
        const forget = life.onEnd(resolve);
        // The host does not wait for a frozen sidecar to notice that it has left.
        const farEnd = new AbortController();
        stream.signal.addEventListener("abort", () => {
          life.whenAwake(() => farEnd.abort());
          resolve();
        });
        const responses = hub.attach(arriving(this.#requests(stream), life), farEnd.signal);
        world.spawn(this.#receive(sidecar, responses, stream).then(forget).then(resolve));
      });
      this.#stream = undefined;
      await world.sleep(1, world.isCalm ? 100 : world.random.pick([100, 5_000]));
    }
  }

  async #comeAndGo(): Promise<void> {
    while (!this.world.isCalm) {
      await this.world.sleep(1, 2_000);
      if (this.world.faults.strikes("host leaves")) this.#breakStream();
    }
  }

  #breakStream(): void {
    this.#stream?.abort();
    this.#stream = undefined;
  }

  async *#requests(stream: AbortController): AsyncGenerator<AttachRequest> {
    const maxConcurrent = this.world.random.pick([2, 4, 64]);
    const hello = { ...this.offers, name: this.#name, maxConcurrent, maxQueued: maxConcurrent === 2 ? 8 : 0 };
    yield create(AttachRequestSchema, { hello, answers: this.#outbox.splice(0) });
    while (this.#stream === stream) {
      if (this.#outbox.length > 0) yield create(AttachRequestSchema, { answers: this.#outbox.splice(0) });
      else {
        await new Promise<void>((resolve) => {
          this.#wakeSender = resolve;
        });
      }
    }
  }

  async #receive(sidecar: string, responses: AsyncIterable<HostResponse>, stream: AbortController): Promise<void> {
    for await (const response of responses) {
      if (this.#stream !== stream) return;
      for (const callback of create(AttachResponseSchema, response).callbacks) {
        this.world.see({ kind: "callback", sidecar, host: this.#name, callback });
        this.world.spawn(this.#answer(callback));
      }
    }
  }

  /** Each answer takes a time of its own, so answers overtake each other. */
  async #answer(callback: Callback): Promise<void> {
    const { world } = this;
    const restores = this.#restores;
    const outcome = await outcomeOf(world, this.network, callback);
    const answer = create(AnswerSchema, { callbackId: callback.id, outcome });
    await world.sleep(1, world.faults.strikes("late answer") ? 8_000 : 50);
    // A stream loses nothing unless it breaks.
    if (world.faults.strikes("lost answer")) return this.#breakStream();
    if (world.faults.strikes("answer on a new stream")) this.#breakStream();
    if (restores === this.#restores) this.#send(answer);
    if (!world.faults.strikes("doubled answer")) return;
    await world.sleep(0, world.random.pick([5, 100, 5_000]));
    if (restores === this.#restores) this.#send(answer);
  }

  #send(answer: Answer): void {
    this.#outbox.push(answer);
    if (this.#stream) this.#wakeSender?.();
  }
}

async function* arriving(requests: AsyncIterable<AttachRequest>, life: Life): AsyncGenerator<AttachRequest> {
  for await (const request of requests) yield life.receive(Promise.resolve(request));
}
