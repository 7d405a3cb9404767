package vfs_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

func Example() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	for _, name := range []string{"totala1.hpi", "mymod.ufo"} {
		out, _ := os.Create(filepath.Join(dir, name))
		w, _ := hpi.NewWriter(out, hpi.Defaults(hpi.V1))
		_ = w.AddFS(fstest.MapFS{"units/ARMCOM.FBI": {Data: []byte("from " + name)}})
		_, _ = w.Close(), out.Close()
	}

	install, _ := vfs.Mount(context.Background(), dir, vfs.Options{})
	defer install.Close()
	data, _ := fs.ReadFile(install, "units/armcom.fbi")
	fmt.Println(string(data))
	for _, layer := range install.Layers("units/armcom.fbi") {
		fmt.Println(layer.Source.Name)
	}
	// Output:
	// from mymod.ufo
	// mymod.ufo
	// totala1.hpi
}

func mount(t testing.TB, dir string, options vfs.Options) *vfs.FS {
	f := testkit.Must(vfs.Mount(t.Context(), dir, options))
	t.Cleanup(func() { testkit.Check(f.Close()) })
	return f
}

// holders makes archives that all hold the file "f".
func holders(list string) (pairs []string) {
	for name := range strings.FieldsSeq(list) {
		pairs = append(pairs, name, testkit.UFO("f", name))
	}
	return pairs
}

func wantLayers(t *testing.T, layers []vfs.Layer, want string) {
	t.Helper()
	var got []string
	for _, l := range layers {
		got = append(got, l.Source.Name+map[vfs.Kind]string{vfs.DiscScan: "*"}[l.Source.Kind])
	}
	if strings.Join(got, " ") != want {
		t.Errorf("got  %s\nwant %s", strings.Join(got, " "), want)
	}
}

const tactics = "tactics1.hpi tactics2.hpi tactics3.hpi tactics4.hpi tactics5.hpi tactics6.hpi tactics7.hpi tactics8.hpi"

func TestOrderOfAGOGInstall(t *testing.T) {
	t.Parallel()
	good := testkit.UFO("f", "x")
	dir := testkit.Folder(t, append(holders(tactics+" totala1.hpi totala2.hpi totala3.hpi totala4.hpi worlds.hpi REV31.GP3 ccdata.ccx btdata.ccx zeta.ufo _x.ufo AFark.ufo other.gp3 Backup/old.ufo"),
		"F", "loose", "a1.hpi", strings.TrimSuffix(good, hpi.Trailer), "a2.hpi", good+"\n\n", "a3.hpi", string(testkit.Pack(hpi.Defaults(hpi.V2))),
		"a4.hpi", good[:25], "empty.ufo", "", "zip.ufo", "PK\x03\x04")...)
	const top = "(loose files) REV31.GP3 btdata.ccx ccdata.ccx AFark.ufo zeta.ufo _x.ufo "
	f := mount(t, dir, vfs.Options{})
	wantLayers(t, f.Layers("f"), top+tactics+" totala1.hpi totala2.hpi totala3.hpi* totala4.hpi* worlds.hpi*")
	want := map[string]string{
		"a1.hpi": "no Cavedog", "a2.hpi": "2 bytes follow", "a3.hpi": "version 2", "a4.hpi": "unreadable directory",
		"empty.ufo": "empty", "zip.ufo": "ZIP", "other.gp3": "another .gp3", "Backup/old.ufo": "subfolder",
	}
	for _, s := range f.Skipped() {
		if reason, ok := want[s.Name]; !ok || !strings.Contains(s.Reason, reason) {
			t.Errorf("%s is skipped because %s", s.Name, s.Reason)
		}
	}
	if got := testkit.Contents(f); len(f.Skipped()) != len(want) || !maps.Equal(got, map[string]string{"F": "loose"}) {
		t.Errorf("%d are skipped, and the files are %v", len(f.Skipped()), got)
	}

	extra := testkit.Folder(t, holders("disc.hpi mod.ufo")...)
	f = mount(t, dir, vfs.Options{Disc: extra, With: []vfs.Mod{{Path: filepath.Join(extra, "mod.ufo"), Name: "mod.hpi"}}})
	wantLayers(t, f.Layers("f"), top+"mod.hpi "+tactics+" totala1.hpi disc/disc.hpi totala2.hpi* totala3.hpi* totala4.hpi* worlds.hpi*")
	f = mount(t, dir, vfs.Options{Disc: dir, Without: []string{"TOTALA1.hpi"}})
	wantLayers(t, f.Layers("f"), top+tactics+" totala2.hpi totala3.hpi totala4.hpi* worlds.hpi*")
}

func TestPatchedEngine(t *testing.T) {
	t.Parallel()
	f := mount(t, testkit.Folder(t, holders("rev31.gp3 TAESC.gp3 a.ufo")...), vfs.Options{Profile: testkit.Must(vfs.LoadProfile("escalation"))})
	wantLayers(t, f.Layers("f"), "TAESC.gp3 a.ufo")
}

func TestListingAndFS(t *testing.T) {
	t.Parallel()
	f := mount(t, testkit.Folder(t,
		"a.ufo", testkit.UFO("Units/z.fbi", "first", "Units/sub/x", "", "Units/a.fbi", "a", "Units/Z.FBI", "last"),
		"b.ufo", testkit.UFO("units/B.FBI", "b", "units/A.FBI", "hidden"), "UNITS/m.fbi", "loose"), vfs.Options{})
	if err := fstest.TestFS(f, "UNITS/Z.FBI", "UNITS/B.FBI", "UNITS/m.fbi", "UNITS/sub/x"); err != nil {
		t.Error(err)
	}
	for recursive, want := range map[bool]string{false: "m.fbi Z.FBI a.fbi B.FBI ", true: "m.fbi Z.FBI x a.fbi B.FBI "} {
		var got string
		for _, l := range f.List("units", recursive) {
			got += l.Name() + " "
		}
		if got != want {
			t.Errorf("got %s", got)
		}
	}
}

func TestAFolderIsPassedOverForAFile(t *testing.T) {
	t.Parallel()
	f := mount(t, testkit.Folder(t, "a.ufo", testkit.UFO("x/in", "1"), "b.ufo", testkit.UFO("x", "2")), vfs.Options{})
	if string(testkit.Must(fs.ReadFile(f, "x/in")))+string(testkit.Must(fs.ReadFile(f, "x"))) != "12" {
		t.Error("wrong bytes")
	}
}

func TestKingdoms(t *testing.T) {
	dated := func(date, path string) string {
		t.Setenv("SOURCE_DATE_EPOCH", date)
		return string(testkit.Pack(hpi.Defaults(hpi.V2), path, date))
	}
	dir := testkit.Folder(t, "data.hpi", dated("5", "f"), "IPData.hpi", dated("9", "f"), "V3.hpi", dated("9", "f"), "a.ufo", dated("1", "f"),
		"Maps/m.kmp", dated("3", "kmap/m.ota"), "ta.ufo", testkit.UFO("f", ""))
	f := mount(t, dir, vfs.Options{})
	wantLayers(t, f.Layers("f"), "a.ufo V3.hpi IPData.hpi data.hpi")
	wantLayers(t, f.Layers("kmap/m.ota"), "Maps/m.kmp")
	byDate, _ := f.WinnerBy("f", vfs.Date)
	wantLayers(t, []vfs.Layer{byDate}, "IPData.hpi")
	wantLayers(t, mount(t, dir, vfs.Options{Order: vfs.Date}).Layers("f"), "IPData.hpi V3.hpi data.hpi a.ufo")
	if flat := mount(t, testkit.Folder(t, "canbuild/x.tdf", ""), vfs.Options{}); flat.Profile().Engine != vfs.Kingdoms {
		t.Error("a flat Kingdoms folder is taken for TA")
	}
}

func TestProblemsAreNamed(t *testing.T) {
	t.Parallel()
	testkit.NeedLinux(t)
	dir := testkit.Folder(t, holders("a.ufo")...)
	testkit.Check(cmp.Or(os.Symlink(".", filepath.Join(dir, "loop")), os.Symlink("gone", filepath.Join(dir, "b.ufo"))))
	f := mount(t, dir, vfs.Options{Disc: filepath.Join(dir, "nodisc")})
	testkit.WantError(t, errors.Join(f.Problems()...), "loop: a symbolic link loop", "b.ufo", "nodisc")
	wantLayers(t, f.Layers("f"), "a.ufo")
	stale := f.Stale(t.Context())
	testkit.Check(f.Close())
	testkit.Write(dir, "a.ufo", testkit.UFO("f", "something else"))
	_, err := fs.ReadFile(f, "f")
	if testkit.WantError(t, err, "has changed"); stale || !f.Stale(t.Context()) {
		t.Error("Stale is wrong")
	}
	_, err = vfs.Mount(t.Context(), filepath.Join(dir, "absent"), vfs.Options{})
	testkit.WantError(t, err, "absent")
}

func BenchmarkMount(b *testing.B) {
	for _, each := range []int{10, 100} {
		dir := testkit.LargeInstall(b, 3000, each)
		b.Run(fmt.Sprint(3000*each, "/directories"), func(b *testing.B) {
			for b.Loop() {
				for _, e := range testkit.Must(os.ReadDir(dir)) {
					testkit.Check(testkit.Must(hpi.OpenReader(filepath.Join(dir, e.Name()))).Close())
				}
			}
		})
		for name, everything := range map[string]bool{"mount": false, "mount+list": true} {
			b.Run(fmt.Sprint(3000*each, "/", name), func(b *testing.B) {
				var f *vfs.FS
				for b.Loop() {
					f = testkit.Must(vfs.Mount(b.Context(), dir, vfs.Options{}))
					f.List(".", everything)
					testkit.Check(f.Close())
				}
				var m runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&m)
				b.ReportMetric(float64(m.HeapAlloc)/1e6, "MB-held")
				runtime.KeepAlive(f)
			})
		}
	}
}
