package compare_test

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/tree"
	"github.com/hapi/hapi/internal/tree/compare"
)

func listing(pairs ...string) tree.Listing {
	return testkit.Must(tree.List(testkit.Must(testkit.Open(testkit.Pack(hpi.Defaults(hpi.V2), pairs...)))))
}

// Players compare fingerprints across releases.
func TestFingerprintRecipe(t *testing.T) {
	t.Parallel()
	a, b := sha256.Sum256([]byte("1")), sha256.Sum256([]byte("2"))
	want := fmt.Sprintf("%x", sha256.Sum256([]byte("a/x\x00"+string(a[:])+"b\x00"+string(b[:]))))
	if got := testkit.Must(compare.Fingerprint(testkit.Must(compare.HashEach(t.Context(), listing("B", "2", "A/x", "1").Files)))); got.Hash != want || len(got.Folders) != 2 {
		t.Errorf("got %+v", got)
	}
}
