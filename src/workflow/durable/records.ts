/** What a run stores of its for-each nodes, its compensations and its parent. Other runs have none of these fields. */
import type { WorkflowError } from "../../core/action.js";
import type { JsonObject } from "../../core/json/value.js";
import type { Head } from "../machine/state.js";

export interface Records {
  /** At most one for each node. */
  readonly loops?: readonly Loop[];
  readonly saga?: Saga;
  /** Set in a sub-workflow. */
  readonly parent?: Parentage;
  /** How many rows it has added beside its history. */
  readonly rowCount?: number;
  /** Set while the context and the lists are in a row. The head's own `context` is then empty. */
  readonly shelf?: Shelf;
}

/** How far a for-each has come. Like a child, it is kept until a visit to its node completes. */
export interface Loop {
  readonly nodeId: string;
  /** Absent once an error has led the branch away. */
  readonly visitId?: string;
  /** Names the rows that have its items' outputs. */
  readonly key: number;
  readonly count: number;
  /** No item from this one on has begun. */
  readonly nextItem: number;
  /** The items that an earlier visit began and did not end. */
  readonly leftOver: readonly number[];
  readonly endedCount: number;
  /** Stands for the inputs of all the items that have ended, in whatever order they did. */
  readonly endedDigest: bigint;
  readonly collectedBytes: number;
  /** Whether an item that has ended has paid. */
  readonly hasPaid?: boolean;
  /** Work that is left to a step of its own. */
  readonly due?: { readonly work: "begin" | "collect"; readonly serial: number };
}

/** What a run has done that a failure or a cancel would have to undo. */
export interface Saga {
  /** How many undo records are left. Each is a row, numbered from 0, so the last is the newest. */
  readonly left: number;
  /** The size of the largest inputs among them. */
  readonly largestBytes?: number;
  /** Whether a payment of a completed visit stands. */
  readonly hasPaid?: boolean;
  readonly hasEverPaid?: boolean;
  /** The first thing that a completed visit did which no compensation can take back. */
  readonly irreversible?: string;
  /** The nodes at which a sub-workflow has been undone, which leaves no entry in this run's history. */
  readonly undoneAt?: readonly string[];
  /** Once this is set, the run can never go on. */
  readonly end?: "compensated" | "skipped";
  /** The visit that is being undone. Its inputs are in the compensation's own entry. */
  readonly current?: Omit<VisitToUndo, "inputs">;
}

export type UndoRecord = VisitToUndo | ChildToUndo;

interface CompletedVisit {
  readonly nodeId: string;
  readonly visitId: string;
  readonly item?: number;
}

export interface VisitToUndo extends CompletedVisit {
  readonly kind: "visit";
  /** How many visits to the node had completed before it. */
  readonly turn: number;
  readonly inputs?: JsonObject;
  /** Set in place of the inputs, if they could not be evaluated. */
  readonly error?: WorkflowError;
  readonly secretRefs?: ReadonlyMap<string, string>;
}

/** A sub-workflow that has undo records of its own. */
export interface ChildToUndo extends CompletedVisit {
  readonly kind: "child";
  readonly key: string;
}

export interface Parentage {
  /** The way down from its root run. */
  readonly lineage: string;
  /** 1 for the child of a run that a caller started. */
  readonly depth: number;
  readonly inputsDigest: string;
  /** Whether an ancestor had something to undo when this run began. */
  readonly hasWorkAbove?: boolean;
  /** The parent's last request, which a repeat must not carry out again. */
  readonly askId: string;
}

export interface Shelf {
  readonly digest: string;
  readonly sizeBytes: number;
}

export type ShelfContents = Pick<Head, "context" | "lists">;
