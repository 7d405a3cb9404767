//go:build !amd64 || purego

package lz77

func (z *Encoder) link(base int32, from, to int) { z.linkPortable(base, from, to) }

func (z *Encoder) greedyGroups(_ *emitter, start, _, _ int) int { return start }
