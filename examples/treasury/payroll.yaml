id: payroll
name: Approve and pay the wages
nodes:
  - id: start
    type: start
    name: List sealed
    config:
      inputs:
        - { name: payoutId, type: string, required: true }
        - { name: digest, type: string, required: true }
  - id: approve
    type: human-task
    name: Approve the wages
    config:
      description: Two of three must agree.
      outputs:
        - { name: approved, type: boolean, required: true }
      sideflow:
        approvals: { required: 2, output: approved, from: [ada, bob, cy] }
        shows: pay
  - id: pay
    type: action
    name: Pay the wages
    config:
      actionType: sideflow.payout
      inputs: { payoutId: context.payoutId, digest: context.digest }
      outputs: []
  - { id: paid, type: end, name: Paid }
  - { id: declined, type: end, name: Declined }
edges:
  - { id: sealed, source: start, target: approve }
  - { id: agreed, source: approve, target: pay, condition: context.approved }
  - { id: refused, source: approve, target: declined, isDefault: true, priority: 1 }
  - { id: settled, source: pay, target: paid }
