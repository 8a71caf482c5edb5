// Package sideflow connects a Go application to a Sideflow sidecar.
//
// [Connect] gives a [Client], which holds a generated client for each service and follows events across restarts.
// A [Host] offers the application's code to the sidecar: executors, error handlers, listeners, signers, resolvers
// and a chain provider. The sidecar keeps the state and the rules; nothing here decides what a run does next.
package sideflow
