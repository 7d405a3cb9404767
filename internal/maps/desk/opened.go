package desk

// Opened returns the map of a name if it is open, and otherwise nil.
func (d *Desk) Opened(name string) *Session {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.find(name)
}

// Revision returns the number that [Session.Snapshot] would, without the copy.
func (s *Session) Revision() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.revision
}
