package testkit

import "os"

// OwnSettings keeps a package's tests away from the real user's settings. Call it
// in TestMain, and defer the result.
func OwnSettings() (remove func()) {
	dir := Must(os.MkdirTemp("", "hapi-settings-"))
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		Check(os.Setenv(name, dir))
	}
	return func() { _ = os.RemoveAll(dir) }
}
