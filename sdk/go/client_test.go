package sideflow_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"

	pb "sideflow/gen/go/sideflow/v1"
	sideflow "sideflow/sdk/go"
)

func headersOfACall(t *testing.T, sidecar *fakeSidecar, options ...sideflow.Option) metadata.MD {
	must(sidecar.connect(t, options...).Hosts.Attach(t.Context()))
	headers, _ := metadata.FromIncomingContext(receive(t, sidecar.calls).Context())
	return headers
}

func TestSocketCallsNameLocalhost(t *testing.T) {
	equal(t, fmt.Sprint(headersOfACall(t, startSidecar(t)).Get(":authority")), "[localhost]")
}

func TestTokenIsSentIfThereIsOne(t *testing.T) {
	for token, want := range map[string]string{"s3cret": "[Bearer s3cret]", "": "[]"} {
		equal(t, fmt.Sprint(headersOfACall(t, startSidecar(t), sideflow.WithToken(token)).Get("authorization")), want)
	}
}

func TestBadAddressesAreRefused(t *testing.T) {
	for _, address := range []string{"", "localhost", "unix:", "http://localhost:7410", "localhost:70000"} {
		_, err := sideflow.Connect(address)
		wantError(t, err, "write HOST:PORT or unix:PATH")
	}
}

func TestErrorDetail(t *testing.T) {
	wrapped := fmt.Errorf("getting the run: %w", refusal(codes.NotFound, "RUN_NOT_FOUND"))
	equal(t, sideflow.ErrorDetail(wrapped).GetCode(), "RUN_NOT_FOUND")
	for _, err := range []error{nil, errRestarts, errors.New("other")} {
		equal(t, sideflow.ErrorDetail(err), (*pb.ErrorDetail)(nil))
	}
}

func TestMutualTLS(t *testing.T) {
	files := selfSigned(t)
	config := must(sideflow.LoadTLS(files))
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	sidecar := serveSidecar(t, listener, listener.Addr().String(), grpc.Creds(credentials.NewTLS(&tls.Config{
		Certificates: config.Certificates,
		ClientCAs:    config.RootCAs,
		ClientAuth:   tls.RequireAndVerifyClientCert,
	})))
	equal(t, headersOfACall(t, sidecar, sideflow.WithTLS(config)).Get(":authority")[0], sidecar.address)

	stranger := must(sideflow.LoadTLS(selfSigned(t)))
	_, err := sidecar.connect(t, sideflow.WithTLS(stranger)).Hosts.Attach(t.Context())
	wantError(t, err, "unknown authority")
}

func TestBadTLSFilesAreNamed(t *testing.T) {
	files := selfSigned(t)
	_, err := sideflow.LoadTLS(sideflow.TLSFiles{CA: files.Key})
	wantError(t, err, "key.pem holds no PEM certificate")
	_, err = sideflow.LoadTLS(sideflow.TLSFiles{Cert: files.Cert})
	wantError(t, err, `with the key ""`)
}

func selfSigned(t *testing.T) sideflow.TLSFiles {
	key := ed25519.NewKeyFromSeed([]byte(rand.Text() + rand.Text())[:ed25519.SeedSize])
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour)}
	certificate := must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))
	write := func(name, kind string, der []byte) string {
		path := filepath.Join(t.TempDir(), name)
		equal(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600), nil)
		return path
	}
	cert := write("cert.pem", "CERTIFICATE", certificate)
	return sideflow.TLSFiles{CA: cert, Cert: cert, Key: write("key.pem", "PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(key)))}
}
