//go:build !amd64 || purego

package grep

func skipVectors(_, _ []byte, _, _ byte) int { return 0 }
