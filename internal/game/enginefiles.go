package game

import (
	"image"
	"slices"
	"strings"
	"sync"
)

// EngineFile is a file that TA loads by a name of its own.
type EngineFile struct {
	Folder *Folder
	Name   string // without the extension
	// When says at what point the game loads it.
	When string
	// Optional is set if the game does without the file.
	Optional bool
	// Fallback is the path of a file that will do in its place.
	Fallback string
	// Needs lists the gadgets or sequences without which the game stops. A gadget's letter case counts.
	Needs []string
	// Uses lists the sequences that it looks for too, and wants only once it has to draw them.
	Uses []string
}

// Display returns the most pixels that the game can have when it opens the file as a screen.
// Its menus have a fixed size. A battle has the one that the player chooses.
func (f EngineFile) Display() image.Point {
	if f.When == inBattle {
		return image.Pt(3840, 2160)
	}
	return image.Pt(640, 480)
}

// SightLines is the table of the gamedata folder by which units see.
const SightLines = "los.tdf"

// BriefingBackground is followed by a side's prefix in the name of a picture.
const BriefingBackground = "mbrief"

const (
	atStart  = "at the start"
	atBattle = "as a battle starts"
	inBattle = "in a battle"
	atScreen = "for one of its screens"
)

// EngineFiles lists them all, but for [SideData], [MoveInfo], the tables that the game does without, and those of
// [SideInfo.Files].
// Of the screens, it leaves out the few that the executable names and never opens.
var EngineFiles = sync.OnceValue(func() []EngineFile {
	return slices.Concat(
		named(GUIs, atStart, "MAINMENU"),
		// The gadgets that a screen needs follow its name.
		named(GUIs, atScreen, `CDCHECK ENDMSN:Missions,KNOB ENDMULTI LOADGAME:GAMES,RADAR LOADLIST:GAMES LOGOSEL:LOGOS
			LOUNGE2:OUTPUT,battlestart MODEM:ACCOUNTS MSGBOX MSNBRIEF MUSIC NEWGAME:Campaign NEWMULTI:GAMENAME,NICKNAME REPORT
			RESTRICT2:DESCLIST,PICLIST,SCROLLSLIDER SAVELIST:GAMES SELGAME SELMAP:MAPNAMES,MAPPIC SELPROV SELVMODE
			SERIAL:PORTS,SPEEDS SINGLE SKIRMISH SOUNDS SPEEDS STARTOPT TCP VIEWMAP:MAPPIC VISUALS YESORNO`),
		named(GUIs, inBattle, `ALLIES ARMOPT BRIEFING CONTROL EXITMENU GAMEOPTIONS HELP MUSICRT PREFS RESTART SHARE:METAL,ENERGY
			SOUNDSRT SPEEDSRT TABMENU TALK TALK2 TIMEOUT:OUTPUT UNITINFOx:HOTR VISUALRT`),

		named(Bitmaps, atStart, "FrontendX"),
		named(Bitmaps, atBattle, "Loadgame2bg"),
		named(Bitmaps, atScreen, `battleroom createnew dhelp DLoadgame2 DLoadList drestart DSavegame2 DSaveList DSelectmap2 DViewmap
			GameSettings igmbrief Mission02WinBW newcampaign4 newcampaign4x OptInterface4x Options4x Optmusic4x OptSound4x OptVisual4x
			Outcome0 Outcome1 playanygame4 scorebg selconnect2 selectgame2x singlebg Skirmsetup4x UnitRestrict5x`),

		named(GameData, atBattle, Stem(SightLines)+" "+Stem(SoundClasses)),
		named(Fonts, atStart, "COMIX smlfont"),
		named(Palettes, atStart, "guipal"),
		[]EngineFile{
			{Folder: Palettes, Name: "PALETTE", When: atStart, Fallback: "palettes/palette.pcx"},
			{Folder: Anims, Name: "fx", When: atStart,
				Needs: append(strings.Fields("alfboom1 h2oboom2 lavasplash explosion explode2 explode3 explode4 explode5 nuke1 radlogo shadow"), "smoke 1"),
				Uses:  append(strings.Fields("fire1 radlogohigh nuclogo cannonshell plasmasm plasmamd ultrashell flamestream"), "smoke 2")},
			{Folder: Anims, Name: "cursors", When: atStart, Needs: []string{"cursornormal", "cursorhourglass"},
				Uses: strings.Fields(`cursorattack cursorairstrike cursortoofar cursorcapture cursordefend cursorrepair cursorpatrol
					cursorpickup cursorteleport cursorreclamate cursorload cursorunload cursormove cursorselect cursorfindsite cursorred
					cursorgrn pathicon cursorrevive`)},
			{Folder: Anims, Name: "igtitles", When: atStart, Uses: strings.Fields("igvictory igdefeat igpaused")},
			{Folder: Anims, Name: "vismasks", When: atStart, Uses: []string{"vismask"}},
			{Folder: Anims, Name: "fog", When: atStart, Needs: strings.Fields("Black1 Black2 Black3 Black4 Gray1 Gray2 Gray3 Gray4")},
			{Folder: Anims, Name: CommonPictures, When: atStart, Needs: []string{"LIGHTBAR"}},
			{Folder: Anims, Name: "hattfont11", When: atStart, Optional: true},
			{Folder: Anims, Name: "hattfont12", When: atStart, Optional: true},
			{Folder: Textures, Name: Stem(TeamTextures), When: atStart, Needs: []string{"32xlogos"}},
		},
	)
})

// named makes a file of each word of a list. What the file needs follows a colon.
func named(folder *Folder, when, list string) (files []EngineFile) {
	for word := range strings.FieldsSeq(list) {
		parts := strings.FieldsFunc(word, func(r rune) bool { return r == ':' || r == ',' })
		files = append(files, EngineFile{Folder: folder, Name: parts[0], When: when, Needs: parts[1:]})
	}
	return files
}

// RefusesPicture reports whether the game's loader gives up on a file. It looks only at the header, for a PCX of version 5.
func RefusesPicture(data []byte) bool {
	const headerSize = 128
	return len(data) < headerSize || data[0] != 0x0a || data[1] != 5
}
