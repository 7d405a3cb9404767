package conformance

const (
	mainMenuFile  = "guis/mainmenu.gui"
	sidePanelFile = "guis/armmain2.gui"
	paletteFile   = "palettes/palette.pal"
)

// startTables are the text files in gamedata that the game may parse on its way into a battle.
var startTables = []string{"allsound", "category", "los", "meteor", "sound", "translate", "version"}

func init() {
	mainMenu := put(mainMenuFile, gadget("id=0 name=Mainmenu.GUI width=640 height=480")+
		gadget("id=1 name=SINGLE xpos=100 ypos=400 width=96 height=20", "text=SINGLE", "quickkey=83")+
		gadget("id=5 name=DebugString xpos=300 ypos=300 width=300"))
	sidePanel := put(sidePanelFile, panel(gadget("id=5 name=KILLS"), gadget("id=5 name=LOSSES"), gadget("id=5 name=TOTALUNITS")))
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
