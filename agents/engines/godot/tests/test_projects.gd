extends "case.gd"
## The demo, and the scripts of the manual.

const DEMO := "res://siege.tscn"


func _fast_forward(played: Horde2D, seconds: int) -> void:
	for _second in seconds:
		for _step in 16:
			played.step(1.0 / 16.0)
		await get_tree().process_frame


func _click(at: Vector2, button: MouseButton, pressed := true) -> void:
	var click := InputEventMouseButton.new()
	click.position = at
	click.button_index = button
	click.pressed = pressed
	get_viewport().push_input(click, true)


func test_the_demo_is_played_to_the_fall_of_its_core() -> void:
	var demo: Node = (load(DEMO) as PackedScene).instantiate()
	add_child(demo)
	var played: Horde2D = demo.get_node("Horde2D")
	var hover := InputEventMouseMotion.new()
	hover.position = Vector2(300, 100)
	get_viewport().push_input(hover, true)
	_click(hover.position, MOUSE_BUTTON_LEFT)
	_click(hover.position, MOUSE_BUTTON_RIGHT)
	same(played.get_health(played.get_structure_at(Vector2i(9, 3))), 150.0)
	await _fast_forward(played, 2)
	check("A palisade here gains" in (demo.get_node("Status") as Label).text)
	same((demo.get_node("Grunts") as MultiMeshInstance2D).multimesh.visible_instance_count, 128)
	await _fast_forward(played, 70)
	check("The core has fallen" in (demo.get_node("Status") as Label).text)


func test_the_manuals_first_script_breaks_in() -> void:
	var main: Node = (load("res://manual/1.gd") as GDScript).new()
	add_child(main)
	var played: Horde2D = main.get("horde")
	var fell := listen(played.structure_fell)
	await _fast_forward(played, 40)
	same([fell[0][1], played.get_cores().size()], [[Vector2i(22, 15)], 0])


func test_the_manuals_second_script_draws_a_painted_level() -> void:
	var main: Node = (load(DEMO) as PackedScene).instantiate()
	main.set_script(load("res://manual/2.gd"))
	main.set("grunt", grunt)
	add_child(main)
	await _fast_forward(main.get_node("Horde2D"), 2)
	same((main.get_node("Grunts") as MultiMeshInstance2D).multimesh.visible_instance_count, 100)


func test_the_manuals_third_script_selects_and_orders() -> void:
	grunt.faction = Horde2D.DEFENDERS
	var units := [unit(0, 0), unit(1, 1), unit(0, 3)]
	var player: Node = (load("res://manual/3.gd") as GDScript).new()
	player.set("horde", horde)
	add_child(player)
	_click(Vector2.ZERO, MOUSE_BUTTON_LEFT)
	_click(Vector2(32, 32), MOUSE_BUTTON_LEFT, false)
	_click(Vector2(136, 32), MOUSE_BUTTON_RIGHT)
	run(5.0)
	same(units.map(func(id: int) -> int: return cell_of(id).x), [8, 8, 0])


func test_the_manuals_fourth_script_halves_the_damage() -> void:
	wall(500.0)
	core()
	unit(4, 1)
	run(2.0)
	var rules: Node = (load("res://manual/4.gd") as GDScript).new()
	rules.set("horde", horde)
	add_child(rules)
	run(2.0)
	same(horde.get_health(horde.get_structure_at(Vector2i(5, 1))), 490.0)
