// Package jobs makes or changes a whole map in one go, for the command line and for MCP.
package jobs

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/maps/mapedit"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// Made is a map that is ready to be written.
type Made struct {
	Stem mapedit.Stem
	// OTA is nil if the map had none and needs none.
	TNT, OTA []byte
	// Briefing has no path unless it is new or has changed.
	Briefing convert.File
	// IsNew is set if it is no version of a map that was read.
	IsNew   bool
	Summary string
	Notes   []string

	// keepsBriefing is set if the briefing is as it was read, which may have been in another install.
	keepsBriefing bool
}

// Job makes a map with an install's library.
type Job func(context.Context, *mapedit.Library) (*Made, error)

func finish(l *mapedit.Library, m *mapedit.Map, stem mapedit.Stem, notes []string) (*Made, error) {
	data, written, err := l.Encode(m)
	if err != nil {
		return nil, err
	}
	summary := fmt.Sprintf("size %s, %s, %s", m.SizeText(), words.Count(written.Tiles, "tile"), words.Count(m.CountFeatures(), "feature"))
	made := &Made{Stem: stem, TNT: data, OTA: m.OTA, Summary: summary, Notes: append(notes, written.Notes()...)}
	if m.Briefing == nil {
		return made, nil
	}
	var old []byte
	if file, ok := l.Catalog.FS.Winner(l.BriefingPath(m)); ok {
		old, err = tree.Read(file)
	}
	if !bytes.Equal(old, m.Briefing) {
		made.Briefing = convert.File{Path: l.BriefingPath(m), Data: m.Briefing}
	}
	return made, err
}

func create(name string, build func(context.Context, *mapedit.Library) (*mapedit.Map, []string, error)) Job {
	return func(ctx context.Context, l *mapedit.Library) (*Made, error) {
		if err := mapedit.CheckName(name); err != nil {
			return nil, err
		}
		m, notes, err := build(ctx, l)
		if err != nil {
			return nil, err
		}
		made, err := finish(l, m, l.StemFor(name), notes)
		if err != nil {
			return nil, err
		}
		made.IsNew = true
		return made, nil
	}
}

// New makes a blank map.
func New(b mapedit.Blank) Job {
	return create(b.Name, func(ctx context.Context, l *mapedit.Library) (*mapedit.Map, []string, error) { return l.New(ctx, b) })
}

// Import makes a map from pictures.
func Import(b mapedit.Basics, p mapedit.Pictures) Job {
	return create(b.Name, func(_ context.Context, l *mapedit.Library) (*mapedit.Map, []string, error) { return l.Import(b, p) })
}

// LoadPictures reads [mapedit.Pictures] from disk. heights may be empty.
func LoadPictures(ctx context.Context, ground, heights string, dither bool) (p mapedit.Pictures, err error) {
	var files [2]*convert.File
	for i, name := range []string{ground, heights} {
		if i > 0 && name == "" {
			break
		}
		source, err := convert.FromDisk(ctx, name, convert.Anywhere)
		if err != nil {
			return p, err
		}
		if source.Name == "" {
			return p, fmt.Errorf("%s is a folder, not a picture", name)
		}
		files[i] = &convert.File{Path: name}
		files[i].Data, err = source.Read(source.Name)
		if err != nil {
			return p, err
		}
	}
	return mapedit.Pictures{Ground: files[0], Heights: files[1], Dither: dither}, nil
}

// Source is a map as it was read.
type Source struct {
	Map  *mapedit.Map
	Stem mapedit.Stem

	hasOTA          bool
	tiles, features int
	size            int64
}

// Finder gives the map that a job changes.
type Finder func(*mapedit.Library) (*Source, error)

// Named finds a map in the job's install.
func Named(name string) Finder {
	return func(l *mapedit.Library) (*Source, error) { return read(l, name) }
}

func read(l *mapedit.Library, name string) (*Source, error) {
	terrain, err := l.Find(name)
	if err != nil {
		return nil, err
	}
	m, err := l.Read(terrain)
	if err != nil {
		return nil, err
	}
	s := &Source{Map: m, Stem: mapedit.StemOf(terrain.Path()), hasOTA: l.Catalog.Beside(terrain, catalog.Map, ".ota").Usable(), size: terrain.Size()}
	if folder := game.FolderCalled(l.Catalog.FS.Profile(), path.Dir(terrain.Path())); folder != game.Maps && folder != game.KingdomsMaps && folder != game.Missions {
		s.Stem = l.StemFor(s.Stem.Name())
	}
	return tree.WithMap(terrain, func(r *tnt.Reader) (*Source, error) {
		s.tiles, s.features = r.TileCount, len(r.Features)
		return s, nil
	})
}

// Edit carries out commands in order. With none, it only tidies the file.
func Edit(find Finder, commands ...mapedit.Command) Job {
	return func(ctx context.Context, l *mapedit.Library) (*Made, error) {
		s, err := find(l)
		if err != nil {
			return nil, err
		}
		if len(commands) > 0 {
			l.Resume(s.Map)
		}
		briefing := s.Map.Briefing
		var notes []string
		for i, c := range commands {
			outcome, err := l.Do(s.Map, c)
			if err != nil && len(commands) > 1 {
				err = fmt.Errorf("command %d: %w", i+1, err)
			}
			if err != nil {
				return nil, err
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			notes = append(notes, outcome.Notes...)
			s.hasOTA = s.hasOTA || c.Start != nil || c.Set != nil || c.Schema != nil || c.Condition != nil || c.Briefing != nil
		}
		made, err := finish(l, s.Map, s.Stem, notes)
		if err != nil {
			return nil, err
		}
		made.keepsBriefing = bytes.Equal(briefing, s.Map.Briefing)
		if !s.hasOTA {
			made.OTA = nil
		}
		if len(commands) == 0 {
			return made, s.noteSavings(made)
		}
		return made, nil
	}
}

func (s *Source) noteSavings(made *Made) error {
	r, err := tnt.NewReader(bytes.NewReader(made.TNT), int64(len(made.TNT)))
	if err != nil {
		return err
	}
	made.Notes = append(made.Notes, fmt.Sprintf("from %d tiles to %d, from %d feature names to %d, and from %s to %s",
		s.tiles, r.TileCount, s.features, len(r.Features), words.Size(s.size), words.Size(int64(len(made.TNT)))))
	return nil
}

// Into returns the operation that gives a mod the job's map. Unless overwrite is set, a new map needs a new name.
func (job Job) Into(overwrite bool) change.Operation {
	return func(ctx context.Context, d *change.Draft) error {
		c, err := d.Catalog(ctx)
		if err != nil {
			return err
		}
		err = job.write(ctx, d, c, overwrite)
		if _, taken := errors.AsType[takenError](err); taken {
			return fmt.Errorf("%w, or %s", err, hint.Overwrite)
		}
		return err
	}
}

type takenError struct{ name string }

func (e takenError) Error() string {
	return "there is already a map called " + e.name + "; choose another name"
}

func (job Job) write(ctx context.Context, d *change.Draft, c *catalog.Catalog, overwrite bool) error {
	l, err := mapedit.NewLibrary(render.ForCatalog(c))
	if err != nil {
		return err
	}
	made, err := job(ctx, l)
	if err != nil {
		return err
	}
	if made.IsNew && !overwrite && (d.Exists(made.Stem.TNT()) || d.Exists(made.Stem.OTA())) {
		return takenError{made.Stem.Name()}
	}
	d.Write(made.Stem.TNT(), made.TNT, made.Summary)
	if made.OTA != nil {
		d.Write(made.Stem.OTA(), made.OTA, "its settings and start positions")
	}
	if made.Briefing.Path != "" {
		d.Write(made.Briefing.Path, made.Briefing.Data, "its briefing")
	}
	for _, note := range made.Notes {
		d.Notef("%s", note)
	}
	return nil
}

// Files returns the job's map as a .tnt file, with its .ota beside it.
func (job Job) Files(ctx context.Context, c *convert.Converter, target string) (*convert.Output, error) {
	l, err := mapedit.NewLibrary(c.Renderer)
	if err != nil {
		return nil, err
	}
	made, err := job(ctx, l)
	if err != nil {
		return nil, err
	}
	if made.Briefing.Path != "" && !made.keepsBriefing {
		return nil, errors.New("a briefing is a file in another folder, so it needs a mod as the target")
	}
	out := &convert.Output{Target: target, Summary: made.Summary, Files: []convert.File{{Path: target, Data: made.TNT}}}
	if made.OTA != nil {
		out.Files = append(out.Files, convert.File{Path: strings.TrimSuffix(target, filepath.Ext(target)) + ".ota", Data: made.OTA})
	}
	c.Notes = append(c.Notes, made.Notes...)
	return out, nil
}

// Preloaded reads a map now, from its own surroundings, for a job in another install.
func Preloaded(r *render.Renderer, file vfs.Layer) (Finder, error) {
	l, err := mapedit.NewLibrary(r)
	if err != nil {
		return nil, err
	}
	s, err := read(l, file.Path())
	return func(*mapedit.Library) (*Source, error) { return s, nil }, err
}

// WithPalette has the job take its colours from a file on disk, unless that is empty.
func (job Job) WithPalette(file string) Job {
	if file == "" {
		return job
	}
	return func(ctx context.Context, l *mapedit.Library) (*Made, error) {
		colors, err := render.LoadPalette(file)
		if err != nil {
			return nil, err
		}
		own := *l
		own.Renderer = render.ForCatalog(l.Catalog)
		own.Renderer.Palette = colors
		return job(ctx, &own)
	}
}

// Section makes a .sct file of pictures.
func Section(c *convert.Converter, p mapedit.Pictures, target string) (*convert.Output, error) {
	if names.Ext(target) != ".sct" {
		return nil, fmt.Errorf("a section's file must end in .sct, as in %s.sct", filepath.Join(target, "name"))
	}
	l, err := mapedit.NewLibrary(c.Renderer)
	if err != nil {
		return nil, err
	}
	data, notes, err := l.ImportSection(p)
	if err != nil {
		return nil, err
	}
	c.Notes = append(c.Notes, notes...)
	size, err := p.Size()
	if err != nil {
		return nil, err
	}
	return &convert.Output{Target: target, Summary: fmt.Sprintf("%d x %d", size.X, size.Y), Files: []convert.File{{Path: target, Data: data}}}, nil
}
