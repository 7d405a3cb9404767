package check

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/asset/fnt"
	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/asset/pcx"
	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/codec/wav"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/vfs"
)

// flaw is what is wrong inside a binary file. Its severity holds if TA loads the file.
type flaw struct {
	severity     Severity
	problem, fix string
	// tooLarge is set if the file is sound, and the game has no room for it.
	tooLarge bool
}

// assetType is a type of binary file that the game loads from a folder.
type assetType struct {
	folder  *game.Folder
	kind    catalog.Kind
	inspect func(data []byte) *flaw // nil for a model, of which more is kept
	// always is set if the game loads the folder's files though no definition names them.
	always bool
}

var assetTypes = []assetType{
	{folder: game.Scripts, kind: catalog.Script, inspect: inspectScript},
	{folder: game.Models, kind: catalog.Model},
	{folder: game.Anims, kind: catalog.Animation, inspect: inspectAnimation},
	{folder: game.Textures, kind: catalog.Animation, inspect: inspectAnimation, always: true},
	{folder: game.UnitPics, kind: catalog.Picture, inspect: inspectPicture},
	{folder: game.Bitmaps, kind: catalog.Picture, inspect: inspectPicture, always: true},
	{folder: game.Glamour, kind: catalog.Picture, inspect: inspectPicture},
	{folder: game.Sounds, kind: catalog.Sound, inspect: inspectSound, always: true},
	{folder: game.Fonts, kind: catalog.Text, inspect: mustDecode("font", fnt.Decode), always: true},
	{folder: game.Palettes, kind: catalog.Text, inspect: mustDecode("palette", pal.Decode), always: true},
}

// isAsset reports whether a file of this name is of a type that [flawedFiles] reads whole.
func isAsset(p *vfs.Profile, name string) bool {
	ext := path.Ext(name)
	return slices.ContainsFunc(assetTypes, func(t assetType) bool { return names.Equal(t.folder.Ext(p), ext) })
}

// damage is a flaw in a file of some type.
type damage struct {
	of   *assetType
	flaw flaw
}

// flawedFiles has the binary files that are looked at closely and have a flaw.
var flawedFiles = newFact(func(p *pass) map[vfs.Layer]*damage {
	type asset struct {
		file vfs.Layer
		of   *assetType
	}
	var all []asset
	for i, t := range assetTypes {
		if p.Kingdoms() && (t.kind == catalog.Picture || t.kind == catalog.Text) {
			continue // what it takes for those is not established
		}
		all = slices.Grow(all, len(p.Files(t.folder)))
		for _, l := range p.Files(t.folder) {
			if l.Size() > 0 && p.deep(l) {
				all = append(all, asset{file: l, of: &assetTypes[i]})
			}
		}
	}
	flawed := map[vfs.Layer]*damage{}
	for i, found := range inParallel(p, all, func(a asset) *flaw { return inspectFile(p, a.file, a.of) }) {
		if found != nil {
			flawed[all[i].file] = &damage{of: all[i].of, flaw: *found}
		}
	}
	return flawed
})

func damagedFiles(p *pass) {
	for l, d := range flawedFiles.of(p) {
		if unreadFiles.of(p)[l] == nil {
			damaged(p, l, d, reached.of(p).of(l).by)
		}
	}
}

func inspectFile(p *pass, l vfs.Layer, t *assetType) *flaw {
	found, err := flawIn(p, l, t)
	switch {
	case err == nil:
		return found
	case isCorruption(err):
		return nil
	case !errors.Is(err, catalog.ErrTooLarge):
		return &flaw{severity: Warning, problem: "the file cannot be read: " + err.Error(), fix: "make it readable"}
	case t.kind == catalog.Animation:
		if _, err := p.Contents(l); err != nil && !isCorruption(err) {
			return refused("animation file", err)
		}
	}
	return &flaw{severity: Note, problem: "the file is not decoded, being larger than 16 MiB", fix: "nothing"}
}

func flawIn(p *pass, l vfs.Layer, t *assetType) (*flaw, error) {
	if t.inspect == nil {
		m, err := readModel(p, l)
		return m.flaw, err
	}
	return inspected(p, "flaw", l, t.inspect)
}

// inspected reads a file once for a job, and lets the catalogue learn its contents from the same bytes.
func inspected[T any](p *pass, job string, l vfs.Layer, inspect func([]byte) T) (T, error) {
	return filememo.Try(p.Memo, job, l, func() (found T, err error) {
		err = p.Read(l, func(data []byte) error {
			found = inspect(data)
			p.Learn(l, data)
			return nil
		})
		return found, err
	})
}

// isCorruption reports whether err is for the rule about archives to report.
func isCorruption(err error) bool {
	_, inArchive := errors.AsType[*hpi.Error](err)
	return inArchive
}

// damaged reports a file that the game loads for user, whose Kind is empty if there is none.
func damaged(p *pass, l vfs.Layer, d *damage, user Party) {
	t, f, named := d.of, asEngineFile(p, l, d.flaw), user.Kind != "" || isEngineFile(p, l)
	if f.tooLarge && p.Kingdoms() {
		return // its buffers are not TA's
	}
	// A file that replaces another is loaded by whatever loads that one, which may be the engine.
	replaces := t.folder == game.Anims && len(p.FS.Layers(l.Path())) > 1
	switch {
	case named || t.always || replaces || f.severity == Note:
	case p.Partial || t.folder == game.Anims:
		f.severity, f.problem = Warning, f.problem+"; no definition here names the file"
	default:
		f.severity, f.problem = Note, f.problem+"; nothing uses the file yet"
	}
	if p.Kingdoms() && f.severity == Error {
		f.severity = Warning
	}
	rule := damagedFile
	if f.tooLarge {
		rule = limit
	}
	about := p.at(rule.as(f.severity), l, 0, f.problem, f.fix)
	about.Kind, about.Name = user.Kind, user.Name
	about.Other = party(catalog.Node{Kind: t.kind, Name: l.Path(), File: l})
}

const saveAgain = "get the file again, or save it again from its editor"

func refused(what string, err error) *flaw {
	return &flaw{severity: Error, problem: fmt.Sprintf("the %s is damaged, and the game tests nothing before it uses one: %v", what, err), fix: saveAgain}
}

func inspectScript(data []byte) *flaw {
	if _, err := cob.Decode(data); err != nil {
		found := refused("script", err)
		found.fix = "compile it again from its .bos, with " + hint.Command("cob compile", "the script compiler").String()
		return found
	}
	return nil
}

func inspectAnimation(data []byte) *flaw {
	if err := gaf.Check(data); err != nil {
		return refused("animation file", err)
	}
	if r, err := gaf.NewReader(bytes.NewReader(data), int64(len(data))); err == nil && r.Cut {
		return &flaw{severity: Note, problem: "the file ends inside its last sequence, which has no frames; the others are whole", fix: saveAgain}
	}
	return nil
}

func inspectPicture(data []byte) *flaw {
	fix := "save it as a PCX of 256 colours; " + hint.Command("pcx convert", "a conversion").String() + " makes one from a PNG"
	header, err := pcx.Check(data)
	if err != nil {
		return &flaw{severity: Warning, problem: "the game cannot show the picture: " + err.Error(), fix: fix}
	}
	problem, isPadding := game.PictureFault(header)
	if problem == "" {
		return nil
	}
	if isPadding {
		fix = "give it an even width"
	}
	return &flaw{severity: Warning, problem: problem, fix: fix}
}

func inspectSound(data []byte) *flaw {
	s, err := wav.Parse(data)
	if err == nil && s.Unplayable() != "" && s.Convertible() {
		return &flaw{severity: Warning, problem: "the game cannot play the sound: " + s.Unplayable(), fix: "convert it with " + hint.Command("wav convert", "a build of the mod").String()}
	}
	if err == nil && s.Unplayable() != "" {
		err = errors.New(s.Unplayable())
	}
	if err != nil {
		return &flaw{severity: Warning, problem: "the game cannot play the sound: " + err.Error(), fix: "save it as an uncompressed WAV"}
	}
	return nil
}

// mustDecode inspects a type of file of which the game asks nothing more.
func mustDecode[T any](what string, decode func([]byte) (T, error)) func([]byte) *flaw {
	return func(data []byte) *flaw {
		if _, err := decode(data); err != nil {
			return refused(what, err)
		}
		return nil
	}
}
