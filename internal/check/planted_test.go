package check_test

import (
	"fmt"
	"image"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/asset/pcx"
	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/codec/wav"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/testkit"
)

// planted is a mistake in the add-on, and its twin: the nearest change that is none.
type planted struct {
	mistake, twin change
	want, words   string
}

func tank(old, text string) change  { return swap(tankFile, old, text) }
func gun(old, text string) change   { return swap(gunFile, old, text) }
func offer(old, text string) change { return swap(offerFile, old, text) }
func isle(old, text string) change  { return swap(mapFile, old, text) }
func yard(text string) change       { return swap(towerFile, "oo oy", text) }
func tankWith(keys string) change   { return tank("Side=ARM;", "Side=ARM;"+keys) }
func gunWith(keys string) change    { return gun("ID=2;", "ID=2;"+keys) }

// withWrecks lists a wreck in the map's schema at each cell.
func withWrecks(cells ...image.Point) change {
	var list strings.Builder
	for _, cell := range cells {
		fmt.Fprintf(&list, "[f]{Featurename=tank_dead;XPos=%d;ZPos=%d;}", cell.X, cell.Y)
	}
	return isle("[specials]", "[features]{"+list.String()+"}[specials]")
}

// strip is a flat terrain as tall as the island, and so many cells wide.
func strip(cells int) string {
	picture := image.NewPaletted(image.Rect(0, 0, 16*cells, 1152), nil)
	return string(sample.TNT(sample.Map{Picture: picture, Cell: func(int, int) (uint8, uint16) { return 0, tnt.None }}))
}

// filler is a page with a button that names no unit.
func filler(greyed int) string {
	return page(empty) + fmt.Sprintf("[G]{[COMMON]{id=1;name=SPACER;width=64;height=64;}grayedout=%d;}", greyed)
}

func sides(old, text string) change {
	return put("gamedata/sidedata.tdf", strings.Replace(sideData, old, text, 1))
}

// inFormat is a sound that claims to hold its samples in a format.
func inFormat(format byte) string {
	sound := wav.Encode([]byte{1}, wav.UsualRate)
	sound[20] = format
	return string(sound)
}

// buildList gives ARMLAB n products of its own, to which two download entries add.
func buildList(n int) change {
	var list string
	for i := range n {
		list += fmt.Sprintf("canbuild%d=ARMPW;", i+1)
	}
	return sides("canbuild1=ARMPW;", list)
}

// offered adds a unit with a button.
func offered(name string) change {
	return func(f files) {
		f.addUnit(name, "Side=ARM;")
		f["download/x.tdf"], f["anims/"+name+"_gadget.gaf"] = entry("ARMLAB", 3, 1, name), sprite(name)
	}
}

// shout puts every path in capitals, which changes nothing for the game.
func shout(f files) {
	for name, text := range maps.Clone(f) {
		delete(f, name)
		f[strings.ToUpper(name)] = text
	}
}

func pictureOf(h pcx.Header) change {
	p := &pcx.Picture{Header: h, Pix: make([]byte, h.LineSize*h.Planes*h.Height)}
	if h.Planes == 1 {
		p.Palette = new(pal.Palette)
	}
	return put("unitpics/tank.pcx", string(testkit.Must(pcx.Encode(p))))
}

func lineEnds(name, end string) change {
	return func(f files) { f[name] = strings.ReplaceAll("// mine\n"+f[name], "\n", end) }
}

var mistakes = map[string]planted{
	// Values that stop the game, or spoil a unit.
	"no turning":          {tank("TurnRate=400", "TurnRate=0"), tank("TurnRate=400", "TurnRate=0;CanFly=1"), "e:fatal-value", "first route"},
	"no brakes":           {tank("BrakeRate=0.1;", ""), all(tank("BrakeRate=0.1;", ""), tank("BMcode=1", "YardMap=o")), "e:fatal-value", "no BrakeRate"},
	"still aircraft":      {tank("MaxVelocity=1.2", "CanFly=1"), tankWith("CanFly=1;"), "e:fatal-value", "CanFly=1"},
	"still hovercraft":    {tank("MaxVelocity=1.2", "CanHover=1;MaxVelocity=0"), tankWith("CanHover=1;"), "e:fatal-value", "CanHover=1"},
	"no health":           {tank("MaxDamage=900", "MaxDamage=0"), tank("MaxDamage=900", "MaxDamage=1"), "e:fatal-value", "no health"},
	"too much health":     {tank("=900", "=32768"), tank("=900", "=32767"), "w:odd-value", "wraps"},
	"too hard a hit":      {gun("default=50", "default=40000"), gun("default=50", "default=32767"), "w:odd-value", "wraps"},
	"long countdown":      {tankWith("SelfDestructCountdown=6;"), tankWith("SelfDestructCountdown=5;"), "e:fatal-value", "at most 5"},
	"instant build":       {tank("BuildTime=90", "BuildTime=0"), tank("BuildTime=90", "BuildTime=1"), "w:odd-value", "one step"},
	"endless build":       {tank("BuildTime=90", "BuildTime=-1"), nil, "w:odd-value", "never finished"},
	"weak builder":        {tankWith("Builder=1;WorkerTime=29;"), tankWith("Builder=1;WorkerTime=30;"), "w:odd-value", "builds nothing"},
	"empty corpse":        {tank("Corpse=tank_dead", "Corpse="), tank("Corpse=tank_dead;", ""), "e:fatal-value", "empty Corpse"},
	"empty model":         {tankWith("ObjectName=;"), gunWith("model=;"), "e:fatal-value", "empty ObjectName"},
	"still shell":         {gun("weaponvelocity=300;", ""), gun("ballistic=1;weaponvelocity=300;", "lineofsight=1;"), "w:odd-value", "never fires: it has ballistic"},
	"unused lobbed burst": {all(gunWith("burst=2;"), tank("Weapon1=GUN;", "")), all(gunWith("burst=2;"), tank("Weapon1=", "SelfDestructAs=")), "w:fatal-value", "no unit fires it yet"},
	"still burst":         {gun("ballistic=1;weaponvelocity=300;", "lineofsight=1;burst=3;"), gun("ballistic=1;weaponvelocity=300;", "lineofsight=1;burst=3;weapontimer=1;"), "e:fatal-value", "burst=3"},
	"untimed flame":       {gun("rendertype=4", "rendertype=5;weapontimer=0.01"), gun("rendertype=4", "rendertype=5;weapontimer=1"), "e:fatal-value", "rendertype=5"},
	"shot without model":  {gun("rendertype=4", "rendertype=1"), gun("rendertype=4", "rendertype=1;model=tank"), "e:fatal-value", "no model"},
	"interceptor death":   {all(gunWith("interceptor=1;"), tank("=BLAST", "=GUN")), gunWith("interceptor=1;"), "e:fatal-value", "ExplodeAs"},
	"interceptor fire":    {all(gunWith("interceptor=1;"), swap(wreckFile, "metal", "burnweapon=GUN;metal")), swap(wreckFile, "metal", "burnweapon=GUN;metal"), "e:fatal-value", "burnweapon"},
	"never aims":          {gun("ballistic=1;", "selfprop=1;"), gun("ballistic", "lineofsight"), "w:odd-value", "neither lineofsight nor ballistic"},
	"no acceleration":     {tank("Acceleration=0.2;", ""), nil, "w:odd-value", "no Acceleration"},
	"never fires":         {gun("turret=1;", ""), gun("turret", "dropped"), "w:odd-value", "never fires"},
	"missing explosion":   {gun("=fx", "=fxx"), gun("explosiongaf=fx;explosionart=explode", "explosiongaf=fxx"), "e:missing-asset", "write fx"},
	"empty explosion":     {put("anims/fx.gaf", ""), put("sounds/cannon.wav", ""), "e:interface-file e:missing-asset", "is an empty file"},

	// The tables that the game starts with.
	"empty side data":  {put("gamedata/sidedata.tdf", ""), sides("", ""), "e:game-data", "does not start"},
	"empty move info":  {put("gamedata/moveinfo.tdf", ""), put("gamedata/help.tdf", ""), "e:game-data", "does not start"},
	"no logo":          {sides("[LOGO]{}", ""), nil, "e:game-data", "[LOGO]"},
	"no font":          {sides("=console", "=consol"), sides("=console", "=CONSOLE"), "e:game-data", "write console"},
	"no commander":     {sides("=ARMCOM", "=ARMCOMM"), nil, "w:game-data", "write ARMCOM"},
	"broken los table": {put("gamedata/los.tdf", "[a]{};"), put("gamedata/unitview.tdf", "[a]{};"), "e:tdf-syntax", ""},

	// Keys.
	"misspelt key":         {tank("MaxDamage", "MaxDamge"), tankWith("TEDClass=TANK;Mass=9;GermanName=x;"), "e:fatal-value w:unknown-key", "write MaxDamage"},
	"misspelt weapon key":  {gunWith("relaodtime=1;"), gunWith("notairweapon=1;"), "w:unknown-key", "write reloadtime"},
	"misspelt feature key": {swap(wreckFile, "metal", "metall"), nil, "w:unknown-key", "write metal"},
	"misspelt default":     {gun("default", "defualt"), gun("ARMCOM", "NOTINSTALLED"), "w:unknown-key", "write default"},
	"misspelt victim":      {gun("ARMCOM", "ARMCMO"), nil, "n:unknown-key", "write ARMCOM"},
	"repeated key":         {tankWith("maxdamage=5000;"), tankWith("TEDClass=A;TEDClass=B;"), "w:repeated-key", `reads "900"`},
	"repeated alike":       {tankWith("BuildTime=90;"), nil, "n:repeated-key", "same value"},
	"repeated damage":      {gun("ARMCOM=5;", "ARMCOM=5;armcom=6;"), nil, "w:repeated-key", ""},
	"word in a feature":    {swap(wreckFile, "=50", "=lots"), swap(wreckFile, "=50", "=5e1"), "w:tdf-suspect", `"lots" as 0`},
	"word in a map":        {isle("=112", "=low"), nil, "w:tdf-suspect", "gravity"},
	"word for a flag":      {tankWith("Stealth=true;"), tankWith("Stealth=1;"), "w:tdf-suspect", "1 for on"},
	"even flag":            {tankWith("Stealth=2;"), tankWith("Stealth=0;"), "w:tdf-suspect", "lowest bit"},
	"too far a sight":      {tankWith("SightDistance=70000;"), tankWith("SightDistance=7000;"), "w:tdf-suspect", "reads 4464"},
	"unknown side":         {tank("Side=ARM", "Side=ARN"), nil, "w:unknown-side", "one of ARM"},
	"side in lower case":   {tank("Side=ARM", "Side=Arm"), tank("Side=", "SIDE="), "w:unknown-side", "letter case"},
	"unknown class":        {tank("TANKSH2", "TANKSH9"), tank("TANKSH2", "tanksh2"), "w:unknown-class", "write TANKSH2"},
	"no yard":              {yard(""), all(yard(""), swap(towerFile, "Side", "BMcode=1;Side")), "w:yard-map", "garbage"},
	"yard of zeros":        {yard("o0 oo oo"), yard("o.\nGw"), "w:yard-map", `"0"`},
	"short yard":           {yard("oy"), yard("o"), "w:yard-map", "repeats the last"},
	"short yard, bad end":  {yard("ox"), nil, "w:yard-map", "garbage for the rest"},
	"long yard":            {yard("ooooo"), nil, "n:yard-map", "surplus"},
	"no damage":            {gun("[DAMAGE]", "[DAMAGES]"), gun("[DAMAGE]", "[damage]"), "w:no-damage", "in place of [DAMAGES]"},
	"accents in UTF-8":     {tankWith("GermanName=Späher;"), tankWith("GermanName=Sp\xe4her;"), "w:tdf-suspect", `"Späher" as "SpÃ¤her"`},
	"old Mac line ends":    {lineEnds(tankFile, "\r"), lineEnds(tankFile, "\r\n"), "e:unit-info w:tdf-suspect w:unknown-product", "CR alone"},
	"old Mac comment":      {gun("{\nID=2;", "{ // gun\rID=2;\r"), gun("{\nID=2;", "{\rID=2;\r"), "e:weapon-id w:tdf-suspect", "line ends (CR LF)"},

	// Wrong ideas of the game.
	"fourth weapon":          {tankWith("Weapon4=GUN;"), tankWith("Weapon3=;"), "w:unknown-key", "three weapons"},
	"weapon key in a unit":   {tankWith("reloadtime=2;"), gunWith("reloadtime=2;"), "w:unknown-key", "key of weapons"},
	"two units in a file":    {tank("\n}\n", "\n}\n[UNITINFO]{UnitName=tank2;}"), tank("\n}\n", "\n}\n[NOTES]{}"), "w:tdf-suspect", "for tank2"},
	"key after the brace":    {tank("\n}\n", "\n}\nStealth=1;"), tank("\n}\n", "\n}\nAuthor=me;"), "w:tdf-suspect", "outside the unit's braces"},
	"damage after the brace": {gun("[DAMAGE]{default=50;ARMCOM=5;}\n}", "}[DAMAGE]{default=50;}"), nil, "w:no-damage w:tdf-suspect", "move the }"},
	"armour class":           {all(tankWith("Category=TANK KBOT;"), gun("ARMCOM", "KBOT")), gun("ARMCOM", "KBOT"), "w:unknown-key", "no armour classes"},
	"no default damage":      {gun("default=50;", ""), gun("default=50", "default=0"), "w:no-damage", "only the units that it lists"},
	"no speed":               {tank("MaxVelocity=1.2;", ""), tank("CanMove=1;MaxVelocity=1.2;", ""), "w:odd-value", "never does"},
	"no footprint":           {swap(towerFile, "FootprintX=2;", ""), nil, "w:yard-map", "0 x 2"},
	"gap in a list":          {sides("ARMPW;", "ARMPW;canbuild3=tank;"), sides("ARMPW;", "ARMPW;canbuild2=tank;"), "w:tdf-suspect", "canbuild2 is missing"},
	"entry without product":  {put("download/x.tdf", "[E]{UNITMENU=ARMLAB;}"), put("download/x.tdf", "[E]{UNITMENU=BLANK;}"), "w:unknown-product", "no UNITNAME"},
	"long name":              {offered("sixteenletterssx"), offered("fifteenlettersx"), "w:odd-value", "keeps 15 characters"},
	"third weapon's key":     {tankWith("wter_badTargetCategory=VTOL;"), tankWith("wspe_badTargetCategory=VTOL;"), "w:unknown-key", "write wspe_"},
	"quoted name":            {tank("=GUN", `="GUN"`), nil, "w:missing-weapon", "write GUN,"},

	// Build menus.
	"no entry":               {offer(entry("ARMLAB", 3, 0, "tank"), ""), all(offer(entry("ARMLAB", 3, 0, "tank"), ""), put("guis/armlab2.gui", page("tank"))), "w:unbuildable", "no page or download entry"},
	"misspelt builder":       {offer("ARMLAB", "ARMLBA"), offer("ARMLAB", "armlab"), "w:unbuildable w:unknown-builder", "write ARMLAB"},
	"another's builder":      {put("download/x.tdf", entry("SPIDERLAB", 3, 0, "tank")), put("download/x.tdf", entry("BLANK", 3, 0, "tank")+entry("BLANK", 3, 0, "tower")), "n:unknown-builder", ""},
	"no builder":             {offer("ARMLAB", "ARMPW"), nil, "w:unbuildable w:unknown-builder", "without Builder=1"},
	"unknown product":        {offer("=tank", "=tanks"), put("download/x.tdf", entry("ARMLAB", 3, 1, "ARMMAKENUKE")), "w:unbuildable w:unknown-product", "write tank"},
	"unknown on a page":      {put("guis/armcom2.gui", page(empty, "GONE")), put("guis/armcom2.gui", page(empty, "ARMMAKEANTI")), "w:unknown-product", "GONE"},
	"filler on a page":       {put("guis/armcom2.gui", filler(0)), put("guis/armcom2.gui", filler(1)), "w:unknown-product", "SPACER"},
	"unknown in a list":      {sides("=ARMPW", "=ARMPWW"), nil, "w:unknown-product", "write ARMPW"},
	"button nine":            {offer("BUTTON=0", "BUTTON=9"), offer("BUTTON=0", "BUTTON=5"), "w:bad-button w:unbuildable", "MENU=2; BUTTON=2;"},
	"menu one":               {offer("MENU=3", "MENU=1"), offer("MENU=3", "MENU=8"), "w:bad-button w:unbuildable", "MENU=1 is no build page"},
	"over a page":            {offer("MENU=3", "MENU=2"), offer("MENU=3;BUTTON=0", "MENU=2;BUTTON=2"), "n:unbuildable w:build-slot", "give tank a free button of ARMLAB: MENU=2; BUTTON=2;"},
	"over another entry":     {offer("MENU=3;BUTTON=0", "MENU=2;BUTTON=1"), nil, "w:build-slot w:unbuildable", "give tank a free button"},
	"no button picture":      {drop("anims/tank_gadget.gaf"), move("anims/tank_gadget.gaf", "ANIMS/TANK_GADGET.GAF"), "w:button-picture", "anims/tank_gadget.gaf"},
	"a clone's picture":      {put("anims/tank_gadget.gaf", sprite("ARMPW")), nil, "w:button-picture", "only [ARMPW]"},
	"31st of [CANBUILD]":     {buildList(31), nil, "e:limit", "end the list before"},
	"order in a name":        {offered("ARMBUILDER"), offered("ARMBLASTER"), "w:odd-value", "holds BUILD"},
	"order in a tank's name": {all(offered("ARMBLASTER"), swap("units/ARMBLASTER.fbi", "Side=ARM;", "Side=ARM;BMcode=1;")), nil, "w:odd-value", "holds BLAST"},
	"31st product":           {buildList(29), buildList(28), "e:limit", "31 products"},
	"no download entry":      {put("download/x.tdf", "// nothing\n"), put("download/x.tdf", "[E]{UNITMENU=None;}"), "e:bad-button", "no section"},
	"no script":              {drop("scripts/tank.cob"), put("units/makenukearm.fbi", fbi("MAKENUKEARM", "ObjectName=tank;MaxDamage=0;")), "e:missing-script", ""},
	"script not compiled":    {move("scripts/tank.cob", "scripts/tank.bos"), nil, "e:missing-script", "compile scripts/tank.bos"},

	// Files that do not decode.
	"cut script":         {cut("scripts/tank.cob", 20), nil, "e:damaged-file", "script is damaged"},
	"source as a script": {put("scripts/tank.cob", strings.Repeat("piece base;\n", 9)), nil, "e:damaged-file", "compile it again"},
	"unused bad script":  {put("scripts/spare.cob", "x"), nil, "n:damaged-file", "nothing uses"},
	"cut animation":      {cut("anims/tank_gadget.gaf", 900), nil, "e:damaged-file", "animation file is damaged"},
	"garbage textures":   {put("textures/t.gaf", strings.Repeat("garbage", 9)), put("textures/t.gaf", sprite("t")), "e:damaged-file", ""},
	"cut model":          {cut("objects3d/tower.3do", 60), nil, "e:missing-model", "damaged"},
	"face of no corners": {put("objects3d/tank.3do", modelWith(func(p *model.Piece) { p.Faces[1].Corners = nil })), put("objects3d/tank.3do", modelWith(func(p *model.Piece) { p.Faces[0].Corners = nil })), "e:damaged-file", "no corners"},
	"corner too high":    {put("objects3d/tank.3do", modelWith(func(p *model.Piece) { p.Faces[0].Corners[0] = 8 })), put("objects3d/tank.3do", modelWith(func(p *model.Piece) { p.Faces[0].Corners[0] = 7 })), "e:damaged-file", ""},
	"selection too high": {put("objects3d/tank.3do", modelWith(func(p *model.Piece) { p.Selection = len(p.Faces) })), put("objects3d/tank.3do", modelWith(func(p *model.Piece) { p.Selection = 0 })), "e:damaged-file", "selection"},
	"PNG as PCX":         {put("unitpics/tank.pcx", "\x89PNG\r\n\x1a\n"+strings.Repeat("x", 200)), nil, "w:damaged-file", "PNG"},
	"BMP as PCX":         {put("unitpics/tank.pcx", "BM"+strings.Repeat("\x00", 200)), nil, "w:damaged-file", "BMP"},
	"true colour":        {pictureOf(pcx.Header{Width: 2, Height: 2, LineSize: 2, Planes: 3, Version: 5}), pictureOf(pcx.Header{Width: 2, Height: 2, LineSize: 2, Planes: 1, Version: 5}), "w:damaged-file", "24-bit"},
	"padded rows":        {pictureOf(pcx.Header{Width: 3, Height: 2, LineSize: 4, Planes: 1, Version: 5}), pictureOf(pcx.Header{Width: 3, Height: 2, LineSize: 3, Planes: 1, Version: 5}), "w:damaged-file", "sheared"},
	"old PCX":            {pictureOf(pcx.Header{Width: 2, Height: 2, LineSize: 2, Planes: 1, Version: 3}), nil, "w:damaged-file", "version 3"},
	"garbage font":       {put("fonts/a.fnt", "x"), put("fonts/a.fnt", town()["fonts/console.fnt"]), "e:damaged-file", "font"},
	"cut palette":        {put("palettes/a.pal", "x"), put("palettes/a.pal", strings.Repeat("x", pal.FileSize)), "w:damaged-file", "palette"},
	"packed sound":       {put("sounds/a.wav", inFormat(2)), put("sounds/a.wav", inFormat(wav.PCM)), "w:damaged-file", "in format 2"},
	"cut sound":          {put("sounds/a.wav", "RIFF\x10\x00\x00\x00WAVEfm"), put("sounds/a.wav", "\x80\x81raw samples"), "w:damaged-file", "sound"},

	// Files that the game does not find.
	"Notepad's extension": {move(towerFile, towerFile+".txt"), put("units/readme.txt", "[about] this"), "w:misplaced-file w:unknown-product", "move it to units/tower.fbi"},
	"unit at the root":    {move(towerFile, "tower.fbi"), put("readme.tdf", "x=1;"), "w:misplaced-file w:unknown-product", "move it to units/tower.fbi"},
	"spare copy":          {duplicate(towerFile, "units/old/tower.fbi"), duplicate(towerFile, towerFile+".bak"), "n:misplaced-file", "spare copy"},
	"misspelt folder":     {move(offerFile, "downloads/tank.tdf"), move(offerFile, "DOWNLOAD/tank.tdf"), "w:misplaced-file w:unbuildable w:unbuildable", "rename the folder to download"},
	"misspelt units":      {move(towerFile, "unit/tower.fbi"), duplicate(gunFile, "weaponE/gun.tdf"), "w:misplaced-file w:unknown-product", "rename the folder to units"},
	"weapon among units":  {move(gunFile, "units/gun.tdf"), nil, "w:misplaced-file w:missing-weapon", "move it to weapons/gun.tdf"},
	"unread weapons file": {move(gunFile, "gamedata/weapons.tdf"), nil, "w:misplaced-file w:missing-weapon", "weapons/*.tdf"},
	"picture misfiled":    {move("unitpics/tank.pcx", "pics/tank.pcx"), nil, "w:missing-asset", "move pics/tank.pcx"},

	// Maps.
	"no header":          {isle("GlobalHeader", "Header"), isle("GlobalHeader", "globalheader"), "e:map-broken", "no map can be chosen"},
	"no first start":     {isle("StartPos1", "StartPos3"), all(isle("StartPos2", "StartPos1"), isle("StartPos1;XPos=16", "StartPos2;XPos=16")), "e:map-broken", "no StartPos1"},
	"gap in the starts":  {isle("StartPos2", "StartPos3"), nil, "e:map-broken", "no StartPos2"},
	"one spot for two":   {isle("XPos=200;ZPos=100", "XPos=16;ZPos=16"), isle("XPos=200", "XPos=16"), "w:map-unplayable", "both at 16, 16"},
	"start off the map":  {isle("XPos=200", "XPos=1824"), nil, "w:map-unplayable", "off the map"},
	"start at the edge":  {isle("XPos=200", "XPos=1823"), isle("XPos=200", "XPos=1784"), "w:map-unplayable", "obstructed for ARMCOM"},
	"feature on a void":  {withWrecks(image.Pt(5, 5)), withWrecks(image.Pt(8, 5)), "n:feature-dropped", "tank_dead at cell 4, 5"},
	"start on a void":    {isle("XPos=16;ZPos=16", "XPos=85;ZPos=85"), isle("XPos=16;ZPos=16", "XPos=96;ZPos=85"), "w:map-unplayable", "void"},
	"second schema":      {isle("}}}}", "}}}[Schema 1]{Type=Network 2;[specials]{[s]{specialwhat=StartPos1;XPos=9999;}}}}"), isle("}}}}", "}}}[Schema 1]{Type=Easy;}}"), "w:map-unplayable", "off the map"},
	"gap in the schemas": {isle("}}}}", "}}}[Schema 2]{Type=Easy;}}"), nil, "w:map-unplayable", "[Schema 1] is missing"},
	"too many players":   {isle("numplayers=2", "numplayers=2, 4"), nil, "w:map-unplayable", "offers 4"},
	"terrain alone":      {drop(mapFile), put(mapFile, ""), "w:map-unplayable", "isle.ota is missing"},
	"too narrow a map":   {put("maps/isle.tnt", strip(56)), nil, "e:limit", "screen of 1024 x 768"},
	"a narrow map":       {put("maps/isle.tnt", strip(112)), put("maps/isle.tnt", strip(114)), "w:limit", "screen of 1920 x 1080"},
	"too wide a map":     {put("maps/isle.tnt", strip(2048)), put("maps/isle.tnt", strip(2046)), "w:limit", "2048 x 72 cells"},
	"cut terrain":        {cut("maps/isle.tnt", 700), nil, "e:missing-terrain", "damaged"},

	// Advice.
	"misspelt weapon":   {tank("=GUN", "=GUNN"), nil, "w:missing-weapon", "write GUN,"},
	"misspelt corpse":   {tank("tank_dead", "tank_daed"), nil, "e:missing-feature", "write tank_dead"},
	"misspelt sound":    {gun("=cannon", "=canon"), nil, "w:missing-asset", "write cannon"},
	"misspelt sequence": {gun("=explode", "=explod"), nil, "e:missing-asset", "write explode"},
	"the base's ID":     {gun("ID=2", "ID=1"), nil, "e:weapon-id", "give GUN a free ID: 2"},
}

// tried checks the add-on, changed, against the game in dir. It lists the findings without their lines.
func tried(t *testing.T, dir string, c change) (*check.Report, string) {
	f := addOn()
	c(f)
	r, _ := run(t, dir, filepath.Join(testkit.Folder(t, "mod.ufo", testkit.UFO(f.pairs()...)), "mod.ufo"))
	var found []string
	for _, finding := range r.Findings {
		found = append(found, fmt.Sprintf("%.1s:%s", finding.Severity, finding.Rule))
	}
	slices.Sort(found)
	return r, strings.Join(found, " ")
}

func installTown(t *testing.T, more ...string) string {
	return testkit.Folder(t, append(more, "totala1.hpi", testkit.UFO(town().pairs()...))...)
}

func TestPlantedMistakesAndTheirSoundTwins(t *testing.T) {
	t.Parallel()
	dir := installTown(t, "mod.ufo", testkit.UFO(addOn().pairs()...))
	if r, got := run(t, dir); got != "" {
		t.Fatalf("the faultless install gives %v", r.Findings)
	}
	for name, p := range mistakes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if r, got := tried(t, dir, p.mistake); got != p.want || !strings.Contains(fmt.Sprint(r.Findings), p.words) {
				t.Errorf("got %q, want %q with %q\n%v", got, p.want, p.words, r.Findings)
			}
			if r, got := tried(t, dir, all(p.mistake, shout)); got != p.want {
				t.Errorf("with its paths in capitals, it gives %v", r.Findings)
			}
			if p.twin == nil {
				return // the add-on itself is the twin
			}
			if r, got := tried(t, dir, p.twin); got != "" {
				t.Errorf("the twin gives %v", r.Findings)
			}
		})
	}
}

func TestFindingsSayWhatToChange(t *testing.T) {
	t.Parallel()
	dir := installTown(t)
	advice := map[string]string{"misspelt key": "write MaxDamage", "over another entry": "MENU=2; BUTTON=2;"}
	for name, want := range map[string]check.Topic{
		"misspelt key": {Kind: catalog.Unit, Name: "tank", Key: "MaxDamge", SectionLine: 1},
		"empty corpse": {Kind: catalog.Unit, Name: "tank", Key: "Corpse", SectionLine: 1, Cause: check.EmptyValue},
		"over another entry": {
			Kind: catalog.Unit, Name: "tank", Key: "BUTTON", SectionLine: 1,
			Other: check.Party{Kind: catalog.Unit, Name: "ARMHAM", Source: "totala1.hpi", Path: "units/ARMHAM.fbi"},
		},
		"unit at the root":  {Proposed: check.Proposal{Path: towerFile}},
		"old Mac line ends": {Cause: check.BareCR},
	} {
		r, _ := tried(t, dir, mistakes[name].mistake)
		isWanted := func(f check.Finding) bool {
			return f.About == want && f.Source == "mod.ufo" && strings.HasSuffix(f.Fix, advice[name])
		}
		if !slices.ContainsFunc(r.Findings, isWanted) {
			t.Errorf("%s: got %+v", name, r.Findings)
		}
	}
}

func TestWithNoInstallTheAddOnsOwnMistakesAreStillFound(t *testing.T) {
	t.Parallel()
	if r, got := tried(t, "", all()); got != "" || r.NotChecked == 0 {
		t.Errorf("the faultless add-on gives %v, with %d not checked", r.Findings, r.NotChecked)
	}
	for want, c := range map[string]change{
		"e:fatal-value":  mistakes["no turning"].mistake,
		"w:bad-button":   mistakes["button nine"].mistake,
		"w:build-slot":   offer("ARMCOM", "ARMLAB"),
		"e:damaged-file": mistakes["cut script"].mistake,
	} {
		if r, got := tried(t, "", c); got != want {
			t.Errorf("got %v, want %s", r.Findings, want)
		}
	}
}
