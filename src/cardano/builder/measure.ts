import type { ProtocolParameters } from "../../core/chain/values.js";
import type { Measure, Payment } from "../../core/ports/builder.js";
import { readPaymentAddress } from "./address.js";
import { asBuildError, refuse } from "./build-error.js";
import { withCsl } from "./csl.js";
import { cslOutput, minimumLovelace, valueBytes, withMoreLovelace } from "./output.js";
import { lovelaceIn, sum } from "./value.js";

export async function measure(
  { address, amounts }: Payment,
  network: string,
  parameters: ProtocolParameters,
): Promise<Measure> {
  try {
    const written = { address: readPaymentAddress("address", address, network), value: sum(amounts) };
    const minimum = minimumLovelace(written, parameters);
    const lacking = minimum - lovelaceIn(written.value);
    const output = lacking > 0n ? withMoreLovelace(written, lacking) : written;
    if (amounts.length > 1 && valueBytes(output.value) > parameters.maxValueBytes) {
      refuse(`The assets take more than the ${parameters.maxValueBytes} bytes that one output can hold`);
    }
    const bytes = withCsl("An output", () => cslOutput(output).to_bytes().length);
    return { kind: "measured", bytes, minimumLovelace: minimum };
  } catch (error) {
    return { kind: "invalid", message: asBuildError(error).message };
  }
}
