package sideflow

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	pb "sideflow/gen/go/sideflow/v1"
)

const (
	defaultConcurrency = 64
	maxConcurrency     = 10_000
	// defaultQueued is how many quick actions the sidecar may send ahead, so that the host does not wait for each batch.
	defaultQueued = 960
)

// HostConfig is what a host offers. [NewHost] copies it, so later changes have no effect. Everything in it may be
// called from several goroutines at once.
type HostConfig struct {
	// Name is shown to operators.
	Name string
	// MaxConcurrent is how many callbacks run at once, up to 10,000. The default is 64, with a queue behind them for
	// actions that have proved quick. A host that sets it has no such queue.
	MaxConcurrent int

	// Executors are keyed by action type.
	Executors map[string]Executor
	Provider  Provider
	// ErrorHandlers are keyed by the name that a run or a stateless call asks for.
	ErrorHandlers map[string]ErrorHandler
	// Listeners are called in this order.
	Listeners []Listener

	// Resources, Secrets and Payloads are keyed by reference. One that ends in * stands for all that begin with the
	// text before it.
	Resources map[string]Resource
	Secrets   map[string]Resolver
	Payloads  map[string]Resolver
	// Chain serves a sidecar whose chain backend is "host".
	Chain ChainProvider
}

func (c HostConfig) check() error {
	if c.MaxConcurrent < 0 || c.MaxConcurrent > maxConcurrency {
		return fmt.Errorf("sideflow: MaxConcurrent is %d; it must be from 1 to %d", c.MaxConcurrent, maxConcurrency)
	}
	return errors.Join(
		checkEntries("Executors", c.Executors),
		checkEntries("ErrorHandlers", c.ErrorHandlers),
		checkEntries("Resources", c.Resources),
		checkEntries("Secrets", c.Secrets),
		checkEntries("Payloads", c.Payloads),
	)
}

func (c HostConfig) concurrency() int {
	return cmp.Or(c.MaxConcurrent, defaultConcurrency)
}

func (c HostConfig) clone() HostConfig {
	c.Executors = maps.Clone(c.Executors)
	c.ErrorHandlers = maps.Clone(c.ErrorHandlers)
	c.Listeners = slices.Clone(c.Listeners)
	c.Resources = maps.Clone(c.Resources)
	c.Secrets = maps.Clone(c.Secrets)
	c.Payloads = maps.Clone(c.Payloads)
	return c
}

func (c HostConfig) hello() *pb.Hello {
	refs := slices.Concat(names(c.Resources), names(c.Secrets), names(c.Payloads))
	slices.Sort(refs)
	_, hasHistory := c.Chain.(ChainHistory)
	var maxQueued uint32
	if c.MaxConcurrent == 0 {
		maxQueued = defaultQueued
	}
	return &pb.Hello{
		Name:             c.Name,
		MaxConcurrent:    uint32(c.concurrency()),
		MaxQueued:        maxQueued,
		ActionTypes:      names(c.Executors),
		ExecutorProvider: c.Provider != nil,
		ErrorHandlers:    names(c.ErrorHandlers),
		Listener:         len(c.Listeners) > 0,
		ResourceRefs:     slices.Compact(refs),
		ChainProvider:    c.Chain != nil,
		ChainHistory:     hasHistory,
	}
}

func checkEntries[Value any](field string, entries map[string]Value) error {
	for _, name := range names(entries) {
		if strings.TrimSpace(name) == "" {
			return fmt.Errorf("sideflow: %s has a blank key", field)
		}
		if isNil(entries[name]) {
			return fmt.Errorf("sideflow: %s[%q] is nil", field, name)
		}
	}
	return nil
}

func names[Value any](entries map[string]Value) []string {
	return slices.Sorted(maps.Keys(entries))
}

// isNil also sees a nil pointer or function inside an interface.
func isNil(value any) bool {
	switch reflected := reflect.ValueOf(value); reflected.Kind() {
	case reflect.Pointer, reflect.Func:
		return reflected.IsNil()
	default:
		return value == nil
	}
}
