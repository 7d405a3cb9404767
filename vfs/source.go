package vfs

import (
	"bytes"
	"io"
	"io/fs"
	"iter"
	"os"
	"time"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/fsview"
	"github.com/hapi/hapi/internal/base/names"
)

// Kind says how the game reaches a source.
type Kind string

// The kinds of source.
const (
	Loose    Kind = "loose"     // the files in the game's folder
	Archive  Kind = "archive"   // an archive there
	Disc     Kind = "disc"      // an archive on the disc
	DiscScan Kind = "disc-scan" // an archive past its group's slots, reached only by the disc scan
	MapPack  Kind = "map-pack"  // a Kingdoms map, opened when it is picked
)

// LooseName is the name of the [Loose] source.
const LooseName = "(loose files)"

// Source is something that is mounted. Do not change its fields.
type Source struct {
	Name string
	Path string // on disk
	Kind Kind
	// Priority is 0 for the source that wins over all others, then 1, and so
	// on. Under [Date] it only breaks ties.
	Priority int
	// Mod is set for a source from [Options.With].
	Mod bool
	// Reader is nil for a folder.
	Reader *hpi.Reader

	folder  *disk.Node
	edited  *edited
	mounted int // its place in mount order
	tier    tier
}

// SameAs reports whether two mounts' sources are one unedited archive, read once and ranked alike. See [Options.Reuse].
func (s *Source) SameAs(other *Source) bool {
	return s.Reader != nil && s.Reader == other.Reader && s.edited == nil && other.edited == nil &&
		s.Name == other.Name && s.Kind == other.Kind && s.Mod == other.Mod && s.tier == other.tier
}

// A tier ranks sources before the order does.
type tier int

const (
	onTop tier = iota
	looseTier
	folderTier
	discTier
	lastTier
)

// Skipped is an archive that the game does not mount.
type Skipped struct {
	Name   string // its path from the game's folder
	Path   string // on disk
	Reason string
	// Stray is set if the game never looks at the file, as opposed to refusing it.
	Stray bool
	// Version is 0 if the file does not open as an archive, or was not opened.
	Version hpi.Version
	// Mod is set for an archive from [Options.With].
	Mod bool
}

// Layer is one source's copy of a file. Layers can be compared with ==.
type Layer struct {
	Source *Source

	entry *hpi.Entry
	file  *disk.Node
	in    *folder
}

// File is an open file of an install.
type File interface {
	fs.File
	io.Seeker
	io.ReaderAt
}

// Name returns the file's base name as its source spells it.
func (l Layer) Name() string {
	if l.entry != nil {
		return l.entry.Name
	}
	return l.file.Name
}

// Path returns the file's path. A folder has one spelling across all sources.
func (l Layer) Path() string { return names.Join(l.in.path, l.Name()) }

// Size returns the file's length.
func (l Layer) Size() int64 {
	if l.entry != nil {
		return l.entry.Size
	}
	return l.file.Size
}

// Modified returns the file's date, or the zero time if its archive keeps none.
func (l Layer) Modified() time.Time {
	if l.entry != nil {
		return l.entry.Modified()
	}
	return l.file.Modified
}

// Entry returns the file's entry in its archive, or nil if it is on disk or an [Edit].
func (l Layer) Entry() *hpi.Entry { return l.entry }

// DiskPath returns the file's path on disk, or "" if it is in an archive or an [Edit].
func (l Layer) DiskPath() string {
	if l.file == nil {
		return ""
	}
	return l.file.Path
}

// Open opens this copy, whether or not it wins.
func (l Layer) Open() (File, error) {
	if l.entry != nil {
		f, err := l.entry.Open()
		if err != nil {
			return nil, err
		}
		return f, nil
	}
	if l.file.Path == "" {
		return memoryFile{Reader: bytes.NewReader(l.Source.edited.data[l.file]), layer: l}, nil
	}
	f, err := disk.OpenRegular(l.file.Path)
	if err != nil {
		return nil, err
	}
	return looseFile{f, l}, nil
}

// looseFile describes itself as its folder's listing does.
type looseFile struct {
	*os.File
	layer Layer
}

func (f looseFile) Stat() (fs.FileInfo, error) { return f.layer.info(), nil }

func (l Layer) info() *fsview.Info {
	return &fsview.Info{Base: l.Name(), Length: l.Size(), Modified: l.Modified(), Origin: l}
}

func (l Layer) isDir() bool { return l.entry != nil && l.entry.IsDir || l.entry == nil && l.file.IsDir }

// children yields what a folder's layer holds, as stored, less names that no path reaches.
func (l Layer) children(in *folder) iter.Seq[Layer] {
	return func(yield func(Layer) bool) {
		if l.entry == nil {
			for _, file := range l.file.Children {
				if names.Plain(file.Name) && fs.ValidPath(file.Name) && !yield(l.Source.layerOf(file, in)) {
					return
				}
			}
			return
		}
		for entry := range l.entry.Children() {
			if names.Plain(entry.Name) && !yield(Layer{Source: l.Source, entry: entry, in: in}) {
				return
			}
		}
	}
}

func (s *Source) layerOf(n *disk.Node, in *folder) Layer {
	if s.edited != nil && s.edited.entries[n] != nil {
		return Layer{Source: s, entry: s.edited.entries[n], in: in}
	}
	return Layer{Source: s, file: n, in: in}
}

func (s *Source) root() Layer {
	if s.edited != nil {
		return Layer{Source: s, file: s.edited.root}
	}
	if s.Reader != nil {
		return Layer{Source: s, entry: s.Reader.Root()}
	}
	return Layer{Source: s, file: s.folder}
}

// Dropped reports whether the engine discards this copy for being loose; see [Profile.DropsLoose].
func (l Layer) Dropped(p *Profile) bool { return l.Source.Kind == Loose && p.DropsLoose(l.Path()) }
