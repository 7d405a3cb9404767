package conformance

import (
	"fmt"
	"strings"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/testkit"
)

const spareFile = "units/hspare.fbi"

// apart has a unit's file in an archive of its own, which pack makes of the file's text.
func apart(archive string, pack func(unit string) string) change {
	return all(spare("hspare"), func(in *input) { in.beside[archive] = pack(in.file(spareFile)) }, remove(spareFile))
}

func under(path string) func(string) string {
	return func(unit string) string { return files{path: unit}.packed() }
}

func withOptions(version hpi.Version, how func(*hpi.WriterOptions)) change {
	options := hpi.Defaults(version)
	options.Method = hpi.Store
	how(&options)
	return apart("spare.ufo", func(unit string) string { return files{spareFile: unit}.packedWith(options) })
}

// nthHPI puts the unit in the nth .hpi, where the game has one of its own.
func nthHPI(n int) change {
	return all(apart("zlast.hpi", under(spareFile)), fillers(n-2))
}

// inEleventh moves a file of the add-on into the eleventh .hpi.
func inEleventh(path string) change {
	return all(func(in *input) { in.beside["zlast.hpi"] = files{path: in.file(path)}.packed() }, remove(path), fillers(9))
}

func fillers(n int) change {
	return func(in *input) {
		for i := range n {
			in.beside[fmt.Sprintf("ufiller%02d.hpi", i)] = files{fmt.Sprintf("docs/%d.txt", i): "filler"}.packed()
		}
	}
}

func init() {
	usual := under(spareFile)
	spoilt := func(unit string) string {
		options := hpi.Defaults(hpi.V1)
		options.Key = 0
		archive := []byte(files{spareFile: unit}.packedWith(options))
		archive[strings.Index(string(archive), "SQSH")+40]++
		return string(archive)
	}
	topics["archives"] = cases{
		"ufo":       apart("spare.ufo", usual),
		"ccx":       apart("spare.ccx", usual),
		"rev31.gp3": apart("rev31.gp3", usual),
		"another gp3": all(apart("spare.gp3", usual),
			harmless("that is how another engine's archive lies beside this one's")),
		"ufox": apart("spare.ufox", usual),
		"in a subfolder": all(apart("mods/spare.ufo", usual),
			harmless("that is how players turn an add-on off")),
		"tenth hpi":    nthHPI(10),
		"eleventh hpi": nthHPI(11),

		"LZ77":                    withOptions(hpi.V1, func(o *hpi.WriterOptions) { o.Method = hpi.LZ77 }),
		"zlib":                    withOptions(hpi.V1, func(o *hpi.WriterOptions) { o.Method = hpi.Zlib }),
		"key 0":                   withOptions(hpi.V1, func(o *hpi.WriterOptions) { o.Key = 0 }),
		"version 2":               withOptions(hpi.V2, func(*hpi.WriterOptions) {}),
		"no trailer":              withOptions(hpi.V1, func(o *hpi.WriterOptions) { o.Trailer = "" }),
		"trailer of another year": withOptions(hpi.V1, func(o *hpi.WriterOptions) { o.Trailer = strings.Replace(o.Trailer, "1997", "2001", 1) }),
		"bytes after the trailer": apart("spare.ufo", func(unit string) string { return usual(unit) + "\r\n" }),
		"wrong checksum":          apart("spare.ufo", spoilt),
		"wrong Adler-32":          apart("spare.ufo", func(unit string) string { return testkit.WithWrongAdler(hpi.V1, spareFile, unit) }),

		"parent folder packed": apart("spare.ufo", under("mymod/"+spareFile)),
		"unit at the top":      apart("spare.ufo", under("hspare.fbi")),
		"unit in a subfolder": all(apart("spare.ufo", under("units/more/hspare.fbi")),
			harmless("that is how authors put a unit aside")),

		"model in an eleventh hpi":  inEleventh(modelFile),
		"weapon in an eleventh hpi": all(inEleventh(gunFile), keeps("HTANK fires HGUN")),
	}
}
