import { COMMIT_FUNCTION } from "../commit-function.js";
import { CLAIM_FUNCTION } from "./claim.js";
import { MEMBERSHIP_FUNCTIONS } from "./membership.js";
import { OPERATION_FUNCTIONS } from "./operations.js";
import { POSITION_FUNCTIONS } from "./positions.js";
import { TRIGGER_FUNCTIONS } from "./triggers.js";
import { WAITING_FUNCTIONS } from "./waiting.js";
import { WRITE_FUNCTIONS } from "./write.js";

/**
 * The store's functions hold no data, so they are installed whenever it is opened and not by a migration. Sidecars that
 * share a store share them, so a change in what one does takes a new name.
 */
export const FUNCTIONS = [
  ...WAITING_FUNCTIONS,
  ...POSITION_FUNCTIONS,
  ...TRIGGER_FUNCTIONS,
  ...MEMBERSHIP_FUNCTIONS,
  CLAIM_FUNCTION,
  COMMIT_FUNCTION,
  ...OPERATION_FUNCTIONS,
  ...WRITE_FUNCTIONS,
].join(";");
