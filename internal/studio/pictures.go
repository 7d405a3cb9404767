package studio

import (
	"bytes"
	"container/list"
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/catalog"
	"github.com/hapi/hapi/internal/live"
	"github.com/hapi/hapi/internal/render"
	"github.com/hapi/hapi/vfs"
)

const (
	thumbnailSide = 160
	startAngle    = 30
	cacheSize     = 64 << 20
)

// pictureRequest says what to draw: a file in some way, or a definition.
type pictureRequest struct {
	file            vfs.Layer
	def             *catalog.Def
	as              string
	sequence, angle int
}

type drawnPicture struct {
	asked pictureRequest
	data  []byte
	notes []string
}

// pictureCache keeps the pictures of one view of the install, up to cacheSize bytes.
type pictureCache struct {
	mu     sync.Mutex
	view   *live.View
	size   int
	recent *list.List
	known  map[pictureRequest]*list.Element
}

func (c *pictureCache) get(view *live.View, asked pictureRequest) (drawnPicture, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.view != view {
		c.view, c.size, c.recent, c.known = view, 0, list.New(), map[pictureRequest]*list.Element{}
	}
	e := c.known[asked]
	if e == nil {
		return drawnPicture{}, false
	}
	c.recent.MoveToFront(e)
	return e.Value.(drawnPicture), true
}

func (c *pictureCache) put(view *live.View, p drawnPicture) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.view != view || c.known[p.asked] != nil {
		return
	}
	c.known[p.asked] = c.recent.PushFront(p)
	for c.size += cap(p.data); c.size > cacheSize; {
		oldest := c.recent.Remove(c.recent.Back()).(drawnPicture)
		delete(c.known, oldest.asked)
		c.size -= cap(oldest.data)
	}
}

func (q *request) draw(asked pictureRequest) (drawnPicture, error) {
	if p, ok := q.server.pictures.get(q.View, asked); ok {
		return p, nil
	}
	ctx := q.r.Context()
	select {
	case q.server.drawing <- struct{}{}:
		defer func() { <-q.server.drawing }()
	case <-ctx.Done():
		return drawnPicture{}, ctx.Err()
	}
	var b bytes.Buffer
	notes, err := q.encode(ctx, &b, asked)
	p := drawnPicture{asked, b.Bytes(), notes}
	if err == nil {
		q.server.pictures.put(q.View, p)
	}
	return p, err
}

func (q *request) encode(ctx context.Context, b *bytes.Buffer, asked pictureRequest) (render.Notes, error) {
	var picture *render.Picture
	var err error
	switch {
	case asked.def != nil:
		picture, err = q.Portrait(ctx, asked.def)
	case asked.file.Size() > maxPreview:
		err = checkPreviewSize(asked.file)
	case asked.as == "gif":
		a, err := q.Animation(asked.file, "#"+strconv.Itoa(asked.sequence))
		if err != nil {
			return nil, err
		}
		a.Loops = true // a single showing would be over before anyone looked
		return a.Notes, a.WriteGIF(b)
	case asked.as == "turn":
		picture, err = q.Render(ctx, asked.file, render.View{Angle: float64(asked.angle), Size: render.DefaultView.Size})
	default:
		picture, err = q.Draw(ctx, asked.file, render.Request{As: strings.TrimPrefix(asked.as, "thumbnail"), Sequence: "#" + strconv.Itoa(asked.sequence), Side: 4096})
	}
	if err != nil {
		return nil, err
	}
	if asked.as == "thumbnail" {
		picture = picture.Fit(thumbnailSide)
	}
	return picture.Notes, picture.WritePNG(b)
}

func (q *request) servePicture(asked pictureRequest, name string) error {
	// A picture cannot change within one view, so the browser need not have it drawn to find that out.
	tag := fmt.Sprintf(`"%x"`, q.Mounted.UnixNano())
	if q.w.Header().Set("Etag", tag); q.r.Header.Get("If-None-Match") == tag {
		q.w.WriteHeader(http.StatusNotModified)
		return nil
	}
	p, err := q.draw(asked)
	if err != nil {
		return err
	}
	format := "png"
	if asked.as == "gif" && asked.def == nil {
		format = "gif"
	}
	if q.w.Header().Set("Content-Type", "image/"+format); q.query.Has("download") {
		q.attach(name + "." + format)
	}
	http.ServeContent(q.w, q.r, "", time.Time{}, bytes.NewReader(p.data))
	return nil
}

func (q *request) picture() error {
	l, err := q.layer(q.query.Get("source"))
	if err != nil {
		return err
	}
	return q.servePicture(pictureRequest{file: l, as: q.query.Get("as"), sequence: q.number("sequence"), angle: q.number("angle") % 360}, names.Stem(l.Name()))
}

func (q *request) portrait() error {
	_, d, err := q.findDefinition()
	if err != nil {
		return err
	}
	return q.servePicture(pictureRequest{def: d, as: q.query.Get("as")}, d.Name)
}
