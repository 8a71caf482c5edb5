import { create } from "@bufbuild/protobuf";
import {
  type Answer,
  AnswerSchema,
  type AttachRequest,
  AttachRequestSchema,
  type Callback,
} from "../../gen/ts/sideflow/v1/host_pb.js";
import type { Network } from "../chain/network.js";
import type { Sidecar } from "../sidecar/sidecar.js";
import type { World } from "../world/world.js";
import { OFFERS, outcomeOf } from "./answers.js";

/** An application on an `Attach` stream to the shipped hub. Unlike a host kit, it goes on with withdrawn callbacks. */
export class Host {
  readonly #name: string;
  readonly #outbox: Answer[] = [];
  #stream?: AbortController;
  #wakeSender?: () => void;

  constructor(
    private readonly world: World,
    private readonly sidecar: Sidecar,
    private readonly network: Network,
  ) {
    this.#name = world.newName("host");
    world.spawn(this.#stayAttached());
    world.spawn(this.#comeAndGo());
  }

  async #stayAttached(): Promise<void> {
    const { world } = this;
    for (;;) {
      const { life, hub } = await this.sidecar.connect();
      const stream = new AbortController();
      this.#stream = stream;
      await new Promise<void>((resolve) => {
        const forget = life.onEnd(resolve);
        world.spawn(
          this.#receive(hub.attach(this.#requests(stream), stream.signal), stream)
            .then(forget)
            .then(resolve),
        );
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
    const hello = { ...OFFERS, name: this.#name, maxConcurrent: this.world.random.pick([2, 4, 64]) };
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

  async #receive(responses: AsyncIterable<{ callbacks: Callback[] }>, stream: AbortController): Promise<void> {
    for await (const { callbacks } of responses) {
      if (this.#stream !== stream) return;
      for (const callback of callbacks) {
        this.world.see({ kind: "callback", host: this.#name, callback });
        this.world.spawn(this.#answer(callback));
      }
    }
  }

  /** Each answer takes a time of its own, so answers overtake each other. */
  async #answer(callback: Callback): Promise<void> {
    const { world } = this;
    const outcome = await outcomeOf(world, this.network, callback);
    const answer = create(AnswerSchema, { callbackId: callback.id, outcome });
    await world.sleep(1, world.faults.strikes("late answer") ? 8_000 : 50);
    // A stream loses nothing unless it breaks.
    if (world.faults.strikes("lost answer")) return this.#breakStream();
    if (world.faults.strikes("answer on a new stream")) this.#breakStream();
    this.#send(answer);
    if (!world.faults.strikes("doubled answer")) return;
    await world.sleep(0, world.random.pick([5, 100, 5_000]));
    this.#send(answer);
  }

  #send(answer: Answer): void {
    this.#outbox.push(answer);
    if (this.#stream) this.#wakeSender?.();
  }
}
