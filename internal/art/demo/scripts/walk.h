// A walk on the pieces lleg and rleg.

#define SIG_WALK 4
#define STEP(forward, back) \
	turn forward to x-axis <-28> speed <150>; \
	turn back to x-axis <28> speed <150>; \
	wait-for-turn forward around x-axis;

StartMoving()
{
	signal SIG_WALK;
	set-signal-mask SIG_WALK;
	while (TRUE)
	{
		STEP(lleg, rleg)
		STEP(rleg, lleg)
	}
}

StopMoving()
{
	signal SIG_WALK;
	turn lleg to x-axis <0> speed <150>;
	turn rleg to x-axis <0> speed <150>;
}
