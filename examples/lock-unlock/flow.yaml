# Locks ada at a Plutus script, and then has the beneficiary unlock it. The script is validator.js, compiled.
api_version: txflow.cardano-client.dev/v1
kind: TxFlow
metadata: { name: lock-unlock }
spec:
  network: preprod
  parameters:
    beneficiary_key_hash: { type: string, required: true }
    lovelace: { type: integer, default: 10000000, minimum: 2000000 }
  steps:
    - id: lock
      outputs:
        locked: { select: { output_index: 0 }, expect: exactly_one }
      transaction:
        tx:
          from_ref: account://funder
          intents:
            - type: payment
              address: addr_test1wpyrh7yks5xuwdwmcxdavan83d27k2mz0kq2kzj9qlydjuctj73xc
              amounts: [{ unit: lovelace, quantity: "${{ inputs.lovelace }}" }]
              datum: { bytes: "${{ inputs.beneficiary_key_hash }}" }
        context:
          signers: [{ ref: "account://funder", scope: payment }]
    - id: unlock
      transaction:
        tx:
          # The sender puts up the collateral, and gets the unlocked ada as change, less the fee.
          from_ref: account://beneficiary
          inputs:
            - type: script_collect_from
              utxo_refs: [{ flow_output: { step: lock, output: locked } }]
              redeemer: { constructor: 0, fields: [] }
          scripts:
            - type: validator
              role: spend
              version: v3
              cbor_hex: "59013159012e010100980048c8c8c8c8ca6002646006600460040026460086ea800401a00b005802c0164646464a6660100022930b1991980190a502223322533300d00214a2002600800426006002466e3c004dd719180398041baa00132300730060010043323323223300621002222330050023003001235740600400200297ac475c6eb0c8c018c014c014c014c014c014c014c014c014004c004c014c0040248c018dd50009918008009111191999112999aab9f001003133002300b001300a00130040013003001002333004004003002802a444444464664b300130014800220071533300d300148008401054ccc034c005200410051533300d300148018401854ccc034c005200810071533300d30014802840205900d1b8735573a00260160026ea801cae895d0aab9e57344d481501"
        context:
          signers: [{ ref: "account://beneficiary", scope: payment }]
          # A script sees only the signatures that the body declares.
          required_signers: ["${{ inputs.beneficiary_key_hash }}"]
