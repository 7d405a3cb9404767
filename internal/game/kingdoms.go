package game

// Only Kingdoms' references are established, so these tables are not complete.
var (
	kingdomsUnitKeys = newTable(false,
		like(Key{}, "UnitName Name Side"),
		like(Key{Words: true}, "Category"),
		like(Key{Target: Model, Folder: Models}, "ObjectName"),
		like(Key{Target: Feature}, "Corpse stone"),
		like(Key{Target: MovementClass, Optional: true}, "MovementClass"),
		like(Key{Target: SoundClass}, "soundclass"),
		like(Key{Target: Animation, Folder: Anims}, "shadowgaf"),
		like(Key{Target: Sequence, Within: "shadowgaf"}, "shadowart"),
		like(Key{Type: Float}, "buildcost MaxDamage"),
	)
	kingdomsWeaponKeys = newTable(false,
		like(Key{Target: Model, Folder: Models}, "model"),
		like(Key{Target: SoundClass}, "soundhitclass"),
		like(Key{Target: Explosion}, "explosionclass waterexplosionclass"),
	)
	kingdomsFeatureKeys = newTable(false, featureLooks)
	// explosionKeys are those of each section inside an explosion class.
	explosionKeys = newTable(false,
		like(Key{Target: Animation, Folder: Anims}, "gaf"),
		like(Key{Target: Sequence, Within: "gaf"}, "anim"),
	)
)

// The folders inside Kingdoms' gamedata folder whose files hold classes.
const (
	KingdomsSoundClasses = "soundclasses"
	KingdomsExplosions   = "explosions"
)
