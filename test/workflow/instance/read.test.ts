import { describe, expect, it } from "vitest";
import { readInstance } from "../../../src/workflow/instance/read.js";
import { writeEntry, writeInstance } from "../../../src/workflow/instance/write.js";
import { json, plain } from "../../support/json.js";

const TIME = "2030-01-01T00:00:00.123456789Z";
const ENTRY = {
  nodeId: "n",
  nodeName: null,
  edgeId: "e",
  edgeCondition: "",
  enteredOn: "2030-01-01T00:00:00Z",
  completedOn: null,
  output: null,
  branchId: "root.0",
  attempt: 3,
  retryAt: "2030-01-01T00:00:00.123456Z",
};
const INSTANCE = {
  id: "i",
  workflowId: "w",
  status: "waiting",
  currentNodeId: null,
  context: { a: null },
  history: [ENTRY],
  activeBranches: [{ branchId: "root.0", nodeId: "n" }],
  joinArrivals: { join: ["e2", "e1"] },
  failureReason: null,
  createdOn: TIME,
  updatedOn: TIME,
};

function rewritten(changes) {
  const { head, history } = readInstance(json({ ...INSTANCE, ...changes }));
  return plain(writeInstance(head, history.map(writeEntry)));
}

describe("an instance", () => {
  it("is written back as it was read, with its fine timestamps and the fields of other engines", () => {
    const changes = { tenant: "t", history: [{ ...ENTRY, traceId: 7 }] };
    expect(rewritten(changes)).toStrictEqual({ ...INSTANCE, ...changes });
  });

  it("may predate branches", () => {
    const old = rewritten({
      activeBranches: undefined,
      joinArrivals: null,
      history: [{ ...ENTRY, branchId: undefined }],
    });
    expect(old).toStrictEqual({
      ...INSTANCE,
      activeBranches: [],
      joinArrivals: {},
      history: [{ ...ENTRY, branchId: "root" }],
    });
  });

  it.each([
    [1700000000, "2023-11-14T22:13:20Z"],
    [1700000000.1, "2023-11-14T22:13:20.100Z"],
    [1700000000.123456, "2023-11-14T22:13:20.123456Z"],
  ])("may give a time as %d seconds", (createdOn, text) => {
    expect(rewritten({ createdOn }).createdOn).toBe(text);
  });

  it.each([
    [{ id: undefined }, "instance.id must be a string, but is missing"],
    [
      { status: "WAITING" },
      'instance.status must be one of running, waiting, completed, failed, cancelled, but is "WAITING"',
    ],
    [{ context: [] }, "instance.context must be an object, but is an array"],
    [{ createdOn: "2030-02-30T00:00:00Z" }, "instance.createdOn must be a UTC time"],
    [{ updatedOn: "2030-01-01T00:00:00+01:00" }, "instance.updatedOn must be a UTC time"],
    [{ updatedOn: 1e18 }, "instance.updatedOn must be a UTC time"],
    [{ history: [ENTRY, null] }, "instance.history[1] must be an object, but is null"],
    [{ history: [{ ...ENTRY, attempt: 0 }] }, "instance.history[0].attempt must be a whole number from 1, but is 0"],
    [{ activeBranches: [{ branchId: "root" }] }, "instance.activeBranches[0].nodeId must be a string"],
    [{ joinArrivals: { join: [1] } }, "instance.joinArrivals.join[0] must be a string, but is 1"],
  ])("is refused with %j", (changes, message) => {
    expect(() => rewritten(changes)).toThrow(message);
  });
});
