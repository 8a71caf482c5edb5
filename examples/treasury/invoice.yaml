id: invoice
name: Wait a week for a customer to pay
nodes:
  - id: start
    type: start
    name: Sent
    config:
      inputs:
        - { name: address, type: string, required: true }
        - { name: lovelace, type: integer, required: true }
        - { name: memo, type: string, required: true }
  - id: payment
    type: action
    name: Wait for the payment
    config:
      actionType: sideflow.deposit
      inputs: { address: context.address, lovelace: context.lovelace, memo: context.memo }
      outputs:
        - { name: receivedLovelace, type: integer }
      sideflow: { timeout: P7D, onTimeout: overdue }
  - { id: paid, type: end, name: Paid }
  - { id: overdue, type: end, name: Overdue }
edges:
  - { id: sent, source: start, target: payment }
  - { id: settled, source: payment, target: paid }
