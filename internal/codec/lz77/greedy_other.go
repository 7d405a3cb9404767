//go:build !amd64 || purego

package lz77

func (z *Encoder) link(base int32) { z.linkPortable(base) }

func (z *Encoder) greedyGroups(_ *emitter, start, _, _ int) int { return start }
