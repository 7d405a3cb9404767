// Package tdf reads the text format of .tdf, .fbi, .ota and .gui files exactly
// as Total Annihilation does, mistakes included, and points out the places
// where the game will silently read something other than what was meant.
// A [Document] changes such a file and leaves the rest of its bytes alone.
package tdf

import "github.com/hapi/hapi/internal/base/names"

// Field is one "key=value;". Text is UTF-8, decoded from Windows-1252.
type Field struct {
	Key, Value string
	Line       int
}

// Section is one "[name] { ... }". Its methods ignore the case of ASCII
// letters, never look into other sections, and treat nil as empty.
type Section struct {
	Name     string
	Line     int
	Fields   []Field
	Sections []*Section
}

// File is a parsed file: a nameless section, and the places that look wrong.
type File struct {
	Section
	Suspects []Suspect
}

// Suspect is a place that parses, but probably not as its author meant.
type Suspect struct {
	Line    int
	Message string // what the game does
	Fix     string
}

// Child returns the first section called name, or nil.
func (s *Section) Child(name string) *Section {
	if s != nil {
		for _, child := range s.Sections {
			if names.Equal(child.Name, name) {
				return child
			}
		}
	}
	return nil
}

// Lookup returns the last field called key.
func (s *Section) Lookup(key string) (Field, bool) {
	if s != nil {
		for i := len(s.Fields) - 1; i >= 0; i-- {
			if f := &s.Fields[i]; len(f.Key) == len(key) && (key == "" || (f.Key[0]^key[0])&^0x20 == 0) && names.Equal(f.Key, key) {
				return *f, true
			}
		}
	}
	return Field{}, false
}

// Value returns the value of key, or "" if it is missing.
func (s *Section) Value(key string) string {
	f, _ := s.Lookup(key)
	return f.Value
}

// Localized returns the value of key in a language such as "German", or else its plain value.
func (s *Section) Localized(language, key string) string {
	if f, ok := s.Lookup(language + key); ok {
		return f.Value
	}
	return s.Value(key)
}

// Int reads key with [ParseInt]. Only a missing key gives fallback; an empty one is 0.
func (s *Section) Int(key string, fallback int32) int32 {
	if f, ok := s.Lookup(key); ok {
		return ParseInt(f.Value)
	}
	return fallback
}

// Float reads key with [ParseFloat]. Only a missing key gives fallback.
func (s *Section) Float(key string, fallback float64) float64 {
	if f, ok := s.Lookup(key); ok {
		return ParseFloat(f.Value)
	}
	return fallback
}

// Fixed reads key as a 16.16 fixed-point number. Only a missing key gives fallback.
func (s *Section) Fixed(key string, fallback int32) int32 {
	if f, ok := s.Lookup(key); ok {
		return toFixed(ParseFloat(f.Value))
	}
	return fallback
}

// Flag reads key as a unit or weapon flag, of which only the lowest bit counts:
// "2" and "true" are both off.
func (s *Section) Flag(key string) bool { return s.Int(key, 0)&1 != 0 }
