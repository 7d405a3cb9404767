// Package loopback serves HTTP to this machine's own user and to nobody else:
// not to the network, and not to a web page that the user happens to have open.
package loopback

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"
)

func isLocal(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// Listen listens on address, which is a port, with or without a loopback host before it.
func Listen(ctx context.Context, address string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		host, port = "", address
	}
	if host == "" || strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	if !isLocal(host) {
		return nil, fmt.Errorf("%s is not a loopback address; use 127.0.0.1:%s", address, port)
	}
	return new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(host, port))
}

// Guard refuses a foreign Host, which is how DNS rebinding shows, a foreign
// Origin, and any write that a browser marks as coming from another site.
func Guard(next http.Handler) http.Handler {
	next = http.NewCrossOriginProtection().Handler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch origin := r.Header.Get("Origin"); {
		case !isLocal((&url.URL{Host: r.Host}).Hostname()):
			http.Error(w, "refused: this server answers only to localhost", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host:
			http.Error(w, "refused: the request comes from another site", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// Serve answers requests behind [Guard] until ctx ends.
func Serve(ctx context.Context, l net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler:     Guard(handler),
		BaseContext: func(net.Listener) context.Context { return ctx },
		// These free a connection that its client has abandoned. None limits the time for an answer.
		ReadHeaderTimeout: time.Minute,
		ReadTimeout:       5 * time.Minute,
		IdleTimeout:       2 * time.Minute,
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(l); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
