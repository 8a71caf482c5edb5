module sideflow/bench/kits/go

go 1.26.0

require (
	google.golang.org/protobuf v1.36.12
	sideflow/gen/go v0.0.0
	sideflow/sdk/go v0.0.0
)

require (
	filippo.io/edwards25519 v1.2.0 // indirect
	github.com/blinklabs-io/go-bip39 v0.2.1 // indirect
	github.com/btcsuite/btcd/btcutil v1.2.0 // indirect
	github.com/fxamacker/cbor/v2 v2.10.0 // indirect
	github.com/x448/float16 v0.8.4 // indirect
	golang.org/x/crypto v0.60.0 // indirect
	golang.org/x/net v0.63.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/text v0.44.0 // indirect
	google.golang.org/genproto/googleapis/rpc v0.0.0-20260817212433-ac3dfec99bb1 // indirect
	google.golang.org/grpc v1.85.0 // indirect
)

replace (
	sideflow/gen/go => ../../../gen/go
	sideflow/sdk/go => ../../../sdk/go
)
