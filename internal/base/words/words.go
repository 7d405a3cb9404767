// Package words puts numbers and suggestions as people read them.
package words

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/hapi/hapi/internal/base/near"
)

// Count returns "1 file" or "2,685 files".
func Count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun = Plural(noun)
	}
	return humanize.Comma(int64(n)) + " " + noun
}

// Plural returns "files", "entries" or "classes".
func Plural[S ~string](noun S) string {
	if stem, ok := strings.CutSuffix(string(noun), "y"); ok && !strings.HasSuffix(stem, "e") {
		return stem + "ies"
	}
	if strings.HasSuffix(string(noun), "ss") {
		return string(noun) + "es"
	}
	return string(noun) + "s"
}

// Size returns a byte count as people read it.
func Size(n int64) string { return humanize.Bytes(uint64(max(n, 0))) }

// DidYouMean returns "; did you mean X?" for the candidate that [near.Among] finds, or "".
func DidYouMean(typed string, candidates []string) string {
	if meant := near.Among(typed, candidates); meant != "" {
		return "; did you mean " + meant + "?"
	}
	return ""
}

// Some lists the first few of many names: "a, b and 3 more".
func Some(list []string, most int) string {
	if len(list) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(list[:most], ", "), len(list)-most)
	}
	return strings.Join(list, ", ")
}
