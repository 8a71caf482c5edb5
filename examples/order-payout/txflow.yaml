api_version: txflow.cardano-client.dev/v1
kind: TxFlow
metadata:
  name: pay-supplier
  description: Sets the money aside at a staging address, then pays exactly that output to the supplier.
spec:
  network: preview
  parameters:
    staging: { type: address, required: true }
    supplier: { type: address, required: true }
    lovelace: { type: integer, required: true, minimum: 2000000 }
  execution:
    mode: SEQUENTIAL
    # Quick, for the devnet. On a public network, wait for more blocks and look less often.
    confirmation: { min_confirmations: 1, check_interval: 200ms }
  steps:
    - id: stage
      outputs:
        staged: { select: { output_index: 0 }, expect: exactly_one }
      transaction:
        tx:
          from_ref: account://treasury
          intents:
            - type: payment
              address: ${{ inputs.staging }}
              amounts: [{ unit: lovelace, quantity: "${{ inputs.lovelace }}" }]
        context:
          signers: [{ ref: "account://treasury", scope: payment }]
    - id: pay
      needs: [stage]
      transaction:
        tx:
          from_ref: account://staging
          inputs:
            - type: collect_from
              refs: [{ flow_output: { step: stage, output: staged } }]
          intents:
            - type: payment
              address: ${{ inputs.supplier }}
              amounts: [{ unit: lovelace, quantity: "${{ inputs.lovelace }}" }]
        context:
          # The treasury pays the fee, so that the supplier gets the whole staged output.
          fee_payer_ref: account://treasury
          signers:
            - { ref: "account://staging", scope: payment }
            - { ref: "account://treasury", scope: payment }
