package sideflow

import (
	"encoding/json"
	"errors"
)

// Instance is a workflow instance as a callback sees it. It may be shared, so do not change it.
type Instance struct {
	ID         string `json:"id"`
	WorkflowID string `json:"workflowId"`
	// Status is running, waiting, completed, failed or cancelled.
	Status        string   `json:"status"`
	CurrentNodeID string   `json:"currentNodeId"`
	Context       Object   `json:"context"`
	History       []Object `json:"history"`
	FailureReason string   `json:"failureReason"`
	// Raw is the whole instance, with the members that have no field here.
	Raw json.RawMessage `json:"-"`
}

// Node is a node of a definition.
type Node struct {
	ID     string `json:"id"`
	Type   string `json:"type"`
	Name   string `json:"name"`
	Config Object `json:"config"`
	// Raw is the node as it was written.
	Raw json.RawMessage `json:"-"`
}

// Edge is an edge of a definition.
type Edge struct {
	ID     string `json:"id"`
	Source string `json:"source"`
	Target string `json:"target"`
	// Raw is the edge as it was written.
	Raw json.RawMessage `json:"-"`
}

func (i *Instance) read(text string) error { return readView(text, i, &i.Raw) }
func (n *Node) read(text string) error     { return readView(text, n, &n.Raw) }
func (e *Edge) read(text string) error     { return readView(text, e, &e.Raw) }

// readView leaves a field empty if its member has another type, such as a name that was written as a number: the
// sidecar has accepted the definition, and the kit must not fail its run.
func readView(text string, view any, raw *json.RawMessage) error {
	*raw = json.RawMessage(text)
	err := decodeField(text, view)
	if _, isOtherType := errors.AsType[*json.UnmarshalTypeError](err); isOtherType {
		return nil
	}
	return err
}
