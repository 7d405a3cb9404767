package savegame

var RadarOf = (*Bank).radar
