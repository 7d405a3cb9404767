package stats

// This file knows what spreadsheets do to a cell that nobody has touched.

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
)

// likeness says how a cell stands to the text that was exported.
type likeness int

const (
	edited likeness = iota
	same
	// These are what a spreadsheet makes of the text, though a person could have typed them too.
	lostPoint
	lostAccents
	becameDate
	becameNumber
)

var manglings = map[likeness]string{
	lostPoint:    "a spreadsheet has dropped the decimal point",
	lostAccents:  "a spreadsheet has lost the accents",
	becameDate:   "a spreadsheet has made a date of the value",
	becameNumber: "a spreadsheet has made a number of the text",
}

// compare tells a cell that has been edited from one that has only been through a spreadsheet.
func (a accents) compare(was, cell string, numeric bool) likeness {
	switch {
	case cell == was || a.mend(cell) == was || unguard(was) == cell:
		return same
	case numeric && sameNumber(was, cell):
		return same
	case sameNumber(strings.TrimSuffix(was, "%"), strings.TrimRight(cell, "% \u00a0\u202f")) && !numeric:
		return becameNumber
	case isTruth(was) && truths[names.Fold(was)] == truths[names.Fold(cell)]:
		return becameNumber
	case passesForThousands().MatchString(was) && sameNumber(strings.Replace(was, ".", "", 1), cell):
		return lostPoint
	case isDateOf(was, cell):
		return becameDate
	case a.lost(was, cell) && differInAccents(was, cell):
		return lostAccents
	}
	return edited
}

var truths = map[string]string{"true": "1", "wahr": "1", "vrai": "1", "false": "0", "falsch": "0", "faux": "0"}

func isTruth(cell string) bool { return truths[names.Fold(cell)] != "" }

// sameNumber reports whether a reading of cell is the number was, to the ten digits that Excel saves of a fraction.
func sameNumber(was, cell string) bool {
	n, err := parseNumber(was)
	if err != nil {
		return false
	}
	slack := 0.0
	if n != math.Trunc(n) {
		slack = math.Abs(n) * 1e-9
	}
	withPoint, withComma := readings(cell)
	return withPoint.ok && math.Abs(withPoint.number-n) <= slack || withComma.ok && math.Abs(withComma.number-n) <= slack
}

// passesForThousands reports whether a spreadsheet that groups digits with points may read a fraction as a whole number.
// LibreOffice does so with three decimals, and Excel is allowed more.
var passesForThousands = memo.Regexp(`^-?\d+\.\d{3,}$`)

var (
	passesForDate = memo.Regexp(`^\d{1,4}([-./]\d{1,4}){1,2}$`)
	numericDate   = memo.Regexp(`^\d{1,4}[-./]\d\d?[-./]\d{1,4}$`)
	dateParts     = memo.Regexp(`\d+|\pL+`)
	// months has the short names in English, German and French.
	months = []string{
		"jan janv", "feb févr", "mar mär mrz mars", "apr avr", "may mai", "jun juni juin", "jul juli juil", "aug août", "sep sept",
		"oct okt", "nov", "dec dez déc",
	}
)

// dateIn returns the day, month and year of a cell such as "01. Mai", "Jan-55" or "02/01/03", in any order, or nil.
func dateIn(cell string) (numbers []int) {
	named := 0
	for _, part := range dateParts().FindAllString(strings.ToLower(cell), 4) {
		n, err := strconv.Atoi(part)
		if err != nil {
			named++
			n = 1 + slices.IndexFunc(months, func(month string) bool { return slices.Contains(strings.Fields(month), part) })
			if n == 0 {
				return nil
			}
		}
		numbers = append(numbers, n%100)
	}
	if named == 1 && len(numbers) > 1 || numericDate().MatchString(cell) {
		return numbers
	}
	return nil
}

func isDateOf(was, cell string) bool {
	if !passesForDate().MatchString(was) {
		return false
	}
	numbers := dateIn(cell)
	for _, part := range dateParts().FindAllString(was, -1) {
		n, _ := strconv.Atoi(part)
		i := slices.Index(numbers, n%100)
		if i < 0 {
			return false
		}
		numbers = slices.Delete(numbers, i, i+1)
	}
	return true
}

// errorValue matches what a failed formula leaves: #REF!, #¿NOMBRE?, #N/A and their kin, and LibreOffice's Err:502.
var errorValue = memo.Regexp(`^(#[¡¿]?\p{Lu}[\p{Lu}\d/_. ]*[!?]|#\p{Lu}/\p{Lu}|#(NV|YOK|HIÁNYZIK|NENÍ_K_DISPOZICI)|` +
	`(Err|Erro|Error|Errore|Fehler|Fout|Błąd|Chyba|Ошибка)\pZ?:\pZ?5\d\d)$`)

func refuseErrorValue(cell string) error {
	if errorValue().MatchString(cell) {
		return fmt.Errorf("%.40q is a spreadsheet's error value; mend the formula that gives it", cell)
	}
	return nil
}

// accents is what has become of the [probe], and so of a sheet's other accents. It is empty if that is not known.
type accents string

func hasAccents(s string) bool {
	return strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}

// ungarble turns Ã© back into é, for each character that a game file can hold.
var ungarble = sync.OnceValue(func() *strings.Replacer {
	var pairs []string
	for b := utf8.RuneSelf; b <= math.MaxUint8; b++ {
		right := string(charmap.Windows1252.DecodeByte(byte(b)))
		// Five bytes have no character. Windows, LibreOffice and [text.DecodeSaved] each put them in a place of their own.
		for _, place := range []rune{0, 0xf100, 0xf700} {
			var garbled []rune
			for _, part := range []byte(right) {
				r := charmap.Windows1252.DecodeByte(part)
				if r == utf8.RuneError {
					r = place + rune(part)
				}
				garbled = append(garbled, r)
			}
			pairs = append(pairs, string(garbled), right)
		}
	}
	return strings.NewReplacer(pairs...)
})

// mend undoes the reading of UTF-8 as Windows-1252.
func (a accents) mend(cell string) string {
	if a == probe || !hasAccents(cell) {
		return cell
	}
	return ungarble().Replace(cell)
}

// lost reports whether a cell's accents are past mending.
func (a accents) lost(was, cell string) bool {
	if a != "" && a.mend(string(a)) != probe {
		return hasAccents(was) || hasAccents(cell)
	}
	_, foreign := names.CodePage{}.Encode(a.mend(cell))
	return hasAccents(was) && (foreign != nil || strings.Count(cell, "?") > strings.Count(was, "?"))
}

var accent = memo.Regexp(`[[:^ascii:]]`)

// differInAccents reports whether cell is was, with each accent turned into other signs, a plain letter or nothing.
func differInAccents(was, cell string) bool {
	// The work grows with the square of the length, and the game keeps no text nearly so long.
	const longest = 1000
	if len(was) > longest {
		return false
	}
	const standIn = `(?:[?[:^ascii:]]{1,3}|.)?`
	like, err := regexp.Compile("^" + accent().ReplaceAllLiteralString(regexp.QuoteMeta(was), standIn) + "$")
	return err == nil && like.MatchString(cell)
}

// trimCell cuts the space around a cell, but not the no-break space that is the second half of a garbled à.
func trimCell(cell string) string {
	trimmed := strings.TrimSpace(cell)
	if strings.HasSuffix(trimmed, "Ã") && strings.HasSuffix(strings.TrimRight(cell, " "), "Ã\u00a0") {
		return trimmed + "\u00a0"
	}
	return trimmed
}
