package project

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/vfs"
)

// job turns one source, a file or a folder of pictures, into files of the mod.
type job struct {
	source string
	// members are a folder's files, by their paths from it.
	members []string
	target  string
	// kept and needsGame are the source's fingerprints in those tables of hapi.toml, if any.
	kept, needsGame string
	// These are a script's. It stands alone if it is one even where another includes it, and follows
	// its source if a source that does not give the script beside it is an edit.
	settings             script.Settings
	standsAlone, follows bool
	// tables are the paths of the colour tables that a palette gives. It is shipped with them.
	tables []string
	// convert is nil for a script.
	convert func(ctx context.Context, c *convert.Converter, s convert.Source, target string) (*convert.Output, error)
}

// key is equal for jobs that do the same, as long as the files that they read stay the same.
func (j *job) key() string {
	return fmt.Sprint(j.source, "\x00", strings.Join(j.members, "\x00"), j.tables, "\x00", j.kept, j.needsGame, j.settings.Dialect, j.settings.AngleScale, j.settings.LinearScale, j.follows)
}

// files returns the paths of the source.
func (j *job) files() (paths []string) {
	if j.members == nil {
		return []string{j.source}
	}
	for _, member := range j.members {
		paths = append(paths, j.source+"/"+member)
	}
	return paths
}

// isIn reports whether a path lies anywhere below one of the game's folders.
func isIn(p *vfs.Profile, name string, folder *game.Folder) bool {
	top, _, nested := strings.Cut(name, "/")
	return nested && folder.GoesBy(p, top)
}

// plan lists the jobs of a tree. What none of them reads is packed as it is.
func plan(in Input, s *sources) []*job {
	jobs := slices.Concat(findJobs(in.Whole.Profile(), s), soundJobs(in.Whole.Profile(), s, in.Memo), tableJobs(in, s))
	hasPairs := false
	for _, j := range jobs {
		if j.convert == nil {
			_, isPair := s.byFolded[names.Fold(j.target)]
			_, isUnit := in.Whole.Winner(game.Units.Path(in.Whole.Profile(), names.Stem(j.source)))
			j.settings, j.standsAlone, j.follows = in.Settings, isPair || isUnit, in.Recompile
			hasPairs = hasPairs || isPair
		}
	}
	if in.File != nil {
		in.File.adjust(jobs)
	} else if hasPairs && !in.Strict {
		// The script beside a source is then the one to ship, and a source that no unit runs may be a part of those.
		return slices.DeleteFunc(jobs, func(j *job) bool {
			_, isPair := s.byFolded[names.Fold(j.target)]
			return j.convert == nil && (isPair || !j.standsAlone)
		})
	}
	return jobs
}

// adjust gives the jobs what the file says of their sources, where they have no settings yet.
func (f *File) adjust(jobs []*job) {
	kept, needsGame, listed := byKey(f.Kept), byKey(f.NeedsGame), map[string]script.Settings{}
	var usual script.Settings
	for _, group := range f.Scripts {
		if group.Files == nil {
			usual = group.settings()
		}
		for _, name := range group.Files {
			listed[keyOf(name)] = group.settings()
		}
	}
	for _, j := range jobs {
		key := keyOf(j.source)
		own, ok := listed[key]
		if !ok {
			own = usual
		}
		j.kept, j.needsGame, j.follows = kept[key], needsGame[key], true
		j.settings = script.Settings{
			Dialect:     cmp.Or(j.settings.Dialect, own.Dialect),
			AngleScale:  cmp.Or(j.settings.AngleScale, own.AngleScale),
			LinearScale: cmp.Or(j.settings.LinearScale, own.LinearScale),
		}
	}
}

func byKey(fingerprints map[string]string) map[string]string {
	keyed := map[string]string{}
	for name, fingerprint := range fingerprints {
		keyed[keyOf(name)] = fingerprint
	}
	return keyed
}

func findJobs(p *vfs.Profile, s *sources) (jobs []*job) {
	folders := map[string]*job{}
	for _, f := range s.files {
		if dir, ok := spriteFolder(p, f.path); ok {
			if folders[dir] == nil {
				folders[dir] = spriteJob(dir)
				jobs = append(jobs, folders[dir])
			}
			folders[dir].members = append(folders[dir].members, f.path[len(dir)+1:])
		} else if j := fileJob(p, f.path); j != nil {
			jobs = append(jobs, j)
		}
	}
	// Kingdoms keeps JPEGs in a folder below its animations.
	return slices.DeleteFunc(jobs, func(j *job) bool { return j.members != nil && !slices.ContainsFunc(j.members, isSpriteSource) })
}

func isSpriteSource(name string) bool {
	return isSpritePicture(name) || names.Equal(name, convert.ManifestName)
}

// spriteFolder returns the folder, directly below the animations or the textures, that a file is in.
func spriteFolder(p *vfs.Profile, name string) (string, bool) {
	parts := strings.SplitN(name, "/", 3)
	if len(parts) < 3 || !isIn(p, name, game.Anims) && !isIn(p, name, game.Textures) {
		return "", false
	}
	return parts[0] + "/" + parts[1], true
}

// sheetName matches the end of a source such as burst.64x64.png.
var sheetName = memo.Regexp(`\.([1-9][0-9]{0,4}x[1-9][0-9]{0,4})$`)

func spriteJob(source string) *job {
	var options convert.SpriteOptions
	target := source
	if isSpritePicture(source) {
		target = names.WithExt(source, "")
	}
	if cell := sheetName().FindStringSubmatch(target); cell != nil {
		target = strings.TrimSuffix(target, cell[0])
		_ = options.ParseGeometry(cell[1], "") // the pattern allows only what parses
	}
	if names.Ext(target) != ".gaf" && names.Ext(target) != ".taf" {
		target += ".gaf"
	}
	return &job{source: source, target: target, convert: func(ctx context.Context, c *convert.Converter, s convert.Source, target string) (*convert.Output, error) {
		if convert.IsButton(target) && names.Ext(s.Name) == ".png" && options.Cell.X == 0 {
			return c.ButtonFile(ctx, s, target)
		}
		return c.Sprites(ctx, s, target, options)
	}}
}

// fileJob returns the job of a file, or nil.
func fileJob(p *vfs.Profile, name string) *job {
	switch isPNG := names.Ext(name) == ".png"; {
	case script.IsSource(name):
		return &job{source: name, target: names.WithExt(name, ".cob")}
	case convert.IsModel(name) && isIn(p, name, game.Models):
		return &job{source: name, target: names.WithExt(name, ".3do"), convert: func(ctx context.Context, c *convert.Converter, s convert.Source, target string) (*convert.Output, error) {
			return c.ImportModel(ctx, s, target, convert.ImportOptions{Textures: game.Textures.Path(p, path.Base(target))})
		}}
	case isSpritePicture(name) && (isIn(p, name, game.Anims) || isIn(p, name, game.Textures)):
		return spriteJob(name)
	case isPNG && isIn(p, name, game.UnitPics):
		return &job{source: name, target: names.WithExt(name, ".pcx"), convert: func(_ context.Context, c *convert.Converter, s convert.Source, target string) (*convert.Output, error) {
			return c.Portrait(s, target)
		}}
	case isPNG && (isIn(p, name, game.Bitmaps) || isIn(p, name, game.Palettes)):
		return &job{source: name, target: names.WithExt(name, ".pcx"), convert: func(_ context.Context, c *convert.Converter, s convert.Source, target string) (*convert.Output, error) {
			return c.Picture(s, target)
		}}
	}
	return nil
}

// strayNote returns a note on a file that looks like art, but lies where nothing is converted.
func strayNote(name string) string {
	if strings.Contains(name, "/") && (convert.IsModel(name) || names.Ext(name) == ".png") {
		return fmt.Sprintf("it is packed as it is, since the game reads no such art from %s", path.Dir(name))
	}
	return ""
}

func isSpritePicture(name string) bool {
	return slices.Contains([]string{".png", ".apng", ".gif"}, names.Ext(name))
}
