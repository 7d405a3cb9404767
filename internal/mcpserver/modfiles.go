package mcpserver

import (
	"context"

	"github.com/hapi/hapi/internal/mod"
)

type modRemoveArgs struct {
	ChangeArgs
	Path string `json:"path" jsonschema:"the file's path in the mod"`
}

func (s *Server) addModFileTools() {
	addTool(s, "mod_remove", replaces, "Take a file out of a mod. It can be undone.",
		func(ctx context.Context, in modRemoveArgs) (ChangeResult, error) {
			return s.change(ctx, in.ChangeArgs, "Remove "+in.Path, mod.RemoveFile(in.Path))
		})
}
