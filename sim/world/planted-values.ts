/** Values that are put into every run, for the checkers to look for. */

/** Host data that a double cannot hold, and two numbers that must stay apart. */
export const EXACT_JSON = '{"big":18446744073709551617,"odd":9007199254740993,"whole":42,"float":42.0}';

export const SECRET = "Planted-Value-4711";
export const SECRET_REF = "secret://memo";

/** In the message of every error that the simulator itself causes. */
export const INJECTED = "(injected)";
