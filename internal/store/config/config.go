// Package config keeps the contexts: installs that the user has given a name.
package config

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/jsonfile"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
)

// formatVersion rises, with a migration, whenever the file's meaning changes.
const formatVersion = 1

// Context is one install.
type Context struct {
	Path string `json:"path"`
	// Game is a profile's name or file; empty means to go by the folder's evidence.
	Game string `json:"game"`
	// Version is the user's own label.
	Version string `json:"version,omitempty"`
	Order   string `json:"order,omitempty"`
	Disc    string `json:"disc,omitempty"`
}

// Config is the contents of the contexts file.
type Config struct {
	Version  int                `json:"version"`
	Current  string             `json:"current"`
	Contexts map[string]Context `json:"contexts"`
}

// Named is a context as it is shown.
type Named struct {
	Alias string `json:"alias"`
	Context
	Current bool `json:"current"`
}

// Path returns where the contexts file is kept.
func Path() (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "hapi", "contexts.json"), err
}

// FolderFor returns the folder among the user's settings that holds one kind of
// thing for path, which must be resolved. The folder may not exist yet.
func FolderFor(kind, path string) (string, error) {
	settings, err := Path()
	name := fmt.Sprintf("%s-%.4x", names.ForWindows(filepath.Base(path)), sha256.Sum256([]byte(path)))
	return filepath.Join(filepath.Dir(settings), kind, name), err
}

// Load reads the contexts. A missing file is an empty one.
func Load() (*Config, error) {
	c := &Config{Version: formatVersion, Contexts: map[string]Context{}}
	path, err := Path()
	if err != nil {
		return c, nil //nolint:nilerr // With no home folder there are no contexts.
	}
	data, err := disk.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return c, nil
	}
	if err != nil {
		return nil, err
	}
	var head struct{ Version int }
	if jsonfile.Unmarshal(data, &head, false) == nil && head.Version > formatVersion {
		return nil, fmt.Errorf("%s has format %d, from a newer hapi; upgrade to read it", path, head.Version)
	}
	if err = jsonfile.Unmarshal(data, c, true); err == nil {
		err = c.check(head.Version)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w; mend it, or move it away to start afresh", path, err)
	}
	return c, nil
}

func (c *Config) check(version int) error {
	if version != formatVersion || c.Contexts == nil {
		return errors.New(`it needs a "version" of 1 and an object of "contexts"`)
	}
	if _, ok := c.Contexts[c.Current]; !ok && c.Current != "" {
		return fmt.Errorf(`"current" is %q, which names no context`, c.Current)
	}
	for alias, entry := range c.Contexts {
		if entry.Path == "" {
			return fmt.Errorf("context %q has no path", alias)
		}
	}
	return nil
}

// Update applies change and saves the result. Other processes wait their turn.
func Update(ctx context.Context, change func(*Config) error) error {
	path, err := Path()
	if err != nil {
		return err
	}
	return safefile.Write(ctx, path, true, func(f *safefile.File) error {
		c, err := Load()
		if err != nil {
			return err
		}
		if err := change(c); err != nil {
			return err
		}
		e := json.NewEncoder(f)
		e.SetIndent("", "  ")
		return e.Encode(c)
	})
}

// Listed is the result of [Config.List].
type Listed struct {
	Current  string  `json:"current"`
	Contexts []Named `json:"contexts"`
}

// Active returns HAPI_CONTEXT if that is set, and otherwise the current alias.
func (c *Config) Active() string { return cmp.Or(os.Getenv("HAPI_CONTEXT"), c.Current) }

// Holding returns the alias of the innermost context that holds dir, a resolved path, or "".
func (c *Config) Holding(dir string) (alias string) {
	longest := 0
	for _, named := range c.List().Contexts {
		if top, err := disk.Resolve(named.Path); err == nil && len(top) > longest && disk.Inside(top, dir) {
			alias, longest = named.Alias, len(top)
		}
	}
	return alias
}

// List returns the contexts by alias.
func (c *Config) List() Listed {
	list := []Named{}
	for _, alias := range slices.SortedFunc(maps.Keys(c.Contexts), names.Compare) {
		list = append(list, Named{alias, c.Contexts[alias], alias == c.Current})
	}
	return Listed{c.Current, list}
}

// Get returns the context called alias.
func (c *Config) Get(alias string) (Named, error) {
	entry, ok := c.Contexts[alias]
	if !ok {
		if len(c.Contexts) == 0 {
			return Named{}, fmt.Errorf("no context is called %q; %s", alias, hint.SaveInstall)
		}
		return Named{}, fmt.Errorf("no context is called %q; there are: %s", alias, strings.Join(slices.Sorted(maps.Keys(c.Contexts)), ", "))
	}
	return Named{alias, entry, alias == c.Current}, nil
}

// Add stores a context. The first becomes current.
func (c *Config) Add(alias string, entry Context, replace bool) (Named, error) {
	if alias == "" || alias != strings.TrimSpace(names.Printable(alias)) || !names.Plain(alias) {
		return Named{}, fmt.Errorf("%q cannot be an alias; use a short name such as ta", alias)
	}
	if old, taken := c.Contexts[alias]; taken && !replace {
		return Named{}, fmt.Errorf("%q already names %s; %s", alias, old.Path, hint.ReplaceContext)
	}
	c.Contexts[alias] = entry
	if c.Current == "" {
		c.Current = alias
	}
	return c.Get(alias)
}

// Delete forgets a context.
func (c *Config) Delete(alias string) error {
	if _, err := c.Get(alias); err != nil {
		return err
	}
	delete(c.Contexts, alias)
	if c.Current == alias {
		c.Current = ""
	}
	return nil
}
