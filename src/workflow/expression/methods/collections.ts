import { Fault } from "../fault.js";
import { fingerprint, isSame, memberOf, setOf } from "../identity.js";
import type { Value, ValueArray, ValueObject, ValueSet } from "../value.js";
import { type Call, methods } from "./method.js";
import { streamOf } from "./streams.js";

export const ARRAY_METHODS = methods<ValueArray>({
  size: [[0], (array) => BigInt(array.length)],
  isEmpty: [[0], (array) => array.length === 0],
  contains: [[1], (array, call) => positionIn(array, call) >= 0],
  indexOf: [[1], (array, call) => BigInt(positionIn(array, call))],
  get: [[1], itemAt],
  stream: [[0], (array, call) => streamOf(array, call.budget)],
});

export const SET_METHODS = methods<ValueSet>({
  size: [[0], ({ members }) => BigInt(members.size)],
  isEmpty: [[0], ({ members }) => members.size === 0],
  contains: [[1], ({ members }, call) => members.has(fingerprint(call.value(0), call.budget))],
  stream: [[0], ({ members }, call) => streamOf(members.values(), call.budget)],
});

export const OBJECT_METHODS = methods<ValueObject>({
  size: [[0], (object) => BigInt(object.size)],
  isEmpty: [[0], (object) => object.size === 0],
  containsKey: [[1], (object, call) => memberOf(object, call.value(0), call.budget) !== undefined],
  containsValue: [[1], (object, call) => positionIn(valuesOf(object, call), call) >= 0],
  get: [[1], memberOrDefault],
  getOrDefault: [[2], memberOrDefault],
  keySet: [[0], (object, call) => setOf(object.keys(), call.budget)],
  values: [[0], valuesOf],
});

function positionIn(array: ValueArray, call: Call): number {
  return array.findIndex((item) => isSame(item, call.value(0), call.budget));
}

function itemAt(array: ValueArray, call: Call): Value {
  const index = call.index(0);
  const item = array[index];
  if (item === undefined) throw new Fault(`Index ${index} is out of range for an array of ${array.length} item(s)`);
  return item;
}

/** A member that is present and null stays null. */
function memberOrDefault(object: ValueObject, call: Call): Value {
  const member = memberOf(object, call.value(0), call.budget);
  return member === undefined ? call.value(1) : member;
}

function valuesOf(object: ValueObject, call: Call): ValueArray {
  call.budget.spend(object.size);
  return [...object.values()];
}
