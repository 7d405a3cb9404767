package script_test

import (
	"bytes"
	"io/fs"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/script/bos"
)

func TestCorpusComesBackByteForByte(t *testing.T) {
	t.Parallel()
	plain := 0
	for name, data := range testkit.CorpusScripts(t) {
		d, err := script.Decompile(name, data)
		switch {
		case err != nil:
			t.Error(err)
		case !d.Exact, slices.Contains(d.Needs, "asm"):
			t.Errorf("%s: exact is %v, and it needs %v", name, d.Exact, d.Needs)
		case len(d.Needs) == 0:
			plain++
		}
	}
	if plain < 451 {
		t.Errorf("only %d scripts need no pragma", plain)
	}
}

// mayhem returns Total Mayhem's files by folded name, and options that include from them.
func mayhem(t testing.TB) (map[string][]byte, bos.Options) {
	files := map[string][]byte{}
	for name, data := range testkit.MayhemScripts(t) {
		files[names.Fold(name)] = data
	}
	return files, bos.Options{Dialect: bos.Scriptor, Include: func(_, name string) (bos.Source, error) {
		data, ok := files[names.Fold(name)]
		if !ok {
			return bos.Source{}, fs.ErrNotExist
		}
		return bos.Source{Name: name, Text: text.Decode(data)}, nil
	}}
}

func TestCorpusSourcesGiveTheirScripts(t *testing.T) {
	t.Parallel()
	files, options := mayhem(t)
	var broken []string
	pairs, same := 0, 0
	for name, data := range files {
		if path.Ext(name) != ".bos" {
			continue
		}
		source := bos.Source{Name: name, Text: text.Decode(data)}
		// Some include a header of the base game's, which the corpus lacks.
		err := bos.Compile(source, bos.Options{Include: options.Include}).Err()
		if err != nil && !strings.Contains(names.Fold(err.Error()), "smokeunit.h is not found") {
			broken = append(broken, name)
		}
		want, paired := files[strings.TrimSuffix(name, ".bos")+".cob"]
		if paired {
			pairs++
		}
		for _, options.AngleScale = range []float64{182, 182.0444} {
			if paired && bytes.Equal(bos.Compile(source, options).Bytes, want) {
				same++
				break
			}
		}
	}
	slices.Sort(broken)
	if want := []string{"armthorn.bos"}; !slices.Equal(broken, want) {
		t.Errorf("%v do not compile, want %v", broken, want)
	}
	if pairs != 485 || same < 453 {
		t.Errorf("%d of %d sources give the very bytes, want 453 of 485", same, pairs)
	}
}

// An edit leaves the rest of a script as it was, whichever compiler made it.
func TestCorpusSourcesKeepTheirMeaningWhenEdited(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	files, _ := mayhem(t)
	for name, data := range files {
		testkit.Write(dir, name, string(data))
	}
	c, edited := new(script.Compiler), 0
	for name := range files {
		earlier := files[strings.TrimSuffix(name, ".bos")+".cob"]
		if !script.IsSource(name) {
			continue
		}
		source := testkit.Must(script.ReadSource(filepath.Join(dir, name)))
		if !testkit.Must(c.Succeed(source, earlier, script.Settings{})).Same {
			continue
		}
		edited++
		source.Text = strings.TrimRight(source.Text, "\x1a") + "\nAdded() { sleep 5; }\n"
		next := testkit.Must(c.Succeed(source, earlier, script.Settings{}))
		was := testkit.Must(cob.Decode(earlier)).Code
		if next.Same || next.Script == nil || !slices.EqualFunc(next.Script.Code[:len(was)], was, func(a, b uint32) bool {
			// Angles may differ in their last digits.
			return a == b || a>>24 != 0x10 && math.Abs(float64(int32(a-b))) <= 1+math.Abs(float64(int32(b)))/4000
		}) {
			t.Errorf("%s changes in %s", name, next.Reading)
		}
	}
	if edited < 473 {
		t.Errorf("only %d sources give their scripts", edited)
	}
}

func BenchmarkRoundtrip(b *testing.B) {
	files, _ := mayhem(b)
	b.ReportAllocs()
	for b.Loop() {
		for name, data := range files {
			if script.IsCompiled(name) {
				testkit.Must(script.Decompile(name, data))
			}
		}
	}
}

func BenchmarkCompile(b *testing.B) {
	files, options := mayhem(b)
	b.ReportAllocs()
	for b.Loop() {
		for name, data := range files {
			if script.IsSource(name) {
				bos.Compile(bos.Source{Name: name, Text: text.Decode(data)}, options)
			}
		}
	}
}
