package game

import (
	"reflect"
	"sync"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/tdf"
)

// A reader makes a T of a section. Each field of T is named after a key of a table, and gets what
// the game makes of that key, or else its default. A field with the tag key:"-" is left to the caller.
type reader[T any] struct {
	defaults T
	byName   map[string]binding // folded
	// derived are those whose defaults follow from other keys.
	derived []binding
}

type binding struct {
	key   *Key
	field int
}

// newReader puts its work off until first use, since most commands read no definition.
func newReader[T any](table *Table) func() *reader[T] {
	return sync.OnceValue(func() *reader[T] {
		r := &reader[T]{byName: map[string]binding{}}
		for field, value := range reflect.ValueOf(&r.defaults).Elem().Fields() {
			if field.Tag.Get("key") == "-" {
				continue
			}
			b := binding{key: table.Find(field.Name), field: field.Index[0]}
			b.key.store(value, nil)
			r.byName[names.Fold(field.Name)] = b
			if b.key.derive != nil {
				r.derived = append(r.derived, b)
			}
		}
		return r
	})
}

// read goes through the section once, which is faster than looking up each key.
func (r *reader[T]) read(s *tdf.Section) *T {
	info := r.defaults
	fields := reflect.ValueOf(&info).Elem()
	var line tdf.Section
	for i, f := range s.Fields {
		if b := names.Lookup(r.byName, f.Key); b.key != nil {
			line.Fields = s.Fields[i : i+1]
			b.key.store(fields.Field(b.field), &line)
		}
	}
	for _, b := range r.derived {
		b.key.store(fields.Field(b.field), s)
	}
	return &info
}

func (k *Key) store(field reflect.Value, s *tdf.Section) {
	switch {
	case k.Type == Text:
		field.SetString(k.Text(s))
	case k.Type == Seconds:
		field.SetInt(int64(k.Ticks(s)))
	case field.Kind() == reflect.Bool:
		field.SetBool(k.Number(s) != 0)
	case k.Type == Integer:
		field.SetInt(int64(k.Number(s)))
	default:
		field.SetFloat(k.Number(s))
	}
}
