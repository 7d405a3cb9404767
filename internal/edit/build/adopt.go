package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/project"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/internal/store/extract"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// AdoptOptions adjusts [Adopt].
type AdoptOptions struct {
	// Dir is the mod's folder. If Archive is set, that is unpacked into it first.
	Dir, Archive string
	// Name is that of the archive to build. The default is found.
	Name               string
	Spec               install.Spec
	Overwrite, Confine bool
}

// Adopted is the result of [Adopt].
type Adopted struct {
	Dir     string `json:"dir"`
	Archive string `json:"archive"`
	Engine  string `json:"engine"`
	// Scripts counts the sources that give the script beside them.
	Scripts int            `json:"scripts"`
	Kept    []project.Kept `json:"kept"`
	// Accepted counts the findings, and Errors those of them that are errors.
	Accepted int      `json:"accepted"`
	Errors   int      `json:"accepted_errors"`
	Warnings []string `json:"warnings"`
}

// Adopt writes the hapi.toml with which a mod builds as it is today.
func Adopt(ctx context.Context, o AdoptOptions) (*Adopted, error) {
	if err := change.Protect(o.Spec, o.Dir); err != nil {
		return nil, err
	}
	target := filepath.Join(o.Dir, project.FileName)
	if _, err := os.Lstat(target); err == nil && !o.Overwrite {
		return nil, fmt.Errorf("cannot write %s: %w", target, safefile.ErrExists)
	}
	out := &Adopted{Dir: o.Dir, Kept: []project.Kept{}, Warnings: []string{}}
	var format archive.Format
	if o.Archive != "" {
		if names.IsArchive(o.Archive) {
			o.Name = cmp.Or(o.Name, names.ForWindows(filepath.Base(o.Archive)))
		}
		if err := unpack(ctx, o, out, &format); err != nil {
			return nil, err
		}
	} else if info, err := os.Stat(o.Dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is neither a mod's folder nor an archive", o.Dir)
	}
	a := adoption{options: o}
	defer a.close()
	file, err := a.identify(ctx, format)
	if err != nil {
		return nil, err
	}
	out.Archive, out.Engine = file.ArchiveName(), file.Engine.Value
	a.options.Name = out.Archive
	v, err := a.open(ctx, o.Spec, nil)
	if err != nil {
		return nil, err
	}
	c, err := v.Catalog()
	if err != nil {
		return nil, err
	}
	matched, kept, err := v.Trees[0].Adopt(ctx, file, o.Archive != "", func(path string) bool {
		l, found := c.FS.Winner(path)
		return found && slices.ContainsFunc(c.InFile(l), func(n catalog.Node) bool { return len(c.NeededBy(n)) > 0 })
	})
	if err != nil {
		return nil, err
	}
	out.Scripts, out.Kept = matched, append(out.Kept, kept...)
	text, err := file.Text()
	if err != nil {
		return nil, err
	}
	if v, err = a.open(ctx, o.Spec.At(""), text); err != nil {
		return nil, err
	}
	v.Trees[0].AdoptAlone(file)
	if err := a.acceptFindings(ctx, file, out); err != nil {
		return nil, err
	}
	if text, err = file.Text(); err != nil {
		return nil, err
	}
	return out, safefile.Write(ctx, target, o.Overwrite, func(f *safefile.File) error {
		_, err := f.Write(text)
		return err
	})
}

func unpack(ctx context.Context, o AdoptOptions, out *Adopted, format *archive.Format) error {
	if err := checkEmpty(ctx, o.Dir); err != nil {
		return err
	}
	r, err := archive.Open(o.Archive, o.Spec.CodePage)
	if err != nil {
		return err
	}
	defer r.Close()
	listing, err := tree.List(r)
	if err != nil {
		return err
	}
	extracted, err := extract.To(ctx, listing, o.Dir, extract.Options{})
	if err != nil {
		return err
	}
	if len(extracted.Failures) > 0 {
		return fmt.Errorf("%s; the rest is in %s, which can be adopted as it is", extracted.Failures[0].Error, o.Dir)
	}
	out.Warnings = append(out.Warnings, extracted.Warnings...)
	info, err := archive.Summarize(ctx, r)
	if err == nil && info.Methods[hpi.Zlib.String()] > info.Methods[hpi.LZ77.String()] {
		format.Method = new(hpi.Zlib)
	}
	return err
}

// adoption opens a mod's folder with one hapi.toml after another, none of them written.
type adoption struct {
	options AdoptOptions
	profile *vfs.Profile
	latest  *loadout.Loadout
}

func (a *adoption) close() {
	if a.latest != nil {
		a.latest.Close()
	}
}

// open takes a nil text for no file. Its Trees hold the mod unless asIs names it.
func (a *adoption) open(ctx context.Context, in install.Spec, text []byte, asIs ...string) (v *loadout.Loadout, err error) {
	o := a.options
	mod := vfs.Mod{Path: o.Dir, Name: o.Name, Force: true, Confine: o.Confine, Edits: []vfs.Edit{{Path: project.FileName, Data: text, Remove: text == nil}}}
	spec := loadout.Spec{Install: in, Mods: []vfs.Mod{mod}, Sources: project.Options{Strict: true}, AsIs: asIs}
	if in.Path == "" {
		spec.Profile = a.profile
	}
	if a.latest == nil {
		v, err = loadout.Open(ctx, spec)
	} else {
		v, err = a.latest.Derive(ctx, spec)
	}
	a.latest = cmp.Or(v, a.latest)
	return v, err
}

// identify finds the engine and the archive's name.
func (a *adoption) identify(ctx context.Context, format archive.Format) (*project.File, error) {
	o := a.options
	noInstall := o.Spec
	noInstall.Path = ""
	v, err := a.open(ctx, noInstall, nil, o.Dir)
	if err != nil {
		return nil, err
	}
	own := v.FS
	if len(own.List(".", true)) == 0 {
		return nil, errors.New(o.Dir + " holds no files")
	}
	a.profile = own.Profile()
	if o.Spec.Path != "" {
		if v, err = v.Derive(ctx, loadout.Spec{Install: o.Spec}); err != nil {
			return nil, err
		}
		a.profile = v.FS.Profile()
		o.Name = cmp.Or(o.Name, installedAs(own, v.FS))
	}
	// A patched engine's own archive is the only one that its profile names in full.
	if first := a.profile.Archives[0].Pattern; a.profile.Name != string(a.profile.Engine) && !strings.ContainsAny(first, "*?[") && hasSides(own, a.profile) {
		o.Name = cmp.Or(o.Name, first)
	}
	usual := names.ForWindows(filepath.Base(archive.DefaultTarget(o.Dir)))
	if a.profile.Engine == vfs.Kingdoms {
		usual = names.WithExt(usual, ".hpi")
	}
	file, err := project.NewFile(cmp.Or(o.Name, usual), a.profile.Name, format)
	if err != nil {
		return nil, err
	}
	for _, l := range own.List(".", false) {
		if o.Archive == "" && names.IsArchive(l.Name()) && !names.Equal(l.Name(), file.ArchiveName()) {
			file.Exclude = append(file.Exclude, l.Name())
		}
	}
	return file, nil
}

func hasSides(f *vfs.FS, p *vfs.Profile) bool {
	_, ok := f.Winner(game.GameData.Path(p, "sidedata"))
	return ok
}

// installedAs names the archive of an install that has mostly the same paths as a mod, if any.
func installedAs(mod, in *vfs.FS) string {
	files, shared := mod.List(".", true), map[*vfs.Source]int{}
	for _, own := range files {
		for _, l := range in.Layers(own.Path()) {
			shared[l.Source]++
		}
	}
	for _, s := range in.Sources() {
		if s.Reader != nil && !install.IsBase(in.Profile(), s) && 2*shared[s] > max(len(files), len(archive.Files(s.Reader))) {
			return s.Name
		}
	}
	return ""
}

// acceptFindings accepts what the mod causes in the install, and what it has alone, as it will be checked in CI.
func (a *adoption) acceptFindings(ctx context.Context, file *project.File, out *Adopted) error {
	text, err := file.Text()
	if err != nil {
		return err
	}
	installs := []install.Spec{a.options.Spec.At("")}
	if a.options.Spec.Path != "" {
		installs = append(installs, a.options.Spec)
	} else {
		out.Warnings = append(out.Warnings, "with no install, what the mod takes from the game was not checked, and no finding on that is accepted")
	}
	var all []check.Finding
	for _, in := range installs {
		v, err := a.open(ctx, in, text)
		if err != nil {
			return err
		}
		r, err := v.Verdict(ctx)
		if err != nil {
			return err
		}
		all, out.Accepted, out.Errors = append(all, r.Findings...), len(r.Findings), r.Errors
	}
	file.AcceptAll(all, "it was so when the mod was adopted")
	return nil
}
