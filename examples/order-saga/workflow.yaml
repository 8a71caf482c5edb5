id: order-saga
name: Order
defaults:
  retry: { maxAttempts: 3, delay: PT1S }
nodes:
  - id: start
    type: start
    name: Placed
    config:
      inputs:
        - { name: card, type: string, required: true }
        - { name: lines, type: array, required: true }
        - { name: cents, type: integer, required: true }
      sideflow: { strict: true }
  - id: reserve
    type: action
    name: Reserve each line
    config:
      actionType: reserve
      inputs: { sku: context.line.sku, count: context.line.count }
      outputs: [{ name: reservation, required: true }]
      sideflow:
        forEach: { items: context.lines, as: line, collect: reservations }
        compensate:
          actionType: release
          inputs: { reservation: context.reservation }
  - id: charge
    type: action
    name: Charge the card
    config:
      actionType: charge
      inputs: { card: context.card, cents: context.cents }
      outputs: [{ name: charge, required: true }]
      # A card that was declined stays declined.
      retry: { maxAttempts: 1 }
      sideflow:
        compensate:
          actionType: refund
          inputs: { charge: context.charge }
  - id: pack
    type: human-task
    name: Pack the parcel
    config: { description: Pack it and hand it to the carrier., outputs: [] }
  - { id: shipped, type: end, name: Shipped }
edges:
  - { id: placed, source: start, target: reserve }
  - { id: reserved, source: reserve, target: charge }
  - { id: charged, source: charge, target: pack }
  - { id: packed, source: pack, target: shipped }
