package mod

import (
	"cmp"
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/vfs"
)

// thing is a name as the game knows it. One that is a file goes without folder and extension.
type thing struct {
	kind   catalog.Kind
	folded string
}

func thingCalled(kind catalog.Kind, name string) thing {
	return thing{kind: kind, folded: names.Fold(strings.ReplaceAll(name, `\`, "/"))}
}

func (t thing) compare(other thing) int {
	return cmp.Or(cmp.Compare(t.kind, other.kind), cmp.Compare(t.folded, other.folded))
}

// renames holds the new name of each thing that gets one.
type renames map[thing]string

// of returns what a name becomes, which may be itself.
func (r renames) of(kind catalog.Kind, name string) string {
	if renamed, ok := r[thingCalled(kind, name)]; ok {
		return renamed
	}
	return name
}

// longestName is what the game keeps of the name of a weapon, a model or a sequence.
const longestName = 31

// variant returns the nth name to try for a thing, the first being its own.
func variant(kind catalog.Kind, name string, n int) string {
	if n == 1 {
		return name
	}
	head, tail, room := name, strconv.Itoa(n), longestName
	switch i := strings.IndexByte(name, '_'); {
	case kind == catalog.Unit:
		room = game.GadgetName.Length
	case kind == catalog.Feature && i > 0:
		// A corpse is revived as the unit that its name starts with, and that is numbered at its end.
		head, tail = name[:i], tail+name[i:]
	case strings.TrimRight(name, "0123456789") != name:
		tail = "_" + tail
	}
	letters := []rune(head)
	return string(letters[:min(len(letters), max(1, room-len(tail)))]) + tail
}

// freePath returns wanted, or a numbered form of it if the install or the mod has such a file.
func freePath(d *change.Draft, wanted string) string {
	ext := path.Ext(wanted)
	free := wanted
	for n := 2; d.Exists(free); n++ {
		free = fmt.Sprintf("%s_%d%s", strings.TrimSuffix(wanted, ext), n, ext)
	}
	return free
}

var unitName = memo.Regexp(`^[A-Za-z0-9][A-Za-z0-9_-]*$`)

// CheckUnitName refuses a name that a new unit cannot have.
func CheckUnitName(c *catalog.Catalog, name string) error {
	switch {
	case !unitName().MatchString(name) || name != names.ForWindows(name):
		return fmt.Errorf("%q cannot be a unit's name, which also names its files: use letters, digits, _ and -", name)
	case len(name) > game.GadgetName.Length && !c.Kingdoms():
		return fmt.Errorf("%q is too long: a build button keeps %d characters of a unit's name", name, game.GadgetName.Length)
	case game.IsStockpile(name), names.Equal(name, game.EmptyButton), names.Equal(name, game.DefaultDamage.Name):
		return fmt.Errorf("%q cannot be a unit's name: it has a meaning of its own to the game", name)
	}
	for _, balance := range c.Balances() {
		if d := balance.Find(catalog.Unit, name); d != nil {
			return fmt.Errorf("there is already a unit called %s: %s", d.Name, d.Where())
		}
		if n := c.FileFor(catalog.Unit, balance.Balance.Folder, name); n.Found() && !catalog.IsBlank(c.FS.Profile(), n.File) {
			return fmt.Errorf("a unit called %s would replace %s", name, catalog.Where(n.File))
		}
	}
	return nil
}

// findUnit returns the copy of a unit that the engine uses, or else the first. A title will do for a name.
func findUnit(c *catalog.Catalog, typed string) (*catalog.Def, error) {
	d, err := c.Named(catalog.Unit, typed)
	if err != nil {
		return nil, err
	}
	if d = c.Intended(catalog.Unit, d.Name); d.Doc.Err != nil {
		return nil, fmt.Errorf("%s does not parse: %w", d.Where(), d.Doc.Err)
	}
	return d, nil
}

// translate returns the path that a file of one engine has in another.
func translate(name string, from, to *vfs.Profile) string {
	top, rest, nested := strings.Cut(name, "/")
	folder := game.FolderCalled(from, top)
	if folder == nil || !nested {
		return name
	}
	if folder.Holds(from, name) && folder.Ext(from) != folder.Ext(to) {
		rest = names.WithExt(rest, folder.Ext(to))
	}
	if !names.Equal(top, folder.Name(to)) {
		top = folder.Name(to)
	}
	return top + "/" + rest
}
