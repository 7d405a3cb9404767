package game

import (
	"reflect"
	"sync"

	"github.com/hapi/hapi/tdf"
)

// reader returns the function that makes a T of a section. Each field of T is named after a key of the table, and
// gets what the game makes of that key, or else its default. A field with the tag key:"-" is left to the caller.
func reader[T any](table *Table) func(*tdf.Section) *T {
	keys := sync.OnceValue(func() []*Key { return table.keysFor(reflect.TypeFor[T]()) })
	return func(s *tdf.Section) *T {
		info := new(T)
		fields := reflect.ValueOf(info).Elem()
		for i, k := range keys() {
			if k != nil {
				k.store(fields.Field(i), s)
			}
		}
		return info
	}
}

func (t *Table) keysFor(structure reflect.Type) (keys []*Key) {
	for field := range structure.Fields() {
		var k *Key
		if field.Tag.Get("key") != "-" {
			if k = t.Find(field.Name); k == nil {
				panic("game: no key is called " + field.Name)
			}
		}
		keys = append(keys, k)
	}
	return keys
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
