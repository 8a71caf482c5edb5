# The devnet answers as fast as it is asked, and never rolls back by itself. Leave these two out on a real chain.
settlementDepth: 2
chainRequestsPerSecond: 1000

wallets:
  # Customers pay in here. Money leaves only for an approved payroll, with two of three keys.
  - ref: vault://treasury
    onlyThrough: [payroll]
    script:
      type: atLeast
      required: 2
      scripts:
        - { type: sig, keyHash: 17d577c65763661441a23f573637cde0b713914a1046e63af66466b4 } # Ada
        - { type: sig, keyHash: 3e560db60ffb83016737a790c2fe788ca706fc8d87a75f5511f29876 } # Bob
        - { type: sig, keyHash: 74c200de110e55de5d3ae9b55014605e414a6a61fd1ae369940a934d } # Cy, offline
    signers: [account://ada, account://bob]

  # The application has this key, and asks nobody. So the wallet holds little, and pays at most 100 ada a day.
  - ref: account://refunds
    address: addr_test1vpuuc5fyknqu0apa8q8vvtpml6a49yuxyyap8pxszjycpmqvva0a4
    maxPerDay: { lovelace: 100000000 }
