// What every unit of the demo does. BODY is its main piece, and TOP one that flies off when it dies.

#include "exptype.h"

SweetSpot(piecenum)
{
	piecenum = BODY;
}

Killed(severity, corpsetype)
{
	explode TOP type FALL | SMOKE | BITMAP1;
	corpsetype = 1;
	if (severity > 50)
	{
		explode BODY type SHATTER | BITMAP1;
		corpsetype = 0;
	}
}
