/** The ledger takes any fee or collateral above its minimum, so only a ceiling of ours catches a backend's wrong price. */
import type { ProtocolParameters } from "../../core/chain/values.js";
import { BuildError, refuse } from "./build-error.js";

/** The public networks want 1.5 times the fee. */
const MAX_COLLATERAL_FEES = 2n;

const REMEDY = "Check the backend's protocol parameters. If they are right, raise policy.maxFeeLovelace";

export function requireFeeWithin(
  maxFeeLovelace: bigint,
  feeLovelace: bigint,
  signedBytes: number,
  { feeFixedLovelace, feePerByteLovelace }: ProtocolParameters,
): void {
  if (feeLovelace <= maxFeeLovelace) return;
  const message =
    `The fee would be at least ${feeLovelace} lovelace, and policy.maxFeeLovelace allows ${maxFeeLovelace}. The backend ` +
    `asks ${feeFixedLovelace} lovelace, plus ${feePerByteLovelace} for each of ${signedBytes} bytes, plus the cost of any scripts. ${REMEDY}`;
  throw new BuildError("feeTooHigh", message, signedBytes);
}

export function requireCollateralWithin(
  maxFeeLovelace: bigint,
  collateralLovelace: bigint,
  { collateralPercent }: ProtocolParameters,
): void {
  if (collateralLovelace <= MAX_COLLATERAL_FEES * maxFeeLovelace) return;
  refuse(
    `The collateral would be ${collateralLovelace} lovelace, as the backend asks for ${collateralPercent}% of the fee. ` +
      `The limit is ${MAX_COLLATERAL_FEES} times policy.maxFeeLovelace, which is ${maxFeeLovelace}. ${REMEDY}`,
  );
}
