/**
 * Host data stays text from the wire to the screen, because `JSON.parse` would round large integers, turn `2.0` into
 * `2` and reorder numeric keys. Each function takes valid JSON.
 */
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\],:]|[^\s"{}[\],:]+/g;

const opens = (token: string | undefined): boolean => token === "{" || token === "[";
const closes = (token: string | undefined): boolean => token === "}" || token === "]";

/** The texts of an array's items, or of an object's keys and values in turn. */
export function partsOf(json: string): string[] {
  const parts: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: token, index } of json.matchAll(TOKEN)) {
    if (closes(token)) depth--;
    if (depth === 1 && token !== "," && token !== ":") {
      if (!closes(token)) start = index;
      if (!opens(token)) parts.push(json.slice(start, index + token.length));
    }
    if (opens(token)) depth++;
  }
  return parts;
}

/** An object's values, as JSON text, by key. */
export function membersOf(json: string): Map<string, string> {
  const parts = partsOf(json);
  return new Map(parts.flatMap((key, index) => (index % 2 ? [] : [[JSON.parse(key), parts[index + 1] ?? "null"]])));
}

/** A string without its quotes, nothing for null, and any other value as it was written. */
export function plainText(json = "null"): string {
  if (json === "null") return "";
  return json.startsWith('"') ? JSON.parse(json) : json;
}

export function indented(json: string): string {
  const tokens = json.match(TOKEN) ?? [];
  let depth = 0;
  const newLine = (change: number): string => {
    depth += change;
    return `\n${"  ".repeat(depth)}`;
  };
  const laidOut = tokens.map((token, index) => {
    if (opens(token)) return closes(tokens[index + 1]) ? token : token + newLine(1);
    if (closes(token)) return opens(tokens[index - 1]) ? token : newLine(-1) + token;
    if (token === ",") return token + newLine(0);
    return token === ":" ? ": " : token;
  });
  return laidOut.join("");
}
