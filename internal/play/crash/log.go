package crash

import (
	"os"
	"path/filepath"
	"time"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/game/install"
)

// LogName is that of the file to which the game adds a report of each crash.
const LogName = "ErrorLog.txt"

// LatestLog returns the newest log of an install, and its time, or "".
func LatestLog(dir string) (path string, modified time.Time) {
	if dir == "" {
		return "", modified
	}
	for _, folder := range install.WrittenFolders(dir) {
		name := disk.Spelling(filepath.Join(folder, LogName))
		if info, err := os.Stat(name); err == nil && info.ModTime().After(modified) {
			path, modified = name, info.ModTime()
		}
	}
	return path, modified
}
