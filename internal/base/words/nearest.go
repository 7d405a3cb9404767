package words

import (
	"github.com/agnivade/levenshtein"

	"github.com/hapi/hapi/internal/base/names"
)

// Nearest returns the first candidate that typed is most likely a slip for, or "". Letter case does not count.
func Nearest(typed string, candidates []string) string {
	const longest = 64
	if len(typed) > longest {
		return ""
	}
	best, limit := "", min(3, 1+len(typed)/4, len(typed)-1)
	for _, candidate := range candidates {
		if len(candidate) > len(typed)+limit {
			continue
		}
		if distance := levenshtein.ComputeDistance(names.Fold(typed), names.Fold(candidate)); distance <= limit {
			best, limit = candidate, distance-1
		}
	}
	return best
}

// DidYouMean returns "; did you mean X?" for the [Nearest] candidate, or "".
func DidYouMean(typed string, candidates []string) string {
	if near := Nearest(typed, candidates); near != "" {
		return "; did you mean " + near + "?"
	}
	return ""
}
