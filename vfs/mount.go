package vfs

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"

	"golang.org/x/text/encoding/charmap"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/base/pattern"
)

// Options adjusts what is mounted. The zero value mounts an install as it is.
type Options struct {
	// Profile is nil to go by the folder's evidence; see [FS.Detection]. So does
	// an unchanged built-in profile, if the evidence is of a version of that engine.
	Profile *Profile
	// Order is empty for the profile's own. Only Kingdoms has a choice.
	Order Order
	// Disc is the folder of the game's disc, if any.
	Disc string
	// With mounts mods as if they were in the game's folder, each replacing
	// any archive of its name.
	With []Mod
	// Without names archives to treat as absent.
	Without []string
	// CodePage is that of stored names. Nil means Windows-1252.
	CodePage *charmap.Charmap
	// Confine refuses symbolic links that lead out of the folders given.
	Confine bool
	// Reuse is an earlier mount. The archives that have not changed since are
	// not read again, and closing either mount closes them for both.
	Reuse *FS
	// Unchanged takes the folders that Reuse has read to be as they were then.
	Unchanged bool
}

// Mod is an archive, or a folder taken as if it were packed.
type Mod struct {
	Path string
	// Name decides where it ranks. The default is the file's name, or the
	// folder's with ".ufo" added. Mods of one name are shown with their folders.
	Name string
	// Replaces names an archive whose place it takes, besides any of its own name. There need be none.
	Replaces string
	// Force mounts it even if the game would skip it, as long as it reads.
	// It is then among the skipped archives too.
	Force bool
	// OnTop ranks it above everything, the loose files included.
	OnTop bool
	// Installed takes it for one of the folder's own archives: it counts as evidence
	// of the engine, and neither [Source.Mod] nor [Skipped.Mod] is set.
	Installed bool
	// Confine is [Options.Confine] for this mod alone.
	Confine bool
	// Folders, if not empty, limits a folder to these top-level names.
	Folders []string
	// Edits are laid over the mod in order. If they are not nil, Path need not exist.
	Edits []Edit
}

// Mount mounts the install in dir, or only the mods if dir is empty. It reads
// the archives' directories and no file data. What cannot be read is left out
// and reported by [FS.Skipped] or [FS.Problems].
func Mount(ctx context.Context, dir string, options Options) (*FS, error) {
	s, err := takeSurvey(ctx, dir, &options)
	if err != nil {
		return nil, err
	}
	f := &FS{dir: dir, options: options, profile: options.Profile, problems: s.problems, scans: s.scans, libraries: s.libraries, stamp: s.stamp()}
	f.handles, f.readers = new(handles), map[archiveKey]*hpi.Reader{}
	if options.Reuse != nil {
		f.handles = options.Reuse.handles
	}
	if err := f.mount(ctx, s); err != nil {
		_ = f.Close()
		return nil, err
	}
	f.options.Reuse = nil // or each mount would keep all those before it alive
	ranked := slices.Clone(f.sources)
	slices.SortFunc(ranked, func(a, b *Source) int { return rank(f.order, a, b) })
	f.root.folder = &folder{path: ".", order: f.order}
	for i, source := range ranked {
		source.Priority = i
		f.root.folder.parts = append(f.root.folder.parts, source.root())
	}
	return f, nil
}

func (f *FS) mount(ctx context.Context, s *survey) error {
	local, err := f.adjust(append(f.takeArchives(s.game), f.takeArchivesBelow(s.game)...), s.mods)
	if err != nil {
		return err
	}
	onDisc := f.takeArchives(s.disc)
	if disk.Same(f.dir, f.options.Disc) {
		onDisc = nil // the game passes over a path that it has already mounted
	}
	all := slices.Concat(local, onDisc)
	if err := f.openAll(ctx, all); err != nil {
		return err
	}
	if err := f.chooseRules(all, s); err != nil {
		return err
	}
	if s.game != nil && !f.profile.IgnoreLoose {
		f.add(&Source{Name: LooseName, Path: f.dir, Kind: Loose, folder: s.game, tier: looseTier})
	}
	var pastSlots []*candidate
	groups := make([][]*candidate, len(f.profile.Archives))
	for _, c := range local {
		if i := f.profile.group(c.name); i >= 0 {
			groups[i] = append(groups[i], c)
		} else if c.err != nil && c.mod != nil {
			f.skip(c, c.err.Error(), false)
		} else {
			f.skip(c, ignoredBecause(f.profile, c.name), true)
		}
	}
	for i, group := range groups {
		used, slots := 0, f.profile.Archives[i].Slots
		for _, c := range group {
			if slots > 0 && used == slots {
				pastSlots = append(pastSlots, c)
			} else if f.try(c, Archive, folderTier) {
				used++
			}
		}
	}
	for _, c := range onDisc {
		if i := f.profile.group(c.name); i >= 0 && f.profile.Archives[i].Disc {
			c.name = "disc/" + c.name
			f.try(c, Disc, discTier)
		}
	}
	for _, c := range pastSlots {
		f.try(c, DiscScan, discTier)
	}
	return f.mountBelow(ctx, s.game)
}

func (f *FS) openAll(ctx context.Context, list []*candidate) error {
	err := parallel.Each(ctx, len(list), func(i int) error {
		f.open(list[i])
		return nil
	})
	for _, c := range list {
		if c.reader != nil {
			f.readers[f.keyOf(c)] = c.reader
		}
	}
	return err
}

func (f *FS) chooseRules(all []*candidate, s *survey) error {
	f.detection = detect(all, s)
	f.profile = f.detection.choose(f.profile)
	f.order = cmp.Or(f.options.Order, f.profile.Order)
	if f.order != f.profile.Order && (f.profile.Engine != Kingdoms || f.order != Overlay && f.order != Date) {
		return fmt.Errorf("%s has no order %q; only Kingdoms has a choice, of %q or %q", f.profile.Title, f.order, Overlay, Date)
	}
	return nil
}

// takeArchives moves the archives at the top of a folder out of its loose files.
func (f *FS) takeArchives(root *disk.Node) (list []*candidate) {
	if root == nil {
		return nil
	}
	root.Children = slices.DeleteFunc(root.Children, func(n *disk.Node) bool {
		is := !n.IsDir && (names.IsGameArchive(n.Name) || f.profile != nil && f.profile.group(n.Name) >= 0 || startsLikeArchive(n))
		if is {
			list = append(list, &candidate{name: n.Name, node: n})
		}
		return is
	})
	return list
}

// takeArchivesBelow does the same for the subfolders that the profile searches.
func (f *FS) takeArchivesBelow(root *disk.Node) (list []*candidate) {
	if root == nil || f.profile == nil || len(f.profile.ArchiveFolders) == 0 {
		return nil
	}
	root.Walk(".", func(dir string, n *disk.Node) {
		if !n.IsDir || !f.profile.Searches(dir) {
			return
		}
		for _, c := range f.takeArchives(n) {
			c.name = dir + "/" + c.name
			list = append(list, c)
		}
	})
	return list
}

// adjust applies Options.With and Options.Without.
func (f *FS) adjust(list []*candidate, mods []*disk.Node) ([]*candidate, error) {
	for _, name := range f.options.Without {
		// Linux keeps names apart that differ only in case.
		hasExact := slices.ContainsFunc(list, func(c *candidate) bool { return c.name == name })
		count := len(list)
		list = slices.DeleteFunc(list, func(c *candidate) bool { return c.name == name || !hasExact && names.Equal(c.name, name) })
		if len(list) == count {
			return nil, fmt.Errorf("%s has no archive called %q", f.dir, name)
		}
	}
	for _, mod := range modCandidates(f.options.With, mods) {
		count := len(list)
		list = slices.DeleteFunc(list, func(c *candidate) bool {
			name := path.Base(c.name)
			return c.mod == nil && (names.Equal(name, path.Base(mod.name)) || names.Equal(name, mod.mod.Replaces))
		})
		mod.replaces = len(list) < count
		list = append(list, mod)
	}
	slices.SortStableFunc(list, func(a, b *candidate) int { return names.Compare(path.Base(a.name), path.Base(b.name)) })
	return list, nil
}

// try mounts c unless the game would refuse it.
func (f *FS) try(c *candidate, kind Kind, t tier) bool {
	err := c.err
	if c.reader != nil {
		err = f.profile.refusal(c.reader)
	}
	if err != nil {
		f.skip(c, err.Error(), false)
		return false
	}
	f.addCandidate(c, kind, t)
	return true
}

func (f *FS) skip(c *candidate, reason string, stray bool) {
	if c.mod == nil || !c.mod.OnTop || !c.node.IsDir {
		s := Skipped{Name: c.name, Path: c.node.Path, Reason: reason, Stray: stray, Mod: c.isMod()}
		if c.reader != nil {
			s.Version = c.reader.Version()
		}
		f.skipped = append(f.skipped, s)
	}
	if c.mod != nil && (c.mod.Force || c.mod.OnTop) && c.err == nil {
		f.addCandidate(c, Archive, folderTier)
	}
}

func (f *FS) addCandidate(c *candidate, kind Kind, t tier) {
	if c.mod != nil && c.mod.OnTop {
		t = onTop
	}
	s := &Source{Name: c.name, Path: c.node.Path, Kind: kind, Mod: c.isMod(), Reader: c.reader, folder: c.node, tier: t}
	if c.mod != nil && len(c.mod.Edits) > 0 {
		s.edited = newEdited(c.reader, c.node, c.mod.Edits)
	}
	f.add(s)
}

func (f *FS) add(s *Source) {
	s.mounted = len(f.sources)
	f.sources = append(f.sources, s)
}

// mountBelow deals with the archives in subfolders: map packs, and strays.
func (f *FS) mountBelow(ctx context.Context, root *disk.Node) error {
	if root == nil {
		return nil
	}
	var packs []*candidate
	isPack := pattern.New(f.profile.MapPacks)
	root.Walk(".", func(dir string, parent *disk.Node) {
		if !parent.IsDir {
			return // other mounts share its node
		}
		parent.Children = slices.DeleteFunc(parent.Children, func(n *disk.Node) bool {
			if n.IsDir {
				return false
			}
			c := candidate{name: dir + "/" + n.Name, node: n}
			if f.profile.MapPacks != "" && isPack.Match(c.name) {
				packs = append(packs, new(c))
				return false
			}
			stray := names.IsGameArchive(n.Name) || f.profile.group(n.Name) >= 0
			if stray {
				f.skip(&c, "it is in a subfolder, and the game only mounts archives at the top of its folder", true)
			}
			return stray
		})
	})
	if err := f.openAll(ctx, packs); err != nil {
		return err
	}
	for _, c := range packs {
		f.try(c, MapPack, lastTier)
	}
	return nil
}
