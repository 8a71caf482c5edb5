import { describe, expect, it } from "vitest";
import { formatPath, readDocument } from "../../../src/core/json/document.js";
import { writeJson } from "../../../src/core/json/write.js";

const read = (text, limits) => writeJson(readDocument(text, limits).value);
const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");

describe("readDocument", () => {
  it.each([
    ["JSON after a byte order mark and blank lines", '\uFEFF\r\n {"a": 1e3}', '{"a":1000.0}'],
    ["YAML after a byte order mark", "\uFEFFa: 1", '{"a":1}'],
    ["CRLF line ends", "a: |\r\n  x\r\n  y\r\nb: z\r\n", '{"a":"x\\ny\\n","b":"z"}'],
    ["CR line ends", "# top\ra: |\r  x\r  y\rb: z\r", '{"a":"x\\ny\\n","b":"z"}'],
    ["no-break spaces in text", 'a: Note:\u00a0x\n"\u00a0b": y', '{"a":"Note:\u00a0x","\u00a0b":"y"}'],
    ["a fence in text", "a: |\n  ```\n", '{"a":"```\\n"}'],
    ["comments and document markers", "# top\n---\na: 1 # one\n...\n", '{"a":1}'],
    ["an empty text", "# nothing\n", "null"],
    ["exact numbers", "[42, 42.0, -7, .5, 1e+3, 9007199254740993]", "[42,42.0,-7,0.5,1000.0,9007199254740993]"],
    ["hashes as text", "[0012, 12e3, 0x4142, 0o17, 1_000, .inf]", '["0012","12e3","0x4142","0o17","1_000",".inf"]'],
    ["dates and yes as text", "%YAML 1.1\n---\n[2030-01-01, yes, <<]", '["2030-01-01","yes","<<"]'],
    ["nulls", "a:\nb: ~\nc: {d: }\ne:\n  -\n", '{"a":null,"b":null,"c":{"d":null},"e":[null]}'],
    ["keys as written", "674: a\ntrue: b\n1.50: c\n__proto__: d", '{"674":"a","true":"b","1.50":"c","__proto__":"d"}'],
    ["the string tag", "a: !!str 12", '{"a":"12"}'],
    ["a pair in a list", "[a: 1]", '[{"a":1}]'],
    ["aliases", "a: &x [1]\nb: *x\n&x c: 2\nd: *x", '{"a":[1],"b":[1],"c":2,"d":"c"}'],
    ["written keys over merged ones", "- &m {a: 1, b: 1}\n- {a: 2, <<: *m, b: 3}", '[{"a":1,"b":1},{"a":2,"b":3}]'],
    ["earlier merges over later ones", "<<: [{a: 1}, {a: 2, b: 2}]", '{"a":1,"b":2}'],
    ["a quoted << as an ordinary key", '"<<": {a: 1}', '{"<<":{"a":1}}'],
  ])("reads %s", (_, text, expected) => {
    expect(read(text)).toBe(expected);
  });

  it.each([
    ["{a: 1}", "Expected a key in double quotes"],
    ["a: 1\nb: [1\nc: 2", /line 3, column 1/],
    ["a: 1\nb:\n  c: 1\n  c: 2", 'The key "c" is repeated (line 4, column 3)'],
    ['1: a\n"1": b', 'The key "1" is repeated'],
    ["a: 1\n---\nb: 2", "more than one YAML document (line 2, column 1)"],
    ["? [a]\n: 1", "A key must be text (line 1, column 3)"],
    ["a: !!binary aGk=", "for a tag"],
    ["a: !custom {b: 1}", "for a tag"],
    ["a: 1.0e+999", "The number 1.0e+999 is too large (line 1, column 4)"],
    [`a: ${"9".repeat(1001)}`, "longer than the limit of 1000 characters"],
    ["a: *missing", /no anchor before it has that name.*line 1, column 4/],
    ['// The order\n{"a": 1}', "JSON has no comments. Remove this one (line 1, column 1)"],
    ['\n/* The order */\n{"a": 1}', "JSON has no comments. Remove this one (line 2, column 1)"],
    ["a: &loop [*loop, *loop]", "The alias *loop must come after"],
    ["a: &loop {<<: *loop}", "The alias *loop must come after"],
    ["]".repeat(1_000_000), /Unexpected .* \(line 1, column 1\)/],
    ["<<: 1", "The merge key << takes a map or a list of maps"],
  ])("refuses faulty text %#", (text, message) => {
    expect(() => readDocument(text)).toThrow(message);
  });

  it.each([
    ["a fence around YAML", "```yaml\na: 1\n```\n", /Markdown code fence.*line 1, column 1/],
    ["a fence around JSON, after a remark", 'Here it is:\n\n```json\n{"a": 1}\n```', /Markdown code fence.*line 3,/],
    ["a closing fence alone", '{"a": 1}\n```', /Markdown code fence.*line 2,/],
    ["no-break spaces that indent", "a:\n\u00a0\u00a0b: 1", /no-break space.*line 2, column 1/],
    ["a no-break space after a dash", "a:\n  -\u00a0b", /no-break space.*line 2, column 4/],
    ["a no-break space after a colon", "a: 1\nb:\u00a02\nc: 3", /line 2: A no-break space/],
    ["a no-break space after the only colon", "a:\n  b:\u00a02", /no-break space.*line 2, column 5/],
    ["a no-break space in braces", "a: { b:\u00a02 }", /no-break space.*line 1, column 8/],
    ["a no-break space in JSON", '{"a": 1,\u00a0"b": 2}', /no-break space.*line 1, column 9/],
    ["the line of a fault after CR line ends", '{\r"a": 1,\r"b" 2}', /line 3, column 5/],
  ])("names %s", (_, text, message) => {
    expect(() => readDocument(text)).toThrow(message);
  });

  describe("a scalar that YAML spells another way", () => {
    it.each([
      [
        "phone: +3161234",
        'YAML reads +3161234 as 3161234. Write 3161234 for that, or "+3161234" for text (line 1, column 8)',
      ],
      ["[-0]", '"-0" for text'],
      ["a: NULL", 'Write null for that, or "NULL" for text'],
      ["a: Null", '"Null" for text'],
    ])("is refused in %j, where nothing says that it is no text", (text, message) => {
      expect(() => readDocument(text)).toThrow(message);
    });

    it("is told to a caller that knows its fields, also through aliases and merges", () => {
      const text = "a: &m { t: TRUE, n: &n +7, f: 1.50, z: ~, i: 7, s: !!int +7 }\nb: { <<: *m, t: true }\nc: [*n]";
      const { value, spellingAt } = readDocument(text, { reading: "typed" });
      expect(writeJson(value.get("a"))).toBe('{"t":true,"n":7,"f":1.5,"z":null,"i":7,"s":7}');
      const inMap = (map) => [..."tnfzis"].map((key) => spellingAt([map, key]));
      expect(inMap("a")).toEqual(["TRUE", "+7", "1.50", "~", undefined, undefined]);
      expect(inMap("b")).toEqual([undefined, "+7", "1.50", "~", undefined, undefined]);
      expect(spellingAt(["c", 0])).toBe("+7");
    });
  });

  describe("limits", () => {
    it("counts the aliases of all collections together", () => {
      const aliases = (count) => lines(count, (n) => `- &a${n} [x]\n- *a${n}`);
      expect(readDocument(aliases(50)).value).toHaveLength(100);
      expect(() => readDocument(aliases(51))).toThrow("more often than the limit of 50 (line 102, column 3)");
      expect(() => readDocument(aliases(2), { nestingDepth: 9, yamlAliases: 1 })).toThrow("the limit of 1");
    });

    it.each([
      ["text", "[lol]", (alias) => `[${alias}, ${alias}]`],
      ["empty lists", "[]", (alias) => `[${alias}, ${alias}]`],
      ["merges", "{}", (alias) => `{<<: [${alias}, ${alias}]}`],
    ])("refuses aliases of %s that double at every level", (_, seed, double) => {
      const bomb = `- &a0 ${seed}\n${lines(20, (n) => `- &a${n + 1} ${double(`*a${n}`)}`)}`;
      expect(() => readDocument(bomb)).toThrow("more often than the limit of 50");
    });

    it("lets a scalar be aliased freely, until the repeated text would outgrow a document", () => {
      const repeated = (length) => `- &a ${"x".repeat(length)}\n${lines(1000, () => "- *a")}`;
      expect(readDocument(repeated(3000)).value).toHaveLength(1001);
      expect(() => readDocument(repeated(3001))).toThrow("more text than the limit of 3000000 characters");
    });

    it.each([
      ["flow lists", (levels) => `${"[".repeat(levels)}x${"]".repeat(levels)}`],
      ["block lists", (levels) => `${"- ".repeat(levels)}x`],
      ["block maps", (levels) => `${lines(levels, (n) => `${" ".repeat(n)}a:`)} x`],
      ["aliases", (levels) => `- &a ${"[".repeat(levels - 2)}${"]".repeat(levels - 2)}\n- [*a]`],
    ])("nests %s up to the limit and no further", (_, nested) => {
      expect(() => readDocument(nested(100))).not.toThrow();
      expect(() => readDocument(nested(101))).toThrow("deeper than the limit of 100 levels");
    });

    it.each(["[", "- ", "? ", "[a: "])("stops within the first levels of a million times %j", (opening) => {
      expect(() => readDocument(opening.repeat(1_000_000))).toThrow(/limit of 100 levels \(line 1, column \d{3}\)/);
    });
  });

  describe("locate", () => {
    const yaml = "# note\r\nspec:\r\n  steps:\r\n    - id: a\r\n    - id: b\r\n      674: c\r\n";
    const json = '\uFEFF\n{"spec": {\n\t"steps": [\n  {"id": "a"},\n  {"\\u0069d": "b"}]}}';

    it.each([
      [yaml, [], 2, 1],
      [yaml, ["spec", "steps"], 3, 3],
      [yaml, ["spec", "steps", 1], 5, 7],
      [yaml, ["spec", "steps", 1, "674"], 6, 7],
      [yaml, ["spec", "steps", 9, "id"], 3, 3],
      [json, [], 2, 1],
      [json, ["spec", "steps"], 3, 2],
      [json, ["spec", "steps", 1, "id"], 5, 4],
      [json, ["spec", "steps", 1, "absent", 0], 5, 3],
      ["a: &x\n  b: 1\nc: *x", ["c", "b"], 2, 3],
    ])("finds a value or its nearest ancestor %#", (text, path, line, column) => {
      expect(readDocument(text).locate(path)).toEqual({ line, column });
    });

    it("finds every key of a very wide object", () => {
      const { value, locate } = readDocument(`{${lines(100_000, (n) => `"k${n}": 0,`)}\n"last": 0}`);
      expect([...value.keys()].every((key, index) => locate([key]).line === index + 1)).toBe(true);
    });
  });
});

it("formats a path from the root", () => {
  expect(formatPath([])).toBe("$");
  expect(formatPath(["spec", "steps", 2, "id"])).toBe("$.spec.steps[2].id");
});
