extends "case.gd"
## A player's orders, and who is where.


func _at(x: int, y: int) -> Vector2:
	return horde.map_to_local(Vector2i(x, y))


func _defender() -> HordeProfile:
	var profile := HordeProfile.new()
	profile.faction = Horde2D.DEFENDERS
	return profile


func test_queued_orders_end_in_turn() -> void:
	var ended := listen(horde.task_ended)
	var walker := unit(0, 0)
	var first := horde.order_move(walker, _at(4, 0))
	var second := horde.order_attack_move(walker, _at(4, 3), true)
	var tasks := [
		{"kind": &"move", "position": _at(4, 0)}, {"kind": &"attack_move", "position": _at(4, 3)}
	]
	same([horde.get_unit(walker).task, horde.get_unit(walker).queued_tasks[0]], tasks)
	same(horde.why(walker).task, tasks[0])
	run(5.0)
	same(ended, [[walker, first, tasks[0], &"done"], [walker, second, tasks[1], &"done"]])
	check(first != 0 and first != second and cell_of(walker) == Vector2i(4, 3))


func test_each_order_gives_its_task() -> void:
	var one := unit(0, 0)
	var other := unit(9, 3)
	var piece := wall(500.0)
	var given := {
		&"patrol": horde.order_patrol.bind(one, _at(3, 3)),
		&"guard_place": horde.order_guard_place.bind(one, _at(3, 3)),
		&"attack": horde.order_attack.bind(one, piece),
		&"follow": horde.order_follow.bind(one, other),
		&"guard": horde.order_guard.bind(one, other),
		&"hold": horde.order_hold.bind(one),
	}
	for kind: StringName in given:
		given[kind].call()
		same(horde.get_unit(one).task.kind, kind)
	horde.order_wander(one, 20.0)
	horde.order_wait(other)
	run(0.25)
	check(horde.get_unit(one).is_waiting and horde.get_unit(other).is_waiting)
	horde.order_release(one)
	run(0.25)
	check(not horde.get_unit(one).is_waiting)


func test_a_squad_ends_in_its_formation() -> void:
	var squad := [unit(0, 0), unit(0, 1), unit(1, 0)]
	horde.order_move(squad, Vector2(136, 32), false, Horde2D.FORMATION_LINE, Vector2.RIGHT)
	run(6.0)
	same(squad.map(func(id: int) -> int: return cell_of(id).x), [8, 8, 8])
	var file := PackedVector2Array([Vector2(0, 32), Vector2(0, 0), Vector2(0, -32)])
	horde.order_move(squad, _at(3, 1), false, Horde2D.FORMATION_NONE, Vector2.LEFT, file)
	run(8.0)
	same(squad.map(cell_of), [Vector2i(1, 1), Vector2i(3, 1), Vector2i(5, 1)])


func test_a_noise_draws_only_those_who_hear() -> void:
	var deaf := HordeProfile.new()
	deaf.hears_noise = false
	var sleepers := [horde.spawn_waiting(grunt, _at(0, 0)), horde.spawn_waiting(deaf, _at(0, 3))]
	horde.make_noise(_at(8, 0), 200.0)
	run(4.0)
	check(cell_of(sleepers[0]).x > 5 and cell_of(sleepers[1]).x == 0)


func test_stance_and_appeal_keep_the_peace() -> void:
	horde.settings = HordeSettings.new()
	horde.settings.combat_events = true
	horde.create_map(Rect2i(0, 0, 12, 4), 16.0)
	var sighted := listen(horde.enemy_sighted)
	var lost := listen(horde.enemy_lost)
	var blows := listen(horde.blow_begun)
	var died := listen(horde.unit_died)
	var meek := unit(2, 1)
	var bold := unit(3, 1, _defender())
	horde.order_wait([meek, bold])
	horde.set_stance(meek, Horde2D.STANCE_HOLD_FIRE)
	horde.set_appeal(meek, 0.0)
	run(1.0)
	same([blows, horde.get_unit(meek).stance], [[], Horde2D.STANCE_HOLD_FIRE])
	horde.set_appeal(meek, 1.0)
	run(2.0)
	same(blows, [[bold, meek, 0.0]])
	horde.set_health(meek, 0.0)
	run(2.0)
	check([bold, meek] in sighted and [bold, meek] in lost and died.size() == 1)


func test_a_preferred_kind_is_struck_first() -> void:
	var priest := _defender()
	grunt.range = 80.0
	priest.dps = 1.0
	priest.stance = Horde2D.STANCE_HOLD_FIRE
	horde.set_preferences(grunt, [priest])
	horde.order_hold([unit(2, 1, _defender())])
	var wanted := unit(4, 1, priest)
	var archer := horde.spawn_waiting(grunt, _at(0, 1))
	run(1.0)
	same(horde.why(archer).enemy, wanted)


func test_a_healer_fills_a_friend_up_and_no_further() -> void:
	var aided := listen(horde.aided)
	var medic := HordeProfile.new()
	medic.aid = 17.0
	var healer := unit(2, 1, medic)
	var hurt := unit(3, 1)
	horde.set_health(hurt, 80.0)
	run(2.0)
	same([aided.back(), horde.get_aids().targets[0]], [[healer, hurt, 17.0 / 16.0], hurt])
	same(horde.get_health(hurt), 80.0)
	horde.auto_damage = true
	run(3.0)
	same(horde.get_health(hurt), 100.0)


func test_units_are_found_by_place_side_and_layer() -> void:
	var bat := HordeProfile.new()
	bat.flying = true
	var near := unit(1, 1)
	var high := unit(3, 1, bat)
	var foe := unit(3, 3, _defender())
	var foes := horde.get_enemies_of(Horde2D.ATTACKERS)
	same(Array(horde.get_units_in_rect(Rect2(64, 32, -64, -32))), [near, high])
	same(Array(horde.get_units_in_circle(_at(1, 1), 99.0, foes)), [foe])
	same(Array(horde.get_units_in_circle(_at(1, 1), 99.0, -1, Horde2D.LAYERS_AIR)), [high])
	same(Array(horde.get_units_in_cone(_at(3, 0), _at(3, 2), 0.2)), [high])
	same(horde.get_nearest_unit(_at(1, 1), 99.0, -1, Horde2D.LAYERS_BOTH, near), high)
	same(horde.get_nearest_unit(_at(9, 1), 16.0), 0)

	var piece := wall(10.0)
	var hit := {"target": piece, "position": Vector2(80, 8), "distance": 72.0}
	same([horde.cast_ray(_at(0, 0), _at(9, 0)), horde.cast_ray(_at(0, 0), _at(2, 0))], [hit, {}])


func test_a_tower_aims_at_the_enemies_that_it_can_strike() -> void:
	var kind := stone(50.0)
	kind.faction = Horde2D.DEFENDERS
	kind.tower_range = 100.0
	kind.tower_dps = 5.0
	kind.tower_targets = Horde2D.LAYERS_AIR
	var tower := horde.add_structure(Vector2i(5, 1), kind)
	var walker := unit(2, 1)
	same(horde.get_tower_target(tower), 0)
	horde.set_tower_targets(tower, Horde2D.LAYERS_GROUND)
	same([horde.get_tower_target(tower), horde.get_structure(tower).tower_targets], [walker, 1])
	horde.set_structure_faction(tower, Horde2D.ATTACKERS)
	same([horde.get_tower_target(tower), horde.get_structure(tower).faction], [0, 0])


func test_a_profile_comes_whole_out_of_a_save() -> void:
	grunt.stance = Horde2D.STANCE_HOLD_GROUND
	grunt.targets = Horde2D.LAYERS_AIR
	grunt.raid_ranks = [0, 2]
	var guard := unit(0, 0)
	var saved := horde.save_state()
	horde.create_map(Rect2i(0, 0, 1, 1), 1.0)
	horde.load_state(saved)
	var copy := horde.get_profile(guard)
	same([copy == grunt, copy.stance, copy.targets, copy.raid_ranks[1]], [false, 1, 2, 2])


func test_bad_orders_change_nothing() -> void:
	var squad := [unit(0, 0), unit(0, 1)]
	var one := PackedVector2Array([Vector2.ZERO])
	var lame := HordeProfile.new()
	lame.speed = -1.0
	refused("not on the map", horde.order_move.bind(squad, Vector2(NAN, 0)))
	refused("9 is none of the FORMATION_", horde.order_move.bind(squad, _at(3, 1), false, 9))
	refused("fewer offsets", horde.order_move.bind(squad, _at(3, 1), false, 0, Vector2.UP, one))
	refused("not both", horde.order_move.bind(squad, _at(3, 1), false, 1, Vector2.UP, one))
	refused("-1 is none of the STANCE_", horde.set_stance.bind(squad, -1))
	refused("is not a HordeProfile", horde.set_preferences.bind(_defender(), [null]))
	refused("speed", horde.set_preferences.bind(_defender(), [lame]))
	refused("radius", horde.get_units_in_circle.bind(Vector2.ZERO, NAN))
