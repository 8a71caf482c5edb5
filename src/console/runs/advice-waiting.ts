/** Advice on a run that is under way. It goes by the deepest wait, so that every ancestor names the same remedy. */
import { Obstacle, WaitKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { href, taskHref } from "../data/route.js";
import { type Advice, cautionFor } from "./advice-parts.js";
import type { Family } from "./family.js";
import { type HoldUp, holdUpOf } from "./hold-up.js";

const HOSTS = ["See the hosts", href("hosts")] as const;

const PATIENCE: Advice = { lead: "Wait", text: "It goes on by itself when what it waits for happens." };

export function whileWaiting(family: Family): Advice {
  const holdUp = holdUpOf(family);
  const advice = holdUp ? remedyFor(holdUp) : PATIENCE;
  return { ...advice, text: advice.text + cautionFor(family) };
}

function remedyFor({ runId, wait: { kind, obstacle, subject, visitId } }: HoldUp): Advice {
  switch (obstacle) {
    case Obstacle.HOST_MISSING:
      return {
        lead: "Start the missing host",
        text: `Nothing moves until a host that offers ${subject} is attached.`,
        link: HOSTS,
      };
    case Obstacle.HOST_UNAVAILABLE:
      return {
        lead: "Check that host",
        text: "It is attached, but says that it cannot answer now. Sideflow keeps asking.",
        link: HOSTS,
      };
    case Obstacle.HOST_BUSY:
      return {
        lead: "Wait, or add a host",
        text: `A host offers ${subject}, and takes this once it has room.`,
        link: HOSTS,
      };
    case Obstacle.CHAIN_FAULT:
      return {
        lead: "Check the chain backend",
        text: "Sideflow keeps trying, and nothing moves until the backend serves it again.",
      };
    case Obstacle.UNSPECIFIED:
      break;
  }
  if (kind === WaitKind.TASK)
    return {
      lead: "Answer its task",
      text: "It waits for a person.",
      link: ["Open the task", taskHref({ runId, visitId })],
    };
  if (kind !== WaitKind.SIGNATURES) return PATIENCE;
  const link = ["See who has signed", href("signatures")] as const;
  return { lead: "Have it signed", text: "It is sent once enough of its wallet's signers have signed.", link };
}
