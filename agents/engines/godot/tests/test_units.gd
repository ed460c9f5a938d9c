extends "case.gd"
## Profiles, commands, questions and saves.


func test_a_changed_profile_reaches_its_units() -> void:
	core()
	var walker := unit(0, 1)
	run(0.5)
	check(absf(horde.get_unit(walker).velocity.x - 48.0) < 0.1)
	grunt.speed = 16.0
	run(0.5)
	check(absf(horde.get_unit(walker).velocity.x - 16.0) < 0.1)

	grunt.speed = NAN
	run(0.5)
	check(errors.size() == 1 and "speed" in errors.pop_back(), "it is reported once")
	check(absf(horde.get_unit(walker).velocity.x - 16.0) < 0.1)


func test_only_a_swimmer_crosses_water() -> void:
	var frog := HordeProfile.new()
	frog.terrain_by_ground = [0.0, 2.0]
	horde.set_ground(Rect2i(5, 0, 1, 4), 1, INF)
	core()
	var units := [unit(3, 0), unit(3, 2, frog)]
	run(4.0)
	check(cell_of(units[0]).x < 5 and cell_of(units[1]).x > 8)


func test_a_door_opens_for_its_own_or_for_all() -> void:
	var gate := stone(INF)
	gate.door_for = 1 << Horde2D.DEFENDERS
	var door := horde.add_structure(Rect2i(5, 0, 1, 4), gate)
	core()
	same(horde.plan(grunt, Vector2i(0, 1)), {})
	check(not horde.sees(Vector2(8, 24), Vector2(120, 24)))
	horde.set_open(door, true)
	same(horde.plan(grunt, Vector2i(0, 1)).breaks.size(), 0)
	same([horde.get_structure(door).is_open, horde.get_structure(door).door_for], [true, 2])


func test_commanded_units_obey_until_they_are_sent_on() -> void:
	core()
	var squad := horde.spawn_many(grunt, [Vector2(8, 8), Vector2(8, 40)])
	horde.command_hold(squad)
	run(1.0)
	same([cell_of(squad[0]).x, horde.why(squad[0]).motive], [0, &"commanded"])
	horde.command_march(squad)
	run(2.0)
	check(cell_of(squad[0]).x > 4)


func test_a_turncoat_is_set_upon_by_its_old_side() -> void:
	core()
	var turncoat := unit(2, 1)
	var other := unit(4, 1)
	same(horde.set_faction(turncoat, Horde2D.DEFENDERS).faction, Horde2D.DEFENDERS)
	horde.auto_damage = true
	run(2.0)
	check(horde.get_health(turncoat) < 100.0)
	same([horde.get_profile(other), horde.get_profile(turncoat).speed], [grunt, grunt.speed])


func test_hunters_follow_a_quarry() -> void:
	var player := horde.add_quarry(Vector2(40, 8), 6.0)
	var hunter := horde.spawn(grunt, Vector2(88, 24), player)
	horde.move_quarry(player, Vector2(180, 40))
	run(3.0)
	check(cell_of(hunter).x > 9 and horde.get_strikes().targets[0] == player)


func test_the_games_physics_can_move_the_bodies() -> void:
	horde.settings = HordeSettings.new()
	horde.settings.host_moves_bodies = true
	horde.create_map(Rect2i(0, 0, 12, 4), 16.0)
	core()
	var body := unit(0, 1)
	run(1.0)
	same(cell_of(body).x, 0)
	for _step in 32:
		horde.step(1.0 / 16.0)
		var moved := horde.get_positions()[0] + horde.get_velocities()[0] / 16.0
		horde.set_positions(horde.get_units(), [moved])
	same(cell_of(body).x, 6)


func test_questions_answer_and_change_nothing() -> void:
	horde.set_rock([Rect2i(5, 2, 1, 2), Vector2i(5, 0)])
	var keep := core()
	var walker := unit(0, 1)
	run(0.25)
	var before := horde.get_state_hash()
	var stranger := HordeProfile.new()
	stranger.dps = 20.0
	var preview := horde.preview(Vector2i(5, 1), stone(40.0), stranger, Vector2i(0, 1))
	same([preview.open_before, preview.open_after], [true, false])
	check(absf(preview.after.eta - preview.before.eta - 2.0) < 0.01)
	same(horde.explain(stranger, Vector2i(0, 1)).rule, &"only_way")
	same([horde.why(walker).explanation.plan.prize, horde.get_plan(walker).prize], [keep, keep])
	same(horde.get_arrows(grunt, Rect2i(2, 1, 1, 1)).headings[0], Vector2.RIGHT)
	same(
		[Vector2i(5, 1), Vector2i(5, 0), Vector2i(-1, 0)].map(horde.can_build), [true, false, false]
	)
	same(horde.get_state_hash(), before)


func test_a_save_plays_on_alike_with_the_games_own_resources() -> void:
	grunt.resource_name = "grunt"
	horde.auto_damage = true
	horde.threads = 2
	wall(20.0)
	core()
	var first := unit(0, 1)
	run(1.0)
	var saved := horde.save_state("gold: 12".to_utf8_buffer())
	unit(0, 2)
	run(4.0)
	var expected := horde.get_state_hash()

	# As in a later run of the game: no resource is the same object.
	grunt = grunt.duplicate()
	horde.threads = 1
	horde.create_map(Rect2i(0, 0, 1, 1), 1.0)
	same(horde.load_state(saved), {"extra": "gold: 12".to_utf8_buffer(), "is_exact": true})
	unit(0, 2)
	run(4.0)
	same([horde.get_state_hash(), horde.get_profile(first)], [expected, grunt])
	same(horde.load_state(saved, false).is_exact, false)
	same(horde.get_profile(first), grunt)
