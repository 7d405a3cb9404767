package filememo

import "github.com/hapi/hapi/internal/base/near"

// Index is [near.NewIndex], but keeps the latest for each key: most changes leave most lists of names as they are.
func (s *Store) Index(key any, list []string) *near.Index {
	if known, ok := s.indexes.Load(key); ok && known.(*near.Index).IsOf(list) {
		return known.(*near.Index)
	}
	index := near.NewIndex(list)
	s.indexes.Store(key, index)
	return index
}
