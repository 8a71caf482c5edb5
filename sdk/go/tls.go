package sideflow

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"os"
)

// TLSFiles names PEM files.
type TLSFiles struct {
	// CA holds the authorities that vouch for the sidecar. The default is the system's.
	CA string
	// Cert and Key are for a sidecar that asks for a client certificate. Give both or neither.
	Cert, Key string
}

// LoadTLS reads a config for [WithTLS].
func LoadTLS(files TLSFiles) (*tls.Config, error) {
	config := &tls.Config{}
	if files.CA != "" {
		pem, err := os.ReadFile(files.CA)
		if err != nil {
			return nil, fmt.Errorf("sideflow: reading the CA: %w", err)
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("sideflow: %s holds no PEM certificate", files.CA)
		}
	}
	if files.Cert != "" || files.Key != "" {
		certificate, err := tls.LoadX509KeyPair(files.Cert, files.Key)
		if err != nil {
			return nil, fmt.Errorf("sideflow: reading the certificate %q with the key %q: %w", files.Cert, files.Key, err)
		}
		config.Certificates = []tls.Certificate{certificate}
	}
	return config, nil
}
