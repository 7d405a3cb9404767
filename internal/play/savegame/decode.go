package savegame

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/codec/asset"
	"github.com/hapi/hapi/internal/codec/sqsh"
)

const (
	magic = "HAPIBANK"

	headerSize  = 34
	accountSize = 32
	integerSize = 8
	doubleSize  = 12
	stringSize  = 8
	boxSize     = 16
)

var le = binary.LittleEndian

// allowance counts down to a limit. Records may share bytes, so the file's length bounds nothing.
type allowance struct {
	left  int64
	limit string
}

func (a *allowance) spend(n int64) error {
	if a.left -= n; a.left < 0 {
		return errors.New("past the limit of " + a.limit)
	}
	return nil
}

type decoder struct {
	bank     Bank
	pool     []byte
	accounts map[string]*Account // by folded name
	boxes    map[boxKey]int      // the index in its account

	unpacked, boxed, text, records allowance
}

type boxKey struct {
	account  *Account
	name     string
	number   int32
	numbered bool
}

// Decode reads a saved game. Accounts of one name are merged, and of two items
// of one name the later counts. Boxes may share data's memory.
func Decode(data []byte) (*Bank, error) {
	switch {
	case len(data) == 0:
		return nil, asset.ErrEmpty
	case !bytes.HasPrefix(data, []byte(magic)):
		return nil, errors.New("not a saved game: it does not start with " + magic)
	case len(data) < headerSize:
		return nil, fmt.Errorf("cut short: the header needs %d bytes, and the file has %d", headerSize, len(data))
	}
	tag, poolAt, firstAt, version := le.Uint32(data[8:]), int64(le.Uint32(data[12:])), int64(le.Uint32(data[16:])), le.Uint32(data[20:])
	switch {
	case version != 1:
		return nil, fmt.Errorf("the saved game has version %d, and only version 1 is known", version)
	case poolAt >= int64(len(data)):
		return nil, fmt.Errorf("cut short: the strings start at offset %d, and the file has %d bytes", poolAt, len(data))
	case firstAt < headerSize || firstAt > poolAt:
		return nil, fmt.Errorf("the accounts' offset %d is out of range: it must be from %d to %d", firstAt, headerSize, poolAt)
	}
	d := decoder{
		bank: Bank{Accounts: []*Account{}}, accounts: map[string]*Account{}, boxes: map[boxKey]int{},
		unpacked: allowance{left: 256 << 20, limit: "256 MiB once unpacked"},
		boxed:    allowance{left: 256 << 20, limit: "256 MiB of boxes"},
		text:     allowance{left: 16 << 20, limit: "16 MiB of names and strings"},
		records:  allowance{left: 1_000_000, limit: "1,000,000 accounts and items"},
	}
	var err error
	if d.pool, err = d.unpack(data[poolAt:], data[24] != 0); err != nil {
		return nil, fmt.Errorf("the strings: %w", err)
	}
	if d.bank.Tag, err = d.stringAt(tag); err != nil {
		return nil, fmt.Errorf("the tag: %w", err)
	}
	for at := firstAt; at < poolAt; {
		length, err := d.account(data[at:poolAt], at)
		if err != nil {
			return nil, fmt.Errorf("the account at offset %d: %w", at, err)
		}
		at += length
	}
	return &d.bank, nil
}

func (d *decoder) unpack(stored []byte, packed bool) ([]byte, error) {
	if !packed {
		return stored, nil
	}
	h, err := sqsh.ParseHeader(stored, int64(len(stored)))
	if err != nil {
		return nil, err
	}
	if err := d.unpacked.spend(int64(h.Size)); err != nil {
		return nil, err
	}
	plain := make([]byte, h.Size)
	_, err = sqsh.Decode(plain, h, bytes.Clone(stored[sqsh.HeaderSize:][:h.Packed]))
	return plain, err
}

func (d *decoder) stringAt(offset uint32) (string, error) {
	if int64(offset) >= int64(len(d.pool)) {
		return "", fmt.Errorf("the string at offset %d is out of range: the strings have %d bytes", offset, len(d.pool))
	}
	raw, _, ended := bytes.Cut(d.pool[offset:], []byte{0})
	if !ended {
		return "", fmt.Errorf("cut short: the string at offset %d has no end", offset)
	}
	if err := d.text.spend(int64(len(raw))); err != nil {
		return "", err
	}
	return asset.Name(raw), nil
}

// account reads the one that starts rest, which lies at an offset in the file, and returns its length.
func (d *decoder) account(rest []byte, at int64) (int64, error) {
	if len(rest) < accountSize {
		return 0, errors.New("its header runs into the strings")
	}
	field := func(i int) int64 { return int64(le.Uint32(rest[4*i:])) }
	length, packed := field(0), field(6) == 1
	if length < accountSize || length > int64(len(rest)) {
		return 0, fmt.Errorf("its length %d is out of range: it must be from %d to %d", length, accountSize, len(rest))
	}
	name, err := d.stringAt(le.Uint32(rest[4:]))
	if err != nil {
		return 0, err
	}
	plain, err := d.unpack(rest[accountSize:length], packed)
	if err == nil {
		err = d.items(d.accountCalled(name), body{
			data: plain, at: at + accountSize, integers: field(2), doubles: field(3), strings: field(4), boxes: field(5),
		})
	}
	if err != nil {
		return 0, fmt.Errorf("%.60q: %w", name, err)
	}
	return length, nil
}

func (d *decoder) accountCalled(name string) *Account {
	a := d.accounts[names.Fold(name)]
	if a == nil {
		a = &Account{Name: name, Integers: map[string]int32{}, Doubles: map[string]*float64{}, Strings: map[string]string{}, Boxes: []Box{}}
		d.accounts[names.Fold(name)] = a
		d.bank.Accounts = append(d.bank.Accounts, a)
	}
	return a
}

// body is an account's unpacked contents.
type body struct {
	data []byte
	// at is where data would lie in the file if it were not packed. Boxes' offsets count from there.
	at                                int64
	integers, doubles, strings, boxes int64
}

func (d *decoder) items(a *Account, b body) error {
	if need := b.integers*integerSize + b.doubles*doubleSize + b.strings*stringSize + b.boxes*boxSize; need > int64(len(b.data)) {
		return fmt.Errorf("its items need %d bytes, and it has %d", need, len(b.data))
	}
	if err := d.records.spend(1 + b.integers + b.doubles + b.strings + b.boxes); err != nil {
		return err
	}
	rest := b.data
	next := func(size int) (record []byte) {
		record, rest = rest[:size], rest[size:]
		return record
	}
	for range b.integers {
		record := next(integerSize)
		name, err := d.stringAt(le.Uint32(record))
		if err != nil {
			return err
		}
		a.Integers[name] = int32(le.Uint32(record[4:]))
	}
	for range b.doubles {
		record := next(doubleSize)
		name, err := d.stringAt(le.Uint32(record))
		if err != nil {
			return err
		}
		a.Doubles[name] = finite(math.Float64frombits(le.Uint64(record[4:])))
	}
	for range b.strings {
		record := next(stringSize)
		name, err := d.stringAt(le.Uint32(record))
		if err != nil {
			return err
		}
		if a.Strings[name], err = d.stringAt(le.Uint32(record[4:])); err != nil {
			return err
		}
	}
	for range b.boxes {
		if err := d.box(a, next(boxSize), b); err != nil {
			return err
		}
	}
	return nil
}

func finite(value float64) *float64 {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return nil
	}
	return &value
}

func (d *decoder) box(a *Account, record []byte, b body) (err error) {
	var box Box
	key := boxKey{account: a, numbered: int32(le.Uint32(record)) < 0}
	if key.numbered {
		key.number = int32(le.Uint32(record[4:]))
		box.Number = new(key.number)
	} else if key.name, err = d.stringAt(le.Uint32(record)); err != nil {
		return err
	}
	offset, size := int64(le.Uint32(record[8:])), int64(le.Uint32(record[12:]))
	if size > 0 {
		start := offset - b.at
		if start < 0 || start+size > int64(len(b.data)) {
			return fmt.Errorf("a box of %d bytes at offset %d lies outside it", size, offset)
		}
		box.Data = b.data[start : start+size]
	}
	box.Name, box.Size = key.name, len(box.Data)
	if i, repeated := d.boxes[key]; repeated {
		a.Boxes[i] = box
	} else {
		d.boxes[key] = len(a.Boxes)
		a.Boxes = append(a.Boxes, box)
	}
	return d.boxed.spend(size)
}
