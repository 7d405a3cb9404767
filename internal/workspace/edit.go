package workspace

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/tree"
	"github.com/hapi/hapi/vfs"
)

// Draft is a text file as it is handed to an editor.
type Draft struct {
	Text string
	// Version identifies the bytes that Text came from.
	Version string
}

func version(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// markedEncoding returns the encoding that a byte order mark names, or nil.
func markedEncoding(data []byte) encoding.Encoding {
	return map[string]encoding.Encoding{
		text.MarkUTF8:    unicode.UTF8BOM,
		text.MarkUTF16LE: unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		text.MarkUTF16BE: unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}[string(text.Mark(data))]
}

// decode differs from [text.Decode] in that every byte can be written back.
func decode(data []byte) string {
	if markedEncoding(data) != nil {
		return text.Decode(data)
	}
	return names.CodePage{}.Decode(string(data))
}

// readText returns the bytes of the file that the game would load, or none if there is none.
func readText(f *vfs.FS, name string) ([]byte, error) {
	l, ok := f.Winner(names.Clean(name))
	if !ok {
		return nil, nil
	}
	if l.Size() > text.MaxSize {
		return nil, fmt.Errorf("%s is past the limit of 4 MiB for editing", name)
	}
	data, err := tree.FromLayer(l).Read()
	if err == nil && (!text.Is(data) || strings.Contains(strings.TrimRight(decode(data), "\x00"), "\x00")) {
		err = fmt.Errorf("%s is not text; change it in its own editor, and upload it", name)
	}
	return data, err
}

// Edit returns the text of the file that wins in f, which is empty for a new one.
func Edit(f *vfs.FS, name string) (Draft, error) {
	if _, err := checkName(name); err != nil {
		return Draft{}, err
	}
	data, err := readText(f, name)
	return Draft{strings.TrimRight(decode(data), "\x00"), version(data)}, err
}

// Save stores a draft in the workspace, in the encoding and with the line ends
// that the file has. It refuses if the file has changed since the draft was made.
func (w *Workspace) Save(f *vfs.FS, name string, d Draft) error {
	return w.within(name, func(root *os.Root, onDisk string) error {
		old, err := root.ReadFile(onDisk)
		if errors.Is(err, fs.ErrNotExist) {
			old, err = readText(f, name)
		}
		if err != nil {
			return err
		}
		if version(old) != d.Version {
			return fmt.Errorf("%s has changed on disk since you opened it; %w", name, ErrConflict)
		}
		before := decode(old)
		body := strings.TrimRight(before, "\x00")
		after := withLineEnds(d.Text, body) + before[len(body):]
		encode := names.CodePage{}.Encode
		if e := markedEncoding(old); e != nil {
			encode = e.NewEncoder().String
		}
		raw, err := encode(after)
		if err != nil {
			return fmt.Errorf("%s was not saved: %w, and the game reads no other encoding", name, err)
		}
		return replace(root, onDisk, func(to io.Writer) error {
			_, err := io.WriteString(to, raw)
			return err
		})
	})
}

// cutLine splits at the first CRLF, LF or CR.
func cutLine(s string) (line, end, rest string) {
	i := strings.IndexAny(s, "\r\n")
	switch {
	case i < 0:
		return s, "", ""
	case strings.HasPrefix(s[i:], "\r\n"):
		return s[:i], "\r\n", s[i+2:]
	}
	return s[:i], s[i : i+1], s[i+1:]
}

// withLineEnds undoes what a browser does to line ends. A line that the original
// has keeps the end that it had there, and a new one gets the commonest.
func withLineEnds(edited, original string) string {
	ends, counts, usual := map[string][]string{}, map[string]int{}, "\r\n"
	for rest := original; rest != ""; {
		var line, end string
		if line, end, rest = cutLine(rest); end == "" {
			break
		}
		ends[line] = append(ends[line], end)
		if counts[end]++; counts[end] > counts[usual] {
			usual = end
		}
	}
	var out strings.Builder
	for rest := edited; rest != ""; {
		var line, end string
		if line, end, rest = cutLine(rest); end != "" {
			if end = usual; len(ends[line]) > 0 {
				end, ends[line] = ends[line][0], ends[line][1:]
			}
		}
		out.WriteString(line + end)
	}
	return out.String()
}
