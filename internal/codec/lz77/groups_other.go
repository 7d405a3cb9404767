//go:build !amd64 || purego

package lz77

func decodeGroups(dst, src []byte, d, s int) (nextD, nextS int) {
	return groupsPortable(dst, src, d, s)
}
