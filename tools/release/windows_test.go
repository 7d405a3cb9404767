package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/tc-hib/winres"
	versioninfo "github.com/tc-hib/winres/version"

	"github.com/hapi/hapi/internal/testkit"
)

func TestAWindowsProgramGetsItsResources(t *testing.T) {
	dir := testkit.Folder(t, "main.go", "package main\nfunc main() {}\n")
	program := filepath.Join(dir, "hapi.exe")
	testkit.Must(goTool([]string{"CGO_ENABLED=0", "GOOS=windows", "GOARCH=amd64"}, "build", "-race=false", "-o", program, filepath.Join(dir, "main.go")))
	testkit.Check(addResources(program, "1.2.3-rc1"))

	resources := testkit.Must(winres.LoadFromEXE(bytes.NewReader(testkit.Must(os.ReadFile(program)))))
	if _, err := resources.GetIcon(winres.ID(1)); err != nil {
		t.Error(err)
	}
	info := testkit.Must(versioninfo.FromBytes(resources.Get(winres.RT_VERSION, winres.ID(1), winres.LCIDDefault)))
	if info.FileVersion != [4]uint16{1, 2, 3, 0} {
		t.Errorf("the version is %v", info.FileVersion)
	}
	if !testkit.Must(winres.AppManifestFromXML(resources.Get(winres.RT_MANIFEST, winres.ID(1), winres.LCIDDefault))).LongPathAware {
		t.Error("long paths are not allowed")
	}
}
