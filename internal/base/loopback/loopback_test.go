package loopback_test

import (
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hapi/hapi/internal/base/loopback"
)

// pipes is a listener in memory, under which the test's clock can run ahead.
type pipes chan net.Conn

func (p pipes) Accept() (net.Conn, error) {
	if conn, ok := <-p; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (p pipes) Close() error   { close(p); return nil }
func (p pipes) Addr() net.Addr { return &net.TCPAddr{} }

func TestAbandonedConnectionsAreClosedButSlowAnswersAreNot(t *testing.T) {
	t.Parallel()
	for request, want := range map[string]string{
		"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n":                               "answered",
		"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 4\r\n\r\nbody":     "answered",
		"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\nstopped": "",
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			listener := make(pipes)
			go func() {
				_ = loopback.Serve(ctx, listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
					_, _ = io.Copy(io.Discard, r.Body)
					if time.Sleep(time.Hour); r.Context().Err() == nil {
						_, _ = io.WriteString(w, "answered")
					}
				}))
			}()
			client, server := net.Pipe()
			listener <- server
			_ = client.SetDeadline(time.Now().Add(2 * time.Hour))
			_, _ = io.WriteString(client, request)
			if got, err := io.ReadAll(client); err != nil || !strings.HasSuffix(string(got), want) {
				t.Errorf("%q gives %q, %v", request, got, err)
			}
		})
	}
}
