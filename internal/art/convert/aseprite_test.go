package convert_test

import (
	"bytes"
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/testkit"
)

// asepriteSheet has three frames, trimmed from a canvas of 8 x 4. Their names do not sort as they are ordered.
func asepriteSheet(tags string, asHash bool) folder {
	var frames []string
	for i, f := range []struct{ x, w, left, milliseconds int }{{0, 1, 0, 100}, {1, 1, 5, 200}, {2, 2, 3, 50}} {
		keys := fmt.Sprintf(`"frame": {"x": %d, "y": 0, "w": %d, "h": 1}, "rotated": false, "trimmed": true,
			"spriteSourceSize": {"x": %d, "y": 1, "w": %[2]d, "h": 1}, "sourceSize": {"w": 8, "h": 4}, "duration": %[4]d`, f.x, f.w, f.left, f.milliseconds)
		if asHash {
			frames = append(frames, fmt.Sprintf(`"bird %d.aseprite": {%s}`, 9-i, keys))
		} else {
			frames = append(frames, `{"filename": "bird.aseprite", `+keys+`}`)
		}
	}
	list := "[" + strings.Join(frames, ",") + "]"
	if asHash {
		list = "{" + strings.Join(frames, ",") + "}"
	}
	return folder{
		"sheet.png": pngOf(row(colors[red], colors[green], colors[blue], colors[white])),
		"data.json": []byte(`{"frames": ` + list + `, "meta": {"image": "C:\\art\\sheet.png", "size": {"w": 4, "h": 1}, "frameTags": [` + tags + `]}}`),
	}
}

func TestAsepriteSheetByEitherFileOrItsFolder(t *testing.T) {
	t.Parallel()
	for _, asHash := range []bool{false, true} {
		files := asepriteSheet("", asHash)
		files["other.json"] = []byte(`["of another program"]`)
		renamed := folder{"a.png": files["sheet.png"], "a.json": files["data.json"]}
		for _, s := range []convert.Source{files.source("data.json"), files.source(""), renamed.source("a.png"), renamed.source("a.json")} {
			file := build(t, inGame(t), s, "data.gaf", convert.SpriteOptions{})
			got := outline(file)
			for _, f := range file.Sequences[0].Frames {
				got += f.Image.Anchor.String()
			}
			if got != "data: 3[ 196 ] 6[ 46 ] 2[ 21 231 ]; (4,1)(-1,1)(1,1)" {
				t.Errorf("%q, hash %t: got %s", s.Name, asHash, got)
			}
		}
		if got := outline(build(t, inGame(t), renamed.source("a.png"), "a.gaf", convert.SpriteOptions{Cell: image.Pt(2, 1)})); got != "a: 2[ 196 46 ] 2[ 21 231 ]; " {
			t.Errorf("with a cell, got %s", got)
		}
	}
}

func TestAsepriteTagsAreSequences(t *testing.T) {
	t.Parallel()
	for keys, want := range map[string]string{
		`"to": 1, "direction": "forward"`:                 "t true 196 46; a true 21; ",
		`"to": 2, "direction": "reverse", "repeat": "1"`:  "t false 21 46 196; ",
		`"to": 2, "direction": "forward", "repeat": "2"`:  "t false 196 46 21 196 46 21; ",
		`"to": 2, "direction": "pingpong"`:                "t true 196 46 21 46; ",
		`"to": 2, "direction": "pingpong_reverse"`:        "t true 21 46 196 46; ",
		`"to": 2, "direction": "pingpong", "repeat": "2"`: "t false 196 46 21 46 196; ",
		`"to": 0, "direction": "pingpong"`:                "t true 196; a true 46 21; ",
	} {
		got := ""
		for _, s := range build(t, inGame(t), asepriteSheet(`{"name": "t", "from": 0, `+keys+`}`, true).source("data.json"), "a.gaf", convert.SpriteOptions{}).Sequences {
			got += fmt.Sprint(s.Name, " ", s.Loops)
			for _, f := range s.Frames {
				got += fmt.Sprint(" ", f.Image.Pix[0])
			}
			got += "; "
		}
		if got != want {
			t.Errorf("%s: got %s", keys, got)
		}
	}
}

func TestBadAsepriteSheetsAreRefused(t *testing.T) {
	t.Parallel()
	for want, edit := range map[string][2]string{
		"frame 0: it is rotated":     {`"rotated": false`, `"rotated": true`},
		"frame 2: it is not a part":  {`"x": 2`, `"x": 3`},
		"sheet of 5 x 1":             {`"w": 4`, `"w": 5`},
		"lost.png":                   {"sheet.png", "lost.png"},
		`tag "t": it has the frames`: {`"to": 1`, `"to": 3`},
		"limit of 65535 frames":      {`"to": 1`, `"to": 1, "repeat": "99999999999"`},
		"unknown direction":          {`"to": 1`, `"to": 1, "direction": "up"`},
		"not valid JSON":             {`"meta"`, `meta`},
	} {
		files := asepriteSheet(`{"name": "t", "from": 0, "to": 1}`, false)
		files["data.json"] = bytes.Replace(files["data.json"], []byte(edit[0]), []byte(edit[1]), 1)
		_, err := inGame(t).Sprites(t.Context(), files.source("data.json"), "a.gaf", convert.SpriteOptions{})
		testkit.WantError(t, err, "data.json", want)
	}
}
