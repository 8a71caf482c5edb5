import type { ProtocolParameters } from "../../core/chain/values.js";
import type { Measure, Payment } from "../../core/ports/builder.js";
import { readPaymentAddress } from "./address.js";
import { asBuildError, refuse } from "./build-error.js";
import { withCsl } from "./csl.js";
import { toppedUp } from "./min-ada.js";
import { cslOutput, minimumLovelace, valueBytes } from "./output.js";
import type { Rules } from "./rules.js";
import { requireSpendable } from "./script-outputs.js";
import { sum } from "./value.js";

export async function measure(
  { address, amounts }: Payment,
  network: string,
  parameters: ProtocolParameters,
  rules: Rules,
): Promise<Measure> {
  try {
    const written = { address: readPaymentAddress("address", address, network), value: sum(amounts) };
    await requireSpendable("item", written, rules);
    const minimum = minimumLovelace(written, parameters);
    const output = toppedUp(written, minimum, parameters);
    if (amounts.length > 1 && valueBytes(output.value) > parameters.maxValueBytes) {
      refuse(`The assets take more than the ${parameters.maxValueBytes} bytes that one output can hold`);
    }
    const bytes = withCsl("An output", () => cslOutput(output).to_bytes().length);
    return { kind: "measured", bytes, minimumLovelace: minimum };
  } catch (error) {
    return { kind: "invalid", message: asBuildError(error).message };
  }
}
