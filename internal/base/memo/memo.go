// Package memo remembers the results of slow functions.
package memo

import "sync"

// Map computes a value once for each key. The zero value is ready, and it is safe for concurrent use.
type Map[K comparable, V any] struct {
	mu     sync.Mutex
	values map[K]func() V
}

// Get returns the value for key, calling compute if nobody has yet.
func (m *Map[K, V]) Get(key K, compute func() V) V {
	m.mu.Lock()
	value := m.values[key]
	if value == nil {
		if m.values == nil {
			m.values = map[K]func() V{}
		}
		value = sync.OnceValue(compute)
		m.values[key] = value
	}
	m.mu.Unlock()
	return value()
}
