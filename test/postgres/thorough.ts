/** With `THOROUGH=1`, all the runtime's tests run on PostgreSQL, and many more of the simulator's seeds. */
export const IS_THOROUGH = Boolean(process.env.THOROUGH);
