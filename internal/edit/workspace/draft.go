package workspace

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/edit/change"
)

// WriteText is [Workspace.Save] as an operation on any mod. version is that of
// [Edit], and may be empty for a file that neither the mod nor the install has.
func WriteText(typed, text, version string) change.Operation {
	return editing(typed, func(name string, old []byte) (string, error) {
		switch {
		case version == "" && len(old) > 0:
			return "", fmt.Errorf("%s exists; read it first, and pass its version", name)
		case version != "" && version != safefile.Sum(old):
			return "", fmt.Errorf("%s has changed since it was read; %w", name, change.ErrConflict)
		}
		return text, nil
	})
}

// ReplaceText changes the one place in a file where a piece of text stands. Line ends need not match.
func ReplaceText(typed, piece, replacement string) change.Operation {
	return editing(typed, func(name string, old []byte) (string, error) {
		text, piece := WithLF(draftOf(name, old).Text), WithLF(piece)
		if piece == "" {
			return "", errors.New("the text to replace is empty")
		}
		if n := strings.Count(text, piece); n != 1 {
			return "", fmt.Errorf("that text stands %d times in %s, and must stand once", n, name)
		}
		return strings.Replace(text, piece, replacement, 1), nil
	})
}

func editing(typed string, edit func(name string, old []byte) (string, error)) change.Operation {
	return func(_ context.Context, d *change.Draft) error {
		name, err := CleanPath(d.Before, typed)
		if err != nil {
			return err
		}
		if source := d.SourceOf(name); source != "" {
			return fmt.Errorf("%s is not text; change its source, %s", name, source)
		}
		old, err := readText(d.Before, name)
		if err != nil {
			return err
		}
		text, err := edit(name, old)
		if err != nil {
			return err
		}
		data, err := Draft{Text: text}.bytes(name, old)
		if err != nil {
			return fmt.Errorf("%s was not saved: %w", name, err)
		}
		d.Write(name, data, "")
		return nil
	}
}
