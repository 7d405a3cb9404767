package mcp

import (
	"context"
	"net"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hapi/hapi/internal/base/loopback"
)

// firstSessionless is the protocol version that dropped sessions. Versions are dates, and compare as text.
const firstSessionless = "2026-07-28"

// Serve serves streamable HTTP, at any path, until ctx ends.
func (s *Server) Serve(ctx context.Context, l net.Listener) error {
	return loopback.Serve(ctx, l, s.handler())
}

// handler has one of the SDK's for each era of the protocol. A newer client cancels by
// closing its request, which only a stateless handler serves. An older one cancels by a
// notification, which needs a session to find the call.
func (s *Server) handler() http.Handler {
	server := func(*http.Request) *mcp.Server { return s.mcp }
	sessionless := mcp.NewStreamableHTTPHandler(server, &mcp.StreamableHTTPOptions{Stateless: true, PropagateRequestCancellation: true})
	withSessions := mcp.NewStreamableHTTPHandler(server, &mcp.StreamableHTTPOptions{SessionTimeout: time.Hour})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Mcp-Protocol-Version") >= firstSessionless {
			sessionless.ServeHTTP(w, r)
		} else {
			withSessions.ServeHTTP(w, r)
		}
	})
}
