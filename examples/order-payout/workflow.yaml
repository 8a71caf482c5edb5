id: order-payout
name: Pay for an approved order
nodes:
  - id: start
    type: start
    name: Order placed
    config:
      inputs:
        - { name: orderId, required: true }
        - { name: supplier, required: true }
        - { name: lovelace, type: number, required: true }
  - id: check
    type: action
    name: Check the order
    config:
      actionType: check-order
      inputs: { orderId: context.orderId, lovelace: context.lovelace }
      outputs:
        - { name: payable, type: boolean, required: true }
        - { name: staging, required: true }
  - id: approve
    type: human-task
    name: Approve the payment
    config:
      title: "'Approve order ' += context.orderId"
      description: Money moves once this is approved.
      body: Pay ${context.lovelace} lovelace to ${context.supplier}?
      outputs:
        - { name: approved, type: boolean, required: true }
  - id: pay
    type: action
    name: Pay the supplier
    config:
      actionType: sideflow.txflow
      sideflow: { flow: pay-supplier }
      inputs: { staging: context.staging, supplier: context.supplier, lovelace: context.lovelace }
      outputs: []
  - { id: paid, type: end, name: Paid }
  - { id: rejected, type: end, name: Rejected }
edges:
  - { id: placed, source: start, target: check }
  - { id: payable, source: check, target: approve, condition: context.payable }
  - { id: not-payable, source: check, target: rejected, isDefault: true, priority: 1 }
  - { id: approved, source: approve, target: pay, condition: context.approved }
  - { id: declined, source: approve, target: rejected, isDefault: true, priority: 1 }
  - { id: confirmed, source: pay, target: paid }
