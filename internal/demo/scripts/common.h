// What every unit of the demo does. BODY is its main piece.

#include "exptype.h"

SweetSpot(piecenum)
{
	piecenum = BODY;
}

Killed(severity, corpsetype)
{
	corpsetype = 0;
	explode BODY type SHATTER | BITMAP1;
}
