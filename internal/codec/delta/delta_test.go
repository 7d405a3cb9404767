package delta_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hapi/hapi/internal/codec/delta"
	"github.com/hapi/hapi/internal/testkit"
)

// roundTrip returns the size of the delta.
func roundTrip(t *testing.T, wanted, base []byte) int {
	t.Helper()
	var encoded, decoded bytes.Buffer
	testkit.Check(delta.Encode(&encoded, bytes.NewReader(wanted), io.NewSectionReader(bytes.NewReader(base), 0, int64(len(base)))))
	size := encoded.Len()
	testkit.Check(delta.Decode(&decoded, &encoded, bytes.NewReader(base)))
	if !bytes.Equal(decoded.Bytes(), wanted) {
		t.Fatalf("%d bytes against %d come back as %d others", len(wanted), len(base), decoded.Len())
	}
	return size
}

func TestTheDeltaFollowsTheChange(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	base := testkit.Noise(1, 3<<20)
	for round := range 8 {
		wanted, added := slices.Clone(base), 0
		for edit := range round {
			at, fresh := random.IntN(len(wanted)-5000), testkit.Noise(byte(10*round+edit+2), random.IntN(3000))
			wanted = slices.Replace(wanted, at, at+random.IntN(5000), fresh...)
			added += len(fresh)
		}
		if size := roundTrip(t, wanted, base); size > added+500 {
			t.Errorf("%d edits that add %d bytes take %d", round, added, size)
		}
	}
	if size := roundTrip(t, slices.Concat(base[2<<20:], base[:2<<20]), base); size > 500 {
		t.Errorf("swapping two parts takes %d bytes", size)
	}
}

func TestAnyTwoFiles(t *testing.T) {
	t.Parallel()
	files := [][]byte{nil, {1}, make([]byte, 32), make([]byte, 1<<20+1), testkit.Noise(1, 5000), testkit.Noise(1, 4000), testkit.Mixed(2, 300_000)}
	for _, wanted := range files {
		for _, base := range files {
			if size := roundTrip(t, wanted, base); size > len(wanted)+100 {
				t.Errorf("%d bytes against %d take %d", len(wanted), len(base), size)
			}
		}
	}
}

func TestABaseThatIsTooShortIsAnError(t *testing.T) {
	t.Parallel()
	base := testkit.Noise(1, 5000)
	var encoded bytes.Buffer
	testkit.Check(delta.Encode(&encoded, bytes.NewReader(base), io.NewSectionReader(bytes.NewReader(base), 0, 5000)))
	if delta.Decode(io.Discard, &encoded, bytes.NewReader(base[:100])) == nil {
		t.Error("it decodes")
	}
}
