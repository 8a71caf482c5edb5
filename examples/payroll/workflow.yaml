id: payroll
name: Preview, approve and pay a list
nodes:
  - id: start
    type: start
    name: List sealed
    config:
      inputs:
        - { name: payoutId, required: true }
  - id: preview
    type: action
    name: Preview the payout
    config:
      actionType: preview-payout
      inputs: { payoutId: context.payoutId }
      outputs:
        - { name: digest, required: true }
        - { name: summary, required: true }
        - { name: affordable, type: boolean, required: true }
  - id: approve
    type: human-task
    name: Approve the list
    config:
      title: "'Approve the payroll'"
      description: Money moves once two people have approved, and only for the list with this digest.
      body: Pay ${context.summary}? The digest is ${context.digest}.
      outputs:
        - { name: approved, type: boolean, required: true }
      sideflow:
        approvals: { required: 2, output: approved }
        shows: pay
  - id: pay
    type: action
    name: Pay everybody
    config:
      actionType: sideflow.payout
      inputs: { payoutId: context.payoutId, digest: context.digest }
      outputs: []
  - { id: paid, type: end, name: Paid }
  - { id: unpaid, type: end, name: Not paid }
edges:
  - { id: sealed, source: start, target: preview }
  - { id: affordable, source: preview, target: approve, condition: context.affordable }
  - { id: short, source: preview, target: unpaid, isDefault: true, priority: 1 }
  - { id: approved, source: approve, target: pay, condition: context.approved }
  - { id: declined, source: approve, target: unpaid, isDefault: true, priority: 1 }
  - { id: settled, source: pay, target: paid }
