package disk

// Identity is what the system knows a folder by, apart from its path.
type Identity struct {
	// Volume is the same for two folders if a file can be renamed from one into the other.
	Volume uint64
	// Folder differs for a folder that was deleted and made again.
	Folder string
}

// Identify returns a folder's identity, which is zero if the system does not tell.
func Identify(dir string) Identity {
	id, err := identify(dir)
	if err != nil {
		return Identity{}
	}
	return id
}
