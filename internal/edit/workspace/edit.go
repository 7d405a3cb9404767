package workspace

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/project"
	"github.com/hapi/hapi/internal/store/tree"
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

// isUTF8 reports whether a file is hapi's own, and so not in the game's encoding.
func isUTF8(name string) bool { return names.Equal(name, project.FileName) }

func draftOf(name string, data []byte) Draft {
	if isUTF8(name) {
		return Draft{Text: text.DecodeUTF8(data), Version: safefile.Sum(data)}
	}
	d := Draft{Text: strings.TrimRight(decode(data), "\x00"), Version: safefile.Sum(data), Encoding: EncodingOf(data)}
	// The game stumbles over a mark, so it goes unless the text needs it.
	if d.Encoding == MarkedUTF8 || d.Encoding == MarkedUTF16 {
		_, err := names.CodePage{}.Encode(d.Text)
		d.Recode = err == nil
	}
	return d
}

// readText returns the bytes of the file that the game would load, or none if there is none.
func readText(f *vfs.FS, name string) ([]byte, error) {
	l, ok := f.Winner(name)
	if !ok {
		return nil, nil
	}
	if l.Size() > text.MaxSize {
		return nil, fmt.Errorf("%s is past the limit of 4 MiB for editing", name)
	}
	data, err := tree.Read(l)
	if err == nil && (!text.Is(data) || strings.Contains(strings.TrimRight(decode(data), "\x00"), "\x00")) {
		err = fmt.Errorf("%s is not text; change it in its own editor, and upload it", name)
	}
	return data, err
}

// Edit returns the text of the file that wins in f, which is empty for a new one.
func Edit(f *vfs.FS, typed string) (Draft, error) {
	name, err := CleanPath(f, typed)
	if err != nil {
		return Draft{}, err
	}
	data, err := readText(f, name)
	return draftOf(name, data), err
}

// Save stores a draft in the workspace, and returns the file as it then is. It
// refuses if the file has changed since the draft was made, unless to this very text.
func (w *Workspace) Save(ctx context.Context, v *loadout.Loadout, typed string, d Draft) (Draft, error) {
	f := v.Written
	name, err := CleanPath(f, typed)
	if err != nil {
		return Draft{}, err
	}
	if err := refuseMade(v, name); err != nil {
		return Draft{}, err
	}
	old, err := readText(f, name)
	if err != nil {
		return Draft{}, err
	}
	data, err := d.bytes(name, old)
	unchanged := err == nil && bytes.Equal(data, old)
	if safefile.Sum(old) != d.Version && !unchanged {
		return Draft{}, fmt.Errorf("%s has changed on disk since you opened it; %w", name, change.ErrConflict)
	}
	if err != nil {
		return Draft{}, fmt.Errorf("%s was not saved: %w", name, err)
	}
	step := change.Step{Path: name, Data: data}
	steps, err := w.scriptsAfter(ctx, v, step)
	if err != nil {
		return Draft{}, err
	}
	switch {
	case !holdsPath(f, name):
		steps = append(steps, step)
	case !unchanged || goesByDate(v):
		step.Expect = safefile.Sum(old)
		steps = append(steps, step)
	}
	return draftOf(name, data), w.apply(ctx, "Edit "+name, steps...)
}
