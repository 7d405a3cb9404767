package archive_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/codec/sqsh"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/packing"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

func TestMain(m *testing.M) {
	defer testkit.OwnSettings()()
	m.Run()
}

func contents(name string) map[string]string {
	r := testkit.Must(hpi.OpenReader(name))
	defer r.Close()
	return testkit.Contents(r)
}

func TestCorpusSurvivesEveryRepack(t *testing.T) {
	t.Parallel()
	target := filepath.Join(t.TempDir(), "out")
	for _, name := range testkit.CorpusArchives(t) {
		want := contents(name)
		for _, how := range [][3]string{{}, {"", "none"}, {"v1", "lz77", "fast"}, {"v2", "zlib", "fast"}} {
			format := testkit.Must(archive.ParseFormat(how[0], how[1], how[2]))
			testkit.Must(packing.Repack(t.Context(), []string{name}, packing.Output{Path: target, Overwrite: true}, archive.RepackOptions{Format: format, AllowGrowth: true}))
			if !maps.Equal(contents(target), want) {
				t.Errorf("%s differs after %q", name, how)
			}
		}
	}
}

// careless is a version 2 archive as other tools write them: no Adler-32, date, checksum or trailer.
func careless(data []byte) string {
	chunk := testkit.Must((&sqsh.Encoder{Method: sqsh.Zlib, Level: 1}).AppendChunk(nil, data, false))
	h := sqsh.Header{Method: sqsh.Zlib, Size: uint32(len(data))}
	chunk = chunk[:len(chunk)-4]
	h.Seal(chunk[sqsh.HeaderSize:])
	h.Put(chunk)
	b := []byte("HAPI")
	for _, field := range []int{0x20000, 32, 44, 76, 3, 32, 0, 0, 0, 0, 20, 1, 1, 79, len(data), len(chunk), 0, 0} {
		b = binary.LittleEndian.AppendUint32(b, uint32(field))
	}
	return string(b) + "\x00f\x00" + string(chunk)
}

func TestQuirksAreNotesThatRepairRemoves(t *testing.T) {
	t.Parallel()
	name := filepath.Join(testkit.Folder(t, "k.hpi", careless(testkit.Mixed(1, 3000))), "k.hpi")
	state := func() string {
		r := testkit.Must(archive.Open(name, nil))
		defer r.Close()
		v := testkit.Must(archive.Verify(t.Context(), r, nil))
		return fmt.Sprint(v.OK, v.Notes, archive.Judge(r).KingdomsMount)
	}
	want := contents(name)
	testkit.WantError(t, errors.New(state()), "true", "without an Adler-32", "without a checksum", "date 0", "would refuse")
	testkit.Must(packing.Repair(t.Context(), name, packing.Output{Path: name}, archive.Format{}))
	if got := state(); strings.Contains(got, "without") || strings.Contains(got, "refuse") || !maps.Equal(contents(name), want) {
		t.Errorf("after repair: %s", got)
	}
}

func TestEditingKeepsDatesAndWarnsOfASignature(t *testing.T) {
	t.Setenv("SOURCE_DATE_EPOCH", "777")
	signed := testkit.Pack(hpi.Defaults(hpi.V2), "a", "1", "b", "2")
	signed[28] = 32
	t.Setenv("SOURCE_DATE_EPOCH", "")
	name := filepath.Join(testkit.Folder(t, "k.hpi", string(signed)), "k.hpi")
	edited := testkit.Must(packing.Edit(t.Context(), change.Target{Path: name}, change.Options{Force: true}, archive.Format{}, archive.Move("a", "dir/c", false)))
	r := testkit.Must(hpi.OpenReader(name))
	defer r.Close()
	if r.Find("dir/c").Modified().Unix() != 777 || !strings.Contains(fmt.Sprint(edited.Warnings), "signature is lost") {
		t.Errorf("date %v, warnings %v", r.Find("dir/c").Modified(), edited.Warnings)
	}
}

func TestPackingNamesThatDifferInCase(t *testing.T) {
	t.Parallel()
	testkit.NeedLinux(t)
	dir := testkit.Folder(t, "Units/A.fbi", "upper", "units/a.fbi", "lower", "units/b.fbi", "b", "mod.ufo", "the last build")
	packed := testkit.Must(packing.Pack(t.Context(), dir, packing.Output{Path: filepath.Join(dir, "mod.ufo"), Overwrite: true, Force: true}, archive.PackOptions{}, nil))
	if got := contents(packed.Target); packed.Files != 3 || !maps.Equal(got, map[string]string{"Units/a.fbi": "lower", "Units/b.fbi": "b"}) ||
		!strings.HasSuffix(packed.Warnings[0], "the game reads "+filepath.Join(dir, "units/a.fbi")) {
		t.Errorf("got %v, %v", got, packed.Warnings)
	}
}

func TestAWrongAdlerIsReadWithAWarning(t *testing.T) {
	t.Parallel()
	data := string(testkit.Mixed(1, 600_000))
	for _, version := range []hpi.Version{hpi.V1, hpi.V2} {
		name := filepath.Join(testkit.Folder(t, "k.hpi", testkit.WithWrongAdler(version, "f", data)), "k.hpi")
		r := testkit.Must(archive.Open(name, nil))
		if testkit.Contents(r)["f"] != data || !strings.Contains(fmt.Sprint(archive.Warnings(r)), "k.hpi: f: bad checksum: the Adler-32") {
			t.Errorf("version %d: the file differs, or the warnings are %q", version, archive.Warnings(r))
		}
		testkit.Check(r.Close())
		if v := verified(t, name); v.OK || len(v.Failures) != 1 || v.Failures[0].Path != "f" {
			t.Errorf("version %d: verify gives %+v", version, v)
		}
		repacked := testkit.Must(packing.Repack(t.Context(), []string{name}, packing.Output{Path: name}, archive.RepackOptions{}))
		repaired := testkit.Must(packing.Repair(t.Context(), name, packing.Output{Path: name}, archive.Format{}))
		if len(repacked.Warnings) != 1 || len(repaired.Warnings) != 1 || !verified(t, name).OK || contents(name)["f"] != data {
			t.Errorf("version %d: repack gives %+v, and repair %+v", version, repacked, repaired)
		}
	}
}

func verified(t *testing.T, name string) *archive.Verified {
	r := testkit.Must(archive.Open(name, nil))
	defer r.Close()
	return testkit.Must(archive.Verify(t.Context(), r, nil))
}

func TestRepairRenamesUnsafeNames(t *testing.T) {
	t.Parallel()
	options := hpi.Defaults(hpi.V1)
	options.Key = 0
	sound := string(testkit.Pack(options, "QQ/up", "1", "dir/aXb.txt", "2", "dir/A_B.txt", "3", "dir/aYb.txt", "4"))
	unsafe := strings.NewReplacer("QQ\x00", "..\x00", "aXb", `a\b`, "aYb", "a/b").Replace(sound)
	name := filepath.Join(testkit.Folder(t, "u.ufo", unsafe), "u.ufo")
	repaired := testkit.Must(packing.Repair(t.Context(), name, packing.Output{Path: name}, archive.Format{}))
	want := map[string]string{"__/up": "1", "dir/a_b~2.txt": "2", "dir/A_B.txt": "3", "dir/a_b~3.txt": "4"}
	if got := contents(name); !maps.Equal(got, want) || len(repaired.Fixes) != 3 || !verified(t, name).OK {
		t.Errorf("got %v after %q", got, repaired.Fixes)
	}
}

func TestAnEmptyFolderIsNotMovedOverAFile(t *testing.T) {
	t.Parallel()
	var b testkit.Buffer
	w := testkit.Must(hpi.NewWriter(&b, hpi.Defaults(hpi.V1)))
	testkit.Check(w.Add("a.txt", testkit.Input("a")))
	testkit.Check(w.Mkdir("empty"))
	testkit.Check(w.Close())
	name := filepath.Join(testkit.Folder(t, "mod.ufo", string(b)), "mod.ufo")
	for _, to := range []string{"a.txt", "a.txt/below"} {
		_, err := archive.Move("empty", to, false)(t.Context(), new(testkit.Buffer), name, archive.Format{})
		testkit.WantError(t, err, "a.txt is a file")
	}
}

func TestRewriteGoesByTheLastEditOfAPath(t *testing.T) {
	t.Parallel()
	r := testkit.Must(testkit.Open([]byte(testkit.UFO("a.txt", "old"))))
	edits := []vfs.Edit{
		{Path: "a.txt", Remove: true}, {Path: "A.txt", Data: []byte("new")},
		{Path: "b.txt", Data: []byte("b")}, {Path: "b.txt", Remove: true},
	}
	var b testkit.Buffer
	testkit.Must(archive.Rewrite(t.Context(), &b, r, edits, archive.Format{}))
	if got := testkit.Contents(testkit.Must(testkit.Open(b))); !maps.Equal(got, map[string]string{"a.txt": "new"}) {
		t.Errorf("holds %v", got)
	}
}
