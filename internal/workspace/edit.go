package workspace

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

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
	// Encoding is that of those bytes.
	Encoding Encoding
	// Recode has the draft saved in the game's encoding, whatever the file's was.
	Recode bool
}

func draftOf(data []byte) Draft {
	d := Draft{Text: strings.TrimRight(decode(data), "\x00"), Version: version(data), Encoding: EncodingOf(data)}
	// The game stumbles over a mark, so it goes unless the text needs it.
	if d.Encoding == MarkedUTF8 || d.Encoding == MarkedUTF16 {
		_, err := names.CodePage{}.Encode(d.Text)
		d.Recode = err == nil
	}
	return d
}

func version(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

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
	return draftOf(data), err
}

// Save stores a draft in the workspace, and returns the file as it then is. It
// refuses if the file has changed since the draft was made, unless to this very text.
func (w *Workspace) Save(f *vfs.FS, name string, d Draft) (stored Draft, err error) {
	err = w.within(name, func(root *os.Root, onDisk string) error {
		old, err := root.ReadFile(onDisk)
		if errors.Is(err, fs.ErrNotExist) {
			old, err = readText(f, name)
		}
		if err != nil {
			return err
		}
		data, err := d.bytes(old)
		if version(old) != d.Version && (err != nil || !bytes.Equal(data, old)) {
			return fmt.Errorf("%s has changed on disk since you opened it; %w", name, ErrConflict)
		}
		if err != nil {
			return fmt.Errorf("%s was not saved: %w", name, err)
		}
		stored = draftOf(data)
		return replace(root, onDisk, func(to io.Writer) error {
			_, err := to.Write(data)
			return err
		})
	})
	return stored, err
}
