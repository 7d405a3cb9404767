//go:build !windows

package safefile

func isRefusal(error) bool  { return false }
func obstacle(string) error { return nil }
