package names

import (
	"strings"
	"unicode/utf8"
)

// Litter reports whether name is left behind by a desktop or by version
// control, and so never belongs in a mod.
func Litter(name string) bool {
	for _, known := range [...]string{".git", ".svn", ".hg", ".gitignore", ".gitattributes", ".ds_store", "__macosx", "thumbs.db", "desktop.ini"} {
		if Equal(name, known) {
			return true
		}
	}
	return strings.HasPrefix(name, "._") || strings.HasPrefix(name, TempPrefix)
}

// TempPrefix starts the name of every temporary file that hapi writes.
const TempPrefix = ".hapi-"

// ForWindows returns name, one path element, with whatever Windows forbids
// replaced by "_".
func ForWindows(name string) string {
	name = strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`<>:"|?*`, r) {
			return '_'
		}
		return r
	}, name)
	if kept := strings.TrimRight(name, ". "); kept != name {
		name = kept + strings.Repeat("_", len(name)-len(kept))
	}
	stem, _, _ := strings.Cut(Fold(name), ".")
	stem = strings.TrimRight(stem, " ")
	switch stem {
	case "con", "prn", "aux", "nul", "conin$", "conout$":
		return "_" + name
	}
	if strings.HasPrefix(stem, "com") || strings.HasPrefix(stem, "lpt") {
		if digit := stem[3:]; utf8.RuneCountInString(digit) == 1 && strings.Contains("0123456789¹²³", digit) {
			return "_" + name
		}
	}
	return name
}
