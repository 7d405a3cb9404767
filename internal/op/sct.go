package op

import (
	"context"

	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/maps/jobs"
	"github.com/hapi/hapi/internal/maps/mapedit"
	"github.com/hapi/hapi/internal/store/tree"
)

type SctListIn struct {
	World string `json:"world,omitempty" arg:"[WORLD]"`
	Reading
	Paging
}

type SctListOut struct {
	Sections []mapedit.SectionEntry `json:"sections"`
	Page
}

var SctList = define(Info{
	Command: "sct list", Tool: "sct_list", Group: Maps,
	Short:    "List the sections of ground that can be stamped on a map",
	Examples: []string{"sct list green"},
}, reading(func(_ context.Context, _ *Env, l *loadout.Loadout, in SctListIn) (out SctListOut, err error) {
	library, err := mapedit.NewLibrary(l.Renderer)
	if err != nil {
		return out, err
	}
	out.Sections = []mapedit.SectionEntry{}
	for _, entry := range library.Sections() {
		if in.World == "" || names.Equal(entry.World, in.World) {
			out.Sections = append(out.Sections, entry)
		}
	}
	out.Page = cut(&out.Sections, in.Paging)
	return out, nil
}))

type SctInfoIn struct {
	Section string `json:"section" arg:"SECTION"`
	Heights bool   `json:"heights,omitempty" help:"show its heights as shades of grey, and not its picture"`
	Reading
}

type SctInfoOut struct {
	*mapedit.SectionInfo
	shown
}

var SctInfo = define(Info{
	Command: "sct info", Tool: "sct_info", Group: Maps,
	Short:    "Show a section, with its size and heights",
	Examples: []string{"sct info Pool01"},
}, func(ctx context.Context, e *Env, in SctInfoIn) (*SctInfoOut, error) {
	s, err := in.asset(ctx, e, in.Section, ".sct")
	if err != nil {
		return nil, err
	}
	info, err := tree.Decode(s.file, mapedit.DescribeSection)
	if err != nil {
		return nil, err
	}
	draw := mapedit.SectionPicture
	if in.Heights {
		draw = mapedit.SectionHeightmap
	}
	picture, err := draw(s.Renderer, s.file)
	if err != nil {
		return nil, err
	}
	out := &SctInfoOut{SectionInfo: info}
	return out, out.show(picture.Image)
})

// SectionPictureIn is the input of an operation that writes a picture of a section.
type SectionPictureIn struct {
	Section    string `json:"section" arg:"SECTION"`
	Converting `help:"the picture <file> to write"`
}

var SctImage = define(Info{
	Command: "sct image", Group: Maps, Effect: Replaces,
	Short:    "Write a section's picture",
	Long:     "The default target is NAME.png.",
	Examples: []string{"sct image Pool01 -t pool.png"},
}, func(ctx context.Context, e *Env, in SectionPictureIn) (*Written, error) {
	return in.drawFile(ctx, e, in.Section, ".sct", ".png", mapedit.SectionPicture)
})

var SctHeightmap = define(Info{
	Command: "sct heightmap", Group: Maps, Effect: Replaces,
	Short:    "Write a section's heights as shades of grey",
	Long:     "The default target is NAME-heightmap.png.",
	Examples: []string{"sct heightmap Pool01"},
}, func(ctx context.Context, e *Env, in SectionPictureIn) (*Written, error) {
	return in.drawFile(ctx, e, in.Section, ".sct", "-heightmap.png", mapedit.SectionHeightmap)
})

type SctImportIn struct {
	Ground
	Converting `json:"target" help:"the <file> to write; editors look for sections/WORLD/CATEGORY/NAME.sct"`
}

var SctImport = define(Info{
	Command: "sct import", Tool: "sct_import", Group: Maps, Effect: Replaces,
	Short:    "Make a section from a picture and a height map",
	Long:     "The default target is NAME.sct.",
	Examples: []string{"sct import crater.png --heights crater-heights.png -t mymod/sections/moon/craters/big.sct"},
}, func(ctx context.Context, e *Env, in SctImportIn) (*Written, error) {
	pictures, err := in.load(ctx, in.Dither)
	if err != nil {
		return nil, err
	}
	l, err := in.openOptional(ctx, e)
	if err != nil {
		return nil, err
	}
	return in.convert(ctx, e, l, in.stem()+".sct", func(c *convert.Converter, target string) (*convert.Output, error) {
		return jobs.Section(c, pictures, target)
	})
})
