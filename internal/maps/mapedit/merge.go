package mapedit

import (
	"container/heap"
	"math"
)

// lookLevel is the level at which tiles are compared for merging.
const lookLevel = 3

// look is a tile as merging sees it: red, green and blue of 4 x 4 pixels.
type look struct {
	levels [48]uint8
	tile   uint32
	uses   int
}

// cluster is a group of tiles that would become one.
type cluster struct {
	members []look
	mean    [48]float64
	// cost is the sum of squared differences from the mean, over all squares. widest is the level that has most of it.
	cost   float64
	widest int
}

func newCluster(members []look) *cluster {
	var sums, squares [48]int64
	var total int64
	for i := range members {
		uses := int64(members[i].uses)
		total += uses
		for j, level := range &members[i].levels {
			sums[j] += uses * int64(level)
			squares[j] += uses * int64(level) * int64(level)
		}
	}
	c, most := &cluster{members: members}, -1.0
	for j := range sums {
		c.mean[j] = float64(sums[j]) / float64(total)
		cost := float64(squares[j]*total-sums[j]*sums[j]) / float64(total)
		c.cost += cost
		if cost > most {
			most, c.widest = cost, j
		}
	}
	if len(members) == 1 {
		c.cost = -1 // it cannot be split, so it comes after all that can
	}
	return c
}

// split parts the members at the mean of the widest level.
func (c *cluster) split() (*cluster, *cluster) {
	below := 0
	for i := range c.members {
		if float64(c.members[i].levels[c.widest]) < c.mean[c.widest] {
			c.members[i], c.members[below] = c.members[below], c.members[i]
			below++
		}
	}
	if below == 0 { // they differ only in finer detail
		below = len(c.members) / 2
	}
	return newCluster(c.members[:below]), newCluster(c.members[below:])
}

// typical returns the member that is nearest to the mean.
func (c *cluster) typical() uint32 {
	best, least := uint32(0), math.Inf(1)
	for i := range c.members {
		distance := 0.0
		for j, level := range &c.members[i].levels {
			d := float64(level) - c.mean[j]
			distance += float64(d * d)
		}
		if distance < least {
			best, least = c.members[i].tile, distance
		}
	}
	return best
}

// costliest is a heap of clusters.
type costliest []*cluster

func (h costliest) Len() int           { return len(h) }
func (h costliest) Less(i, j int) bool { return h[i].cost > h[j].cost }
func (h costliest) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *costliest) Push(c any)        { *h = append(*h, c.(*cluster)) }

func (h *costliest) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

// merge picks a stand-in for each tile in use, so that only so many remain. It
// starts with one group, and keeps splitting the one that would cost most: tiles
// that stand out end up alone, and only near ones stay together.
func (p *Painter) merge(m *Map, uses []int, remaining int) (standIn []uint32, w Written) {
	var looks []look
	var scratch [tileBytes]uint32
	for n, count := range uses {
		if count == 0 {
			continue
		}
		l := look{tile: uint32(n), uses: count}
		for i, pixel := range p.tile(m, l.tile, lookLevel, &scratch) {
			l.levels[3*i], l.levels[3*i+1], l.levels[3*i+2] = uint8(pixel), uint8(pixel>>8), uint8(pixel>>16)
		}
		looks = append(looks, l)
	}
	groups := costliest{newCluster(looks)}
	for len(groups) < remaining {
		first, second := heap.Pop(&groups).(*cluster).split()
		heap.Push(&groups, first)
		heap.Push(&groups, second)
	}
	standIn, w.Tiles = make([]uint32, len(uses)), remaining
	for _, group := range groups {
		typical := group.typical()
		for _, member := range group.members {
			standIn[member.tile] = typical
			if member.tile == typical {
				continue
			}
			squared := p.difference(m.Tiles[member.tile], m.Tiles[typical])
			w.Merged++
			w.Squares += member.uses
			w.Error += squared * float64(member.uses)
			w.Worst = max(w.Worst, squared)
		}
	}
	w.Error, w.Worst = math.Sqrt(w.Error/float64(w.Squares)), math.Sqrt(w.Worst)
	return standIn, w
}

// difference returns the mean square of the differences in red, green and blue.
func (p *Painter) difference(a, b *Tile) float64 {
	sum := 0
	for i := range a {
		first, second := p.colors[a[i]], p.colors[b[i]]
		red, green, blue := int(first&0xff)-int(second&0xff), int(first>>8&0xff)-int(second>>8&0xff), int(first>>16&0xff)-int(second>>16&0xff)
		sum += red*red + green*green + blue*blue
	}
	return float64(sum) / (3 * tileBytes)
}
