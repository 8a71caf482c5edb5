import { expect, test } from "vitest";
import { audit } from "../../examples/treasury/audit.js";

const output = (address, quantity) => ({ address, amount: [{ unit: "lovelace", quantity }] });
const REPLIES = {
  "/addresses/own/transactions": [{ tx_hash: "in" }, { tx_hash: "out" }],
  "/addresses/own/utxos": [output("own", "68")],
  "/txs/in": { fees: "1" },
  "/txs/in/utxos": { inputs: [output("customer", "101")], outputs: [output("own", "100")] },
  "/txs/out": { fees: "2" },
  "/txs/out/utxos": { inputs: [output("own", "100")], outputs: [output("payee", "30"), output("own", "68")] },
};
const auditOf = (...lines) =>
  audit({ get: async (route) => REPLIES[route] }, "own", ["transaction,counterparty,amount,fee", ...lines].join("\n"));

test("the treasury example's audit passes a true statement, and none that is a line, a name or a lovelace out", async () => {
  expect(await auditOf("in,customer,100,0", "out,payee,-30,2")).toBe(68n);
  for (const wrong of [[], ["out,payee,-31,1"], ["out,payee,-30,3"], ["out,stranger,-30,2"]])
    await expect(auditOf("in,customer,100,0", ...wrong)).rejects.toMatchObject({ code: "ERR_ASSERTION" });
});
