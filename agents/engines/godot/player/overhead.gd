extends RefCounted
## A frame is a step, and one call that hands the script every unit's position.

const Cast := preload("cast.gd")
const SIDE := 100
const WARM_FRAMES := 32
const FRAMES := 480


## `read` returns how many units it has read.
static func play(horde: Horde2D, read: Callable) -> bool:
	horde.create_map(Rect2i(0, 0, 160, 100), 1.0)
	horde.add_core(Vector2i(150, 50))
	for y in SIDE:
		horde.add_structure(Vector2i(112, y), Cast.wall(1000.0))
	var grunt := Cast.profile()
	for x in SIDE:
		for y in SIDE:
			horde.spawn(grunt, Vector2(0.5 + x, 0.5 + y))

	var start := 0
	for frame in WARM_FRAMES + FRAMES:
		if frame == WARM_FRAMES:
			start = Time.get_ticks_usec()
		horde.step(1.0 / 64.0)
		if read.call() != SIDE * SIDE:
			return false
	print("seconds ", (Time.get_ticks_usec() - start) / 1e6)
	return true
