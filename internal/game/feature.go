package game

import (
	"image"

	"github.com/hapi/hapi/tdf"
)

// FeatureInfo is a feature as TA reads it. The fields have the names and the measures of [FeatureKeys].
type FeatureInfo struct {
	Name string `key:"-"`
	// Size is the footprint, which is at least one cell.
	Size image.Point `key:"-"`
	// Model is set if it is a 3DO and not a sprite.
	Model bool `key:"-"`

	Object, FileName, SeqName, FeatureDead                       string
	Height, Metal, Energy, Damage                                int
	Blocking, Indestructible, Geothermal, Reclaimable, Animating bool
}

var featureReader = newReader[FeatureInfo](FeatureKeys)

// ReadFeature reads a feature's section.
func ReadFeature(s *tdf.Section) *FeatureInfo {
	f := featureReader().read(s)
	f.Name, f.Model = s.Name, f.Object != ""
	f.Size = image.Pt(max(1, int(FeatureKeys.Number(s, "footprintx"))), max(1, int(FeatureKeys.Number(s, "footprintz"))))
	return f
}

// Lift returns how many pixels farther north ground of some height is drawn.
func Lift(height int) int { return height / 2 }

// Deposit reports whether the feature sets the metal of the ground beneath it.
func (f *FeatureInfo) Deposit() bool { return f.Indestructible && f.Metal != 0 }

// At returns the cells that the feature covers.
func (f *FeatureInfo) At(cell image.Point) image.Rectangle {
	return image.Rectangle{Min: cell, Max: cell.Add(f.Size)}
}

// Listed returns the north-west cell of a feature that a schema lists: there a model goes by its centre.
func (f *FeatureInfo) Listed(position image.Point) image.Point {
	if f.Model {
		return position.Sub(f.Size.Div(2))
	}
	return position
}

// Drawn returns the pixel of the map's picture that the anchor of the feature's sprite lies on.
// corner gives the height of a cell's north-west corner.
func (f *FeatureInfo) Drawn(cell image.Point, corner func(x, z int) int) image.Point {
	sum := corner(cell.X, cell.Y) + corner(cell.X+1, cell.Y) + corner(cell.X, cell.Y+1) + corner(cell.X+1, cell.Y+1)
	centre := cell.Mul(CellSize).Add(f.Size.Mul(CellSize / 2))
	return centre.Sub(image.Pt(0, Lift(sum/4)))
}

// Flat reports whether the feature is drawn beneath all units and other features.
func (f *FeatureInfo) Flat() bool { return f.Height < 10 }
