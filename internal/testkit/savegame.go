package testkit

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/hapi/hapi/internal/codec/sqsh"
)

// Account is one account of a [Bank]. Its items are pairs of a name and an int, a
// float64, a string or a box's []byte; a box's name may be a number.
type Account struct {
	Name  string
	Items []any
}

// Bank builds a saved game, with its accounts and strings as LZ77 chunks if packed is set.
func Bank(packed bool, accounts ...Account) string {
	var pool, file []byte
	intern := func(s string) uint32 {
		pool = append(append(pool, s...), 0)
		return uint32(len(pool) - len(s) - 1)
	}
	flag, store := uint32(0), func(b []byte) []byte { return b }
	if packed {
		flag, store = 1, func(b []byte) []byte { return Must((&sqsh.Encoder{Method: sqsh.LZ77}).AppendChunk(nil, b, false)) }
	}
	const headerSize, accountSize = 34, 32
	tag := intern("Total Annihilation 3.0")
	for _, a := range accounts {
		var integers, doubles, texts, boxes, data []byte
		for pair := range slices.Chunk(a.Items, 2) {
			name, number := uint32(math.MaxUint32), uint32(0xbad)
			if text, named := pair[0].(string); named {
				name = intern(text)
			} else {
				number = uint32(pair[0].(int))
			}
			switch value := pair[1].(type) {
			case int:
				integers = append(integers, Words(name, uint32(value))...)
			case float64:
				doubles = binary.LittleEndian.AppendUint64(append(doubles, Words(name)...), math.Float64bits(value))
			case string:
				texts = append(texts, Words(name, intern(value))...)
			case []byte:
				boxes = append(boxes, Words(name, number, uint32(len(data)), uint32(len(value)))...)
				data = append(data, value...)
			}
		}
		dataAt := headerSize + len(file) + accountSize + len(integers) + len(doubles) + len(texts) + len(boxes)
		for box := range slices.Chunk(boxes, 16) {
			binary.LittleEndian.PutUint32(box[8:], binary.LittleEndian.Uint32(box[8:])+uint32(dataAt))
		}
		body := store(slices.Concat(integers, doubles, texts, boxes, data))
		file = slices.Concat(file, Words(uint32(accountSize+len(body)), intern(a.Name),
			uint32(len(integers)/8), uint32(len(doubles)/12), uint32(len(texts)/8), uint32(len(boxes)/16), flag, 0), body)
	}
	header := slices.Concat([]byte("HAPIBANK"), Words(tag, uint32(headerSize+len(file)), headerSize, 1), []byte{byte(flag)}, make([]byte, 9))
	return string(slices.Concat(header, file, store(pool)))
}

// SavedGame is a skirmish on a map, an hour and 62 seconds in, with a radar picture of 16 x 8.
func SavedGame(description, onMap string) string {
	radar := Words(16, 8)
	for i := range 16 * 8 {
		radar = append(radar, byte(i))
	}
	return Bank(true,
		Account{Name: "Summary", Items: []any{"Gametype", 2, "Players", 3, "Game Time", 30 * 3662, "Description", description, "Map", onMap, "Radar Image", radar}},
		Account{Name: "Units", Items: []any{"Version", 17, "Wind", 0.5, 0, []byte("first"), 1, []byte("second")}})
}
