package studio

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/hapi/hapi/internal/config"
)

type setupPage struct{ Folder, Problem string }

// setup takes the game's folder from a user who has no context yet, and saves it as one.
func (s *Server) setup(w http.ResponseWriter, r *http.Request) {
	// Windows' "Copy as path" adds the quotes.
	folder := strings.Trim(r.PostFormValue("folder"), "\" \t")
	if s.project.Load() == nil {
		if err := s.adopt(r.Context(), folder); err != nil {
			q := request{server: s, w: w, r: r, status: http.StatusUnprocessableEntity}
			q.render("setup", "Welcome", setupPage{folder, err.Error()})
			return
		}
	}
	http.Redirect(w, r, "/", http.StatusSeeOther)
}

func (s *Server) adopt(ctx context.Context, folder string) (err error) {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return errors.New("there is no such folder")
	}
	spec := s.options.Spec
	spec.Path = folder
	if spec.Context, _, err = spec.Saveable(ctx); err != nil {
		return err
	}
	if err := config.Update(ctx, func(c *config.Config) (err error) {
		alias := cmp.Or(strings.Trim(filepath.Base(spec.Path), ` ./\`), "game")
		for c.Contexts[alias].Path != "" && c.Contexts[alias].Path != spec.Path {
			alias += "2"
		}
		if c.Current = alias; c.Contexts[alias].Path == "" {
			_, err = c.Add(alias, spec.Context, false)
		}
		return err
	}); err != nil {
		return err
	}
	return s.open(ctx, spec)
}
