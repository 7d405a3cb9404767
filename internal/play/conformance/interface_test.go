package conformance

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/play/engine"
	"github.com/hapi/hapi/internal/testkit"
)

const (
	mainMenuFile  = "guis/mainmenu.gui"
	sidePanelFile = "guis/armmain2.gui"
	paletteFile   = "palettes/palette.pal"
)

// startTables are the text files in gamedata that the game may parse on its way into a battle.
var startTables = []string{"allsound", "category", "los", "meteor", "sound", "translate", "version"}

var (
	// effects ends with those that only the game's weapons name.
	effects = append(strings.Fields(`fire1 alfboom1 radlogo radlogohigh nuclogo h2oboom2 lavasplash cannonshell plasmasm plasmamd ultrashell
		flamestream explosion explode2 explode3 explode4 explode5 nuke1 shadow h2o h2oboom1 lavasplashlg lavasplashsm parablast`), "smoke 1", "smoke 2")
	cursors = strings.Fields(`cursorattack cursorairstrike cursortoofar cursorcapture cursordefend cursorrepair cursorpatrol cursorpickup
		cursorteleport cursorreclamate cursorload cursorunload cursormove cursorselect cursorfindsite cursorred cursorgrn cursornormal
		cursorhourglass pathicon cursorrevive`)
)

func window(width, height int) string {
	return gadget(fmt.Sprintf("id=0 name=HEADER width=%d height=%d", width, height))
}

func picture(width, height int) string {
	return string(sample.PCX(plain(width, height), testkit.Must(pal.Decode([]byte(greys)))))
}

func init() {
	mainMenu := put(mainMenuFile, gadget("id=0 name=Mainmenu.GUI width=640 height=480")+
		gadget("id=1 name=SINGLE xpos=100 ypos=400 width=96 height=20", "text=SINGLE", "quickkey=83")+
		gadget("id=5 name=DebugString xpos=300 ypos=300 width=300"))
	sidePanel := put(sidePanelFile, panel(gadget("id=5 name=KILLS"), gadget("id=5 name=LOSSES"), gadget("id=5 name=TOTALUNITS")))
	const backgroundFile = "bitmaps/singlebg.pcx"
	background := put(backgroundFile, picture(640, 480))
	chat := func(box string) change {
		return all(put("guis/talk.gui", panel(gadget("id=3 name="+box+" width=100 height=16", "maxchars=20"))), press(engine.Enter))
	}
	without := func(file string, sequences []string, lost ...string) change {
		kept := slices.DeleteFunc(slices.Clone(sequences), func(s string) bool { return slices.Contains(lost, s) })
		return put("anims/"+file+".gaf", squares(16, kept...))
	}
	briefing := func(paintings ...string) change {
		text := gadget("id=0 name=HEADER width=640 height=480", "crdefault=Start") + gadget("id=1 name=Start width=96 height=20") +
			gadget("id=1 name=MOREBAR ypos=30 width=96 height=20") + gadget("id=6 name=TextRegion ypos=60 width=300 height=100")
		for _, name := range paintings {
			text += gadget("id=6 name=" + name + " ypos=200 width=200 height=100")
		}
		return put("guis/msnbrief.gui", text)
	}
	fogged := all(mission("lineofsight=0", "lineofsight=1"), mission("mapping=0", "mapping=1"))
	c := cases{
		"main menu":                     mainMenu,
		"main menu unclosed":            all(mainMenu, unclosed(mainMenuFile)),
		"main menu empty":               put(mainMenuFile, ""),
		"main menu without DebugString": all(mainMenu, swap(mainMenuFile, "DebugString", "Other")),
		"side panel":                    sidePanel,
		"side panel unclosed":           all(sidePanel, unclosed(sidePanelFile)),
		"side panel empty":              put(sidePanelFile, ""),
		"unused GUI unclosed":           all(put("guis/hunused.gui", panel()), unclosed("guis/hunused.gui")),

		"palette":     put(paletteFile, greys),
		"palette cut": all(put(paletteFile, greys), cut(paletteFile)),

		"background empty":                put("bitmaps/frontendx.pcx", ""),
		"cursors empty":                   put("anims/cursors.gaf", ""),
		"effects empty":                   put("anims/fx.gaf", ""),
		"effects without their sequences": put("anims/fx.gaf", squares(16, "other")),

		"effects":                      without("fx", effects),
		"effects without nuke1":        without("fx", effects, "nuke1"),
		"effects without smoke":        without("fx", effects, "smoke 1"),
		"effects without shadow":       without("fx", effects, "shadow"),
		"effects without flamestream":  without("fx", effects, "flamestream"),
		"cursors":                      without("cursors", cursors),
		"cursors without cursornormal": without("cursors", cursors, "cursornormal"),
		"cursors without cursorrevive": without("cursors", cursors, "cursorrevive"),
		"fog without its sequences":    all(fogged, put("anims/fog.gaf", squares(16, "other"))),
		"masks without their sequence": all(fogged, put("anims/vismasks.gaf", squares(16, "other"))),
		"fog":                          fogged,
		"titles without sequences":     put("anims/igtitles.gaf", squares(16, "other")),
		"titles empty":                 put("anims/igtitles.gaf", ""),
		"logos empty":                  put("textures/logos.gaf", ""),
		"logos without 32xlogos":       put("textures/logos.gaf", squares(32, "other")),
		"common art empty":             put("anims/commongui.gaf", ""),
		"common art without sequences": put("anims/commongui.gaf", squares(16, "other")),
		"lettering empty":              put("anims/hattfont12.gaf", ""),
		"small lettering empty":        put("anims/hattfont11.gaf", ""),
		"planet's art empty":           put("anims/greenbrief.gaf", ""),
		"font empty":                   put("fonts/smlfont.fnt", ""),
		"briefing's font empty":        put("fonts/armfont.fnt", ""),

		"background":              background,
		"background cut":          all(background, cut(backgroundFile)),
		"background small":        put(backgroundFile, picture(64, 48)),
		"background of version 3": all(background, swap(backgroundFile, "\x0a\x05", "\x0a\x03")),
		"background no PCX":       put(backgroundFile, "BM"+strings.Repeat("x", 2000)),
		"background of loading":   put("bitmaps/loadgame2bg.pcx", ""),
		"background of briefing":  put("bitmaps/mbriefarm.pcx", ""),

		"palette empty":              put(paletteFile, ""),
		"palette as a picture":       all(put(paletteFile, ""), put("palettes/palette.pcx", picture(16, 16))),
		"palette of GUIs empty":      put("palettes/guipal.pal", ""),
		"blending table empty":       put("palettes/palette.alp", ""),
		"blending table cut":         put("palettes/palette.alp", greys),
		"shading table long":         put("palettes/palette.shd", strings.Repeat(greys, 100)),
		"los.tdf empty under fog":    all(fogged, put("gamedata/los.tdf", "")),
		"los.tdf without its tables": all(fogged, put("gamedata/los.tdf", section("TABLEINFO", "numtables=9"))),
		"los.tdf without TABLEINFO":  all(fogged, put("gamedata/los.tdf", section("OTHER"))),
		"sound.tdf without classes":  put("gamedata/sound.tdf", "// nothing\n"),
		"sound.tdf empty":            put("gamedata/sound.tdf", ""),
		"allsound.tdf empty":         put("gamedata/allsound.tdf", ""),

		"side panel without sections":    put(sidePanelFile, "// nothing\n"),
		"side panel of 199 gadgets":      put(sidePanelFile, panel(strings.Repeat(gadget("id=5 name=LABEL"), 198))),
		"side panel of 300 gadgets":      put(sidePanelFile, panel(strings.Repeat(gadget("id=5 name=LABEL"), 299))),
		"side panel without COMMON":      put(sidePanelFile, panel(section("GADGET", "text=x"))),
		"side panel off the screen":      put(sidePanelFile, gadget("id=0 name=HEADER xpos=2000 ypos=2000 width=128 height=352")),
		"main menu a pixel too wide":     all(mainMenu, swap(mainMenuFile, "width=640", "width=641")),
		"main menu a pixel too tall":     all(mainMenu, swap(mainMenuFile, "height=480", "height=481")),
		"side panel 640 by 480":          put(sidePanelFile, window(640, 480)),
		"side panel 641 by 480":          put(sidePanelFile, window(641, 480)),
		"side panel 128 by 600":          put(sidePanelFile, window(128, 600)),
		"orders 128 by 600":              all(put("guis/armgen.gui", window(128, 600)), press(engine.Control('A'))),
		"orders 128 by 5000":             all(put("guis/armgen.gui", window(128, 5000)), press(engine.Control('A'))),
		"orders unclosed":                all(put("guis/armgen.gui", "[A]\n{\n"), press(engine.Control('A'))),
		"template empty":                 put("guis/armdl.gui", ""),
		"single player menu unclosed":    put("guis/single.gui", "[A]\n{\n"),
		"briefing":                       briefing("PANORAMA", "SOLARSYSTEM"),
		"briefing with neither painting": briefing(),
		"briefing without SOLARSYSTEM":   briefing("PANORAMA", "SolarSystem"),
		"new game without its list":      put("guis/newgame.gui", panel()),
		"chat":                           chat("TALK"),
		"chat without its box":           chat("talk"),
		"options empty":                  all(put("guis/armopt.gui", ""), press('\t')),
	}
	for _, effect := range []string{"smoke 2", "fire1", "cannonshell", "plasmasm", "radlogo"} {
		c["effects without "+effect] = without("fx", effects, effect)
	}
	for _, cursor := range []string{"cursorhourglass", "cursorselect"} {
		c["cursors without "+cursor] = without("cursors", cursors, cursor)
	}
	for _, table := range startTables {
		c[table+".tdf unclosed"] = put("gamedata/"+table+".tdf", "[A]\n{\n")
	}
	topics["interface"] = c
}

var greys = func() string {
	var colours []byte
	for i := range 256 {
		colours = append(colours, byte(i), byte(i), byte(i), 0)
	}
	return string(colours)
}()
