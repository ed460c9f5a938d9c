extends "case.gd"
## The step, and what it tells.


func test_strikes_harm_nothing_until_the_game_applies_them() -> void:
	var struck := listen(horde.struck)
	var piece := wall(20.0)
	core()
	var attacker := unit(4, 1)
	run(3.0)
	same(struck.back(), [attacker, piece, 10.0 / 16.0, Vector2i(5, 1)])
	same(horde.get_health(piece), 20.0)
	var strikes := horde.get_strikes()
	same([strikes.units[0], strikes.targets[0]], [attacker, piece])
	horde.damage(strikes.targets, strikes.damage)
	same(horde.get_health(piece), 20.0 - 10.0 / 16.0)


func test_a_siege_is_told_from_breach_to_fall() -> void:
	var begun := listen(horde.breach_begun)
	var arrived := listen(horde.arrived)
	var fell := listen(horde.structure_fell)
	var orders := listen(horde.order_changed)
	var piece := wall(10.0)
	var keep := core(10.0)
	var attacker := unit(4, 1)
	horde.auto_damage = true
	run(8.0)
	same([begun, arrived], [[[attacker, piece]], [[attacker, keep]]])
	same([fell.size(), fell[0][0], fell[1]], [2, piece, [keep, [Vector2i(11, 1)]]])
	check([attacker, {"kind": &"break_blocker", "target": piece}] in orders)


func test_a_death_is_told_once_even_across_a_save() -> void:
	var died := listen(horde.unit_died)
	var victim := unit(2, 1)
	var healed := unit(8, 1)
	horde.damage([victim, victim, healed], 100.0)
	horde.set_health(healed, 1.0)
	horde.step(0.0)
	horde.load_state(horde.save_state())
	same(died, [])
	run(1.0)
	same(died, [[victim, Vector2(40, 24)]])


func test_links_and_dead_ends_are_told() -> void:
	var entered := listen(horde.link_entered)
	var left := listen(horde.link_left)
	var lost := listen(horde.unreachable)
	wall(INF)
	var drop := horde.add_link(Vector2i(4, 1), Vector2i(6, 1), 0.5, 0.0, true)
	var walker := unit(3, 1)
	horde.command_move(walker, horde.map_to_local(Vector2i(8, 1)))
	run(3.0)
	same([entered, left, cell_of(walker)], [[[walker, drop]], [[walker, drop]], Vector2i(8, 1)])
	horde.command_move(walker, horde.map_to_local(Vector2i(1, 1)))
	run(3.0)
	same(lost, [[walker, 0]])


func test_a_handler_may_call_the_node() -> void:
	wall(20.0)
	core()
	var attackers := [unit(4, 1), unit(4, 2)]
	var trap := func(by: int, _target: int, _damage: float, _cell: Vector2i) -> void:
		horde.despawn(by)
		horde.step(0.0)
	horde.struck.connect(trap)
	run(3.0)
	same(attackers.map(horde.exists), [false, false])


func test_it_steps_in_each_physics_frame_unless_it_is_paused() -> void:
	var stepped := listen(horde.stepped)
	horde.auto_step = true
	for _frame in 4:
		await get_tree().physics_frame
	same(stepped.size(), 3)
	check(is_equal_approx(horde.get_time(), 3.0 / 60.0))
	horde.process_mode = Node.PROCESS_MODE_DISABLED
	for _frame in 4:
		await get_tree().physics_frame
	same(stepped.size(), 3)
