package sideflow

// Body is a transaction's body as the kit has decoded it, from the very bytes that it signs.
type Body struct {
	// Inputs are the outputs that it spends, as HASH#INDEX. A body does not say what they hold.
	Inputs  []string
	Outputs []Output
	// Outflow is the most that the transaction can cost the signer, whatever its inputs hold. It is the greater of two
	// sums. If it succeeds: the outputs that are not own, the fee, the deposits, the donation and what is burnt. If a
	// script fails: the collateral, and the collateral's return if that is not own.
	Outflow Value

	FeeLovelace uint64
	// DepositLovelace covers certificates and proposals. Refunds are not subtracted. A registration that states no
	// deposit counts as on the public networks: 2 ada for a stake key and 500 for a pool.
	DepositLovelace uint64
	// DonationLovelace is a gift to the treasury.
	DonationLovelace uint64
	// CollateralLovelace is forfeited if a script fails.
	CollateralLovelace uint64
	// Withdrawals holds lovelace by stake address.
	Withdrawals map[string]uint64
	// Mint holds quantities by unit. A burn is negative.
	Mint map[string]int64
	// Certificates are their kinds in order, by the names in Conway's CDDL, such as "stake_delegation".
	Certificates  []string
	ProposalCount int
	VoteCount     int
	// ValidToSlot is the first slot in which it can no longer be included, or nil if it never expires.
	ValidToSlot *uint64
}

// Output is one output of a [Body].
type Output struct {
	// Address is in bech32, or in base58 for Byron.
	Address string
	Value
	HasDatum bool
	// IsOwn is set if the address is exactly the signer's or one of its OwnAddresses. An output at a script with a
	// datum never is, since the datum may say who can spend it.
	IsOwn bool
}

// Value is an amount of ada and tokens.
type Value struct {
	Lovelace uint64
	// Tokens holds quantities by unit, which is the policy id followed by the asset name, in hex.
	Tokens map[string]uint64
}
