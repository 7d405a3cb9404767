package build

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"github.com/hapi/hapi/internal/edit/mod"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/project"
	"github.com/hapi/hapi/internal/store/archive"

	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/vfs"
)

//go:embed starter
var starterFiles embed.FS

// StarterOptions adjusts [Start].
type StarterOptions struct {
	Dir  string
	Spec install.Spec
	// Unit is the new unit's name. The default comes from the folder's.
	Unit string
	// Builder gets a button for it. The default is the first side's commander.
	Builder string
}

// Started is the result of [Start].
type Started struct {
	Dir  string `json:"dir"`
	Unit string `json:"unit"`
	// Builder is empty if the install has none.
	Builder string   `json:"builder"`
	Files   []string `json:"files"`
	Notes   []string `json:"notes"`
}

// starter fills in the templates.
type starter struct {
	Mod, Unit, Side, Builder, Copyright string
	WeaponID, Menu, Button              int
}

// Start writes the sources of a small mod into a new folder: one gun tower, with its weapon, script, model and pictures.
func Start(ctx context.Context, o StarterOptions) (*Started, error) {
	if err := change.Protect(o.Spec, o.Dir); err != nil {
		return nil, err
	}
	if err := checkEmpty(ctx, o.Dir); err != nil {
		return nil, err
	}
	v, err := loadout.Open(ctx, loadout.Spec{Install: o.Spec})
	if err != nil {
		return nil, err
	}
	defer v.Close()
	c, err := v.Catalog()
	if err != nil {
		return nil, err
	}
	result := &Started{Dir: o.Dir, Notes: []string{}}
	s, err := newStarter(c, o, result)
	if err != nil {
		return nil, err
	}
	edits, err := s.texts(v.FS.Profile())
	if err != nil {
		return nil, err
	}
	art, err := s.art(ctx, v.Renderer)
	if err != nil {
		return nil, err
	}
	edits = append(edits, art...)
	folder, err := safefile.LockFolder(ctx, o.Dir)
	if err != nil {
		return nil, err
	}
	defer folder.Unlock()
	result.Unit, result.Builder = s.Unit, s.Builder
	for _, e := range edits {
		result.Files = append(result.Files, e.Path)
	}
	return result, folder.Replace(ctx, edits)
}

func checkEmpty(ctx context.Context, dir string) error {
	if err := safefile.Settle(ctx, dir); err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	isContent := func(e fs.DirEntry) bool { return e.Name() != ".git" && !strings.HasPrefix(e.Name(), names.TempPrefix) }
	if slices.ContainsFunc(entries, isContent) {
		return fmt.Errorf("%s is not empty; name a new folder", dir)
	}
	return nil
}

func newStarter(c *catalog.Catalog, o StarterOptions, result *Started) (*starter, error) {
	if c.Kingdoms() {
		return nil, errors.New("the starter mod is for TA, and this install is Kingdoms")
	}
	dir, err := filepath.Abs(o.Dir)
	if err != nil {
		return nil, err
	}
	s := &starter{Mod: filepath.Base(dir), Unit: strings.ToUpper(o.Unit), Copyright: catalog.Copyright}
	if s.Unit == "" {
		s.Unit = unitNameFor(c, s.Mod)
	}
	if err := mod.CheckUnitName(c, s.Unit); err != nil {
		return nil, err
	}
	if o.Spec.Path == "" {
		// Stock TA leaves this ID free, and its commander has no fifth page.
		s.Side, s.Builder, s.WeaponID, s.Menu = "ARM", cmp.Or(o.Builder, "ARMCOM"), 252, game.MenuOf(5)
		result.Notes = append(result.Notes, "with no install, the weapon's ID and the button's place suit stock TA, and the art has only Windows' standard colours")
		return s, nil
	}
	id, ok := c.UnusedWeaponIDs().Lowest()
	if !ok {
		return nil, errors.New("the install has no free weapon ID")
	}
	s.WeaponID = id
	builder, err := builderOf(c, o.Builder)
	if err != nil {
		return nil, err
	}
	if builder == nil {
		s.Side = "ARM"
		result.Notes = append(result.Notes, "the install has no builder with a free button, so nothing builds the unit yet")
		return s, nil
	}
	slot := c.Menus().Free(builder.Name)[0]
	s.Side, s.Builder, s.Menu, s.Button = builder.Section.Value("Side"), builder.Name, game.MenuOf(slot.Page), slot.Button
	return s, nil
}

var notInName = memo.Regexp(`^[^A-Z]+|[^A-Z0-9]`)

// unitNameFor makes a name of the mod's that is free, and safe on a button.
func unitNameFor(c *catalog.Catalog, modName string) string {
	const longest = 9
	stem := notInName().ReplaceAllString(strings.ToUpper(modName), "")
	name := stem[:min(len(stem), longest)] + "GUN"
	for n := 1; n < 100 && mod.CheckUnitName(c, name) != nil; n++ {
		name = fmt.Sprint("MYGUN", n)
	}
	return name
}

// builderOf returns the unit that was asked for, or else the first commander or other builder with room, or nil.
func builderOf(c *catalog.Catalog, typed string) (*catalog.Def, error) {
	hasRoom := func(d *catalog.Def) bool {
		limit := c.FS.Profile().Limits.BuildList
		return d != nil && c.CanBuild(d) && len(c.Menus().Free(d.Name)) > 0 && (limit == 0 || c.Menus().Of(d.Name).Listed() < limit)
	}
	if typed != "" {
		if named, err := c.Named(catalog.Unit, typed); err == nil {
			typed = named.Name
		}
		d := c.Played(catalog.Unit, typed)
		if !hasRoom(d) {
			return nil, fmt.Errorf("the install has no builder called %s with a free button", typed)
		}
		return d, nil
	}
	var candidates []*catalog.Def
	for _, side := range c.Sides() {
		candidates = append(candidates, c.Played(catalog.Unit, side.Value("commander")))
	}
	for _, menu := range c.Menus().All {
		candidates = append(candidates, menu.Builder)
	}
	if i := slices.IndexFunc(candidates, hasRoom); i >= 0 {
		return candidates[i], nil
	}
	return nil, nil
}

func (s *starter) texts(p *vfs.Profile) (edits []safefile.Edit, err error) {
	templates, err := template.ParseFS(starterFiles, "starter/*")
	if err != nil {
		return nil, err
	}
	file := names.Fold(s.Unit)
	for _, t := range []struct{ template, path string }{
		{"readme.md", "README.md"},
		{"attributes.txt", ".gitattributes"},
		{"unit.fbi", game.Units.Path(p, file)},
		{"weapon.tdf", game.Weapons.Path(p, file)},
		{"script.bos", game.ScriptSources.Path(p, file)},
		{"download.tdf", game.Downloads.Path(p, file)},
	} {
		if t.template == "download.tdf" && s.Builder == "" {
			continue
		}
		var b bytes.Buffer
		if err := templates.ExecuteTemplate(&b, t.template, s); err != nil {
			return nil, err
		}
		edits = append(edits, safefile.Edit{Path: t.path, Data: b.Bytes()})
	}
	settings, err := project.NewFile(project.Beside+names.ForWindows(s.Mod)+".ufo", p.Name, archive.Format{})
	if err != nil {
		return nil, err
	}
	settings.Exclude = []string{"README.md", "*.ufo", "*.blend", "*.xcf", "*.aseprite"}
	data, err := settings.Text()
	return append(edits, safefile.Edit{Path: project.FileName, Data: data}), err
}
