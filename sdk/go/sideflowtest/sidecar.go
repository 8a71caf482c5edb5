// Package sideflowtest gives an application's tests a real sidecar with a devnet.
package sideflowtest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	sideflow "sideflow/sdk/go"
)

const (
	startTimeout = time.Minute
	stopTimeout  = 5 * time.Second
)

var (
	defaultArgs = []string{"dev", "--grpc=127.0.0.1:0", "--http=127.0.0.1:0", "--block-interval=100ms", "--shutdown-grace=1s"}
	readyLine   = regexp.MustCompile(`(?m)^Sideflow is ready: grpc=(\S+)(?: http=(\S+))?\r?\n`)
)

// Options says how to start the sidecar. The zero value will do.
type Options struct {
	// Fund lists addresses that start with a million ada each.
	Fund []string
	// Args are further flags. They win over the helper's own: free ports, and a block every 100 ms.
	Args []string
	// Command is how to run sideflow. The default is the program of that name on the PATH.
	Command []string
}

// Sidecar is a running "sideflow dev" on free ports, with its store in memory.
type Sidecar struct {
	// Address is for [sideflow.Connect].
	Address string
	// HTTPAddress is the HOST:PORT of the console and the HTTP API.
	HTTPAddress string
	// Client is closed when the sidecar is stopped.
	Client *sideflow.Client

	process *os.Process
	output  *output
	ended   chan struct{}
}

// Start gives a test a sidecar of its own, and stops it when the test ends. If the test fails, the sidecar's log is shown.
func Start(t testing.TB, options Options) *Sidecar {
	t.Helper()
	sidecar, err := Launch(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		sidecar.Stop()
		if t.Failed() {
			t.Log("The sidecar's log:\n" + sidecar.Log())
		}
	})
	return sidecar
}

// Launch is for a TestMain that shares one sidecar between tests. It returns once the sidecar is ready, and the caller
// must stop it.
func Launch(options Options) (*Sidecar, error) {
	command := options.command()
	sidecar := &Sidecar{output: &output{ready: make(chan []string, 1)}, ended: make(chan struct{})}
	command.Stdout, command.Stderr, command.WaitDelay = sidecar.output, sidecar.output, time.Second
	if err := command.Start(); err != nil {
		return nil, fmt.Errorf("sideflowtest: %w; install sideflow, or give Options.Command", err)
	}
	sidecar.process = command.Process
	go func() {
		defer close(sidecar.ended)
		// Its log says more than its exit status.
		_ = command.Wait()
	}()
	if err := sidecar.connect(); err != nil {
		sidecar.Stop()
		return nil, fmt.Errorf("sideflowtest: %w: %s", err, sidecar.Log())
	}
	return sidecar, nil
}

// Log gives what the sidecar has logged so far.
func (s *Sidecar) Log() string {
	s.output.mu.Lock()
	defer s.output.mu.Unlock()
	return s.output.text.String()
}

// Stop returns once the process has ended. It may be called again.
func (s *Sidecar) Stop() {
	if s.Client != nil {
		// It fails only if the test has closed it already.
		_ = s.Client.Close()
	}
	if s.process.Signal(syscall.SIGTERM) == nil {
		select {
		case <-s.ended:
		case <-time.After(stopTimeout):
		}
	}
	_ = s.process.Kill()
	<-s.ended
}

func (s *Sidecar) connect() (err error) {
	select {
	case addresses := <-s.output.ready:
		s.Address, s.HTTPAddress = addresses[1], addresses[2]
		s.Client, err = sideflow.Connect(s.Address)
		return err
	case <-s.ended:
		return errors.New("sideflow dev ended before it was ready")
	case <-time.After(startTimeout):
		return fmt.Errorf("sideflow dev was not ready within %v", startTimeout)
	}
}

func (o Options) command() *exec.Cmd {
	line := []string{"sideflow"}
	if len(o.Command) > 0 {
		line = o.Command
	}
	args := slices.Concat(line[1:], defaultArgs)
	for _, address := range o.Fund {
		args = append(args, "--fund="+address)
	}
	command := exec.Command(line[0], append(args, o.Args...)...)
	// A developer's own settings could point a test at a real store.
	command.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "SIDEFLOW_") })
	return command
}

// output keeps what the process prints, and watches for its ready line.
type output struct {
	ready chan []string

	mu      sync.Mutex
	text    strings.Builder
	isReady bool
}

func (o *output) Write(chunk []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.text.Write(chunk)
	if !o.isReady {
		if addresses := readyLine.FindStringSubmatch(o.text.String()); addresses != nil {
			o.isReady = true
			o.ready <- addresses
		}
	}
	return len(chunk), nil
}
