package launch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"golang.org/x/sys/windows/registry"
)

// system keeps a copy of the game's settings in the registry, which the game writes back as it ends.
type system struct {
	env []string
	// backup is a folder with a .reg file for each maker's key. It is there only while it is whole.
	backup string
}

// ownSettings says that the game starts with none of the player's.
const ownSettings = false

// gameKeys lists the makers that have a key for the game. A patched engine has a name of its own there.
func gameKeys() (makers []string, _ error) {
	software, err := registry.OpenKey(registry.CURRENT_USER, "Software", registry.ENUMERATE_SUB_KEYS)
	if err != nil {
		return nil, err
	}
	defer software.Close()
	all, err := software.ReadSubKeyNames(0)
	return slices.DeleteFunc(all, func(maker string) bool {
		key, err := registry.OpenKey(registry.CURRENT_USER, keyOf(maker), registry.QUERY_VALUE)
		return err != nil || key.Close() != nil
	}), err
}

func keyOf(maker string) string { return `Software\` + maker + `\Total Annihilation` }

func reg(ctx context.Context, args ...string) error {
	program := filepath.Join(os.Getenv("SystemRoot"), "System32", "reg.exe")
	if out, err := exec.CommandContext(ctx, program, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("reg %s %s: %w: %s", args[0], args[1], err, out)
	}
	return nil
}

func prepareSystem(ctx context.Context, home string, _ bool) (*system, error) {
	s := &system{backup: filepath.Join(home, "registry")}
	// A session that was killed has left its copy.
	if err := s.restore(ctx); err != nil {
		return nil, err
	}
	makers, err := gameKeys()
	if err != nil {
		return nil, err
	}
	partial := s.backup + ".new"
	if err := errors.Join(os.RemoveAll(partial), os.Mkdir(partial, 0o700)); err != nil {
		return nil, err
	}
	for i, maker := range makers {
		if err := reg(ctx, "export", `HKCU\`+keyOf(maker), filepath.Join(partial, fmt.Sprint(i, ".reg")), "/y"); err != nil {
			return nil, fmt.Errorf("the game's settings cannot be kept safe: %w", err)
		}
	}
	return s, os.Rename(partial, s.backup)
}

func (s *system) restore(ctx context.Context) error {
	files, err := os.ReadDir(s.backup)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	makers, keysErr := gameKeys()
	if err = errors.Join(err, keysErr); err != nil {
		return err
	}
	for _, maker := range makers {
		err = errors.Join(err, reg(ctx, "delete", `HKCU\`+keyOf(maker), "/f"))
	}
	for _, file := range files {
		err = errors.Join(err, reg(ctx, "import", filepath.Join(s.backup, file.Name())))
	}
	if err != nil {
		return fmt.Errorf("the game's settings are not all put back, and their copy stays in %s: %w", s.backup, err)
	}
	// In one step, since half a copy would take settings away.
	done := s.backup + ".new"
	return errors.Join(os.RemoveAll(done), os.Rename(s.backup, done), os.RemoveAll(done))
}
