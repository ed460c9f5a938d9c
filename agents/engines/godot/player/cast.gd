extends RefCounted
## The library's own defaults, which suit cells of size 1.


static func profile() -> HordeProfile:
	var plain := HordeProfile.new()
	plain.speed = 3.0
	plain.radius = 0.35
	plain.sight = 6.0
	return plain


static func wall(health: float) -> HordeStructure:
	var stone := HordeStructure.new()
	stone.health = health
	return stone
