package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// objMaterial is one that a library defines. Its image is read only if a face uses it.
type objMaterial struct {
	Material
	library string
	texture textureMap
	// index is its place in the scene, or None until it is used.
	index int
}

// textureMap is what a map_Kd statement says.
type textureMap struct {
	file          string
	scale, offset [2]float64
	wrap          Wrap
}

// apply turns an OBJ's coordinates, which count from the bottom, into a place in the image.
func (t textureMap) apply(uv [2]float64) [2]float64 {
	if t.file != "" {
		uv = [2]float64{float64(uv[0]*t.scale[0]) + t.offset[0], float64(uv[1]*t.scale[1]) + t.offset[1]}
	}
	return [2]float64{uv[0], 1 - uv[1]}
}

func (r *objReader) library(name string) error {
	if r.libraries[name] {
		return nil
	}
	r.libraries[name] = true
	data, err := r.files.read(name)
	if err != nil {
		return err
	}
	current := new(objMaterial)
	err = eachStatement(data, func(keyword, rest string) (err error) {
		switch keyword {
		case "newmtl":
			r.definitions++
			if r.definitions > mostMaterials {
				return errTooManyMaterials
			}
			// A part of the text would keep all of it in memory.
			current = &objMaterial{Material: Material{Name: strings.Clone(rest), Color: White}, library: name, index: None}
			r.materials[current.Name] = current
		case "Kd":
			err = parseColor(rest, &current.Color)
		case "d":
			err = parseNumbers(strings.TrimPrefix(rest, "-halo"), current.Color[3:])
		case "map_Kd":
			current.texture, err = parseTextureMap(strings.Clone(rest))
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// parseColor reads linear levels, as Blender writes them. One number stands for all three.
func parseColor(rest string, into *[4]float64) error {
	if !strings.Contains(rest, " ") {
		rest = strings.Repeat(rest+" ", 3)
	}
	if err := parseNumbers(rest, into[:3]); err != nil {
		return err
	}
	into[0], into[1], into[2] = fromLinear(into[0]), fromLinear(into[1]), fromLinear(into[2])
	return nil
}

// parseTextureMap reads the options before a file's name, which may have spaces.
func parseTextureMap(rest string) (textureMap, error) {
	t := textureMap{scale: [2]float64{1, 1}}
	for {
		option, after := cutWord(rest)
		switch option {
		case "-s":
			rest = cutNumbers(after, t.scale[:])
		case "-o":
			rest = cutNumbers(after, t.offset[:])
		case "-t", "-mm", "-bm", "-boost", "-texres":
			rest = cutNumbers(after, nil)
		case "-clamp", "-blendu", "-blendv", "-cc", "-imfchan", "-type":
			var value string
			value, rest = cutWord(after)
			if option == "-clamp" && value == "on" {
				t.wrap = Clamp
			}
		default:
			t.file = strings.Trim(rest, `"`)
			if t.file == "" {
				return t, errors.New("map_Kd names no file")
			}
			return t, nil
		}
	}
}

// cutNumbers takes up to three numbers off a text, and stores as many as there is room for.
func cutNumbers(rest string, into []float64) string {
	for i := range 3 {
		word, after := cutWord(rest)
		v, err := strconv.ParseFloat(word, 64)
		if err != nil {
			break
		}
		if i < len(into) {
			into[i] = v
		}
		rest = after
	}
	return rest
}

// emptySlots are what Blender's exporters call the material of faces that have none.
var emptySlots = []string{"", "(null)", "None"}

func (r *objReader) use(name string) (err error) {
	m := r.materials[name]
	if m == nil && !slices.Contains(emptySlots, name) {
		return fmt.Errorf("no library defines the material %q", name)
	}
	r.material = cmp.Or(m, &objMaterial{index: None})
	if m == nil || m.index != None {
		return nil
	}
	if m.texture.file != "" {
		m.Image, err = r.files.read(m.texture.file)
		if err != nil {
			return fmt.Errorf("%s: material %q: %w", m.library, name, err)
		}
		// Exporters leave a grey Kd beside an image, and mean nothing by it.
		copy(m.Color[:3], White[:])
		m.Wrap = [2]Wrap{m.texture.wrap, m.texture.wrap}
	}
	m.index = len(r.scene.Materials)
	r.scene.Materials = append(r.scene.Materials, m.Material)
	return nil
}
