package compare

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"github.com/sergi/go-diff/diffmatchpatch"

	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/store/tree"
)

// Patch returns a unified diff of two files, either of which may be the zero
// File. It is empty if they read the same, or if one is not text. If their line
// ends differ, a first line says so, and the rest takes no notice of them.
func Patch(a, b tree.File, nameA, nameB string) (string, error) {
	var texts [2]string
	for i, f := range [2]tree.File{a, b} {
		if f.Open == nil {
			continue
		}
		if f.Size > text.MaxSize {
			return "", nil
		}
		data, err := f.Read()
		if err != nil || !text.Is(data) {
			return "", err
		}
		texts[i] = text.Decode(data)
	}
	before, after := texts[0], texts[1]
	var remark string
	if endsA, endsB := lineEnds(before), lineEnds(after); endsA != "" && endsB != "" && (endsA != endsB || endsA == "CR") {
		before, after = toLF.Replace(before), toLF.Replace(after)
		if endsA != endsB {
			remark = fmt.Sprintf("Line ends change from %s to %s, which is not shown below.\n", endsA, endsB)
		}
	}
	patch, err := udiff.ToUnified(nameA, nameB, before, LineEdits(before, after), udiff.DefaultContextLines)
	return remark + patch, err
}

var toLF = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// lineEnds names the kinds of line end in s. It is empty for a single line.
func lineEnds(s string) string {
	both := strings.Count(s, "\r\n")
	var kinds []string
	if both > 0 {
		kinds = append(kinds, "CRLF")
	}
	if strings.Count(s, "\n") > both {
		kinds = append(kinds, "LF")
	}
	if strings.Count(s, "\r") > both {
		kinds = append(kinds, "CR")
	}
	return strings.Join(kinds, " and ")
}

// LineEdits returns the whole lines to replace in before to get after. udiff's own
// search gives up after a hundred edits, and calls all between them changed.
// This one is only cut short after a second.
func LineEdits(before, after string) []udiff.Edit {
	differ := diffmatchpatch.New()
	runesA, runesB, _ := differ.DiffLinesToRunes(before, after)
	oldLines, newLines := slices.Collect(strings.Lines(before)), slices.Collect(strings.Lines(after))
	take := func(lines *[]string, count int) string {
		taken := strings.Join((*lines)[:count], "")
		*lines = (*lines)[count:]
		return taken
	}
	var edits []udiff.Edit
	offset := 0
	for _, step := range differ.DiffMainRunes(runesA, runesB, false) {
		count := utf8.RuneCountInString(step.Text)
		if step.Type == diffmatchpatch.DiffEqual {
			offset += len(take(&oldLines, count))
			take(&newLines, count)
			continue
		}
		if len(edits) == 0 || edits[len(edits)-1].End != offset {
			edits = append(edits, udiff.Edit{Start: offset, End: offset})
		}
		edit := &edits[len(edits)-1]
		if step.Type == diffmatchpatch.DiffDelete {
			offset += len(take(&oldLines, count))
			edit.End = offset
		} else {
			edit.New += take(&newLines, count)
		}
	}
	return edits
}
