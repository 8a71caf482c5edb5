import { useRef, useState } from "preact/hooks";
import { type Failure, failureOf, newRequestId } from "./api.js";

export interface Submission {
  readonly isBusy: boolean;
  readonly failure?: Failure;
  /** Does nothing while an earlier call is under way. */
  submit(send: (requestId: string) => Promise<void>): Promise<void>;
}

/** A call that changes something. It keeps its request id until it succeeds, so trying again cannot act twice. */
export function useSubmission(): Submission {
  const [state, setState] = useState<Omit<Submission, "submit">>({ isBusy: false });
  // Not in the state, which a second click could outrun.
  const { current: call } = useRef({ requestId: newRequestId(), isUnderWay: false });
  async function submit(send: (requestId: string) => Promise<void>): Promise<void> {
    if (call.isUnderWay) return;
    call.isUnderWay = true;
    setState({ isBusy: true });
    try {
      await send(call.requestId);
      call.requestId = newRequestId();
      setState({ isBusy: false });
    } catch (error) {
      setState({ isBusy: false, failure: failureOf(error) });
    }
    call.isUnderWay = false;
  }
  return { ...state, submit };
}
