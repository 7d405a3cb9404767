package words

import "github.com/hapi/hapi/internal/base/near"

// Nearest returns the first candidate that typed is most likely a slip for, or "". Letter case does not count.
func Nearest(typed string, candidates []string) string {
	return near.Within(min(3, 1+len(typed)/4, len(typed)-1), typed, candidates)
}

// DidYouMean returns "; did you mean X?" for the [Nearest] candidate, or "".
func DidYouMean(typed string, candidates []string) string {
	if meant := Nearest(typed, candidates); meant != "" {
		return "; did you mean " + meant + "?"
	}
	return ""
}
