import { parseJson } from "../../src/core/json/parse.js";
import { writeJson } from "../../src/core/json/write.js";

/** Exact JSON from an ordinary value. Whole numbers become integers; use `parseJson` where `2.0` matters. */
export const json = (value) => parseJson(JSON.stringify(value));

/** An ordinary value from exact JSON, for assertions in which precision does not matter. */
export const plain = (value) => JSON.parse(writeJson(value));
