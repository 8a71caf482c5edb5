import { z } from "zod";
import { Refusal } from "../../core/errors.js";

const HTTP_URL = z.string().refine(isPlainHttpUrl, "expected an http or https URL with no user, password or query");

const SETTINGS = z.strictObject({
  /** Such as `https://cardano-preprod.blockfrost.io/api/v0`. */
  url: HTTP_URL,
  /** The whole URL to which transactions are posted, if that is another server's. It is not given the project id. */
  submitUrl: HTTP_URL.optional(),
  /** Left out for a server that wants none, such as the devnet. */
  projectId: z
    .string()
    .regex(/^[!-~]+$/, "expected printable ASCII with no spaces or line breaks")
    .optional(),
  requestsPerSecond: z.number().positive().default(10),
  burst: z.int().min(1).default(500),
  requestTimeoutMs: z.int().min(1).default(20_000),
  /** How often a read is repeated after 425, 429, 5xx or a broken connection. A submit is never repeated. */
  retries: z.int().min(0).default(3),
  backoffMs: z.int().min(0).default(500),
  /** Only for a server whose index is known never to trail the tip that it reports. */
  authoritativeAbsence: z.boolean().default(false),
});

export type BlockfrostOptions = z.input<typeof SETTINGS>;
export type BlockfrostSettings = z.output<typeof SETTINGS>;

/** Fills in the defaults. A refusal quotes no value, since the project id could be among them. */
export function readSettings(options: BlockfrostOptions): BlockfrostSettings {
  const { data, error } = SETTINGS.safeParse(options);
  if (data) return { ...data, url: data.url.replace(/\/$/, "") };
  const faults = error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`).join("; ");
  throw new Refusal("invalid", "BLOCKFROST_INVALID_SETTINGS", `The Blockfrost settings are not valid (${faults})`);
}

function isPlainHttpUrl(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { protocol, username, password, search, hash } = new URL(text);
  return /^https?:$/.test(protocol) && !username && !password && !search && !hash;
}
