package mcp

import (
	"bytes"
	"context"
	"image"

	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/maps/folder"
	"github.com/hapi/hapi/internal/maps/jobs"
	"github.com/hapi/hapi/internal/maps/mapedit"
	"github.com/hapi/hapi/internal/maps/survey"
	"github.com/hapi/hapi/vfs"
)

// MapArgs names a map to look at.
type MapArgs struct {
	Map string `json:"map" jsonschema:"a map's name in the install, or the path of its .tnt"`
	Game
}

// PictureArgs names the pictures that ground is made from.
type PictureArgs struct {
	Picture string `json:"picture" jsonschema:"a picture on disk; each pixel becomes one of the ground"`
	Heights string `json:"heights,omitempty" jsonschema:"a grey picture of any size; the default is level ground"`
	Dither  bool   `json:"dither,omitempty"`
}

// FileTarget names a file or folder that a tool writes.
type FileTarget struct {
	Target    string `json:"target" jsonschema:"what to write, in a writable folder"`
	Overwrite bool   `json:"overwrite,omitempty"`
}

type newMapArgs struct {
	mapedit.Blank
	ChangeArgs
	Overwrite bool `json:"overwrite,omitempty" jsonschema:"replace a map of that name"`
}

type importMapArgs struct {
	mapedit.Basics
	PictureArgs
	ChangeArgs
	Overwrite bool `json:"overwrite,omitempty" jsonschema:"replace a map of that name"`
}

type editMapArgs struct {
	Map      string            `json:"map" jsonschema:"a map's name in the install or the mod, or the path of its .tnt on disk"`
	Commands []mapedit.Command `json:"commands,omitempty" jsonschema:"each asks for one thing; all are carried out in order, or none"`
	ChangeArgs
}

type surveyArgs struct {
	MapArgs
	Schema int    `json:"schema,omitempty" jsonschema:"from 0"`
	Unit   string `json:"unit,omitempty"`
}

type buildmapArgs struct {
	surveyArgs
	Start int `json:"start,omitempty" jsonschema:"the start position that a unit sets out from; the default is any"`
}

type fairnessArgs struct {
	surveyArgs
	Radius int `json:"radius,omitempty" jsonschema:"how many pixels count as near; the default is 1000"`
}

type buildmapResult struct {
	survey.Overlay
	picture []byte
}

func (r buildmapResult) png() []byte { return r.picture }

type unpackMapArgs struct {
	MapArgs
	FileTarget
}

type packMapArgs struct {
	Folder string `json:"folder" jsonschema:"one that tnt_unpack wrote"`
	FileTarget
	Game
}

type sectionArgs struct {
	Section string `json:"section" jsonschema:"the path or the name of a .sct file"`
	Heights bool   `json:"heights,omitempty" jsonschema:"show its heights as shades of grey, and not its picture"`
	Game
}

type sectionResult struct {
	mapedit.SectionInfo
	picture []byte
}

func (r sectionResult) png() []byte { return r.picture }

type importSectionArgs struct {
	PictureArgs
	FileTarget
	Game
}

type sectionsArgs struct {
	World string `json:"world,omitempty"`
	Game
	Paging
}

type sectionsResult struct {
	Sections []mapedit.SectionEntry `json:"sections"`
	Page
}

func (s *Server) addMapTools() {
	addTool(s, "tnt_new", replaces, "Make a blank map in a mod, with start positions around a ring.",
		func(ctx context.Context, in newMapArgs) (ChangeResult, error) {
			return s.change(ctx, in.ChangeArgs, "Make the map "+in.Name, jobs.New(in.Blank).Into(in.Overwrite))
		})
	addTool(s, "tnt_import", replaces, "Make a playable map in a mod from a picture and a height map.", s.importMap)
	addTool(s, "tnt_edit", writes, "Change a map by the editor's commands: terrain, heights, features, start positions, settings and size. "+
		"The result has each tile once and names no unused feature, so with no commands this optimizes the map.", s.editMap)
	addTool(s, "tnt_buildmap", reads, "Draw where a building fits on a map, or where another unit can go, with a pixel for each cell. "+
		"The default unit is a small building on land.", s.buildmap)
	addTool(s, "tnt_fairness", reads, "Compare the metal, energy, room and walking distances of a map's start positions. The default unit is the commander.",
		func(ctx context.Context, in fairnessArgs) (out *survey.Fairness, err error) {
			err = s.withSurvey(ctx, in.surveyArgs, func(surveyed *survey.Survey) (err error) {
				out, err = surveyed.Fairness(ctx, in.Unit, in.Radius)
				return err
			})
			return out, err
		})
	addTool(s, "tnt_unpack", replaces, "Lay a map's terrain out as PNG and CSV files in a folder.", s.unpackMap)
	addTool(s, "tnt_pack", replaces, "Make a .tnt of a folder that tnt_unpack wrote.", s.packMap)
	addTool(s, "sct_list", reads, "List the sections of ground that tnt_edit can stamp.", s.sections)
	addTool(s, "sct_info", reads, "Show a section's size, heights and picture.", s.section)
	addTool(s, "sct_import", replaces, "Make a .sct file from a picture and a height map. Editors look for it as sections/WORLD/CATEGORY/NAME.sct.", s.importSection)
}

func (s *Scope) pictures(ctx context.Context, g Game, in PictureArgs) (p mapedit.Pictures, err error) {
	in.Picture, err = s.onDisk(ctx, g, in.Picture)
	if err == nil && in.Heights != "" {
		in.Heights, err = s.onDisk(ctx, g, in.Heights)
	}
	if err != nil {
		return p, err
	}
	return jobs.LoadPictures(ctx, in.Picture, in.Heights, in.Dither)
}

func (s *Server) importMap(ctx context.Context, in importMapArgs) (ChangeResult, error) {
	pictures, err := s.scope.pictures(ctx, in.Game, in.PictureArgs)
	if err != nil {
		return ChangeResult{}, err
	}
	return s.change(ctx, in.ChangeArgs, "Import the map "+in.Name, jobs.Import(in.Basics, pictures).Into(in.Overwrite))
}

func (s *Server) editMap(ctx context.Context, in editMapArgs) (ChangeResult, error) {
	find := jobs.Named(in.Map)
	if path, err := s.scope.onDisk(ctx, in.Game, in.Map); err == nil && names.Ext(path) == ".tnt" {
		err := s.scope.withFile(ctx, in.Game, path, func(r *render.Renderer, file vfs.Layer) (err error) {
			find, err = jobs.Preloaded(r, file)
			return err
		})
		if err != nil {
			return ChangeResult{}, err
		}
	}
	return s.change(ctx, in.ChangeArgs, "Edit "+in.Map, jobs.Edit(find, in.Commands...).Into(false))
}

// withExtension lets a file be named without its extension.
func withExtension(typed, ext string) string {
	if names.Ext(typed) == ext || names.Ext(typed) == ".ota" {
		return typed
	}
	return typed + ext
}

func (s *Server) withSurvey(ctx context.Context, in surveyArgs, use func(*survey.Survey) error) error {
	return s.scope.withFile(ctx, in.Game, withExtension(in.Map, ".tnt"), func(r *render.Renderer, file vfs.Layer) error {
		surveyed, err := survey.Of(r, file, in.Schema)
		if err != nil {
			return err
		}
		return use(surveyed)
	})
}

func smallPNG(img image.Image) ([]byte, error) {
	const side = 1024
	var b bytes.Buffer
	err := (&render.Picture{Image: img}).Fit(side).WritePNG(&b)
	return b.Bytes(), err
}

func (s *Server) buildmap(ctx context.Context, in buildmapArgs) (out buildmapResult, err error) {
	err = s.withSurvey(ctx, in.surveyArgs, func(surveyed *survey.Survey) error {
		overlay, err := surveyed.Buildable(ctx, in.Unit, in.Start)
		if err != nil {
			return err
		}
		out.Overlay = *overlay
		out.picture, err = smallPNG(overlay.Image())
		return err
	})
	return out, err
}

// saveMade runs a conversion for a target that may be written, and saves what it makes.
func (s *Server) saveMade(ctx context.Context, r *render.Renderer, to FileTarget, run func(*convert.Converter, string) (*convert.Output, error)) (*change.Converted, error) {
	target, err := s.scope.toWrite(to.Target)
	if err != nil {
		return nil, err
	}
	c := &convert.Converter{Renderer: r}
	out, err := run(c, target)
	if err != nil {
		return nil, err
	}
	return change.SaveOutput(ctx, out, c.Notes, change.SaveOptions{Overwrite: to.Overwrite, MayWrite: s.scope.mayWrite})
}

// saveInInstall is saveMade with the colours of an install, if one is served.
func (s *Server) saveInInstall(ctx context.Context, g Game, to FileTarget, run func(*convert.Converter, string) (*convert.Output, error)) (*change.Converted, error) {
	spec, err := s.scope.spec(g)
	if err != nil {
		return nil, err
	}
	f, err := spec.Mount(ctx, vfs.Options{})
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return s.saveMade(ctx, render.New(ctx, f), to, run)
}

func (s *Server) unpackMap(ctx context.Context, in unpackMapArgs) (out *change.Converted, err error) {
	err = s.scope.withFile(ctx, in.Game, withExtension(in.Map, ".tnt"), func(r *render.Renderer, file vfs.Layer) (err error) {
		out, err = s.saveMade(ctx, r, in.FileTarget, func(c *convert.Converter, target string) (*convert.Output, error) {
			return folder.Unpack(ctx, c, file, target)
		})
		return err
	})
	return out, err
}

func (s *Server) packMap(ctx context.Context, in packMapArgs) (*change.Converted, error) {
	dir, err := s.scope.onDisk(ctx, in.Game, in.Folder)
	if err != nil {
		return nil, err
	}
	source, err := convert.FromDisk(ctx, dir, s.scope.mayRead)
	if err != nil {
		return nil, err
	}
	return s.saveInInstall(ctx, in.Game, in.FileTarget, func(c *convert.Converter, target string) (*convert.Output, error) {
		return folder.Pack(ctx, c, source, target)
	})
}

func (s *Server) importSection(ctx context.Context, in importSectionArgs) (*change.Converted, error) {
	pictures, err := s.scope.pictures(ctx, in.Game, in.PictureArgs)
	if err != nil {
		return nil, err
	}
	return s.saveInInstall(ctx, in.Game, in.FileTarget, func(c *convert.Converter, target string) (*convert.Output, error) {
		return jobs.Section(c, pictures, target)
	})
}

func (s *Server) sections(ctx context.Context, in sectionsArgs) (out sectionsResult, err error) {
	view, err := s.scope.view(ctx, in.Game)
	if err != nil {
		return out, err
	}
	l, err := mapedit.NewLibrary(view.Renderer)
	if err != nil {
		return out, err
	}
	for _, entry := range l.Sections() {
		if in.World == "" || names.Equal(entry.World, in.World) {
			out.Sections = append(out.Sections, entry)
		}
	}
	out.Page, err = cut(&out.Sections, in.Paging)
	return out, err
}

func (s *Server) section(ctx context.Context, in sectionArgs) (out sectionResult, err error) {
	err = s.scope.withFile(ctx, in.Game, withExtension(in.Section, ".sct"), func(r *render.Renderer, file vfs.Layer) error {
		info, err := render.Decode(file, mapedit.DescribeSection)
		if err != nil {
			return err
		}
		draw := mapedit.SectionPicture
		if in.Heights {
			draw = mapedit.SectionHeightmap
		}
		picture, err := draw(r, file)
		if err != nil {
			return err
		}
		out.SectionInfo = *info
		out.picture, err = smallPNG(picture.Image)
		return err
	})
	return out, err
}
