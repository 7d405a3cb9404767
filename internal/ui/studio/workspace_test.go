package studio_test

import (
	"maps"
	"net/http"
	"os"
	"sync"
	"testing"

	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/chromium"
)

func TestAnOldTabRevertsAndUndoesNothingNewer(t *testing.T) {
	t.Parallel()
	s := serve(t, testkit.Folder(t, "a.ufo", testkit.UFO("d/f.txt", "original")))
	s.post(http.StatusSeeOther, "/workspace/copy?path=d/f.txt")
	tab := chromium.Start(t)
	tab.Open(s.url + "/workspace")
	history := tab.NewTab()
	history.Open(s.url+"/workspace/history", "Add d/f.txt")

	s.post(http.StatusSeeOther, "/edit?path=d/f.txt", "version", field(s.get("/edit?path=d/f.txt"), "version"), "text", "newer")
	tab.Follow("Revert", "it was not reverted", "+newer")
	history.Follow("Undo", "The latest change is now another")
	s.wantFile("d/f.txt", "newer")

	tab.Follow("Revert", "Nothing here yet")
	tab.Follow("Undo", "+newer")
	tab.Click(chromium.Text("Move or duplicate"))
	tab.Fill("[name=to]", " d/copy.txt ")
	tab.Follow("Duplicate", "Latest change: Duplicate d/f.txt as d/copy.txt")
	tab.Click(chromium.Text("Move or duplicate"))
	tab.Fill("[name=to]", "e/")
	tab.Follow("Rename or move", "e/copy.txt")
	if got := testkit.Contents(os.DirFS(s.work)); !maps.Equal(got, map[string]string{"d/f.txt": "newer", "e/copy.txt": "newer"}) {
		t.Errorf("the workspace holds %q", got)
	}
}

func TestAPartlyDoneUploadSaysWhatWasDone(t *testing.T) {
	t.Parallel()
	s := open(t, testkit.Folder(t, "a.ufo", testkit.UFO("d/f.txt", "x")))
	testkit.Write(s.work, "has.txt", "old")
	page := s.post(http.StatusOK, "/workspace/upload", "has.txt", "new", "fresh.txt", "new")
	s.shows(page, "Uploaded 1 file: fresh.txt", "Left out 1 file", "already has has.txt")
	s.wantFile("has.txt", "old")
	s.wantFile("fresh.txt", "new")
}

func TestSavesAtOnceAreNoConflict(t *testing.T) {
	t.Parallel()
	s := open(t, testkit.Folder(t, "a.ufo", testkit.UFO("d/f.txt", "x")))
	version := field(s.get("/edit?path=new.txt"), "version")
	var saves sync.WaitGroup
	for range 4 {
		saves.Go(func() { s.post(http.StatusSeeOther, "/edit?path=new.txt", "version", version, "text", "typed") })
	}
	saves.Wait()
	s.wantFile("new.txt", "typed")
}
