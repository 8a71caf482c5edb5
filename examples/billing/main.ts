/** Serves the actions of the billing job until it is stopped. Usage: node main.js [ADDRESS] */
import { attach, completed, connect, failed } from "@sideflow/sdk";
import { CUSTOMERS } from "./customers.js";

const host = attach(connect(process.argv[2]), {
  name: "billing",
  executors: {
    // A restored store knows a payment by its place in this list, so one month must always give the same list.
    "list-customers": () => completed({ customerIds: [...CUSTOMERS.keys()] }),

    "write-statement": ({ inputs }) => {
      const customer = CUSTOMERS.get(String(inputs.customerId));
      if (!customer) return failed({ reason: "There is no such customer" });
      return completed({ address: customer.address, lovelace: customer.rebateLovelace });
    },

    "close-books": ({ inputs }) => {
      const receipts = inputs.receipts as { txHash: string }[];
      const transactions = new Set(receipts.map(({ txHash }) => txHash)).size;
      console.log(
        `Paid ${receipts.length} customers in ${transactions} transactions, for the month until ${inputs.until}`,
      );
      return completed();
    },
  },
});
await host.id();
console.log("Waiting for the first of the month");
