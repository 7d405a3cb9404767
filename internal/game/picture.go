package game

import (
	"fmt"

	"github.com/hapi/hapi/asset/pcx"
)

// PictureFault says what keeps TA from showing a PCX as it was drawn, or returns "". If only the padding of its rows does, an even width mends it.
func PictureFault(h pcx.Header) (fault string, isPadding bool) {
	const version = 5
	switch {
	case h.Version != version:
		return fmt.Sprintf("the game refuses the picture: it is a PCX of version %d, and not %d", h.Version, version), false
	case h.Planes != 1:
		return "the picture has 24-bit colour, and the game shows garbage for any but 256 colours", false
	case h.LineSize != h.Width:
		return fmt.Sprintf("the picture's rows of %d pixels are padded to %d, so the game shows it sheared", h.Width, h.LineSize), true
	}
	return "", false
}
