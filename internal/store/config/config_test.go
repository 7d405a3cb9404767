package config_test

import (
	"os"
	"testing"

	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/testkit"
)

// Format 1 must open in every later release.
const format1 = `{"version": 1, "current": "ta", "contexts": {"ta": {"path": "C:\\TA", "game": "totala", "version": "3.1c", "order": "first", "disc": "D:\\"}}}`

func TestStoredFiles(t *testing.T) {
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	load := func(text string) (*config.Config, error) {
		testkit.Write("", testkit.Must(config.Path()), text)
		return config.Load()
	}
	want := config.Named{Alias: "ta", Current: true, Context: config.Context{Path: `C:\TA`, Game: "totala", Version: "3.1c", Order: "first", Disc: `D:\`}}
	for _, text := range []string{format1, "\xef\xbb\xbf" + format1 + "\r\n"} {
		if got := testkit.Must(testkit.Must(load(text)).Get("ta")); got != want {
			t.Errorf("got %+v", got)
		}
	}
	for text, want := range map[string]string{"": "damaged", "{}": "damaged", `{"version": 1, "current": "x", "contexts": {}}`: "names no context", format1[:40]: "cut off", `{"version": 2, "new": 1}`: "newer hapi"} {
		_, err := load(text)
		testkit.WantError(t, err, want)
	}
}

func TestAFileInAnotherEncodingIsRefusedAndKept(t *testing.T) {
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	path, saved := testkit.Must(config.Path()), "{\"version\": 1,\n\"contexts\": {\"ta\": {\"path\": \"/jeux/caf\xe9\"}}}"
	testkit.Write("", path, saved)
	testkit.WantError(t, config.Update(t.Context(), func(*config.Config) error { return nil }), path, "line 2", "UTF-8")
	if got := string(testkit.Must(os.ReadFile(path))); got != saved {
		t.Errorf("the file now holds %q", got)
	}
}
