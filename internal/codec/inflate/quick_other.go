//go:build !amd64 || purego

package inflate

func (*Decoder) quickSymbols() {}
