// Package project reads a mod's source tree: its hapi.toml, and its sources as the files that they become.
package project

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/near"
	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/script/bos"
	"github.com/hapi/hapi/vfs"
)

// FileName is that of the file which makes a folder a project.
const FileName = "hapi.toml"

const (
	// version rises, with a migration, whenever the file's meaning changes.
	version = 1
	maxFile = 4 << 20
)

// File is what hapi.toml says. Each value is checked as it is read, so that a mistake has its line.
type File struct {
	Version int         `toml:"version"`
	Archive archiveName `toml:"archive"`
	Method  method      `toml:"method"`
	Level   level       `toml:"level"`
	Engine  engine      `toml:"engine"`
	Exclude []string    `toml:"exclude"`
	Scripts []Scripts   `toml:"scripts"`
	// Kept has the fingerprints of the sources that give nothing for as long as they stay as they are.
	Kept map[string]string `toml:"kept"`
	// NeedsGame has those of the sources that include the game's headers, each with all that it includes from the tree.
	// While that holds, the script beside one is known to be right even where it cannot be compiled.
	NeedsGame map[string]string `toml:"needs_game"`
	Accept    []Accept          `toml:"accept"`
}

// Scripts says how some sources are compiled; with no Files, all others.
type Scripts struct {
	Dialect     dialect  `toml:"dialect"`
	AngleScale  float64  `toml:"angle_scale"`
	LinearScale float64  `toml:"linear_scale"`
	Files       []string `toml:"files"`
}

func (s Scripts) settings() script.Settings {
	return script.Settings{Dialect: s.Dialect.Value, AngleScale: s.AngleScale, LinearScale: s.LinearScale}
}

// keyOf is equal for all the ways to name a source: scripts/Armcom.bos and armcom are one.
func keyOf(name string) string {
	name = names.Fold(names.Compose(names.Clean(name)))
	return strings.TrimSuffix(strings.TrimPrefix(name, game.Scripts.Stock()+"/"), ".bos")
}

// Find returns the project that a folder is in, or "".
func Find(dir string) string {
	for {
		if info, err := os.Stat(filepath.Join(dir, FileName)); err == nil && !info.IsDir() {
			return dir
		}
		above := filepath.Dir(dir)
		if above == dir {
			return ""
		}
		dir = above
	}
}

// Load reads the file of a mod's folder, as the mod's edits leave it. With none it returns nil.
func Load(mod vfs.Mod) (*File, error) {
	data, err := readSetting(mod, FileName)
	if err != nil || data == nil {
		return nil, err
	}
	return parse(filepath.Join(mod.Path, FileName), text.DecodeUTF8(data))
}

// readSetting reads a small file at the top of a mod's folder, or returns nil.
func readSetting(mod vfs.Mod, name string) ([]byte, error) {
	for _, edit := range slices.Backward(mod.Edits) {
		if names.Equal(edit.Path, name) {
			return edit.Data, nil
		}
	}
	onDisk := filepath.Join(mod.Path, name)
	info, err := os.Stat(onDisk)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !mayRead(mod, onDisk):
		return nil, fmt.Errorf("%s is a link that leads out of the folder", onDisk)
	case !disk.IsFile(info) || info.Size() > maxFile:
		return nil, fmt.Errorf("%s is not a file within the limit of %d MiB", onDisk, maxFile>>20)
	}
	return disk.ReadFile(onDisk)
}

func mayRead(mod vfs.Mod, onDisk string) bool {
	if !mod.Confine {
		return true
	}
	dir, _ := disk.ResolveNew(mod.Path) // nothing is inside a path that leads nowhere
	resolved, err := disk.ResolveNew(onDisk)
	return err == nil && dir != "" && disk.Inside(dir, resolved)
}

func parse(name, content string) (*File, error) {
	f := new(File)
	err := toml.NewDecoder(strings.NewReader(content)).DisallowUnknownFields().Decode(f)
	if f.Version > version {
		return nil, fmt.Errorf("%s has version %d, from a newer hapi; upgrade to read it", name, f.Version)
	}
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return nil, fmt.Errorf("%s:%d: %s", name, line, describeUnknown(unknown.Errors[0].Key()))
	}
	if mistake, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := mistake.Position()
		return nil, fmt.Errorf("%s:%d: %s", name, line, describeMistake(mistake))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if err := f.checkLists(content); err != nil {
		return nil, fmt.Errorf("%s:%w", name, err)
	}
	return f, nil
}

// fieldsBelow returns the type of each key of a table, which is the file's top or one of its own.
func fieldsBelow(table toml.Key) map[string]reflect.Type {
	t := reflect.TypeFor[File]()
	if len(table) > 0 {
		if list := fieldsBelow(nil)[table[0]]; list != nil && list.Kind() == reflect.Slice && list.Elem().Kind() == reflect.Struct {
			t = list.Elem()
		}
	}
	fields := map[string]reflect.Type{}
	for field := range t.Fields() {
		fields[field.Tag.Get("toml")] = field.Type
	}
	return fields
}

func describeUnknown(key toml.Key) string {
	typed, table := key[len(key)-1], key[:len(key)-1]
	known := slices.Sorted(maps.Keys(fieldsBelow(table)))
	if meant := near.Among(strings.ReplaceAll(typed, "-", "_"), known); meant != "" {
		return fmt.Sprintf("unknown key %q; did you mean %s?", typed, meant)
	}
	if len(table) > 0 && fieldsBelow(nil)[typed] != nil {
		return fmt.Sprintf("%s belongs at the top, above the first line in brackets", typed)
	}
	return fmt.Sprintf("unknown key %q; use %s", typed, strings.Join(known, ", "))
}

// describeMistake keeps Go's types out of the library's message.
func describeMistake(mistake *toml.DecodeError) string {
	message, key := strings.TrimPrefix(mistake.Error(), "toml: "), mistake.Key()
	if len(key) == 0 || !strings.HasPrefix(message, "cannot ") {
		return message
	}
	typed := key[len(key)-1]
	switch t := fieldsBelow(key[:len(key)-1])[typed]; {
	case t == reflect.TypeFor[[]string]():
		return fmt.Sprintf(`%s takes a list, such as ["one", "two"]`, typed)
	case t == reflect.TypeFor[float64]():
		return typed + " takes a number, with no quotes"
	case t != nil && t.Kind() == reflect.Slice:
		return fmt.Sprintf("write [[%s]], on a line of its own", typed)
	}
	return fmt.Sprintf("%s cannot take that kind of value", typed)
}

// checkLists finds the mistakes that no single value shows. Its error starts with the line.
func (f *File) checkLists(content string) error {
	listed := map[string]bool{}
	for i, group := range f.Scripts {
		if err := bos.CheckAngleScale(cmp.Or(group.AngleScale, 1)); err != nil {
			return fmt.Errorf("%d: %w", lineOf(content, "scripts", i, "angle_scale"), err)
		}
		if err := bos.CheckLinearScale(cmp.Or(group.LinearScale, 1)); err != nil {
			return fmt.Errorf("%d: %w", lineOf(content, "scripts", i, "linear_scale"), err)
		}
		files := group.Files
		if files == nil {
			files = []string{""}
		}
		for _, name := range files {
			switch {
			case !listed[keyOf(name)]:
				listed[keyOf(name)] = true
			case name == "":
				return fmt.Errorf("%d: only one [[scripts]] may go without files", lineOf(content, "scripts", i, ""))
			default:
				return fmt.Errorf("%d: the script %s is listed twice", lineOf(content, "scripts", i, ""), name)
			}
		}
	}
	for i, a := range f.Accept {
		if a.Rule.Value == "" {
			return fmt.Errorf("%d: this [[accept]] names no rule", lineOf(content, "accept", i, ""))
		}
	}
	return nil
}

// lineOf returns the line of a key in one [[table]] among those of its name, or with no key that of the header.
// It returns 1 if the tables are written in another way.
func lineOf(content, table string, index int, key string) int {
	headers := regexp.MustCompile(`(?m)^[ \t]*\[\[?\s*`+table).FindAllStringIndex(content, index+1)
	if len(headers) <= index {
		return 1
	}
	start := headers[index][0]
	return 1 + strings.Count(content[:start+max(0, strings.Index(content[start:], key))], "\n")
}
