package mod

import "github.com/hapi/hapi/vfs"

// ids hands out weapon IDs while a change is drafted. The lowest are the safest, as in [catalog.Catalog.FreeWeaponIDs].
type ids struct {
	taken map[int]bool
	limit int // 0 for none
	last  int
}

func newIDs(p *vfs.Profile) *ids { return &ids{taken: map[int]bool{}, limit: p.Limits.WeaponIDs} }

// claim takes id if it is free.
func (s *ids) claim(id int) bool {
	if id < 0 || s.limit > 0 && id >= s.limit || s.taken[id] {
		return false
	}
	s.taken[id] = true
	return true
}

// lowest takes the lowest free ID but 0, which means no weapon.
func (s *ids) lowest() (int, bool) {
	for s.last++; s.limit == 0 || s.last < s.limit; s.last++ {
		if s.claim(s.last) {
			return s.last, true
		}
	}
	return 0, false
}
