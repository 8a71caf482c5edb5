import { add, divide } from "../arithmetic.js";
import type { Budget } from "../budget.js";
import { compare } from "../compare.js";
import { checkLimit, Fault } from "../fault.js";
import { fingerprint } from "../identity.js";
import { refuseNull } from "../strict.js";
import { describe, isNumeric, type Lambda, Optional, Stream, type Value } from "../value.js";
import { type Call, methods } from "./method.js";

/** Streams are lazy and are used up as they are read, so a lambda runs only on the items that are needed. */
export const STREAM_METHODS = methods<Stream>({
  filter: [[1], (stream, call) => streamOf(filtered(stream, predicate(call)), call.budget)],
  map: [[1], (stream, call) => streamOf(mapped(stream, call.lambda(0)), call.budget)],
  flatMap: [[1], (stream, call) => streamOf(flattened(mapped(stream, call.lambda(0))), call.budget)],
  distinct: [[0], (stream, call) => streamOf(filtered(stream, isFirstOfItsKind(call.budget)), call.budget)],
  sorted: [[0, 1], (stream, call) => streamOf(sorted(stream, comparator(call, compareAlike)), call.budget)],
  limit: [[1], (stream, call) => slice(stream, 0, call.index(0), call)],
  substream: [[1, 2], (stream, call) => slice(stream, call.index(0), call.has(1) ? call.index(1) : Infinity, call)],
  toList: [[0], toList],
  count: [[0], (stream) => BigInt(fold(stream, 0, (count) => count + 1))],
  sum: [[0], (stream, call) => sum(stream, call.budget).total],
  average: [[0], average],
  reduce: [[1, 2], reduce],
  anyMatch: [[1], (stream, call) => hasAny(stream, predicate(call), true)],
  allMatch: [[1], (stream, call) => !hasAny(stream, predicate(call), false)],
  noneMatch: [[1], (stream, call) => !hasAny(stream, predicate(call), true)],
  min: [[0, 1], (stream, call) => best(stream, reversed(comparator(call, compare)), call)],
  max: [[0, 1], (stream, call) => best(stream, comparator(call, compare), call)],
  findFirst: [[0], (stream, call) => optionalOf(stream.next(), call)],
});

export const OPTIONAL_METHODS = methods<Optional>({
  get: [[0], contentOf],
  orElse: [[1], ({ content }, call) => content ?? call.value(0)],
  isPresent: [[0], ({ content }) => content !== null],
});

type Predicate = (item: Value) => boolean;
type Comparator = (left: Value, right: Value) => number;

/** Each item that passes through a stage costs a step, and each stage is a level of depth. */
export function streamOf(items: Iterable<Value>, budget: Budget): Stream {
  const iterator = items[Symbol.iterator]();
  let isBeingRead = false;
  return new Stream(() => {
    if (isBeingRead) throw new Fault("A stream cannot be read by one of its own lambdas");
    budget.enter();
    isBeingRead = true;
    const { value } = iterator.next();
    isBeingRead = false;
    budget.leave();
    return value;
  });
}

function* itemsOf(stream: Stream): Generator<Value> {
  for (let item = stream.next(); item !== undefined; item = stream.next()) yield item;
}

function* filtered(stream: Stream, isKept: Predicate): Generator<Value> {
  for (const item of itemsOf(stream)) if (isKept(item)) yield item;
}

function* mapped(stream: Stream, mapper: Lambda): Generator<Value> {
  for (const item of itemsOf(stream)) yield mapper.call([item]);
}

function* flattened(streams: Iterable<Value>): Generator<Value> {
  for (const inner of streams) {
    if (!(inner instanceof Stream)) throw new Fault(`The lambda of flatMap must give a stream, not ${describe(inner)}`);
    yield* itemsOf(inner);
  }
}

function* sorted(stream: Stream, order: Comparator): Generator<Value> {
  yield* toList(stream).sort(order);
}

function* sliced(stream: Stream, start: number, end: number): Generator<Value> {
  for (let index = 0; index < end; index++) {
    const item = stream.next();
    if (item === undefined) return;
    if (index >= start) yield item;
  }
}

function slice(stream: Stream, start: number, end: number, call: Call): Stream {
  if (start < 0 || end < start) throw new Fault(`${call.name} cannot take the items from ${start} to ${end}`);
  return streamOf(sliced(stream, start, end), call.budget);
}

function predicate(call: Call): Predicate {
  const lambda = call.lambda(0);
  return (item) => {
    const answer = lambda.call([item]);
    if (typeof answer === "boolean") return answer;
    throw new Fault(`The lambda of ${call.name} must give a boolean, not ${describe(answer)}`);
  };
}

function isFirstOfItsKind(budget: Budget): Predicate {
  const seen = new Set<string>();
  return (item) => seen.size < seen.add(fingerprint(item, budget)).size;
}

function comparator(call: Call, natural: typeof compare): Comparator {
  if (!call.has(0)) return (left, right) => natural(left, right, call.budget);
  const lambda = call.lambda(0);
  return (left, right) => compare(lambda.call([left, right]), 0n, call.budget);
}

function reversed(order: Comparator): Comparator {
  return (left, right) => order(right, left);
}

/** Sorting converts nothing, because converted comparisons do not make one consistent order. */
function compareAlike(left: Value, right: Value, budget: Budget): number {
  budget.spend(1);
  const areAlike = isNumeric(left) ? isNumeric(right) : typeof left === typeof right && typeof left !== "object";
  if (!areAlike) throw new Fault(`sorted cannot order ${describe(left)} and ${describe(right)} without a lambda`);
  return compare(left, right, budget);
}

function fold<Result>(stream: Stream, first: Result, combine: (result: Result, item: Value) => Result): Result {
  let result = first;
  for (const item of itemsOf(stream)) result = combine(result, item);
  return result;
}

function toList(stream: Stream): Value[] {
  const list: Value[] = [];
  for (const item of itemsOf(stream)) checkLimit("collectionSize", list.push(item));
  return list;
}

function sum(stream: Stream, budget: Budget): { total: Value; count: bigint } {
  const none: { total: Value; count: bigint } = { total: 0n, count: 0n };
  return fold(stream, none, ({ total, count }, item) => ({ total: add(total, item, budget), count: count + 1n }));
}

function average(stream: Stream, { budget }: Call): Optional {
  const { total, count } = sum(stream, budget);
  return new Optional(count === 0n ? null : divide(total, count, budget));
}

function reduce(stream: Stream, call: Call): Value {
  const lambda = call.lambda(call.args.length - 1);
  const from = (first: Value): Value => fold(stream, first, (result, item) => lambda.call([result, item]));
  if (call.has(1)) return from(call.value(0));
  const first = stream.next();
  return optionalOf(first === undefined ? undefined : from(first), call);
}

function hasAny(stream: Stream, test: Predicate, answer: boolean): boolean {
  for (const item of itemsOf(stream)) if (test(item) === answer) return true;
  return false;
}

/** Takes each item that `order` puts above the best so far. Nulls before the first other item are passed over. */
function best(stream: Stream, order: Comparator, { budget }: Call): Optional {
  const better = (held: Value, item: Value): Value => {
    refuseNull(item, "ordered", budget);
    return held === null || order(held, item) < 0 ? item : held;
  };
  return new Optional(fold(stream, null, better));
}

function optionalOf(item: Value | undefined, call: Call): Optional {
  if (item === null) throw new Fault(`${call.name} found null, which an optional cannot hold`);
  return new Optional(item ?? null);
}

function contentOf({ content }: Optional): Value {
  if (content === null) throw new Fault("The optional is empty; use orElse or isPresent");
  return content;
}
