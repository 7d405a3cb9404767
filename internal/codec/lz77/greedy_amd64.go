//go:build !purego

package lz77

import "golang.org/x/sys/cpu"

//go:noescape
func linkAMD64(z *Encoder, base int32, from, to int)

//go:noescape
func greedyAVX2(z *Encoder, e *emitter, start, stop, depth int) int

func (z *Encoder) link(base int32, from, to int) { linkAMD64(z, base, from, to) }

// greedyGroups emits whole groups, as greedyPortable would, while no match can
// pass the end. e must be between groups. It returns where it stopped.
func (z *Encoder) greedyGroups(e *emitter, start, end, depth int) int {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasBMI1 {
		return start
	}
	return greedyAVX2(z, e, start, end-groupOut, depth)
}
