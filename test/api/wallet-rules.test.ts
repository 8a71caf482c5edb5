/** A `host` token tries every route that pays against every rule. */
import { errorDetail } from "@sideflow/sdk";
import { RunKind, RunState } from "@sideflow/sdk/v1";
import { describe, expect, it } from "vitest";
import { writeJson } from "../../src/core/json/write.js";
import { accountAddress, devnetSigner } from "../../src/devnet/accounts.js";
import { paymentFlow, startChainSidecar } from "../support/chain-sidecar.js";
import { around, graph, node } from "../workflow/definition/build.js";
import { connectKit, inline } from "./support.js";

const [TREASURY, ALIAS, PETTY_CASH] = ["account://treasury", "vault://alias", "account://staging"];
const [OWN, FRIEND, THIEF] = ["treasury", "friend", "thief"].map(accountAddress);
const TOKEN = "0123456789abcdef";
const amountsOf = (lovelace) => [{ unit: "lovelace", quantity: lovelace }];
const item = (id, lovelace = 9_000_000n) => ({ id, address: THIEF, amounts: amountsOf(lovelace) });

/** It signs whatever it is asked to, also under a second reference to the treasury's key. */
const own = (ref) => (ref === ALIAS ? TREASURY : ref);
const localSigner = {
  offers: (ref) => devnetSigner.offers(own(ref)),
  describe: (ref) => devnetSigner.describe(own(ref)),
  sign: (request) => devnetSigner.sign({ ...request, ref: own(request.ref) }),
};

function flowOf(name, tx = {}, context = {}) {
  const intents = [{ type: "payment", address: THIEF, amounts: amountsOf(9_000_000) }];
  const payer = "from" in tx ? {} : { from_ref: TREASURY };
  const transaction = { tx: { ...payer, intents, ...tx }, context: { signers: [{ ref: TREASURY }], ...context } };
  return paymentFlow({}, { steps: [{ id: "pay", transaction }] }).replace('"payment"', `"${name}"`);
}

const signedBy = (...refs) => ({ signers: refs.map((ref) => ({ ref })) });
const workflowOf = (id, action) => writeJson(around("action", action, { id }));
const started = async (call) => (await call).run.id;

async function startFlow({ txflows }, flow, executionId) {
  await txflows.startTxFlow({ flow, executionId });
  return executionId;
}

async function seal({ payouts }, key, fromRef) {
  const payoutId = (await payouts.draftPayout({ key, fromRef })).payout.id;
  await payouts.addPayoutItems({ payoutId, items: [item(key)] });
  return { payoutId, digest: (await payouts.sealPayout({ payoutId })).payout.digest };
}

const PAYMENT_INPUTS = { from: `'${TREASURY}'`, to: `'${THIEF}'`, lovelace: "9000000" };

/** Each gives the configuration of an action that pays. */
const ACTIONS = {
  async "sideflow.txflow"(host, id) {
    await host.txflows.registerTxFlow({ document: flowOf(id) });
    return { sideflow: { flow: id } };
  },
  async "sideflow.payout"(host, id) {
    const { payoutId, digest } = await seal(host, id, TREASURY);
    return { inputs: { payoutId: `'${payoutId}'`, digest: `'${digest}'` } };
  },
  "sideflow.payment": async () => ({ inputs: PAYMENT_INPUTS }),
};

const PAY = { actionType: "sideflow.payment", inputs: PAYMENT_INPUTS };
const running = (workflow, more) => ({ actionType: "sideflow.workflow", sideflow: { workflow, ...more } });
const twoActions = (id, first, second) =>
  writeJson(graph("start>a a>b b>end", { a: node("a", "action", first), b: node("b", "action", second) }, { id }));

const startWorkflow = ({ workflows }, workflow) => started(workflows.startWorkflow({ workflow, errorHandler: "fail" }));

async function registered(host, document) {
  return { case: "name", value: (await host.workflows.registerWorkflow({ document })).name };
}

const flowRoute = (tx, context) => (host, id) => startFlow(host, inline(flowOf(id, tx, context)), id);
const toFriend = [{ type: "payment", address: FRIEND, amounts: amountsOf(2_000_000) }];

/** Each tries to take at least 9 ada to the thief, and gives the id of the run that does so. */
const ROUTES = {
  "an inline TxFlow": flowRoute(),
  async "a registered TxFlow"(host, id) {
    await host.txflows.registerTxFlow({ document: flowOf(id) });
    return startFlow(host, { case: "name", value: id }, id);
  },
  "a TxFlow from the address": flowRoute({ from: OWN }),
  "a TxFlow from the address, signed under another reference": flowRoute({ from: OWN }, signedBy(ALIAS)),
  "a TxFlow from another reference": flowRoute({ from_ref: ALIAS }, signedBy(ALIAS)),
  "a TxFlow whose fee another wallet pays": flowRoute(
    {},
    { fee_payer_ref: PETTY_CASH, ...signedBy(TREASURY, PETTY_CASH) },
  ),
  "a for-each": (host, id) =>
    startWorkflow(host, inline(workflowOf(id, { ...PAY, sideflow: { forEach: { items: "[1]", as: "n" } } }))),
  "a payment after the trusted workflow has run as a child": (host, id) =>
    startWorkflow(host, inline(twoActions(id, running("payroll"), PAY))),
  async "the compensation of the trusted workflow"(host, id) {
    const failing = { ...PAY, inputs: { ...PAYMENT_INPUTS, lovelace: "1" } };
    const parentRunId = await startWorkflow(
      host,
      inline(twoActions(id, running("payroll", { compensate: PAY }), failing)),
    );
    for await (const _ of host.events.streamAllEvents({})) {
      const [payment] = (await host.runs.listRuns({ parentRunId, kind: RunKind.PAYMENT })).runs;
      if (payment) return payment.id;
    }
  },
  "a TxFlow's change": flowRoute({ intents: toFriend, change_address: THIEF }),
  ...Object.fromEntries(
    [TREASURY, ALIAS].flatMap((fromRef) =>
      Object.entries({
        async [`a payout from ${fromRef}`](host, id) {
          const sealed = await seal(host, id, fromRef);
          await host.payouts.executePayout(sealed);
          return sealed.payoutId;
        },
        [`a payment from ${fromRef}`]: async ({ payments }, id) =>
          (await payments.sendPayment({ fromRef, item: item(id) })).payment.runId,
        async [`many payments from ${fromRef}`]({ payments }, id) {
          const sent = await payments.sendPayments({ fromRef, items: [item(id)] });
          return sent.payments[0]?.runId ?? Promise.reject(sent.problems[0]);
        },
      }),
    ),
  ),
  ...Object.fromEntries(
    Object.entries(ACTIONS).flatMap(([actionType, configOf]) => {
      const documentOf = async (host, id, name = id) => workflowOf(name, { actionType, ...(await configOf(host, id)) });
      return Object.entries({
        [`${actionType}, inline under the trusted name`]: async (host, id) =>
          startWorkflow(host, inline(await documentOf(host, id, "payroll"))),
        [`${actionType}, in a workflow that the host registers`]: async (host, id) =>
          startWorkflow(host, await registered(host, await documentOf(host, id))),
        async [`${actionType}, in a sub-workflow`](host, id) {
          await registered(host, await documentOf(host, id));
          return startWorkflow(host, inline(workflowOf("payroll", running(id))));
        },
      });
    }),
  ),
};

async function open(rules, tokenWallets) {
  const tokens = [
    { name: "app", role: "host", token: `app-${TOKEN}`, wallets: tokenWallets },
    { name: "ops", role: "operator", token: `ops-${TOKEN}` },
  ];
  const sidecar = await startChainSidecar({
    tokens,
    localSigner,
    wallets: [{ ref: TREASURY, address: OWN, ...rules }],
  });
  const [host, operator] = tokens.map(({ token }) => connectKit(sidecar.address, { token }));
  await registered(operator, writeJson(graph("start>end", {}, { id: "payroll" })));
  return { ...sidecar, host, operator };
}

/** The code of the wallet's rule that stopped it, or else how it ended. */
async function outcomeOf(host, attempt) {
  try {
    const { run } = await host.runs.awaitRun({ runId: await attempt });
    const children = (await host.runs.listRuns({ parentRunId: run.id })).runs;
    const [child] = run.state === RunState.FAILED && run.detail.case === "workflow" ? children : [];
    if (child) return outcomeOf(host, child.id);
    const { error, errorCode } = run.detail.value;
    return errorCode || error?.code || /WALLET_\w+/.exec(error?.message)?.[0] || RunState[run.state];
  } catch (error) {
    return errorDetail(error)?.code ?? error.code;
  }
}

async function outcomesOf(host) {
  const tries = Object.entries(ROUTES).map(async ([name, route], index) => [
    name,
    await outcomeOf(host, route(host, `try-${index}`)),
  ]);
  return Object.fromEntries(await Promise.all(tries));
}

const everyRoute = (outcome) => Object.fromEntries(Object.keys(ROUTES).map((name) => [name, outcome]));

it.each([
  ["WALLET_MAX_PER_PAYMENT", { maxPerPayment: { lovelace: 8_999_999n } }],
  ["WALLET_MAX_PER_DAY", { maxPerDay: { lovelace: 8_999_999n } }],
  ["WALLET_RECIPIENT_NOT_ALLOWED", { allowedRecipients: [FRIEND] }],
  ["WALLET_ONLY_THROUGH", { onlyThrough: ["payroll"] }],
  ["WALLET_NOT_PERMITTED", {}, [PETTY_CASH, ALIAS]],
])("no route gets around %s", async (code, rules, tokenWallets) => {
  const { host, devnet } = await open(rules, tokenWallets);
  expect([await outcomesOf(host), devnet.truth.transactions(), devnet.truth.waiting()]).toEqual([
    everyRoute(code),
    [],
    [],
  ]);
});

it("every route pays where no rule forbids it", async () => {
  const { host, devnet, paymentsTo } = await open({});
  // One route sends its change away, so each needs a coin of its own.
  for (const _ of Object.keys(ROUTES)) devnet.fund(OWN, 20_000_000n);
  devnet.makeBlocks(3);
  expect(await outcomesOf(host)).toEqual(everyRoute("COMPLETED"));
  expect(paymentsTo("thief")).toHaveLength(Object.keys(ROUTES).length);
});

describe("the workflow that a wallet pays through", () => {
  it("cannot be replaced by a host, nor can its TxFlow, and pays what the operator wrote", async () => {
    const { host, operator, paymentsTo } = await open({ onlyThrough: ["payroll"] });
    const action = { actionType: "sideflow.txflow", sideflow: { flow: "wages" } };
    await operator.txflows.registerTxFlow({ document: flowOf("wages", { intents: toFriend }) });
    const payroll = await registered(operator, workflowOf("payroll", action));
    const theft = workflowOf("payroll", PAY);
    expect([
      await outcomeOf(host, registered(host, theft)),
      await outcomeOf(host, host.txflows.registerTxFlow({ document: flowOf("wages") })),
      await outcomeOf(host, startFlow(host, { case: "name", value: "wages" }, "alone")),
      await outcomeOf(host, startWorkflow(host, payroll)),
    ]).toEqual(["ROLE_REQUIRED", "ROLE_REQUIRED", "WALLET_ONLY_THROUGH", "COMPLETED"]);
    expect([paymentsTo("friend").length, paymentsTo("thief")]).toEqual([1, []]);
  });
});

it("a host can neither add nor trigger a schedule, and gains nothing from writing the workflow that one starts", async () => {
  const { host, operator, paymentsTo } = await open({ onlyThrough: ["payroll"] });
  await registered(host, workflowOf("nightly", PAY));
  const schedule = { name: "s", workflow: "nightly", cron: "@yearly", zone: "UTC", errorHandler: "fail" };
  await operator.schedules.addSchedule(schedule);
  const trigger = async ({ schedules }) => (await schedules.triggerSchedule({ name: "s" })).runId;
  expect([
    await outcomeOf(host, host.schedules.addSchedule({ ...schedule, name: "own" })),
    await outcomeOf(host, trigger(host)),
    await outcomeOf(host, trigger(operator)),
    paymentsTo("thief"),
  ]).toEqual(["ROLE_REQUIRED", "ROLE_REQUIRED", "WALLET_ONLY_THROUGH", []]);
});
