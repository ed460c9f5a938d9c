extends "case.gd"
## Every unit at once.


func test_a_multimesh_shows_units_in_a_steady_order() -> void:
	var multimesh := MultiMesh.new()
	same(horde.fill_multimesh(multimesh), 0)
	core()
	var units := [unit(7, 3), unit(0, 1), unit(3, 0)]
	run(1.0)
	same([horde.fill_multimesh(multimesh), multimesh.visible_instance_count], [3, 3])
	for at in units.size():
		var shown := horde.get_unit(units[at])
		var ahead: Vector2 = shown.facing
		var place: Vector2 = shown.position
		var rows := PackedFloat32Array(
			[ahead.x, -ahead.y, 0, place.x, ahead.y, ahead.x, 0, place.y]
		)
		same(multimesh.buffer.slice(8 * at, 8 * at + 8), rows)
	horde.despawn(units[0])
	same([horde.fill_multimesh(multimesh), multimesh.visible_instance_count], [2, 2])


func test_a_multimesh_may_be_3d_with_colors_and_data_for_one_profile() -> void:
	var multimesh := MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.use_colors = true
	multimesh.use_custom_data = true
	var ogre := HordeProfile.new()
	ogre.health = 400.0
	unit(0, 0)
	unit(2, 1, ogre)
	same(horde.fill_multimesh_with(multimesh, ogre, false), 1)
	same(Array(multimesh.buffer.slice(0, 4)), [1.0, 0.0, 0.0, 40.0])
	same(Array(multimesh.buffer.slice(9, 12)), [0.0, 1.0, 24.0])
	same(multimesh.buffer.slice(12, 18), PackedFloat32Array([1, 1, 1, 1, 400, 0]))
	check(multimesh.custom_aabb.has_point(Vector3(190, 0, 60)))


func test_units_glide_between_physics_frames() -> void:
	var multimesh := MultiMesh.new()
	core()
	unit(0, 1)
	horde.auto_step = true
	Engine.physics_ticks_per_second = 15
	var places: Array[float] = []
	for _frame in 40:
		await get_tree().process_frame
		horde.fill_multimesh(multimesh)
		places.append(multimesh.buffer[3])
	Engine.physics_ticks_per_second = 60
	for frame in range(24, 40):
		check(absf(places[frame] - places[frame - 1] - 48.0 / 60.0) < 0.05, str(places))


func test_the_arrays_agree_with_each_unit() -> void:
	core()
	for y in 3:
		horde.set_tag(unit(3 - y, y), -y)
	run(0.5)
	var units := horde.get_units()
	same([units.size(), horde.get_unit_count()], [3, 3])
	for at in units.size():
		var one := horde.get_unit(units[at])
		same([horde.get_positions()[at], horde.get_velocities()[at]], [one.position, one.velocity])
		same([horde.get_facings()[at], horde.get_healths()[at]], [one.facing, one.health])
		same([horde.get_tags()[at], horde.get_radii()[at]], [one.tag, grunt.radius])


func test_the_overlay_draws_every_part_with_no_error() -> void:
	var overlay := HordeOverlay2D.new()
	var drawn := listen(overlay.draw)
	horde.set_rock(Vector2i(0, 0))
	horde.add_link(Vector2i(1, 1), Vector2i(1, 3), 1.0)
	wall(500.0)
	core()
	overlay.watched = unit(4, 1)
	overlay.field_of = grunt
	overlay.show_slots = true
	unit(10, 1)
	run(2.0)
	horde.add_child(overlay)
	for _frame in 3:
		await get_tree().process_frame
	same(horde.get_fronts().size(), 2)
	horde.despawn(overlay.watched)
	await get_tree().process_frame
	check(drawn.size() >= 3, "it is drawn in each frame")
	check(horde.get_slots().size() > 0, "the core has slots")
