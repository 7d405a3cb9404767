package sandbox

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/internal/play/sim"
	"github.com/hapi/hapi/script/bos"
	"github.com/hapi/hapi/script/decompile"
	"github.com/hapi/hapi/vfs"
)

// Line is a line of a source file, from 1.
type Line struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// SourceFile is a script's source, or a file that it includes.
type SourceFile struct {
	// Name is a path of the install. That of a compiled script stands for what it decompiles to.
	Name string `json:"name"`
	Text string `json:"text"`
	// Stops has the lines at which a breakpoint can stop, in order.
	Stops []int `json:"stops"`
}

// listing ties a script's code to its source: the install's if that gives this code, and otherwise the decompiler's.
type listing struct {
	fs *vfs.FS
	// compiled is worked out on first use, since most scenes never look.
	compiled   func() *bos.Result
	decompiled SourceFile
	main       string
	sent       bool
}

func scriptPath(c *catalog.Catalog, unit string) string {
	return game.Scripts.Path(c.FS.Profile(), unit)
}

func sourceLayer(c *catalog.Catalog, unit string) (vfs.Layer, bool) {
	return c.FS.Winner(game.ScriptSources.Path(c.FS.Profile(), unit))
}

func newListing(c *catalog.Catalog, t *sim.UnitType) *listing {
	l := &listing{fs: c.FS}
	l.compiled = sync.OnceValue(func() *bos.Result {
		if source, ok := sourceLayer(c, t.Name); ok {
			if r := compileLike(c.FS, source, t.Script); r != nil {
				l.main = source.Path()
				return r
			}
		}
		l.decompiled = SourceFile{Name: scriptPath(c, t.Name), Text: decompile.Script(t.Script).Text}
		if stored, ok := c.FS.Winner(l.decompiled.Name); ok {
			l.decompiled.Name = stored.Path()
		}
		return bos.Compile(bos.Source{Name: l.decompiled.Name, Text: l.decompiled.Text}, bos.Options{})
	})
	return l
}

// compileLike returns the compilation of a source whose addresses are those of a script, or nil.
func compileLike(f *vfs.FS, source vfs.Layer, s *cob.Script) *bos.Result {
	match, err := (&script.Compiler{Install: f}).Compare(source, s)
	if err != nil || match.Difference != "" || len(match.Script.Code) != len(s.Code) || !slices.Equal(match.Script.Functions, s.Functions) {
		return nil
	}
	return match.Result
}

func (l *listing) lineAt(address uint32) Line {
	at := l.compiled().Locate(address)
	return Line{File: strings.TrimPrefix(at.File, script.InInstall), Line: at.Line}
}

func (l *listing) startsStatement(address uint32) bool {
	return address == 0 || l.compiled().Locate(address) != l.compiled().Locate(address-1)
}

func (l *listing) staticName(index int) string {
	if statics := l.compiled().Statics; index < len(statics) {
		return statics[index]
	}
	return fmt.Sprintf("static %d", index)
}

// files returns the source, and those of its includes that hold code.
func (l *listing) files() (files []SourceFile) {
	r := l.compiled()
	paths, stops := []string{cmp.Or(l.main, l.decompiled.Name)}, map[string][]int{}
	if r.Script != nil {
		for address := range r.Script.Code {
			at := l.lineAt(uint32(address))
			stops[at.File] = append(stops[at.File], at.Line)
			if l.main != "" && !slices.Contains(paths, at.File) {
				paths = append(paths, at.File)
			}
		}
	}
	for _, path := range paths {
		file := SourceFile{Name: path, Text: l.decompiled.Text, Stops: append([]int{}, slices.Compact(slices.Sorted(slices.Values(stops[path])))...)}
		if layer, ok := l.fs.Winner(path); ok && l.main != "" {
			data, _ := script.ReadLayer(layer) // it has just been compiled
			file.Text = text.Decode(data)
		}
		files = append(files, file)
	}
	return files
}
