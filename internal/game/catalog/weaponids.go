package catalog

import "github.com/hapi/hapi/vfs"

// WeaponIDs hands out the IDs of an engine's weapon table.
type WeaponIDs struct {
	taken map[int]bool
	limit int // 0 for none
	last  int
}

// NewWeaponIDs returns a table in which every ID is free.
func NewWeaponIDs(p *vfs.Profile) *WeaponIDs {
	return &WeaponIDs{taken: map[int]bool{}, limit: p.Limits.WeaponIDs}
}

// UnusedWeaponIDs returns a table without the IDs that any weapon asks for.
func (c *Catalog) UnusedWeaponIDs() *WeaponIDs {
	ids := NewWeaponIDs(c.FS.Profile())
	for _, d := range c.All(Weapon) {
		id, _ := d.WeaponID()
		ids.Claim(id)
	}
	return ids
}

// Claim takes id if it is free.
func (s *WeaponIDs) Claim(id int) bool {
	if id < 0 || s.limit > 0 && id >= s.limit || s.taken[id] {
		return false
	}
	s.taken[id] = true
	return true
}

// Lowest takes the lowest free ID, since patched engines have fewer slots than
// their settings say. It passes over 0, which means no weapon.
func (s *WeaponIDs) Lowest() (int, bool) {
	for s.last++; s.limit == 0 || s.last < s.limit; s.last++ {
		if s.Claim(s.last) {
			return s.last, true
		}
	}
	return 0, false
}
