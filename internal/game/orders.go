package game

import (
	"image"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/tdf"
)

// OrdersKey holds the orders of a mission's unit, with commas between them.
var OrdersKey = &Key{Name: "InitialMission", Type: Text, Length: 1023, Mentions: unitsInOrders}

// IdentKey holds the label by which orders name a placed unit.
const IdentKey = "Ident"

// Order is one command of an InitialMission, such as "m 100 200". It is never empty, and starts with no space.
type Order string

// ReadOrders splits a value of [OrdersKey].
func ReadOrders(value string) (orders []Order) {
	for text := range strings.SplitSeq(value, ",") {
		if text = strings.TrimLeftFunc(text, unicode.IsSpace); text != "" {
			orders = append(orders, Order(text))
		}
	}
	return orders
}

// RewriteOrders passes each order of a value through change, which drops one by returning "". All else keeps its spacing.
func RewriteOrders(value string, change func(Order) Order) string {
	var kept []string
	for text := range strings.SplitSeq(value, ",") {
		order := strings.TrimLeftFunc(text, unicode.IsSpace)
		if order == "" {
			kept = append(kept, text)
		} else if now := change(Order(order)); now != "" {
			kept = append(kept, strings.TrimSuffix(text, order)+string(now))
		}
	}
	return strings.Join(kept, ",")
}

func unitsInOrders(value string) (list []Mention) {
	at := 0
	for text := range strings.SplitSeq(value, ",") {
		order := Order(strings.TrimLeftFunc(text, unicode.IsSpace))
		if name, _ := order.Target(); name != "" {
			start := len(text) - len(order) + len(order.Verb())
			start += strings.Index(text[start:], name)
			list = append(list, Mention{Name: name, Verb: order.Verb(), At: at + utf8.RuneCountInString(text[:start])})
		}
		at += utf8.RuneCountInString(text) + len(",")
	}
	return list
}

// Verb returns the letters that the game goes by, in lower case, or "" if it knows no such order.
func (o Order) Verb() string {
	for _, verb := range [...]string{"bw", "wa", "a", "b", "d", "g", "i", "m", "o", "p", "s", "u", "w"} {
		if names.HasPrefix(string(o), verb) {
			return verb
		}
	}
	return ""
}

// CanName reports whether the game reads all of a name after a verb.
func CanName(verb, name string) bool {
	read, _ := Order(verb + " " + name).Target()
	return read == name
}

// Target returns the unit type that the order names, if any. Where byIdent is set, an Ident will do as well.
func (o Order) Target() (name string, byIdent bool) {
	verb := o.Verb()
	byIdent = verb == "g" || verb == "i" || verb == "wa"
	if !byIdent && verb != "a" && verb != "b" {
		return "", false
	}
	name = strings.TrimSpace(string(o[len(verb):]))
	endsName := func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '.' && (r != '_' || verb == "wa")
	}
	if end := strings.IndexFunc(name, endsName); end >= 0 {
		name = name[:end]
	}
	if verb == "a" && tdf.IsNumber(name) {
		return "", false // a place on the ground
	}
	return name, byIdent
}

// placeInOrder captures the two numbers of an order that leads somewhere.
var placeInOrder = memo.Regexp(`(?i)^(?:[maup]\s*|b\s*[\w.]+\s+[-+]?\d+\s+)([-+]?[\d.]+)\s+([-+]?[\d.]+)`)

// Place returns the pixel on the ground that the order leads to, if it has one.
func (o Order) Place() (at image.Point, ok bool) {
	found := placeInOrder().FindStringSubmatch(string(o))
	if found == nil || o.Verb() == "bw" {
		return at, false
	}
	return image.Pt(int(tdf.ParseInt(found[1])), int(tdf.ParseInt(found[2]))), true
}

// Moved returns the order with its place moved. A fraction stays.
func (o Order) Moved(by image.Point) Order {
	if _, ok := o.Place(); !ok || by == (image.Point{}) {
		return o
	}
	at := placeInOrder().FindStringSubmatchIndex(string(o))
	moved := func(number Order, by int) Order {
		if by == 0 {
			return number
		}
		_, fraction, _ := strings.Cut(string(number), ".")
		return Order(strconv.FormatFloat(tdf.ParseFloat(string(number))+float64(by), 'f', len(fraction), 64))
	}
	return o[:at[2]] + moved(o[at[2]:at[3]], by.X) + o[at[3]:at[4]] + moved(o[at[4]:at[5]], by.Y) + o[at[5]:]
}
