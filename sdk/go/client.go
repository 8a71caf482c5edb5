package sideflow

import (
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/status"

	pb "sideflow/gen/go/sideflow/v1"
)

const (
	// DefaultAddress is where a sidecar listens unless it is told otherwise.
	DefaultAddress = "127.0.0.1:7410"
	// MaxMessageBytes is the sidecar's own limit, in either direction.
	MaxMessageBytes = 16 << 20

	// grpc-go raises any shorter interval to this one.
	pingInterval   = 10 * time.Second
	pingTimeout    = 6 * time.Second
	connectTimeout = 10 * time.Second
)

// Client is one connection to a sidecar, with a client for each service. It is safe for concurrent use.
//
// Its unary calls share one stream, and each keeps its own deadline, cancellation, traceparent and error. If the
// stream breaks, a start that has a key or an id is sent once more. Any other call then fails with Unavailable.
type Client struct {
	Engine    pb.WorkflowEngineServiceClient
	Workflows pb.WorkflowServiceClient
	TxFlows   pb.TxFlowServiceClient
	Payouts   pb.PayoutServiceClient
	Payments  pb.PaymentServiceClient
	Signing   pb.SigningServiceClient
	Books     pb.BooksServiceClient
	Schedules pb.ScheduleServiceClient
	Clock     pb.ClockServiceClient
	Store     pb.StoreServiceClient
	Runs      pb.RunServiceClient
	Recovery  pb.RecoveryServiceClient
	Events    pb.EventServiceClient
	Hosts     pb.HostServiceClient

	conn    *grpc.ClientConn
	address string
	logger  *slog.Logger
}

// An Option changes how [Connect] connects.
type Option func(*settings)

type settings struct {
	token       string
	credentials credentials.TransportCredentials
	logger      *slog.Logger
}

// WithToken sends a bearer token with every call. An empty one is not sent.
func WithToken(token string) Option {
	return func(s *settings) { s.token = token }
}

// WithTLS encrypts the connection. [LoadTLS] makes a config from files.
func WithTLS(config *tls.Config) Option {
	return func(s *settings) { s.credentials = credentials.NewTLS(config) }
}

// WithLogger names who is told of what the kit survives by itself, such as a lost stream or a listener that failed.
// The default is [slog.Default].
func WithLogger(logger *slog.Logger) Option {
	return func(s *settings) { s.logger = logger }
}

// Connect takes HOST:PORT or unix:PATH. The client dials at its first call, and again whenever the connection has
// been lost. While the sidecar is down a call fails with Unavailable, unless it is given [grpc.WaitForReady].
func Connect(address string, options ...Option) (*Client, error) {
	chosen := settings{credentials: insecure.NewCredentials(), logger: slog.Default()}
	for _, option := range options {
		option(&chosen)
	}
	target, err := dialTarget(address)
	if err != nil {
		return nil, err
	}
	conn, err := grpc.NewClient(target, chosen.dialOptions()...)
	if err != nil {
		return nil, fmt.Errorf("sideflow: connecting to %s: %w", address, err)
	}
	calls := &sharedCalls{ClientConn: conn}
	return &Client{
		Engine:    pb.NewWorkflowEngineServiceClient(calls),
		Workflows: pb.NewWorkflowServiceClient(calls),
		TxFlows:   pb.NewTxFlowServiceClient(calls),
		Payouts:   pb.NewPayoutServiceClient(calls),
		Payments:  pb.NewPaymentServiceClient(calls),
		Signing:   pb.NewSigningServiceClient(calls),
		Books:     pb.NewBooksServiceClient(calls),
		Schedules: pb.NewScheduleServiceClient(calls),
		Clock:     pb.NewClockServiceClient(calls),
		Store:     pb.NewStoreServiceClient(calls),
		Runs:      pb.NewRunServiceClient(calls),
		Recovery:  pb.NewRecoveryServiceClient(calls),
		Events:    pb.NewEventServiceClient(calls),
		Hosts:     pb.NewHostServiceClient(calls),
		conn:      conn,
		address:   address,
		logger:    chosen.logger,
	}, nil
}

// Conn gives the connection itself, for other generated clients such as gRPC's health check. Calls on it do not
// share the stream.
func (c *Client) Conn() grpc.ClientConnInterface {
	return c.conn
}

// Close ends the calls, followers and hosts that use the client.
func (c *Client) Close() error {
	return c.conn.Close()
}

// ErrorDetail tells why the sidecar refused a call. It is nil for any other error, such as a lost connection, and
// its getters are safe on nil:
//
//	if sideflow.ErrorDetail(err).GetCode() == "RUN_NOT_FOUND" {
func ErrorDetail(err error) *pb.ErrorDetail {
	for _, detail := range status.Convert(err).Details() {
		if detail, ok := detail.(*pb.ErrorDetail); ok {
			return detail
		}
	}
	return nil
}

func (s settings) dialOptions() []grpc.DialOption {
	options := []grpc.DialOption{
		grpc.WithTransportCredentials(s.credentials),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(MaxMessageBytes), grpc.MaxCallSendMsgSize(MaxMessageBytes)),
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: pingInterval, Timeout: pingTimeout}),
		grpc.WithConnectParams(grpc.ConnectParams{
			// By default the pause between dials grows to two minutes.
			Backoff:           backoff.Config{BaseDelay: firstPause, Multiplier: 2, Jitter: 0.2, MaxDelay: maxPause},
			MinConnectTimeout: connectTimeout,
		}),
	}
	if s.token != "" {
		options = append(options, grpc.WithPerRPCCredentials(bearerToken(s.token)))
	}
	return options
}

// dialTarget leaves a socket to grpc-go's unix resolver, which sends "localhost" as the authority. The sidecar
// resets a call that has the socket's raw path there.
func dialTarget(address string) (string, error) {
	if path, ok := strings.CutPrefix(address, "unix:"); ok && path != "" {
		absolute, err := filepath.Abs(path)
		return (&url.URL{Scheme: "unix", Path: absolute}).String(), err
	}
	_, port, _ := net.SplitHostPort(address)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return "", fmt.Errorf("sideflow: %q is not an address; write HOST:PORT or unix:PATH", address)
	}
	// The name is looked up at every dial, so a sidecar that comes back elsewhere is found at once.
	return (&url.URL{Scheme: "passthrough", Path: "/" + address}).String(), nil
}

type bearerToken string

func (t bearerToken) GetRequestMetadata(context.Context, ...string) (map[string]string, error) {
	return map[string]string{"authorization": "Bearer " + string(t)}, nil
}

// RequireTransportSecurity is false because a sidecar is usually on loopback or a socket.
func (bearerToken) RequireTransportSecurity() bool {
	return false
}
