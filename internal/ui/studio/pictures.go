package studio

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/vfs"
)

const (
	thumbnailSide = 160
	startAngle    = 30
)

// pictureRequest says what to draw: a file in some way, or a definition.
type pictureRequest struct {
	file                    vfs.Layer
	def                     *catalog.Def
	as                      string
	sequence, angle, schema int
	// button names an entry of an animation, whose first frame is the button at rest.
	button string
}

func (q *request) draw(asked pictureRequest) (loadout.Drawn, error) {
	file, how := asked.file, fmt.Sprintf("%s %d %d %d %q", asked.as, asked.sequence, asked.angle, asked.schema, asked.button)
	if asked.def != nil {
		c, err := q.view.Catalog()
		if err != nil {
			return loadout.Drawn{}, err
		}
		source := render.PortraitSource(c, asked.def)
		if !source.Usable() {
			return loadout.Drawn{}, render.ErrNoPortrait
		}
		file, how = source.File, fmt.Sprintf("%s of a %s: %s", asked.as, asked.def.Kind, source.Name)
	}
	return q.view.Picture(file, how, func() (loadout.Drawn, error) {
		ctx := q.r.Context()
		select {
		case q.server.drawing <- struct{}{}:
			defer func() { <-q.server.drawing }()
		case <-ctx.Done():
			return loadout.Drawn{}, ctx.Err()
		}
		var b bytes.Buffer
		notes, err := q.encode(ctx, &b, asked)
		return loadout.Drawn{Data: b.Bytes(), Notes: notes}, err
	})
}

func (q *request) encode(ctx context.Context, b *bytes.Buffer, asked pictureRequest) (render.Notes, error) {
	var picture *render.Picture
	var err error
	switch {
	case asked.def != nil:
		picture, err = q.view.Renderer.Portrait(ctx, asked.def)
	case asked.file.Size() > maxPreview:
		err = checkPreviewSize(asked.file)
	case asked.button != "":
		picture, err = q.view.Renderer.Still(asked.file, asked.button)
	case asked.as == "gif":
		a, err := q.view.Renderer.Animation(asked.file, "#"+strconv.Itoa(asked.sequence))
		if err != nil {
			return nil, err
		}
		a.Loops = true // a single showing would be over before anyone looked
		return a.Notes, a.WriteGIF(b)
	case asked.as == "turn":
		picture, err = q.view.Renderer.Render(ctx, asked.file, render.View{Angle: float64(asked.angle), Size: render.DefaultView.Size})
	default:
		picture, err = q.view.Renderer.Draw(ctx, asked.file, render.Request{As: strings.TrimPrefix(asked.as, "thumbnail"), Sequence: "#" + strconv.Itoa(asked.sequence), Side: 4096, Schema: asked.schema})
	}
	if err != nil {
		return nil, err
	}
	if asked.as == "thumbnail" {
		picture = picture.Fit(thumbnailSide)
	}
	return picture.Notes, picture.WritePNG(b)
}

// isCached answers for a picture that the browser has. One cannot change within a view, so it need not be drawn to find that out.
func (q *request) isCached() bool {
	tag := strconv.Quote(q.stamp())
	q.w.Header().Set("Etag", tag)
	if q.r.Header.Get("If-None-Match") != tag {
		return false
	}
	q.w.WriteHeader(http.StatusNotModified)
	return true
}

func (q *request) servePicture(asked pictureRequest, name string) error {
	if q.isCached() {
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
	if q.query.Has("download") {
		q.attach(name + "." + format)
	}
	return q.sendRanges("image/"+format, bytes.NewReader(p.Data))
}

func (q *request) picture(l vfs.Layer) error {
	asked := pictureRequest{file: l, as: q.query.Get("as"), sequence: q.number("sequence"), angle: q.number("angle") % 360, schema: q.number("schema")}
	return q.servePicture(asked, names.Stem(l.Name()))
}

func (q *request) portrait() error {
	_, d, err := q.findDefinition()
	if err != nil {
		return err
	}
	return q.servePicture(pictureRequest{def: d, as: q.query.Get("as")}, d.Name)
}
