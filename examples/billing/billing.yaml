id: billing
name: Settle the month with every customer
nodes:
  - id: start
    type: start
    name: A month has ended
    config:
      inputs:
        - { name: schedule, type: object, required: true }
  - id: list
    type: action
    name: List the customers
    config:
      actionType: list-customers
      inputs: { until: context.schedule.localDate }
      outputs:
        - { name: customerIds, type: array, required: true }
  - id: settle
    type: action
    name: Settle with each
    config:
      actionType: sideflow.workflow
      inputs: { customerId: context.customerId, until: context.schedule.localDate }
      outputs:
        - { name: txHash, required: true }
      sideflow:
        workflow: settle-customer
        # The payments that are under way together share transactions.
        forEach: { items: context.customerIds, as: customerId, concurrency: 200, collect: receipts }
  - id: close
    type: action
    name: Close the books
    config:
      actionType: close-books
      inputs: { until: context.schedule.localDate, receipts: context.receipts }
      outputs: []
  - { id: end, type: end, name: Settled }
edges:
  - { id: due, source: start, target: list }
  - { id: listed, source: list, target: settle }
  - { id: settled, source: settle, target: close }
  - { id: closed, source: close, target: end }
