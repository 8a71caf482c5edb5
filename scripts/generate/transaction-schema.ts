/** The shape of a step's `transaction`, in which an expression may stand for any scalar. */
import { type Fields, list, named, record, type Schema, tagged, type Variant } from "./json-schema.js";

const EXPRESSION = String.raw`\$\{\{`;

/** YAML reads a hash that has no letter as an integer. */
const text = (description: string): Schema => ({ description, type: ["string", "integer"] });
const hex = (description: string): Schema => ({
  ...text(description),
  pattern: `^(0x)?([0-9a-fA-F]{2})*$|${EXPRESSION}`,
});
const integer = (description: string): Schema => ({
  ...text(description),
  pattern: String.raw`^[+-]?\d+$|${EXPRESSION}`,
});
const count = (description: string): Schema => ({ ...integer(description), minimum: 0 });
const word = (description: string, ...names: string[]): Schema => ({
  description,
  anyOf: [{ enum: names }, { type: "string", pattern: EXPRESSION }],
});
const reference = (description: string): Schema => ({
  description: `${description} A reference, such as account://treasury.`,
  type: "string",
});
const some = (description: string, items: Schema): Schema => ({ ...list(description, items), minItems: 1 });
const data = (description: string): Schema => ({ description, allOf: [named("plutusData")] });
const cborOrData = (name: string, what: string): Fields => ({
  [name]: data(`${what}, as Plutus data.`),
  [`${name}_hex`]: hex(`${what}, as CBOR in hex.`),
});

const plutusData = record(
  "One of int, bytes, list and map, or constructor with fields.",
  {},
  {
    "@name": text("A comment."),
    int: integer("An integer of any size."),
    bytes: hex("Bytes, in hex."),
    list: list("A list.", named("plutusData")),
    map: list("A map.", record("One entry.", { k: data("Its key."), v: data("Its value.") })),
    constructor: count("The constructor's index."),
    fields: list("The constructor's fields.", named("plutusData")),
  },
);

const utxo = {
  ...record(
    "An output on the chain, or one that an earlier step named.",
    {},
    {
      tx_hash: hex("The hash of its transaction."),
      output_index: count("Its place there, from 0."),
      flow_output: record("A named output.", {
        step: text("The id of the step."),
        output: text("The name under its outputs."),
      }),
    },
  ),
  oneOf: [{ required: ["tx_hash", "output_index"] }, { required: ["flow_output"] }],
};

const textTest = { description: "A value or null, bare or under eq or ne." };
const numberTest = { description: "A number, bare or under one of eq, ne, gt, gte, lt and lte." };
const filter = record(
  "Tests on an output, which must all hold.",
  {},
  {
    and: list("Filters that must all hold.", named("filter")),
    or: list("Filters of which one must hold.", named("filter")),
    not: { description: "A filter that must not hold.", allOf: [named("filter")] },
    ...Object.fromEntries(
      ["address", "dataHash", "inlineDatum", "referenceScriptHash", "txHash"].map((name) => [name, textTest]),
    ),
    lovelace: numberTest,
    outputIndex: numberTest,
    amount: { description: "unit, or policyId with assetName; and a comparison.", type: "object" },
    selection: { description: "At the top level only: order, such as [lovelace desc], and limit.", type: "object" },
  },
);

const utxos = (description: string): Schema => some(description, named("utxo"));
const assets = some(
  "What to mint or burn.",
  record("One asset.", { name: text("Text, or hex after 0x."), value: integer("A negative one burns.") }),
);
const amount = record("So much of one asset.", {
  unit: {
    ...text("lovelace, or a policy id and asset name in hex."),
    pattern: `^(lovelace|(0x)?([0-9a-fA-F]{2})+)$|${EXPRESSION}`,
    examples: ["lovelace"],
  },
  quantity: count("In its smallest unit. An ada is 1,000,000 lovelace."),
});
const receiver = text("The address that gets it. The default is the sender's change.");
const deposit = count("The deposit, in lovelace.");
const STAKE = { stake_address: text("The stake credential's address.") };
const POOL = { pool_id: text("The pool's id.") };
const REDEEMER = { redeemer_hex: hex("For a script credential: its redeemer, as CBOR in hex.") };
const ANCHOR = { anchor_url: text("Where its document is."), anchor_hash: hex("The hash of that document.") };
const DREP = { drep_credential_hex: hex("The hash of the DRep's key or script.") };
const DREP_TYPE = { drep_credential_type: word("The default is key_hash.", "key_hash", "script_hash") };
const SCRIPT = { script_ref: reference("The script."), script_hash: hex("The script, by its hash.") };

const port = count("Its port.");
const dnsName = text("Its host name.");
const pool = record(
  "The pool's parameters.",
  {},
  {
    type: word("The type of certificate.", "POOL_REGISTRATION"),
    operator: hex("The hash of the cold key."),
    vrfKeyHash: hex("The hash of the VRF key."),
    rewardAccount: hex("The reward address, in hex."),
    poolOwners: list("The owners.", hex("The hash of a stake key.")),
    pledge: count("In lovelace."),
    cost: count("In lovelace, for each epoch."),
    margin: record("The operator's share.", {
      numerator: count("Above the line."),
      denominator: count("Below the line."),
    }),
    poolMetadataUrl: text("Where its metadata is."),
    poolMetadataHash: hex("The hash of that metadata."),
    relays: list(
      "Its relays.",
      tagged("How the relay is found.", "relay_type", {
        single_host_addr: [
          "By its address.",
          {},
          { port, ipv4: text("Its IPv4 address."), ipv6: text("Its IPv6 address.") },
        ],
        single_host_name: ["By an A or AAAA record.", { dnsName }, { port }],
        multi_host_name: ["By an SRV record.", { dnsName }],
      }),
    ),
  },
);
const isUpdate = { description: "It must agree with the intent's type.", type: ["boolean", "string"] };
const poolIntent = (description: string): Variant => [
  description,
  { pool_registration: pool },
  { is_update: isUpdate, update: isUpdate },
];

const INPUTS: Record<string, Variant> = {
  collect_from: [
    "Spends named outputs.",
    {},
    { refs: utxos("The outputs."), utxo_refs: utxos("Another name for refs.") },
  ],
  script_collect_from: [
    "Spends outputs that a script holds.",
    {},
    {
      utxo_refs: utxos("The outputs."),
      utxo_filter: { description: "Or those at address that pass this filter.", allOf: [named("filter")] },
      address: text("The script's address, for utxo_filter."),
      ...cborOrData("redeemer", "The redeemer"),
      ...cborOrData("datum", "The datum behind the outputs' hash"),
    },
  ],
  reference_input: ["Reads outputs without spending them.", { refs: utxos("The outputs.") }],
};

const SCRIPTS: Record<string, Variant> = {
  validator: [
    "Supplies a Plutus script.",
    {},
    {
      ...SCRIPT,
      cbor_hex: hex("The script itself. It needs a version."),
      version: word("The Plutus version of cbor_hex.", "v1", "v2", "v3"),
      role: word("It has no effect.", "spend", "mint", "cert", "reward", "voting", "proposing", "guarding"),
    },
  ],
  native_script: ["Supplies a native script.", {}, { ...SCRIPT, script_hex: hex("The script itself.") }],
};

const INTENTS: Record<string, Variant> = {
  payment: [
    "Pays an address.",
    { address: text("Who is paid."), amounts: some("What is paid.", amount) },
    {
      ...cborOrData("datum", "An inline datum"),
      datum_hash: hex("The hash of a datum."),
      script_ref_bytes: hex("A reference script to put on the output."),
    },
  ],
  minting: [
    "Mints or burns under a policy.",
    { assets },
    {
      policy_ref: reference("The policy, which also signs."),
      script_hex: hex("Or the policy's script. It needs a script_type."),
      script_type: { ...count("0 for a native script, or the Plutus version."), maximum: 3 },
      receiver,
    },
  ],
  script_minting: [
    "Mints or burns under a Plutus policy.",
    { assets },
    {
      policyId: hex("The hash of the policy's script."),
      ...cborOrData("redeemer", "The redeemer"),
      receiver,
      ...cborOrData("output_datum", "A datum for the receiver's output"),
    },
  ],
  metadata: [
    "Attaches metadata.",
    {
      metadata: {
        description: "An object by integer label, or text that holds CBOR, JSON or YAML.",
        type: ["object", "string", "integer"],
      },
    },
  ],
  donation: [
    "Gives to the treasury.",
    {
      current_treasury_value: count("What it holds now, in lovelace."),
      donation_amount: count("The gift, in lovelace."),
    },
  ],
  stake_registration: ["Registers a stake credential.", STAKE],
  stake_deregistration: ["Deregisters a stake credential.", STAKE, { refund_address: receiver, ...REDEEMER }],
  stake_delegation: ["Delegates stake to a pool.", { ...STAKE, ...POOL }, REDEEMER],
  stake_withdrawal: [
    "Withdraws rewards.",
    { reward_address: text("stake1… or stake_test1…"), amount: count("In lovelace.") },
    { receiver, ...REDEEMER },
  ],
  pool_registration: poolIntent("Registers a pool."),
  pool_update: poolIntent("Changes a pool's parameters."),
  pool_retirement: ["Retires a pool.", { ...POOL, retirement_epoch: count("When it retires.") }],
  drep_registration: ["Registers a DRep.", DREP, { ...DREP_TYPE, ...ANCHOR, deposit, ...REDEEMER }],
  drep_update: ["Changes a DRep's anchor.", DREP, { ...DREP_TYPE, ...ANCHOR, ...REDEEMER }],
  drep_deregistration: [
    "Retires a DRep.",
    DREP,
    { ...DREP_TYPE, refund_address: receiver, refund_amount: deposit, ...REDEEMER },
  ],
  governance_proposal: [
    "Proposes a governance action.",
    {
      gov_action_hex: hex("The action, as CBOR in hex."),
      return_address: text("The reward address that gets the deposit back."),
    },
    { ...ANCHOR, deposit, ...REDEEMER },
  ],
  voting: [
    "Votes on a governance action.",
    {
      voter_hex: hex("The voter, as CBOR in hex."),
      gov_action_tx_hash: hex("The transaction that proposed it."),
      gov_action_index: count("Its place there, from 0."),
      vote: word("The vote.", "Yes", "No", "Abstain", "YES", "NO", "ABSTAIN", "yes", "no", "abstain"),
    },
    { ...ANCHOR, ...REDEEMER },
  ],
  voting_delegation: [
    "Delegates votes to a DRep.",
    { address: text("The address whose stake votes.") },
    {
      drep_hex: hex("The DRep, as CBOR in hex."),
      drep_type: word("Or its kind.", "key_hash", "script_hash", "abstain", "no_confidence"),
      drep_hash: hex("For key_hash and script_hash."),
      ...REDEEMER,
    },
  ],
};

const signer = record(
  "Who signs.",
  { ref: reference("The signer.") },
  {
    scope: word(
      "Which of its keys. The default is payment.",
      "payment",
      "stake",
      "drep",
      "committeeCold",
      "committeeHot",
      "policy",
    ),
  },
);

const tx = {
  ...record(
    "What the transaction does.",
    {},
    {
      from: text("The sender's address. Naming a sender signs nothing."),
      from_ref: reference("The sender, in place of from."),
      change_address: text("Where change goes. The default is the sender."),
      change_datum: hex("A datum for the change, as CBOR in hex. It needs change_address."),
      change_datum_hash: hex("Or the hash of one."),
      inputs: list(
        "Outputs to spend or read, beside those that coin selection adds.",
        tagged("The kind of input.", "type", INPUTS),
      ),
      intents: list("What to do.", tagged("The kind of intent.", "type", { ...INTENTS, ...INPUTS, ...SCRIPTS })),
      scripts: list("Scripts that the transaction needs.", tagged("The kind of script.", "type", SCRIPTS)),
    },
  ),
  not: { required: ["from", "from_ref"] },
};

const context = record(
  "Who signs and pays, and when it is valid.",
  {},
  {
    signers: list("They must cover every key that the transaction needs.", signer),
    fee_payer: text("The address that pays the fee. The default is the sender."),
    fee_payer_ref: reference("In place of fee_payer."),
    collateral_payer: text("The address that puts up collateral. The default is the fee payer."),
    collateral_payer_ref: reference("In place of collateral_payer."),
    deposit_payer: text("The address that pays deposits. The default is the sender."),
    deposit_mode: word("Where deposits come from.", "AUTO", "CHANGE_OUTPUT", "ANY_OUTPUT", "NEW_UTXO_SELECTION"),
    required_signers: list("Keys to declare in the body.", hex("The hash of a key.")),
    additional_signers_count: { ...count("More witnesses for the fee to cover."), maximum: 1_000 },
    valid_from_slot: count("The first slot in which it is valid. 0 is the same as absent."),
    valid_to_slot: count("The slot at which it expires. 0 is the same as absent."),
  },
);

export const transaction = record("The step's transaction.", { tx }, { context });
export const DEFINITIONS = { plutusData, utxo, filter };
