package tdf

import (
	"math"
	"strconv"
	"strings"
)

func skipSign(s string, i int) int {
	if i < len(s) && (s[i] == '+' || s[i] == '-') {
		i++
	}
	return i
}

func skipDigits(s string, i int) int {
	for i < len(s) && s[i]-'0' < 10 {
		i++
	}
	return i
}

// ParseInt reads an optional sign and decimal digits, and ignores the rest.
// No digits give 0, and a large number wraps around.
func ParseInt(s string) (n int32) {
	s = trim(s)
	start := skipSign(s, 0)
	for _, c := range []byte(s[start:skipDigits(s, start)]) {
		n = 10*n + int32(c-'0')
	}
	if strings.HasPrefix(s, "-") {
		return -n
	}
	return n
}

// floatLength returns the length of the number that starts s.
func floatLength(s string) int {
	start := skipSign(s, 0)
	end := skipDigits(s, start)
	digits := end - start
	if end < len(s) && s[end] == '.' {
		fraction := end + 1
		end = skipDigits(s, fraction)
		digits += end - fraction
	}
	if digits == 0 {
		return 0
	}
	if end < len(s) && strings.IndexByte("eEdD", s[end]) >= 0 {
		if at := skipSign(s, end+1); skipDigits(s, at) > at {
			return skipDigits(s, at)
		}
	}
	return end
}

// ParseFloat reads a decimal number, whose exponent may start with e or d, and
// ignores the rest. Anything else gives 0.
func ParseFloat(s string) float64 {
	s = trim(s)
	f, _ := strconv.ParseFloat(strings.ReplaceAll(strings.ToLower(s[:floatLength(s)]), "d", "e"), 64)
	return f
}

// IsNumber reports whether [ParseFloat] reads all of s.
func IsNumber(s string) bool {
	s = trim(s)
	return s != "" && floatLength(s) == len(s)
}

func toFixed(f float64) int32 {
	if f *= 1 << 16; math.Abs(f) < 1<<63 {
		return int32(int64(f))
	}
	return 0 // the low half of the processor's "indefinite" integer
}
