package mod

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

// reachable returns the file of a finding, with its bytes, if the target can replace it.
func (m *mender) reachable(ctx context.Context, f check.Finding) (vfs.Layer, []byte, error) {
	l, ok := install.CopyIn(m.cat.FS, f.Path, f.Source)
	if !ok {
		return l, nil, obstaclef("%s is not in %s", f.Path, f.Source)
	}
	if err := m.reach(ctx, l); err != nil {
		return l, nil, err
	}
	data, err := tree.Read(l)
	if err != nil {
		return l, nil, obstacle{err}
	}
	return l, data, nil
}

func (m *mender) dropFile(ctx context.Context, f check.Finding) error {
	l, _, err := m.reachable(ctx, f)
	if err == nil {
		hide(m.draft, l.Path(), "it holds nothing, and the game trips over it")
	}
	return err
}

var loneCR = memo.Regexp(`\r\n?`)

// recodeText saves a text file as the game reads it: in Windows-1252 with no mark
// at its start, no Ctrl-Z at its end, and no line that ends in a lone CR.
func (m *mender) recodeText(ctx context.Context, f check.Finding) error {
	l, data, err := m.reachable(ctx, f)
	if err != nil {
		return err
	}
	if text.Mark(data) != nil {
		raw, err := names.CodePage{}.Encode(text.Decode(data))
		if err != nil {
			return obstaclef("%w, and the game reads no other encoding", err)
		}
		data = []byte(raw)
	}
	data = loneCR().ReplaceAllLiteral(data, []byte("\r\n"))
	end := len(bytes.TrimRight(data, "\x00\x1a \t\r\n"))
	data = append(data[:end], bytes.ReplaceAll(data[end:], []byte("\x1a"), nil)...)
	m.draft.Write(l.Path(), data, "saved as the game reads text")
	return nil
}

// namePicture gives the one sequence of a button's file the unit's name.
func (m *mender) namePicture(ctx context.Context, f check.Finding) error {
	l, data, err := m.reachable(ctx, f)
	if err != nil {
		return err
	}
	held, err := m.cat.Contents(l)
	if err != nil {
		return obstacle{err}
	}
	if data, err = renameInTable(l.Name(), data, map[string]string{names.Fold(held[0]): f.About.Name}); err != nil {
		return obstacle{err}
	}
	m.draft.Write(l.Path(), data, "its picture is named "+f.About.Name)
	return nil
}

// splitFile moves the entries that a download file has no room for into files of their own.
func (m *mender) splitFile(ctx context.Context, f check.Finding) error {
	l, _, err := m.reachable(ctx, f)
	if err != nil {
		return err
	}
	doc, err := m.draft.Edit(l.Path(), "split, since the game has room for few entries in a file")
	if err != nil {
		return obstacle{err}
	}
	room := m.draft.Profile.Limits.DownloadSections
	for part := range slices.Chunk(slices.Clone(doc.Root().Sections[room:]), room) {
		path := freePath(m.draft, l.Path())
		if err := m.patch.note(path, l); err != nil {
			return err
		}
		next, err := m.draft.Edit(path, "the rest of "+l.Path())
		if err != nil {
			return err
		}
		for _, entry := range part {
			if _, err := next.PasteSection(next.Root(), doc.SectionBytes(entry)); err != nil {
				return err
			}
			if err := doc.RemoveSection(entry); err != nil {
				return err
			}
		}
	}
	return nil
}

// moveFile puts a file where it belongs, with those that are out of place in the same way.
// Another add-on's file can only be copied there.
func (m *mender) moveFile(_ context.Context, f check.Finding) error {
	from, to := differingHeads(f.Path, f.About.Proposed.Path)
	// A wrapping folder goes whole, a misspelt one with the files of its type, and from the game's own only the one file.
	isFolder := from != "" && game.FolderCalled(m.draft.Profile, strings.Split(from, "/")[0]) == nil
	anyType := to == "" || to == f.About.Proposed.Path
	var blocked error
	moved := false
	for _, l := range m.cat.FS.List(".", true) {
		isMeant := names.Equal(l.Path(), f.Path) || isFolder && names.HasPrefix(l.Path(), from+"/") && (anyType || names.Ext(l.Name()) == names.Ext(f.Path))
		if l.Source.Name != f.Source || !isMeant || l.Size() == 0 {
			continue
		}
		path := strings.TrimPrefix(to+l.Path()[len(from):], "/")
		if from == "" {
			path = f.About.Proposed.Path
		}
		done, err := m.moveOne(l, path)
		moved = moved || done
		if blocked == nil {
			blocked = err
		}
	}
	if moved {
		return nil
	}
	if blocked == nil {
		blocked = obstaclef("its files are in their right places too, and the game ignores these")
	}
	return blocked
}

func (m *mender) moveOne(l vfs.Layer, path string) (bool, error) {
	if !m.mayChange(l) {
		return false, obstaclef("%s is not the mod's own", catalog.Where(l))
	}
	data, err := tree.Read(l)
	if err != nil {
		return false, obstacle{err}
	}
	// The base game's file is there to be replaced, but another add-on's is not, nor is the target's own.
	if there, ok := m.cat.FS.Winner(path); ok && !install.IsFoundation(m.draft.Profile, there.Source) {
		if m.draft.Owns(there) && !m.draft.Owns(l) {
			return false, nil
		}
		if found, _ := compareBytes(data, there); found != same { // what cannot be read is not known to be the same
			return false, obstaclef("there is a different %s", catalog.Where(there))
		}
		if !m.draft.Owns(l) {
			return false, nil
		}
	}
	if err := m.patch.note(path, l); err != nil {
		return false, err
	}
	moved, reason := rewritten{from: l, path: path, data: data}, "was "+catalog.Where(l)
	if m.draft.Owns(l) {
		moveFile(m.draft, moved, reason)
	} else {
		copyFile(m.draft, moved, reason)
	}
	return true, nil
}

// differingHeads cuts from two paths the elements that they both end in.
func differingHeads(a, b string) (string, string) {
	first, second := strings.Split(a, "/"), strings.Split(b, "/")
	for len(first) > 0 && len(second) > 0 && names.Equal(first[len(first)-1], second[len(second)-1]) {
		first, second = first[:len(first)-1], second[:len(second)-1]
	}
	return strings.Join(first, "/"), strings.Join(second, "/")
}

// endValues puts a semicolon after each value of a file that runs on into the next line's key.
func (m *mender) endValues(ctx context.Context, f check.Finding) error {
	l, data, err := m.reachable(ctx, f)
	if err != nil {
		return err
	}
	doc, err := catalog.Editor(m.draft.Profile)(data)
	if err != nil {
		return obstacle{err}
	}
	var ends []int
	for pending := []*tdf.Section{doc.Root()}; len(pending) > 0; pending = pending[1:] {
		s := pending[0]
		pending = append(pending, s.Sections...)
		for i, field := range s.Fields {
			if value, ok := check.UnendedValue(field); ok {
				_, span := doc.FieldSpans(s, i)
				ends = append(ends, span.Start+utf8.RuneCountInString(value)) // each character is one byte in the file
			}
		}
	}
	slices.Sort(ends)
	for _, end := range slices.Backward(ends) {
		data = slices.Insert(data, end, ';')
	}
	m.draft.Write(l.Path(), data, "with the ; that it lacked")
	return nil
}
