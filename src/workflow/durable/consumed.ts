/** Finds the stored messages that an instance had consumed before its import, so that none of them counts twice. */
import type { Message, Positioned, Store } from "../../core/ports/store.js";
import type { Definition } from "../definition/definition.js";
import type { Instance } from "../instance/read.js";
import { toMs } from "../machine/time.js";
import { receiverKey } from "./message-keys.js";
import { type Receipt, receiptsOf } from "./receipts.js";

/** Runs a computation, and may first let other work go on. */
type Pace = <Result>(compute: () => Result) => Result | Promise<Result>;

const PAGE = 256;
/** No run has this id, so the store leaves no message out. */
const NOBODY = "";

/** Gives their positions. Each visit accounts for one message at most. */
export async function consumedBefore(
  store: Pick<Store, "messages">,
  definition: Definition,
  instance: Instance,
  pace: Pace,
): Promise<number[]> {
  const createdMs = toMs(instance.head.createdOn);
  const consumed = new Set<number>();
  /** By key, the position up to which no message is left, so that a long loop does not read them all at each turn. */
  const passed = new Map<string, number>();

  async function* messagesLeft(key: string): AsyncGenerator<Positioned<Message>> {
    let isFirst = true;
    for (let after = passed.get(key) ?? (0 as number | undefined); after !== undefined; ) {
      const page = await store.messages(key, NOBODY, after, PAGE);
      for (const message of page) {
        const isLeft = message.receivedMs >= createdMs && !consumed.has(message.position);
        isFirst &&= !isLeft;
        if (isFirst) passed.set(key, message.position);
        if (isLeft) yield message;
      }
      after = page[PAGE - 1]?.position;
    }
  }

  const receipts = receiptsOf(definition, instance);
  for (let next = await pace(() => receipts.next()); !next.done; next = await pace(() => receipts.next())) {
    const receipt = next.value;
    const key = receiverKey(receipt);
    const position = key === undefined ? undefined : await positionOf(receipt, messagesLeft(key), pace);
    if (position !== undefined) consumed.add(position);
  }
  return [...consumed];
}

/**
 * The oldest message that gives the visit's output, even if it was copied here after the visit. The other engine may
 * have been handed it in another form, so failing that it is the oldest that the visit could have taken.
 */
async function positionOf(
  receipt: Receipt,
  messages: AsyncIterable<Positioned<Message>>,
  pace: Pace,
): Promise<number | undefined> {
  let oldestInTime: number | undefined;
  for await (const { body, position, receivedMs } of messages) {
    if (!(await pace(() => receipt.accepts(body)))) continue;
    if (await pace(() => receipt.explains(body))) return position;
    if (receivedMs <= receipt.completedMs) oldestInTime ??= position;
  }
  return oldestInTime;
}
