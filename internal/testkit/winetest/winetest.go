// Package winetest lets tests run the real game, with no screen and no network.
package winetest

import (
	"os"
	"testing"
)

const gameVariable = "HAPI_ENGINE"

// Game returns the game folder that HAPI_ENGINE names, or skips the test.
func Game(t testing.TB) string {
	t.Helper()
	dir := os.Getenv(gameVariable)
	if dir == "" {
		t.Skip(gameVariable + " is not set, so the real game is not run")
	}
	return dir
}
