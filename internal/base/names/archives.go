package names

// IsGameArchive reports whether name ends as the archives do that a stock engine mounts.
func IsGameArchive(name string) bool {
	switch Ext(name) {
	case ".hpi", ".ufo", ".ccx", ".gp3":
		return true
	}
	return false
}

// IsArchive is [IsGameArchive], but also true of Kingdoms' map packs, which are opened one at a time.
func IsArchive(name string) bool { return IsGameArchive(name) || Ext(name) == ".kmp" }
