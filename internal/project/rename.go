package project

import (
	"strings"

	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
)

// entry matches a comment, or a text in quotes with what follows it: a value if it is a key, or a comma.
var entry = memo.Regexp(`#.*|(?m:^[ \t]*\w+[ \t]*=[ \t]*(?:'[^'\n]*'|"[^"\n]*"))|('[^'\n]*'|"[^"\n]*")([ \t]*=[^\n]*\n?|[ \t]*,[ \t]?)?`)

// Follow returns the text of hapi.toml after a file is copied or moved, so that what it says of the
// one path holds for the other. A move to "" is a removal. All else in the text stays as it is.
func Follow(text, from, to string, isCopy bool) string {
	return entry().ReplaceAllStringFunc(text, func(whole string) string {
		parts := entry().FindStringSubmatch(whole)
		old, rest := strings.Trim(parts[1], `'"`), parts[2]
		if old == "" || keyOf(old) != keyOf(from) {
			return whole
		}
		name := to
		if names.Equal(old, keyOf(from)) {
			name = keyOf(to)
		}
		quoted, _ := quote(name) // a path is text
		switch {
		case to == "":
			return ""
		case !isCopy:
			return quoted + rest
		case strings.Contains(rest, "="):
			return quoted + strings.TrimSuffix(rest, "\n") + "\n" + whole
		}
		return quoted + ", " + whole
	})
}
