package memo

import (
	"regexp"
	"sync"
)

// Regexp compiles a pattern on first use. Compiling them all would be a tenth of the program's start.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
