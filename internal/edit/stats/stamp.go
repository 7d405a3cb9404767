package stats

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
)

// An export's last column holds a stamp of each row: its cells once more, in a form that no spreadsheet takes for a
// number, a date or a formula. The stamp in the header is that of the columns' names. So an import knows what a cell
// held, wherever its row or column has moved.
const (
	stampTitle   = "#exported"
	stampVersion = "v1"
	// stampStart keeps a stamp from starting with a digit or a minus.
	stampStart = "x"
	// probe stands in the header of a table with accents, and comes back as they were treated. It also keeps a file that
	// was saved as Windows-1252 from passing for UTF-8.
	probe = "ñ"
)

// stamped returns the lines of a table, the first of which is the header, with their stamps.
func stamped(lines [][]string) [][]string {
	title := []string{stampTitle, stampVersion}
	if slices.ContainsFunc(lines, func(line []string) bool { return slices.ContainsFunc(line, hasAccents) }) {
		title = append(title, probe)
	}
	header := encodeStamp(lines[0], 0)
	seed := crc32.ChecksumIEEE([]byte(header))
	out := [][]string{append(slices.Clip(lines[0]), strings.Join(append(title, header), " "))}
	for _, line := range lines[1:] {
		out = append(out, append(slices.Clip(line), encodeStamp(line, seed)))
	}
	return out
}

// encodeStamp takes cells that [Guard] has rid of tabs. The seed of its sum ties a row's stamp to its header's.
func encodeStamp(cells []string, seed uint32) string {
	data := []byte(strings.Join(cells, "\t"))
	data = binary.LittleEndian.AppendUint32(data, crc32.Update(seed, crc32.IEEETable, data))
	return stampStart + base64.RawURLEncoding.EncodeToString(data)
}

func decodeStamp(stamp string, seed uint32) (cells []string, ok bool) {
	data, err := base64.RawURLEncoding.DecodeString(strings.TrimPrefix(stamp, stampStart))
	end := len(data) - crc32.Size
	if err != nil || end < 0 || binary.LittleEndian.Uint32(data[end:]) != crc32.Update(seed, crc32.IEEETable, data[:end]) {
		return nil, false
	}
	cells = strings.SplitN(string(data[:end]), "\t", mostColumns)
	for i := range cells {
		cells[i] = trimCell(cells[i])
	}
	return cells, true
}

// stamps is the column of stamps in a sheet.
type stamps struct {
	index int
	// columns names the exported columns, of which the first is the name.
	columns []string
	// probe is what has become of [probe], or empty if the export had none.
	probe string
	seed  uint32
}

// readStamps takes the header of the column at index.
func readStamps(header string, index int) (*stamps, error) {
	parts := strings.Fields(header)
	damaged := errors.New("the header of this column has been changed; put it back, or export the table again")
	if len(parts) < 3 {
		return nil, damaged
	}
	if !strings.EqualFold(parts[1], stampVersion) {
		return nil, fmt.Errorf("the export has the version %.10q, and this program reads %s", parts[1], stampVersion)
	}
	stamp := parts[len(parts)-1]
	columns, ok := decodeStamp(stamp, 0)
	if !ok {
		return nil, damaged
	}
	return &stamps{
		index: index, columns: columns, probe: strings.Join(parts[2:len(parts)-1], " "), seed: crc32.ChecksumIEEE([]byte(stamp)),
	}, nil
}

// of returns the cells that a row was exported with, in the order of s.columns, or nil if it has no stamp.
func (s *stamps) of(rec record) ([]string, error) {
	if s == nil || rec.cell(s.index) == "" {
		return nil, nil
	}
	cells, ok := decodeStamp(rec.cell(s.index), s.seed)
	if !ok || len(cells) != len(s.columns) {
		return nil, errors.New("this cell has been changed, or is from another export; put it back, or empty it to apply the whole row")
	}
	return cells, nil
}
