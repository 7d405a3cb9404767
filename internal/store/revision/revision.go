// Package revision gets a folder as it was at a git revision, by running the user's git.
package revision

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Checkout writes the folder dir, as it was at a revision, below the empty folder scratch. It returns the copy's path, which
// ends in the same name. Files get the line ends and filters of any checkout, and the repository stays as it is.
func Checkout(ctx context.Context, dir, revision, scratch string) (string, error) {
	if strings.HasPrefix(revision, "-") {
		return "", fmt.Errorf("%q is no revision: none starts with a hyphen", revision)
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return "", fmt.Errorf("%s is no folder, and only a folder can be compared with a revision", dir)
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	if scratch, err = filepath.Abs(scratch); err != nil {
		return "", err
	}
	g := git{dir: dir, index: filepath.Join(scratch, "index")}
	prefix, err := g.run(ctx, "rev-parse", "--show-prefix")
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("comparing with a revision needs git, which is not on the PATH")
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", dir, err)
	}
	// In two steps, since a suffix would become a part of a revision such as ":/words".
	commit, err := g.run(ctx, "rev-parse", "--verify", "--quiet", revision)
	if err == nil {
		commit, err = g.run(ctx, "rev-parse", "--verify", "--quiet", commit+"^{commit}")
	}
	if err != nil || strings.HasPrefix(commit, "^") {
		return "", errors.Join(ctx.Err(), fmt.Errorf("the repository of %s has no revision %q; a shallow clone may lack it", dir, revision))
	}
	if _, err := g.run(ctx, "read-tree", commit); err != nil {
		return "", err
	}
	// Run in dir, this writes only what lies below it, under its path in the repository.
	top := filepath.Join(scratch, "files")
	if _, err := g.run(ctx, "checkout-index", "--all", "--prefix="+filepath.ToSlash(top)+"/"); err != nil {
		return "", err
	}
	written := filepath.Join(top, prefix)
	if info, err := os.Lstat(written); err != nil || !info.IsDir() {
		return "", fmt.Errorf("the revision %q has no files in %s", revision, dir)
	}
	copied := filepath.Join(scratch, "mod", filepath.Base(dir))
	if err := os.Mkdir(filepath.Dir(copied), 0o777); err != nil {
		return "", err
	}
	return copied, os.Rename(written, copied)
}

// git runs in dir, with an index of its own in place of the user's.
type git struct{ dir, index string }

func (g git) run(ctx context.Context, args ...string) (string, error) {
	// A split index would leave its other half in the repository.
	cmd := exec.CommandContext(ctx, "git", append([]string{"-c", "core.splitIndex=false"}, args...)...)
	cmd.Dir = g.dir
	// A hook is given these for its own folder, and with them git would take dir for the repository's top.
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "GIT_DIR=") || strings.HasPrefix(setting, "GIT_WORK_TREE=")
	})
	cmd.Env = append(cmd.Env, "GIT_INDEX_FILE="+g.index)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		return "", fmt.Errorf("git says: %s", bytes.TrimSpace(exit.Stderr))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}
