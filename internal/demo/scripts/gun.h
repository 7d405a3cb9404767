// A weapon whose TURRET swings round, and whose BARREL kicks back.

#define SIG_AIM 2

AimPrimary(heading, pitch)
{
	signal SIG_AIM;
	set-signal-mask SIG_AIM;
	turn TURRET to y-axis heading speed <120>;
	wait-for-turn TURRET around y-axis;
	return (TRUE);
}

AimFromPrimary(piecenum)
{
	piecenum = TURRET;
}

QueryPrimary(piecenum)
{
	piecenum = BARREL;
}

FirePrimary()
{
	move BARREL to z-axis [-1.5] now;
	move BARREL to z-axis [0] speed [3];
}
