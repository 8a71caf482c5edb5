package sideflowtest_test

import (
	"net"
	"strings"
	"testing"

	pb "sideflow/gen/go/sideflow/v1"
	"sideflow/sdk/go/sideflowtest"
)

var checkout = []string{"node", "../../../bin/sideflow.js"}

func TestASidecarServesUntilItsTestEnds(t *testing.T) {
	t.Setenv("SIDEFLOW_STORE", "/no/such/folder/real.db")
	var sidecar *sideflowtest.Sidecar
	t.Run("a user's test", func(t *testing.T) {
		sidecar = sideflowtest.Start(t, sideflowtest.Options{Command: checkout})
		if _, err := sidecar.Client.TxFlows.GetChainTip(t.Context(), &pb.GetChainTipRequest{}); err != nil {
			t.Fatal(err)
		}
	})
	for _, address := range []string{sidecar.Address, sidecar.HTTPAddress} {
		listener, err := net.Listen("tcp", address)
		if err != nil || address == "" {
			t.Fatalf("%q is not free again: %v", address, err)
		}
		listener.Close()
	}
}

func TestAFailedStartSaysWhy(t *testing.T) {
	for want, options := range map[string]sideflowtest.Options{
		"give Options.Command": {Command: []string{"no-such-sideflow"}},
		"--no-such-flag":       {Command: checkout, Args: []string{"--no-such-flag"}},
	} {
		if _, err := sideflowtest.Launch(options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
