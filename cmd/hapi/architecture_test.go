package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/testkit"
)

const module = "github.com/hapi/hapi/"

// layer is a name in the table of packages: one folder, or with "/..." all the folders from there down.
type layer struct {
	name string
	row  int
}

func (l layer) holds(dir string) bool {
	top, isFamily := strings.CutSuffix(l.name, "/...")
	return dir == top || isFamily && strings.HasPrefix(dir, top+"/")
}

// readLayers reads the table in the page on architecture. A name that is not bold lies under internal/.
func readLayers(page string) []layer {
	_, table, _ := strings.Cut(page, "| Packages | Job |\n")
	table, _, _ = strings.Cut(table, "\n\n")
	nameInCell := regexp.MustCompile("(\\*\\*)?`([^`]+)`")
	var layers []layer
	for row, line := range strings.Split(table, "\n") {
		firstCell := strings.Split(line, "|")[1]
		for _, match := range nameInCell.FindAllStringSubmatch(firstCell, -1) {
			bold, name := match[1] != "", match[2]
			if !bold && !strings.HasPrefix(name, "cmd/") {
				name = "internal/" + name
			}
			layers = append(layers, layer{name: name, row: row})
		}
	}
	return layers
}

// eachSource parses the product's Go files, for every platform.
func eachSource(root fs.FS, mode parser.Mode, use func(name string, file *ast.File)) {
	testkit.Check(fs.WalkDir(root, ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hidden := name != "." && strings.HasPrefix(d.Name(), ".")
		if d.IsDir() && (hidden || d.Name() == "testdata" || slices.Contains([]string{"bench", "tools", "internal/testkit"}, name)) {
			return fs.SkipDir
		}
		if path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		use(name, testkit.Must(parser.ParseFile(token.NewFileSet(), name, testkit.Must(fs.ReadFile(root, name)), mode)))
		return nil
	}))
}

// readImports returns what each package of the product imports from this module.
func readImports(root fs.FS) map[string][]string {
	imports := map[string][]string{}
	eachSource(root, parser.ImportsOnly, func(name string, file *ast.File) {
		list := imports[path.Dir(name)]
		for _, spec := range file.Imports {
			dir, ours := strings.CutPrefix(testkit.Must(strconv.Unquote(spec.Path.Value)), module)
			if ours && !slices.Contains(list, dir) {
				list = append(list, dir)
			}
		}
		imports[path.Dir(name)] = list
	})
	return imports
}

func TestImportsPointDownTheTable(t *testing.T) {
	t.Parallel()
	root := os.DirFS("../..")
	layers := readLayers(string(testkit.Must(fs.ReadFile(root, "docs/architecture.md"))))
	imports := readImports(root)

	// A package belongs to the longest name that holds it.
	layerOf, used := map[string]layer{}, map[layer]bool{}
	for dir := range imports {
		for _, l := range layers {
			if l.holds(dir) && (l.name == dir || layerOf[dir].name != dir && len(l.name) > len(layerOf[dir].name)) {
				layerOf[dir] = l
			}
		}
		used[layerOf[dir]] = true
	}
	for _, l := range layers {
		if !used[l] {
			t.Errorf("the table in docs/architecture.md has %s, which does not exist", l.name)
		}
	}
	for dir, list := range imports {
		from, listed := layerOf[dir]
		if !listed {
			t.Errorf("the table in docs/architecture.md lacks %s", dir)
			continue
		}
		for _, imported := range list {
			// The members of one family may import each other.
			if to := layerOf[imported]; to != from && to.row <= from.row {
				t.Errorf("%s imports %s, which is not below it in the table in docs/architecture.md", dir, imported)
			}
		}
	}
}

func TestOnlyTheLoadoutMounts(t *testing.T) {
	t.Parallel()
	var mounters []string
	eachSource(os.DirFS("../.."), parser.SkipObjectResolution, func(name string, file *ast.File) {
		for node := range ast.Preorder(file) {
			if selector, ok := node.(*ast.SelectorExpr); ok && types.ExprString(selector) == "vfs.Mount" {
				mounters = append(mounters, name)
			}
		}
	})
	if got := slices.Compact(mounters); !slices.Equal(got, []string{"internal/loadout/mount.go"}) {
		t.Errorf("vfs.Mount is used in %q; open a loadout instead", got)
	}
}
