package export

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/codec/wav"
	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/store/tree"
)

// Record is one definition in the JSON. Its paths count from the target folder.
type Record struct {
	catalog.Place
	Title string `json:"title"`
	// Fields has keys in lower case, and those of inner sections as "damage/default".
	Fields map[string]string `json:"fields"`
	// Figures are as in [stats.Data], and so of the definition that the engine uses.
	Figures map[string]any `json:"figures,omitempty"`
	// Builds and Builders are a unit's place in the build tree, as a person can use it.
	Builds   []string `json:"builds,omitzero"`
	Builders []string `json:"builders,omitzero"`
	Engine   []string `json:"engine,omitempty"`
	Picture  string   `json:"picture,omitempty"`
	// Model is a render of a unit's model.
	Model  string   `json:"model,omitempty"`
	Sounds []string `json:"sounds"`
}

func writeJSON(ctx context.Context, out *output, p *painter, defs []*catalog.Def) error {
	art, err := p.paint(ctx, out, defs)
	if err != nil {
		return err
	}
	c := p.cat
	for _, kind := range catalog.Kinds {
		records, table := []Record{}, stats.Table{Kind: kind, Columns: stats.SchemaOf(c, kind).Figures()}
		for _, d := range defs {
			if d.Kind != kind {
				continue
			}
			row, _ := stats.RowOf(c, kind, d.Name)
			record := newRecord(d, row)
			record.Picture, record.Model, record.Sounds = art[d].Picture, art[d].Model, out.addSounds(c, d)
			records, table.Rows = append(records, record), append(table.Rows, row)
		}
		for i, figures := range table.Data().Rows {
			records[i].Figures = figures
		}
		data, err := json.MarshalIndent(records, "", "  ")
		if err != nil {
			return err
		}
		out.add(string(kind)+"s.json", append(data, '\n'))
		out.counts[string(kind)+"s"] = len(records)
	}
	return nil
}

func newRecord(d *catalog.Def, row stats.Row) Record {
	record := Record{Place: d.Place(), Title: d.Title(), Engine: d.Engine, Fields: map[string]string{}}
	for _, f := range d.Fields() {
		record.Fields[names.Fold(f.Key)] = f.Value
	}
	if d.Kind == catalog.Unit {
		record.Builds, record.Builders = namesOf(row.Builds()), namesOf(row.Builders())
	}
	return record
}

func namesOf(rows []stats.Row) []string {
	list := make([]string, len(rows))
	for i, r := range rows {
		list[i] = r.Name
	}
	return list
}

// addSounds returns their paths.
func (out *output) addSounds(c *catalog.Catalog, d *catalog.Def) []string {
	paths, refs := []string{}, c.Needs(d.Node())
	for i := 0; i < len(refs); i++ {
		switch to := refs[i].To; {
		case !to.Usable():
		case to.Kind == catalog.SoundClass:
			refs = append(refs, c.Needs(to)...)
		case to.Kind == catalog.Sound:
			path := "sounds/" + fileName(names.Stem(to.File.Path())) + ".wav"
			if _, have := out.files[path]; !have {
				f := playable(tree.FromLayer(to.File))
				f.Path = path
				out.files[path] = f
			}
			if !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// playable gives raw and DIGI samples the header that a browser needs. A file that does not read is left to fail where it is written.
func playable(f tree.File) tree.File {
	const riff = "RIFF"
	if head, err := f.ReadRange(0, int64(len(riff))); err != nil || string(head) == riff {
		return f
	}
	data, err := f.Read()
	if err != nil {
		return f
	}
	return tree.FromBytes(f.Path, wav.Playable(data))
}
