extends Node2D
## What each test starts with: a map of 12 by 4 cells of 16 pixels, which steps only when told to.

## Every error that has been printed, and not claimed by `refused`.
var errors: Array[String]
var checks := 0
var horde := Horde2D.new()
var grunt := HordeProfile.new()


func _init() -> void:
	horde.auto_step = false
	horde.create_map(Rect2i(0, 0, 12, 4), 16.0)
	add_child(horde)


func check(holds: bool, what := "") -> void:
	checks += 1
	if not holds:
		push_error("check failed: " + what)


func same(found: Variant, expected: Variant) -> void:
	check(found == expected, "%s is not %s" % [found, expected])


## The call must print one error with these words, answer only that it failed, and change nothing.
func refused(words: String, attempt: Callable) -> void:
	var before := horde.get_state_hash()
	var known := errors.size()
	var answer: Variant = attempt.call()
	if errors.size() == known + 1 and words in errors[known]:
		errors.remove_at(known)
	else:
		push_error("no one error said `%s`" % words)
	check(words in Horde2D.get_last_error(), "get_last_error")
	check(not answer or answer == FAILED, "it answered %s" % [answer])
	same(horde.get_state_hash(), before)


func run(seconds: float) -> void:
	for _step in roundi(seconds * 16.0):
		horde.step(1.0 / 16.0)


## The arguments of each emission from now on.
func listen(to: Signal) -> Array[Array]:
	var heard: Array[Array] = []
	to.connect(func(...arguments: Array) -> void: heard.append(arguments))
	return heard


func stone(health: float) -> HordeStructure:
	var structure := HordeStructure.new()
	structure.health = health
	return structure


## Across the whole map.
func wall(health: float) -> int:
	return horde.add_structure(Rect2i(5, 0, 1, 4), stone(health))


## At the far end of the map.
func core(health := INF) -> int:
	return horde.add_core(Vector2i(11, 1), health)


func unit(x: int, y: int, profile := grunt) -> int:
	return horde.spawn(profile, horde.map_to_local(Vector2i(x, y)))


func cell_of(id: int) -> Vector2i:
	return horde.local_to_map(horde.get_unit(id).position)
