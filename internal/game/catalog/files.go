package catalog

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

// Doc is a parsed text file.
type Doc struct {
	File vfs.Layer
	Text *tdf.File // never nil
	Err  error
	// Defs holds, for one of [Catalog.Docs], its definitions in order. Of a Kingdoms unit it leaves out the weapons.
	Defs []*Def

	derived *memo.Map[string, any]
}

// FromText returns the result of a job that goes by a file's name and parsed text alone. It lasts as long as that text.
func FromText[V any](doc *Doc, job string, compute func() V) V {
	return doc.derived.Get(job, func() any { return compute() }).(V)
}

// contents is the names that a binary file holds or refers to.
type contents struct {
	names  []string
	folded map[string]bool
	// frameless has the folded names of the sequences with no frames.
	frameless map[string]bool
	err       error
}

var scratch = sync.Pool{New: func() any { return new([]byte) }}

// Read hands use the file's bytes, which it must not keep.
func (c *Catalog) Read(l vfs.Layer, use func([]byte) error) error {
	const largest = 16 << 20
	if l.Size() > largest {
		return ErrTooLarge
	}
	b := scratch.Get().(*[]byte)
	defer scratch.Put(b)
	if int64(cap(*b)) < l.Size() {
		// Pages that are never written cost nothing, while each step of a slow growth would.
		*b = make([]byte, min(largest, max(2<<20, 2*l.Size())))
	}
	*b = (*b)[:l.Size()]
	f, err := l.Open()
	if err != nil {
		return err
	}
	defer f.Close()
	if _, err := io.ReadFull(f, *b); err != nil {
		return err
	}
	c.Memo.WasRead(l)
	return use(*b)
}

// ErrTooLarge is the error for a definition or model that is not read.
var ErrTooLarge = errors.New("larger than the limit of 16 MiB for a definition or model")

func (c *Catalog) parse(doc *Doc) {
	type parsed struct {
		text    *tdf.File
		derived memo.Map[string, any]
	}
	kept, err := filememo.Try(c.Memo, "tdf "+string(c.FS.Profile().Engine), doc.File, func() (*parsed, error) {
		p := &parsed{text: new(tdf.File)}
		return p, c.Read(doc.File, func(data []byte) (err error) {
			p.text, err = Parser(c.FS.Profile())(data)
			return err
		})
	})
	doc.Text, doc.derived, doc.Err = kept.text, &kept.derived, err
}

// Parser returns the TDF parser of a profile's engine.
func Parser(p *vfs.Profile) func([]byte) (*tdf.File, error) {
	if p.Engine == vfs.Kingdoms {
		return tdf.ParseKingdoms
	}
	return tdf.Parse
}

// Doc parses a file that is no definition.
func (c *Catalog) Doc(l vfs.Layer) *Doc {
	return c.docs.Get(l, func() *Doc {
		doc := &Doc{File: l}
		c.parse(doc)
		return doc
	})
}

// GameData returns a file of the gamedata folder, or nil if it is missing or empty.
func (c *Catalog) GameData(name string) *Doc {
	if l, ok := c.FS.Winner(c.FS.Profile().Folders.GameData + "/" + name); ok && l.Size() > 0 {
		return c.Doc(l)
	}
	return nil
}

// Contents returns a model's textures, a terrain's features or an animation file's sequences.
func (c *Catalog) Contents(l vfs.Layer) ([]string, error) {
	found := c.look(l)
	return found.names, found.err
}

// Frameless returns the folded names of those textures or sequences of a file that have no frames.
func (c *Catalog) Frameless(l vfs.Layer) map[string]bool { return c.look(l).frameless }

const contentsJob = "contents"

func (c *Catalog) look(l vfs.Layer) contents {
	return filememo.Get(c.Memo, contentsJob, l, func() (found contents) {
		if names.Ext(l.Name()) == ".3do" {
			found.err = c.Read(l, func(data []byte) error {
				found = modelContents(data)
				return found.err
			})
			return found
		}
		f, err := l.Open()
		if err != nil {
			return contents{err: err}
		}
		defer f.Close()
		if names.Ext(l.Name()) != ".tnt" {
			return animationContents(f, l.Size())
		}
		m, err := tnt.NewReader(f, l.Size())
		if err != nil {
			return contents{err: err}
		}
		return contents{names: m.Features}
	})
}

// Learn takes a file's [Catalog.Contents] from bytes that are at hand, so that it is not unpacked again for them.
func (c *Catalog) Learn(l vfs.Layer, data []byte) {
	switch names.Ext(l.Name()) {
	case ".3do":
		filememo.Get(c.Memo, contentsJob, l, func() contents { return modelContents(data) })
	case ".gaf":
		filememo.Get(c.Memo, contentsJob, l, func() contents { return animationContents(bytes.NewReader(data), l.Size()) })
	}
}

func modelContents(data []byte) contents {
	textures, err := model.Textures(data)
	return contents{names: textures, err: err}
}

func animationContents(r io.ReaderAt, size int64) (found contents) {
	sprites, err := gaf.NewReader(r, size)
	if err != nil {
		return contents{err: err}
	}
	for _, s := range sprites.Sequences {
		found.names = append(found.names, s.Name)
		if s.Frames == 0 {
			if found.frameless == nil {
				found.frameless = map[string]bool{}
			}
			found.frameless[names.Fold(s.Name)] = true
		}
	}
	// Most files hold one sequence or a few, which are found as fast without a map.
	const few = 8
	if len(found.names) > few {
		found.folded = make(map[string]bool, len(found.names))
		for _, name := range found.names {
			found.folded[names.Fold(name)] = true
		}
	}
	return found
}

func (c contents) has(name string) bool {
	if c.folded != nil {
		return names.Lookup(c.folded, name)
	}
	return slices.ContainsFunc(c.names, func(held string) bool { return names.Equal(held, name) })
}

// index maps the folded names that some files define to the first definition of each.
func (c *Catalog) index(kind Kind, files func() []vfs.Layer, namesIn func(vfs.Layer) []string) map[string]Node {
	return c.indexes.Get(kind, func() map[string]Node {
		layers, index := files(), map[string]Node{}
		found, _ := parallel.Map(context.Background(), len(layers), func(i int) []string { return namesIn(layers[i]) })
		for i, l := range layers {
			for _, name := range found[i] {
				if key := names.Fold(name); !index[key].Found() {
					index[key] = Node{Kind: kind, Name: name, File: l}
				}
			}
		}
		return index
	})
}

// Texture finds a model's texture: the first of its name, with logos.gaf searched last.
func (c *Catalog) Texture(name string) Node { return pick(Texture, name, c.textures()) }

func (c *Catalog) textures() map[string]Node {
	return c.index(Texture, func() []vfs.Layer {
		var first, last []vfs.Layer
		for _, l := range c.Files(game.Textures) {
			if names.Equal(l.Name(), game.TeamTextures) {
				last = append(last, l)
			} else {
				first = append(first, l)
			}
		}
		return append(first, last...)
	}, func(l vfs.Layer) []string { return c.look(l).names })
}

func pick(kind Kind, name string, index map[string]Node) Node {
	if n := names.Lookup(index, name); n.Found() {
		return n
	}
	return Node{Kind: kind, Name: name}
}

// FileFor finds the file of a folder that a value names.
func (c *Catalog) FileFor(kind Kind, folder *game.Folder, value string) Node {
	return c.fileAt(kind, folder.Path(c.FS.Profile(), value))
}

func (c *Catalog) fileAt(kind Kind, name string) Node {
	if l, ok := c.FS.Winner(name); ok {
		return Node{Kind: kind, Name: l.Path(), File: l}
	}
	return Node{Kind: kind, Name: name}
}
