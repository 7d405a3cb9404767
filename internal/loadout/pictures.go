package loadout

import (
	"container/list"
	"slices"
	"sync"

	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/vfs"
)

const cacheSize = 64 << 20

// Drawn is an encoded picture.
type Drawn struct {
	Data  []byte
	Notes []string
}

// Picture returns l drawn in the way that how spells out. It calls draw unless
// the picture is among the latest 64 MiB, and none of its files has changed.
func (v *Loadout) Picture(l vfs.Layer, how string, draw func() (Drawn, error)) (Drawn, error) {
	key := pictureKey{path: l.Path(), file: filememo.Identify(l), how: how}
	if p, ok := v.pictures.get(v.FS, key); ok {
		return p, nil
	}
	p, err := draw()
	if err == nil {
		v.pictures.put(v.FS, key, p)
	}
	return p, err
}

type pictureKey struct {
	path, how string
	file      filememo.ID
}

type cachedPicture struct {
	key     pictureKey
	picture Drawn
}

// pictureCache serves one mount, the latest.
type pictureCache struct {
	mu     sync.Mutex
	mount  *vfs.FS
	inputs map[render.Kind][]filememo.ID
	size   int
	recent list.List // of cachedPicture, the latest used first
	known  map[pictureKey]*list.Element
}

// moveTo keeps the pictures that would look the same in f.
func (c *pictureCache) moveTo(f *vfs.FS) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.mount = f
	if len(c.known) == 0 {
		return
	}
	before := c.inputs
	c.inputs = identifyInputs(f)
	changed := map[render.Kind]bool{}
	for kind, files := range c.inputs {
		changed[kind] = !slices.Equal(files, before[kind])
	}
	for key, e := range c.known {
		if changed[render.KindOf(key.path)] || !filememo.Holds(f, key.path, key.file) {
			c.remove(e)
		}
	}
}

func identifyInputs(f *vfs.FS) map[render.Kind][]filememo.ID {
	ids := map[render.Kind][]filememo.ID{}
	for kind, files := range render.Inputs(f) {
		ids[kind] = make([]filememo.ID, len(files))
		for i, l := range files {
			ids[kind][i] = filememo.Identify(l)
		}
	}
	return ids
}

func (c *pictureCache) get(f *vfs.FS, key pictureKey) (Drawn, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.known[key]
	if e == nil || f != c.mount {
		return Drawn{}, false
	}
	c.recent.MoveToFront(e)
	return e.Value.(cachedPicture).picture, true
}

func (c *pictureCache) put(f *vfs.FS, key pictureKey, p Drawn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if f != c.mount || c.known[key] != nil {
		return
	}
	if len(c.known) == 0 {
		c.known, c.inputs = map[pictureKey]*list.Element{}, identifyInputs(f)
	}
	c.known[key] = c.recent.PushFront(cachedPicture{key: key, picture: p})
	c.size += cap(p.Data)
	for c.size > cacheSize {
		c.remove(c.recent.Back())
	}
}

func (c *pictureCache) remove(e *list.Element) {
	gone := c.recent.Remove(e).(cachedPicture)
	delete(c.known, gone.key)
	c.size -= cap(gone.picture.Data)
}
