/** Shorthands for JSON Schema. Draft 7 is the latest that every common editor understands. */

export type Schema = Readonly<Record<string, unknown>>;
export type Fields = Readonly<Record<string, Schema>>;

export const DRAFT = "http://json-schema.org/draft-07/schema#";

export const text = (description: string): Schema => ({ description, type: "string" });
export const flag = (description: string): Schema => ({ description, type: "boolean" });
export const choice = (description: string, names: readonly string[]): Schema => ({ description, enum: names });
export const list = (description: string, items: Schema): Schema => ({ description, type: "array", items });
export const named = (name: string): Schema => ({ $ref: `#/definitions/${name}` });

export function integer(description: string, minimum?: number, maximum?: number): Schema {
  return { description, type: "integer", minimum, maximum };
}

export function mapOf(description: string, values: Schema): Schema {
  return { description, type: "object", additionalProperties: values };
}

/** An object with these fields and no others. */
export function record(description: string, required: Fields, optional: Fields = {}): Schema {
  const names = Object.keys(required);
  return {
    description,
    type: "object",
    required: names.length > 0 ? names : undefined,
    properties: { ...required, ...optional },
    additionalProperties: false,
  };
}

/** Applies `then` where a field has this value. Unlike `oneOf`, it lets an editor name the one mistake. */
export function when(field: string, value: string, then: Schema): Schema {
  return { if: { required: [field], properties: { [field]: { const: value } } }, then };
}

export type Variant = readonly [description: string, required: Fields, optional?: Fields];

/** An object whose `tag` field chooses its other fields. */
export function tagged(description: string, tag: string, variants: Readonly<Record<string, Variant>>): Schema {
  const entries = Object.entries(variants);
  const tagField = {
    ...choice(description, Object.keys(variants)),
    enumDescriptions: entries.map(([, [about]]) => about),
  };
  return {
    type: "object",
    required: [tag],
    properties: { [tag]: tagField },
    allOf: entries.map(([name, [about, required, optional]]) =>
      when(tag, name, record(about, required, { [tag]: { description: about }, ...optional })),
    ),
  };
}
