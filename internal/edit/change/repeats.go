package change

import (
	"encoding/json"
	"os"

	"github.com/hapi/hapi/internal/base/disk"
)

// repeats is a small file beside the record of a pack. Packing the same folder again over
// what that left replaces nothing that the sources did not give, so it only rewrites this.
type repeats struct {
	Version int `json:"version"`
	Count   int `json:"count"`
	// Stamps are those of the archive before and after the latest pack, since a kill may leave either.
	Stamps []string `json:"stamps"`
}

const repeatsVersion = 1

// readRepeats completes r. Without the file, the archive counts as another program's work, which loses nothing.
func (j journal) readRepeats(r *record) {
	var stored repeats
	data, err := disk.ReadFile(j.file(r.ID, repeatsSuffix))
	if err == nil && json.Unmarshal(data, &stored) == nil && stored.Version == repeatsVersion {
		r.Repeats, r.repeated = stored.Count, stored.Stamps
	}
}

// repeat notes one more pack. It does not wait for the disk, as losing the file is safe.
func (j journal) repeat(r *record, stamps ...string) error {
	data, err := json.Marshal(repeats{Version: repeatsVersion, Count: r.Repeats + 1, Stamps: stamps})
	if err != nil {
		return err
	}
	return os.WriteFile(j.file(r.ID, repeatsSuffix), data, 0o666)
}
