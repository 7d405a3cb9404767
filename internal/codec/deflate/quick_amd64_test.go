//go:build !purego

package deflate_test

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"

	"github.com/hapi/hapi/internal/codec/deflate"
	"github.com/hapi/hapi/internal/testkit"
)

//nolint:paralleltest // It switches the assembly off for the whole package.
func TestAssemblyAgreesWithGo(t *testing.T) {
	if !*deflate.UseAssembly {
		t.Skip("this processor cannot run the assembly")
	}
	defer func() { *deflate.UseAssembly = true }()
	var z deflate.Quick
	compare := func(t rapid.TB, data []byte, start int) {
		*deflate.UseAssembly = true
		got := z.Encode(nil, data, start, true)
		*deflate.UseAssembly = false
		if !bytes.Equal(got, new(deflate.Quick).Encode(nil, data, start, true)) {
			t.Fatalf("the two differ on %d bytes from %d", len(data), start)
		}
	}
	compare(t, testkit.Mixed(1, 200_000), 32768)
	testkit.Property(t, func(t *rapid.T) {
		data := testkit.Bytes(1<<16).Draw(t, "data")
		compare(t, data, rapid.IntRange(0, len(data)).Draw(t, "start"))
	})
}
