//go:build !amd64 || purego

package inflate

func (*Decoder) quickSymbols() (length int) { return 0 }
