// A weapon whose TURRET swings round, and whose BARREL rises and kicks back. Shots leave from FLARE.

#define SIG_AIM 2

AimPrimary(heading, pitch)
{
	signal SIG_AIM;
	set-signal-mask SIG_AIM;
	turn TURRET to y-axis heading speed <120>;
	turn BARREL to x-axis <0> - pitch speed <90>;
	wait-for-turn TURRET around y-axis;
	wait-for-turn BARREL around x-axis;
	return (TRUE);
}

AimFromPrimary(piecenum)
{
	piecenum = TURRET;
}

QueryPrimary(piecenum)
{
	piecenum = FLARE;
}

FirePrimary()
{
	move BARREL to z-axis [-1.5] now;
	move BARREL to z-axis [0] speed [3];
}
