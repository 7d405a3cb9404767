package studio

import (
	"github.com/hapi/hapi/internal/game/catalog"
)

// refLink is one end of a reference.
type refLink struct {
	Kind              catalog.Kind
	Name, Key, Link   string
	Missing, Optional bool
	// Unknown is set beside Missing if it may be in a game that is not mounted.
	Unknown bool
	// Dropped is set for a definition that is there, and that the engine loses.
	Dropped bool
}

func newRefLink(c *catalog.Catalog, n catalog.Node, ref catalog.Ref) refLink {
	return refLink{
		Kind:     n.Kind,
		Name:     n.Name,
		Key:      ref.Key,
		Link:     nodeLink(c, n),
		Missing:  !n.Usable(),
		Unknown:  c.Unknown(n),
		Optional: ref.Optional,
		Dropped:  n.Def != nil && c.Played(n.Kind, n.Name) == nil,
	}
}

// nodeLink leads to the thing itself, and not just to the file that holds it.
func nodeLink(c *catalog.Catalog, n catalog.Node) string {
	switch {
	case n.Def != nil:
		return defLink(n.Kind, n.Name)
	case !n.Found():
		return ""
	case n.Kind == catalog.Sequence || n.Kind == catalog.Texture:
		return link("/file", "path", n.File.Path(), "entry", n.Name)
	case n.Kind == catalog.SoundClass || n.Kind == catalog.MovementClass || n.Kind == catalog.Explosion:
		return lineLink(n.File.Source.Name, n.File.Path(), c.LineOfClass(n))
	}
	return link("/file", "path", n.File.Path())
}
