package game

import (
	"image"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/tdf"
)

// GadgetKind is a gadget's id.
type GadgetKind int

// The kinds that the game's screens use.
const (
	WindowGadget  GadgetKind = 0
	ButtonGadget  GadgetKind = 1
	ListGadget    GadgetKind = 2
	TextBoxGadget GadgetKind = 3
	SliderGadget  GadgetKind = 4
	LabelGadget   GadgetKind = 5
	SurfaceGadget GadgetKind = 6
	FontGadget    GadgetKind = 7
	PictureGadget GadgetKind = 12
)

var gadgetKinds = map[GadgetKind]string{
	WindowGadget: "window", ButtonGadget: "button", ListGadget: "list", TextBoxGadget: "text box", SliderGadget: "slider",
	LabelGadget: "label", SurfaceGadget: "painted surface", FontGadget: "font", PictureGadget: "picture",
}

func (k GadgetKind) String() string {
	if name := gadgetKinds[k]; name != "" {
		return name
	}
	return "gadget"
}

// The bits of a gadget's attribs.
const (
	AlignLeft   = 0x1
	AlignCentre = 0x2
	AlignRight  = 0x4
	Shadowed    = 0x8
	AlignBottom = 0x20
	CheckBox    = 0x80
	// LastIsGrey marks a button whose last frame shows it greyed.
	LastIsGrey = 0x100
	OnOff      = 0x4000
	// SmallLetters marks a button that has a label's lettering.
	SmallLetters = 0x8000
	// FixedKey keeps the game from choosing a button's quick key.
	FixedKey = 0x10000
)

// The files that hold the lettering of buttons and of labels, with a frame for each character.
const (
	ButtonLetters = "hattfont12"
	LabelLetters  = "hattfont11"
)

// Gadget is a top-level section of a GUI file. The first is the window, and the others lie within that.
type Gadget struct {
	Section, Common *tdf.Section
	Kind            GadgetKind
	Name, Text      string
	Bounds          image.Rectangle
	Attribs         int
	Active          bool
}

var gadgetText = &Key{Name: "text", Type: Text, Length: 127}

// ReadGadget reads one.
func ReadGadget(s *tdf.Section) Gadget {
	common := s.Child(GadgetSection)
	pair := func(x, y string) image.Point {
		return image.Pt(int(int16(common.Int(x, 0))), int(int16(common.Int(y, 0))))
	}
	corner := pair("xpos", "ypos")
	return Gadget{
		Section: s, Common: common, Kind: GadgetKind(uint8(common.Int("id", 0))), Name: GadgetName.Text(common), Text: gadgetText.Text(s),
		Bounds:  image.Rectangle{Min: corner, Max: corner.Add(pair("width", "height"))},
		Attribs: int(common.Int("attribs", 0)), Active: uint8(common.Int("active", 0)) != 0,
	}
}

// Has reports whether any of some bits of attribs is set.
func (g Gadget) Has(bits int) bool { return g.Attribs&bits != 0 }

// screenBackgrounds pairs each screen with the picture that the engine puts behind it. Some have others too, by how they are reached.
const screenBackgrounds = `MAINMENU:FrontendX SINGLE:singlebg NEWGAME:playanygame4 SKIRMISH:Skirmsetup4x SELMAP:DSelectmap2 VIEWMAP:DViewmap
	ENDMSN:Outcome1 NEWMULTI:createnew REPORT:scorebg SELGAME:selectgame2x SELPROV:selconnect2 LOUNGE2:battleroom SAVELIST:DSaveList
	LOADLIST:DLoadList LOADGAME:DLoadgame2 RESTRICT2:UnitRestrict5x STARTOPT:Options4x MUSIC:Optmusic4x SOUNDS:OptSound4x
	VISUALS:OptVisual4x SPEEDS:OptInterface4x GAMEOPTIONS:GameSettings BRIEFING:igmbrief HELP:dhelp RESTART:drestart`

// BackgroundOf returns the name of the picture behind a screen, or "". prefix is the player's side's.
func BackgroundOf(screen, prefix string) string {
	if names.Equal(screen, "MSNBRIEF") {
		return BriefingBackground + prefix
	}
	for pair := range strings.FieldsSeq(screenBackgrounds) {
		if name, background, _ := strings.Cut(pair, ":"); names.Equal(name, screen) {
			return background
		}
	}
	return ""
}
