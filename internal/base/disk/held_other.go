//go:build !windows

package disk

// IsHeld reports false, since only Windows lets one program keep a file from another.
func IsHeld(error) bool { return false }
