package mod_test

import (
	"fmt"
	"image"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

func TestMain(m *testing.M) {
	defer testkit.OwnSettings()()
	m.Run()
}

// sprites makes an animation file of pairs of a name and a one-letter colour.
func sprites(pairs ...string) string {
	var all []sample.Sequence
	for i := 0; i < len(pairs); i += 2 {
		picture := image.NewPaletted(image.Rect(0, 0, 2, 2), nil)
		picture.Pix[0] = pairs[i+1][0]
		all = append(all, sample.Sequence{Name: pairs[i], Frames: []sample.Frame{{Image: picture}}})
	}
	return string(sample.GAF(all...))
}

func model(texture string) string {
	return string(testkit.Model(sample.Box{Name: "base", High: [3]int{1, 1, 1}, Texture: texture}))
}

func unitText(name, keys string) string {
	return "[UNITINFO]\r\n\t{\r\n\tUnitName=" + name + "; // " + name + "\r\n\tCopyright=" + catalog.Copyright + ";\r\n\tMaxDamage=100;\r\n\t" + keys + "\r\n\t}\r\n"
}

// unit returns the files of a unit whose model has the texture of its name. mark makes its script and art its own.
func unit(name, mark, keys string) []string {
	return []string{
		"units/" + name + ".fbi", unitText(name, keys), "scripts/" + name + ".cob", "script " + mark, "unitpics/" + name + ".pcx", "picture " + mark,
		"objects3d/" + name + ".3do", model(name), "textures/" + name + ".gaf", sprites(name, mark), "anims/" + name + "_gadget.gaf", sprites(name, mark),
	}
}

func weapon(name string, id, damage int, more string) string {
	return fmt.Sprintf("[%s]\r\n\t{\r\n\tID=%d;\r\n\tlineofsight=1;\r\n\t[DAMAGE]\r\n\t\t{\r\n\t\tdefault=%d;%s\r\n\t\t}\r\n\t}\r\n", name, id, damage, more)
}

func entry(builder string, menu, button int, unit string) string {
	return fmt.Sprintf("[E]\r\n{\r\nUNITMENU=%s;\r\nMENU=%d;\r\nBUTTON=%d;\r\nUNITNAME=%s;\r\n}\r\n", builder, menu, button, unit)
}

func page(buttons ...string) string {
	text := strings.Repeat("[G]{[COMMON]{name=HEADER;}}\n", 4)
	for _, name := range append(buttons, slices.Repeat([]string{"IGPATCH"}, 6-len(buttons))...) {
		text += "[G]{[COMMON]{id=1;name=" + name + ";width=64;height=64;}}\n"
	}
	return text
}

// baseGame has a factory LAB, whose page shows TANK, and a TANK with a gun and a corpse.
func baseGame() []string {
	return slices.Concat(unit("LAB", "l", "Builder=1;WorkerTime=90;"), unit("TANK", "t", "Weapon1=GUN;Corpse=TANK_dead;SoundCategory=TANK;")[:10], []string{
		"guis/LAB1.gui", page("TANK"), "anims/LAB1.gaf", sprites("TANK", "b"), "guis/DL.gui", page(),
		"weapons/base.tdf", "// caf\xe9\r\n" + weapon("GUN", 1, 10, "") + weapon("FLAK", 2, 5, "TANK=50;"),
		"features/all/base.tdf", "[TANK_dead]{object=TANK;featuredead=TANK_heap;}\n[TANK_heap]{object=TANK;}",
		"gamedata/sidedata.tdf", "[CANBUILD]{[LAB]{canbuild1=TANK;canbuild2=LAB;}}", "ai/default.txt", "Weight TANK 2\r\nLimit LAB 1\r\n",
		"gamedata/sound.tdf", "[TANK]{}", "gamedata/moveinfo.tdf", "[CLASS0]{Name=WHEELS;FootprintX=2;}",
	})
}

// addOn is a unit on LAB's button 1 with a weapon of ID 100 and a corpse, all but the unit under names that any add-on might use.
func addOn(name, mark string, damage int) []string {
	return append(unit(name, mark, "Weapon1=BLASTER;Corpse=wreck;"),
		"weapons/new.tdf", "// by "+mark+"\r\n"+weapon("BLASTER", 100, damage, ""), "download/new.tdf", entry("LAB", 2, 1, name),
		"features/all/new.tdf", fmt.Sprintf("[wreck]{object=TANK;metal=%d;}", damage))
}

// world is an install and a target beside it.
type world struct {
	*testing.T
	change.Target
}

func newWorld(t *testing.T, target string, archives ...string) world {
	t.Parallel()
	game := testkit.Folder(t, append(archives, "totala1.hpi", testkit.UFO(baseGame()...))...)
	return world{t, change.Target{Path: filepath.Join(t.TempDir(), target), Spec: specOf(game)}}
}

func specOf(dir string) install.Spec { return install.Spec{Context: config.Context{Path: dir}} }

func (w world) try(operation change.Operation) (*change.Result, error) {
	return change.Run(w.Context(), w.Target, change.Options{}, operation)
}

// run makes a change, which must leave the install's own files alone.
func (w world) run(operation change.Operation) *change.Result {
	w.Helper()
	before := testkit.Contents(os.DirFS(w.Spec.Path))
	r, err := w.try(operation)
	if err != nil {
		w.Fatal(err)
	}
	if !maps.Equal(before, testkit.Contents(os.DirFS(w.Spec.Path))) {
		w.Error("the install has changed")
	}
	return r
}

func (w world) wantNoChange(operation change.Operation) {
	w.Helper()
	if r := w.run(operation); len(r.Changes) > 0 {
		w.Errorf("a second run changes %+v", r.Changes)
	}
}

// played is the install as the game would load it with the target.
type played struct {
	*testing.T
	*catalog.Catalog
}

func (w world) played() played {
	f := testkit.Must(loadout.Open(w.Context(), loadout.Spec{Install: w.Spec, Mods: []vfs.Mod{w.Mod()}, Without: w.Without})).FS
	w.Cleanup(func() { _ = f.Close() })
	return played{w.T, testkit.Must(catalog.Load(w.Context(), f))}
}

func (p played) text(path string) string {
	data, _ := fs.ReadFile(p.FS, path)
	return string(data)
}

// art returns the colour of a sequence, as the letter that it was made from.
func (p played) art(file catalog.Node, name string) string {
	if !file.Usable() {
		return "none"
	}
	return colourOf(p.text(file.File.Path()), name)
}

// portrait sums up how a unit plays and looks, with no name of anything in it.
func (p played) portrait(name string) string {
	unit := p.Played(catalog.Unit, name)
	if unit == nil {
		return "absent"
	}
	got := fmt.Sprint(p.text("scripts/"+name+".cob"), ", ", p.text(p.FS.Profile().Folders.UnitPics+"/"+name+".pcx"))
	for _, ref := range p.Needs(unit.Node()) {
		switch to := ref.To; {
		case to.Kind == catalog.Model && to.Usable():
			texture := testkit.Must(p.Contents(to.File))[0]
			got += ", texture " + p.art(p.Texture(texture), texture)
		case to.Kind == catalog.Weapon && p.Played(to.Kind, to.Name) != nil:
			got += fmt.Sprint(", damage ", p.Played(to.Kind, to.Name).Damage(""))
		case to.Kind == catalog.Feature && to.Def != nil:
			got += fmt.Sprint(", metal ", to.Def.Section.Int("metal", 0))
		}
	}
	for _, button := range p.Menus().ButtonsFor(name) {
		got += ", button " + p.art(p.PictureOf(button), name) + " on " + names.Fold(button.Builder.Name)
	}
	return got
}

func (p played) wantPortrait(name, want string) {
	p.Helper()
	if got := p.portrait(name); got != want {
		p.Errorf("%s has\n%s, want\n%s", name, got, want)
	}
}

func (p played) wantText(path string, parts ...string) {
	p.Helper()
	for _, part := range parts {
		if !strings.Contains(p.text(path), part) {
			p.Errorf("%s lacks %q:\n%s", path, part, p.text(path))
		}
	}
}

func paths(r *change.Result) string {
	var list []string
	for _, c := range r.Changes {
		list = append(list, names.Fold(c.Path))
	}
	return strings.Join(list, " ")
}

func wantSaid(t *testing.T, said []string, words string) {
	t.Helper()
	if !strings.Contains(strings.Join(said, "\n"), words) {
		t.Errorf("%q is not in %q", words, said)
	}
}

func colourOf(file, name string) string {
	for _, s := range testkit.Must(gaf.Decode([]byte(file))).Sequences {
		if names.Equal(s.Name, name) {
			return string(s.Frames[0].Image.Pix[:1])
		}
	}
	return "lacking"
}
