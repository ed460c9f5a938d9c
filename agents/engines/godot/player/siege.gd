extends RefCounted
## A small siege with walls, edits, orders, a link and a save in the middle.

const Cast := preload("cast.gd")
const TICKS := 320

var _wall: Array[int] = []
var _grunts: Array[int] = []
var _archers: Array[int] = []
var _guards: Array[int] = []
var _crossings := 0


func play(horde: Horde2D) -> bool:
	_build(horde)
	_muster(horde)
	horde.link_left.connect(func(_unit: int, _link: int) -> void: _crossings += 1)
	for tick in TICKS:
		_act(horde, tick)
		horde.step(0.0625)
		var strikes := horde.get_strikes()
		horde.damage(strikes.targets, strikes.damage)
	return _crossings > 0


func _act(horde: Horde2D, tick: int) -> void:
	match tick:
		10:
			horde.command_move(_guards, Vector2(23.5, 4.5))
		20:
			horde.add_structure(Rect2i(14, 7, 1, 2), Cast.wall(80.0))
		30:
			horde.set_rock(Vector2i(8, 5), false)
		40:
			horde.command_attack(_grunts[0], _wall[15])
		50:
			horde.despawn(_archers[0])
		60:
			horde.remove_structure(_wall[12])
		150:
			var wedge := Horde2D.FORMATION_WEDGE
			horde.order_attack_move(
				_archers.slice(1), Vector2(12.5, 12.5), false, wedge, Vector2.DOWN
			)
		160:
			horde.load_state(horde.save_state())


func _build(horde: Horde2D) -> void:
	horde.create_map(Rect2i(0, 0, 32, 16), 1.0)
	horde.set_rock(Rect2i(8, 0, 1, 6))
	horde.set_terrain(Rect2i(10, 8, 1, 3), 2.0)
	horde.add_core(Rect2i(28, 7, 1, 2), 8000.0)
	for y in 16:
		_wall.append(horde.add_structure(Vector2i(20, y), Cast.wall(60 + 10 * (y % 4))))
	horde.add_link(Vector2i(19, 6), Vector2i(21, 6), 0.5, 0.25)


func _muster(horde: Horde2D) -> void:
	var grunt := Cast.profile()
	var archer := Cast.profile()
	archer.speed = 2.5
	archer.range = 4.0
	archer.dps = 6.0
	archer.attack_interval = 0.5
	var guard := Cast.profile()
	guard.faction = Horde2D.DEFENDERS
	guard.dps = 20.0
	guard.health = 150.0
	for x in 4:
		for y in 10:
			_grunts.append(horde.spawn(grunt, Vector2(2.5 + x, 3.5 + y)))
	for y in 8:
		_archers.append(horde.spawn(archer, Vector2(0.5, 4.5 + y)))
	for y in 4:
		_guards.append(horde.spawn(guard, Vector2(25.5, 10.5 + y)))
