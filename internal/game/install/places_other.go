//go:build !windows

package install

func registered() (steams, games []string) { return nil, nil }
