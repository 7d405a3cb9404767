package disk_test

import (
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sys/windows"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/testkit"
)

// holdAsARenameDoes returns the function that lets the file go.
func holdAsARenameDoes(name string) func() {
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	h := testkit.Must(windows.CreateFile(windows.StringToUTF16Ptr(name), windows.DELETE, shareAll, nil, windows.OPEN_EXISTING, 0, 0))
	return func() { testkit.Check(windows.CloseHandle(h)) }
}

func TestAReaderWaitsForAFileThatIsBeingReplaced(t *testing.T) {
	t.Parallel()
	name := filepath.Join(testkit.Folder(t, "a", "old"), "a")

	time.AfterFunc(100*time.Millisecond, holdAsARenameDoes(name))
	if data, err := disk.ReadFile(name); string(data) != "old" {
		t.Errorf("ReadFile gives %q, %v", data, err)
	}

	time.AfterFunc(100*time.Millisecond, holdAsARenameDoes(name))
	f, err := disk.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	testkit.Check(f.Close())

	defer holdAsARenameDoes(name)()
	if _, err := disk.Open(name); !disk.IsHeld(err) {
		t.Errorf("a file that stays held gives %v", err)
	}
}
