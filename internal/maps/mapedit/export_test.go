package mapedit

var Tiles = (*Library).tiles
