package chromium_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/chromium"
)

// The studio's tests use the common steps. These are the ones that depend most on the browser's timing.
func TestDialogsTabsAndTheBackButton(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		testkit.Must(io.WriteString(w, `<h1>At `+r.URL.Path+`.</h1> <a href="/next" onclick="return confirm('Sure?')">Onward</a>
			<input type="file" onchange="this.files[0].text().then(text => document.body.append(text))">`))
	}))
	t.Cleanup(server.Close)
	tab := chromium.Start(t)
	tab.Open(server.URL+"/first", "At /first.")
	other := tab.NewTab()
	other.Open(server.URL+"/other", "At /other.")

	tab.Follow("Onward", "At /next.")
	if got := tab.Dialogs(); !slices.Equal(got, []string{"confirm: Sure?"}) {
		t.Errorf("the dialogs were %q", got)
	}
	tab.Back("At /first.")
	tab.Follow("Onward", "At /next.")

	other.Choose("input", filepath.Join(testkit.Folder(t, "f.txt", "chosen"), "f.txt"))
	other.Shows("chosen")
}
