import { durationFromMs } from "@bufbuild/protobuf/wkt";
import { jsonObject } from "../../core/json/value.js";
import { durationArgumentMs } from "../arguments.js";
import { withSidecar } from "../client.js";
import { EXIT, type ExitStatus, type Invocation } from "../io.js";
import { timeText } from "../show/messages.js";

export async function advance(invocation: Invocation, written: string): Promise<ExitStatus> {
  const duration = durationFromMs(durationArgumentMs("The duration", written) ?? 0);
  const now = timeText((await withSidecar(invocation, ({ clock }) => clock.advanceClock({ duration }))).now);
  invocation.output.result(jsonObject({ now }), [`It is now ${now}`]);
  return EXIT.success;
}
