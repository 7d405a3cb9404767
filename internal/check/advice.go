package check

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/near"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
)

// shelf is a set of names in which a misspelt one is sought: of a kind, or of the files of a folder.
type shelf struct {
	kind   catalog.Kind
	folder *game.Folder
}

// builders is the kind for the shelf of the units that can build.
const builders catalog.Kind = "builder"

// nearest returns the existing name that is nearest to a missing one, or "".
func (p *pass) nearest(s shelf, name string) string {
	index := p.facts.Get(s, func() any { return p.Memo.Index(s, namesOn(p, s)) }).(*near.Index)
	return index.Nearest(strings.Trim(name, `"'`))
}

func namesOn(p *pass, s shelf) (list []string) {
	switch {
	case s.folder != nil:
		for _, l := range p.Files(s.folder) {
			if l.Size() > 0 {
				list = append(list, names.Stem(l.Name()))
			}
		}
	case s.kind == builders:
		for _, d := range p.Winners(catalog.Unit) {
			if p.CanBuild(d) {
				list = append(list, d.Name)
			}
		}
	default:
		list = p.Names(s.kind)
	}
	return list
}

// didYouMean puts a guess, if there is one, before other advice.
func didYouMean(guess, otherwise string) string {
	if guess == "" {
		return otherwise
	}
	return fmt.Sprintf("write %s, if that was meant; otherwise %s", guess, otherwise)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// brief makes text from a file fit into a message.
func brief(text string) string {
	const most = 60
	if len(text) <= most && !strings.ContainsFunc(text, unicode.IsSpace) {
		return text
	}
	letters := []rune(oneLine(text))
	if len(letters) > most {
		return string(letters[:most]) + "..."
	}
	return string(letters)
}

// misread reports whether a key or value has run into its neighbours, which the parser has reported.
func misread(text string) bool {
	return strings.ContainsAny(text, "=;{}\x1a\u00a0")
}
