package project

// The values of hapi.toml that are checked. They are structs, since the library would fill in a plain text unasked.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/script/bos"
	"github.com/hapi/hapi/vfs"
)

type (
	archiveName struct{ Value string }
	method      struct{ Value string }
	level       struct{ Value string }
	engine      struct{ Value string }
	rule        struct{ Value string }
	severity    struct{ Value check.Severity }
	dialect     struct{ Value bos.Dialect }
)

// Beside stands before the name of an archive that is built beside its project, and not in it.
const Beside = "../"

func (v *archiveName) UnmarshalText(typed []byte) error {
	v.Value = string(typed)
	if name := strings.TrimPrefix(v.Value, Beside); !names.IsArchive(name) || names.ForWindows(name) != name || !names.Plain(name) {
		return fmt.Errorf("%q is no name for an archive; write one such as mymod.ufo, or %smymod.ufo to have it beside the folder", v.Value, Beside)
	}
	return nil
}

func (v *method) UnmarshalText(typed []byte) error {
	v.Value = string(typed)
	_, err := archive.ParseFormat("", v.Value, "")
	return err
}

func (v *level) UnmarshalText(typed []byte) error {
	v.Value = string(typed)
	_, err := archive.ParseFormat("", "", v.Value)
	return err
}

func (v *engine) UnmarshalText(typed []byte) error {
	v.Value = names.Fold(string(typed))
	if known := vfs.ProfileNames(); !slices.Contains(known, v.Value) {
		return fmt.Errorf("unknown engine %q; use %s", typed, strings.Join(known, ", "))
	}
	return nil
}

func (v *rule) UnmarshalText(typed []byte) error {
	v.Value = names.Fold(string(typed))
	return check.CheckRuleNames([]string{v.Value})
}

func (v *severity) UnmarshalText(typed []byte) (err error) {
	v.Value, err = check.ParseSeverity(string(typed))
	return err
}

func (v *dialect) UnmarshalText(typed []byte) (err error) {
	v.Value, err = bos.ParseDialect(string(typed))
	return err
}

// ArchiveName returns the name that the mod ships as, or "". Like the methods below, it takes a nil file.
func (f *File) ArchiveName() string {
	if f == nil {
		return ""
	}
	return strings.TrimPrefix(f.Archive.Value, Beside)
}

// Profile returns the engine that the mod is for, or nil.
func (f *File) Profile() (*vfs.Profile, error) {
	if f == nil || f.Engine.Value == "" {
		return nil, nil
	}
	return vfs.LoadProfile(f.Engine.Value)
}

// Complete fills in what a format leaves open.
func (f *File) Complete(format archive.Format) archive.Format {
	if f != nil {
		own, _ := archive.ParseFormat("", f.Method.Value, f.Level.Value) // they were checked as they were read
		format.Method, format.Level = cmp.Or(format.Method, own.Method), cmp.Or(format.Level, own.Level)
	}
	return format
}
