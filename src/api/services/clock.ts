import { durationMs } from "@bufbuild/protobuf/wkt";
import { ClockService } from "../../../gen/ts/sideflow/v1/clock_pb.js";
import { Refusal } from "../../core/errors.js";
import type { MovableClock } from "../../core/ports/clock.js";
import { LAST_WRITABLE_MS } from "../../workflow/machine/time.js";
import { type Service, service } from "../service.js";
import { timestampMessage } from "../wire/common.js";
import { invalid } from "../wire/requests.js";

export function clockService(clock: MovableClock | undefined): Service {
  return service(ClockService, {
    async advanceClock({ duration }) {
      if (!clock) {
        const message = "Only a sidecar that was started with sideflow dev lets its clock be moved";
        throw new Refusal("wrong-state", "CLOCK_FIXED", message);
      }
      const byMs = duration ? durationMs(duration) : 0;
      if (byMs < 0) throw invalid("duration", "is negative, and time cannot go back");
      if (clock.nowMs() + byMs > LAST_WRITABLE_MS) throw invalid("duration", "reaches past the year 9999");
      clock.advance(byMs);
      return { now: timestampMessage(clock.nowMs()) };
    },
  });
}
