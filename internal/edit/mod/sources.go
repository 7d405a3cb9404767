package mod

// What copying, moving and removing a file means for the mod's sources.

import (
	"path"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/internal/project"
)

// artSources returns the mod's files that make the picture, animation or model at a path, and have its name.
// What they refer to by name, such as a model's images, is not among them.
func artSources(d *change.Draft, made string) (files []string) {
	source := d.SourceOf(made)
	if source == "" || script.IsSource(source) || !names.HasPrefix(source, names.WithExt(made, "")) {
		return nil
	}
	for _, l := range d.Before.List(source, true) {
		if d.Owns(l) {
			files = append(files, l.Path())
		}
	}
	for _, name := range []string{source, names.WithExt(source, ".json")} {
		if l, _ := d.Before.Winner(name); d.Owns(l) {
			files = append(files, l.Path())
		}
	}
	return files
}

// copySources copies the sources of a file in its place, and reports whether that is all there is to do.
func copySources(d *change.Draft, f rewritten, reason string) bool {
	from := f.from.Path()
	if !d.Owns(f.from) || d.SourceOf(from) == "" || !names.Equal(path.Dir(from), path.Dir(f.path)) {
		return false
	}
	if script.IsCompiled(from) {
		// Its source is copied as a file of the unit's own. A script that lies beside it stays beside it.
		onDisk, _ := d.Before.Winner(from)
		return !d.Owns(onDisk)
	}
	copies := map[string][]byte{}
	for _, source := range artSources(d, from) {
		data, err := d.Read(source)
		if err != nil {
			return false // the file that it gave is still at hand
		}
		copies[names.WithExt(f.path, "")+source[len(names.WithExt(from, "")):]] = data
	}
	for name, data := range copies {
		d.Write(name, data, reason)
	}
	return len(copies) > 0
}

// followInProject has hapi.toml say of a file's new path what it said of the old. See [project.Follow].
func followInProject(d *change.Draft, from, to string, isCopy bool) {
	if l, _ := d.Before.Winner(project.FileName); !d.Owns(l) || names.Equal(from, to) {
		return
	}
	data, err := d.Read(project.FileName)
	if err != nil {
		d.Warnf("%v, so it may still name %s", err, from)
		return
	}
	old := text.DecodeUTF8(data)
	if now := project.Follow(old, from, to, isCopy); now != old {
		d.Write(project.FileName, []byte(now), "follows the files that it names")
	}
}
