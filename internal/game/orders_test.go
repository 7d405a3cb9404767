package game_test

import (
	"image"
	"slices"
	"testing"

	"github.com/hapi/hapi/internal/game"
)

func TestMovingOrdersChangesOnlyTheirPlaces(t *testing.T) {
	const before = "m 10 20, P30.50 40 50 60,w 5 100,a ARMCOM,a 1 2,b armsolar 2 100 200,b armpw 3,bw 2 3 4,o 1 2,x 7 8,,u -5 6,m 9"
	const after = "m 110 19, P130.50 39 50 60,w 5 100,a ARMCOM,a 101 1,b armsolar 2 200 199,b armpw 3,bw 2 3 4,o 1 2,x 7 8,,u 95 5,m 9"
	if got := game.RewriteOrders(before, func(o game.Order) game.Order { return o.Moved(image.Pt(100, -1)) }); got != after {
		t.Errorf("the orders become\n%s, want\n%s", got, after)
	}
}

func TestOrdersMentionUnits(t *testing.T) {
	const orders = "é,aARMPW, b b 1 2 3,wa big_one,g boss,a 10 10,bw 2"
	var got []string
	for _, m := range game.OrdersKey.Mentions(orders) {
		got = append(got, m.Verb+":"+string([]rune(orders)[m.At:m.At+len(m.Name)]))
	}
	if want := []string{"a:ARMPW", "b:b", "wa:big", "g:boss"}; !slices.Equal(got, want) {
		t.Errorf("the orders mention %v, want %v", got, want)
	}
}
