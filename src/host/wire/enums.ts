/** The name of an enum's value, or nothing if it is unspecified or unknown. */
export function nameOf<Enum extends { UNSPECIFIED: number }>(
  values: Enum,
  value: number,
): Exclude<keyof Enum, "UNSPECIFIED" | number> | undefined {
  const name = (values as Record<number, unknown>)[value];
  return value === values.UNSPECIFIED ? undefined : (name as Exclude<keyof Enum, "UNSPECIFIED" | number> | undefined);
}

/** Our name for an enum's value, from a table of our names to values. */
export function keyOf<Name extends string>(table: Readonly<Record<Name, number>>, value: number): Name | undefined {
  return (Object.keys(table) as Name[]).find((name) => table[name] === value);
}
