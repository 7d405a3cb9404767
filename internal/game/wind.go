package game

import (
	"fmt"

	"github.com/hapi/hapi/tdf"
)

// The keys of a map's [GlobalHeader] between which its wind varies.
const LeastWind, MostWind = "minwindspeed", "maxwindspeed"

// CheckWinds refuses a range of wind that is upside down.
func CheckWinds(header *tdf.Section) error {
	if least, most := header.Int(LeastWind, 0), header.Int(MostWind, 0); least > most && header.Value(MostWind) != "" {
		return fmt.Errorf("the least wind, %d, is above the most, %d", least, most)
	}
	return nil
}
