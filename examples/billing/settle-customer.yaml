id: settle-customer
name: Pay one customer's rebate
nodes:
  - id: start
    type: start
    name: Start
    config:
      inputs:
        - { name: customerId, type: string, required: true }
        - { name: until, type: string, required: true }
  - id: statement
    type: action
    name: Write the statement
    config:
      actionType: write-statement
      inputs: { customerId: context.customerId, until: context.until }
      outputs:
        - { name: address, type: string, required: true }
        - { name: lovelace, type: number, required: true }
  - id: pay
    type: action
    name: Pay the rebate
    config:
      actionType: sideflow.payment
      inputs: { from: "'account://treasury'", to: context.address, lovelace: context.lovelace }
      outputs:
        - { name: txHash }
  - { id: end, type: end, name: Paid }
edges:
  - { id: begun, source: start, target: statement }
  - { id: written, source: statement, target: pay }
  - { id: paid, source: pay, target: end }
