package conformance

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/play/engine"
	"github.com/hapi/hapi/internal/testkit"
)

// record is what the game did with a case.
type record struct {
	Case  string `json:"case"`
	Input string `json:"input"`
	// Stop is empty if the game ran.
	Stop    engine.Kind `json:"stop,omitempty"`
	Address string      `json:"address,omitempty"`
	Text    string      `json:"text,omitempty"`
	// During is "start", "loading" or "battle", for a stop.
	During string `json:"during,omitempty"`
	// Lost is what the case keeps and the game did not.
	Lost []string `json:"lost,omitempty"`
	// Unmet is what happens in the sound add-on's battle, and did not in this one.
	Unmet []string `json:"unmet,omitempty"`
}

func (r record) isFault() bool { return r.Stop != "" || len(r.Lost) > 0 }

func (r record) String() string {
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	testkit.Check(encoder.Encode(r))
	return strings.TrimSpace(line.String())
}

func recordFile(topic string) string { return filepath.Join("testdata", "records", topic+".jsonl") }

func readRecords(topic string) map[string]record {
	records := map[string]record{}
	data, err := os.ReadFile(recordFile(topic))
	if errors.Is(err, fs.ErrNotExist) {
		return records
	}
	testkit.Check(err)
	for line := range bytes.Lines(data) {
		var r record
		testkit.Check(json.Unmarshal(line, &r))
		records[r.Case] = r
	}
	return records
}

// writeRecords writes a line for each case, in order, which Git merges well.
func writeRecords(topic string, records map[string]record) {
	var text bytes.Buffer
	for _, name := range slices.Sorted(maps.Keys(topics[topic])) {
		if r, ok := records[name]; ok {
			text.WriteString(r.String() + "\n")
		}
	}
	testkit.Check(os.WriteFile(recordFile(topic), text.Bytes(), 0o666))
}
