package model_test

import (
	"fmt"
	"log"

	"github.com/hapi/hapi/asset/model"
)

func Example() {
	tower := &model.Model{Pieces: []model.Piece{
		{Name: "base", Parent: model.None, Selection: model.None},
		{Name: "turret", Parent: 0, Selection: model.None, Offset: model.Vector{0, 12 * model.Unit, 0}},
	}}
	data, err := model.Encode(tower)
	if err != nil {
		log.Fatal(err)
	}

	read, err := model.Decode(data)
	if err != nil {
		log.Fatal(err)
	}
	turret := read.Pieces[1]
	fmt.Println(turret.Name, "is", turret.Offset[1]/model.Unit, "pixels above", read.Pieces[turret.Parent].Name)
	// Output: turret is 12 pixels above base
}
