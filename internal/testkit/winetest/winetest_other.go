//go:build !linux

package winetest

import "testing"

// Main runs the tests.
func Main(m *testing.M) int { return m.Run() }

// Start skips the test.
func Start(t testing.TB) []string {
	t.Helper()
	t.Skip("only Linux can keep the game from the network")
	return nil
}
