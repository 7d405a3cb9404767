// Command release builds the release archives and their checksums. Run it from
// the top of the repository:
//
//	go run ./tools/release [-platforms LIST] VERSION [FOLDER]
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const allPlatforms = "windows/amd64,windows/386,darwin/amd64,darwin/arm64,linux/amd64,linux/arm64"

var completions = map[string]string{"bash": "hapi.bash", "zsh": "_hapi", "fish": "hapi.fish", "powershell": "hapi.ps1"}

func main() {
	log.SetFlags(0)
	platforms := flag.String("platforms", allPlatforms, "the `list` of platforms to build for")
	flag.Parse()
	version, out := flag.Arg(0), cmp.Or(flag.Arg(1), "dist")
	if version == "" || flag.NArg() > 2 || strings.ContainsAny(version, ` /\`) {
		log.Fatal("usage: go run ./tools/release [-platforms LIST] VERSION [FOLDER]")
	}
	if err := release(version, out, strings.Split(*platforms, ",")); err != nil {
		log.Fatal(err)
	}
}

func goTool(env []string, args ...string) ([]byte, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	return cmd.Output()
}

func release(version, out string, platforms []string) error {
	stage, err := os.MkdirTemp("", "hapi-release-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage)
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	if err := stageShared(filepath.Join(stage, "hapi")); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, platform := range platforms {
		system, arch, _ := strings.Cut(platform, "/")
		name, program, pack := fmt.Sprintf("hapi-%s-%s-%s.tar.gz", version, system, arch), filepath.Join(stage, "hapi", "hapi"), packTar
		if system == "windows" {
			name, program, pack = strings.TrimSuffix(name, ".tar.gz")+".zip", program+".exe", packZip
		}
		if _, err := goTool([]string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + arch}, "build", "-trimpath", "-o", program,
			"-ldflags", "-s -w -X github.com/hapi/hapi/internal/ui/cli.version="+version, "./cmd/hapi"); err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		if system == "windows" {
			if err := addResources(program, version); err != nil {
				return fmt.Errorf("%s: %w", platform, err)
			}
		}
		var b bytes.Buffer
		if err := pack(&b, os.DirFS(stage)); err != nil {
			return err
		}
		if err := os.Remove(program); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(out, name), b.Bytes(), 0o666); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(b.Bytes()), name)
		log.Print(filepath.Join(out, name))
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums.Bytes(), 0o666)
}

// stageShared gathers what every platform's archive holds.
func stageShared(dir string) error {
	for _, name := range []string{"docs", "examples"} {
		if err := os.CopyFS(filepath.Join(dir, name), os.DirFS(name)); err != nil {
			return err
		}
	}
	if err := os.Mkdir(filepath.Join(dir, "completions"), 0o777); err != nil {
		return err
	}
	for _, name := range []string{"README.md", "CHANGELOG.md", "CONTRIBUTING.md", "LICENSE"} {
		data, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			return err
		}
	}
	for shell, name := range completions {
		script, err := goTool([]string{"CGO_ENABLED=0"}, "run", "-trimpath", "./cmd/hapi", "completion", shell)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, "completions", name), script, 0o666); err != nil {
			return err
		}
	}
	return nil
}

func packZip(b *bytes.Buffer, files fs.FS) error {
	w := zip.NewWriter(b)
	return cmp.Or(w.AddFS(files), w.Close())
}

func packTar(b *bytes.Buffer, files fs.FS) error {
	z := gzip.NewWriter(b)
	w := tar.NewWriter(z)
	return cmp.Or(w.AddFS(files), w.Close(), z.Close())
}
