import { createClient } from "@connectrpc/connect";
import { AccessService } from "@sideflow/sdk/v1";
import { expect, it } from "vitest";
import { startTestSidecar } from "../../support/sidecar.js";

it("tells what a token allows, even if another token has its name", async () => {
  const tokens = ["reader", "host"].map((role) => ({ name: "shop", role, token: `${role}-0123456789abcdef` }));
  const client = createClient(AccessService, (await startTestSidecar({ tokens })).transport);
  const [reader, host] = await Promise.all(
    tokens.map(({ token }) => client.getAccess({}, { headers: { authorization: `Bearer ${token}` } })),
  );
  const open = await createClient(AccessService, (await startTestSidecar()).transport).getAccess({});
  const methods = ["RunService/GetRun", "RunService/CancelRun", "RecoveryService/AbandonAttempt"];
  const brief = ({ tokenName, role, allowedMethods }) => [
    tokenName,
    role,
    ...methods.map((name) => allowedMethods.includes(name)),
  ];
  expect([reader, host, open].map(brief)).toEqual([
    ["shop", "reader", true, false, false],
    ["shop", "host", true, true, false],
    ["", "", true, true, true],
  ]);
});
