extends "case.gd"
## A bad call says why, and changes nothing.


func test_a_node_with_no_map_says_what_to_do() -> void:
	var bare := Horde2D.new()
	add_child(bare)
	await get_tree().physics_frame
	refused("there is no map yet", bare.get_positions)
	refused("tile_map is not set", bare.read_tile_map)
	refused("outside the limit", horde.create_map.bind(Rect2i(0, 0, 5000, 1), 16.0))
	refused("cannot have a size of", horde.create_map.bind(Rect2i(0, 0, -1, 1), 16.0))
	refused("cell size", horde.create_map.bind(Rect2i(0, 0, 4, 4), NAN))
	horde.settings = HordeSettings.new()
	horde.settings.spread = 99
	refused("spread", horde.create_map.bind(Rect2i(0, 0, 4, 4), 16.0))


func test_bad_ids() -> void:
	var piece := wall(10.0)
	var alive := unit(0, 0)
	var gone := unit(0, 1)
	horde.despawn(gone)
	refused("no longer exists", horde.get_unit.bind(gone))
	refused("no longer exists", horde.command_hold.bind([alive, gone]))
	refused("no longer exists", horde.damage.bind([alive, gone], 1.0))
	refused("not the id of a unit, but of a structure", horde.despawn.bind(piece))
	refused("is not an id", horde.command_hold.bind([alive, "seven"]))
	refused("attack itself", horde.command_attack.bind([unit(0, 2), alive], alive))
	refused("not a core", horde.spawn.bind(HordeProfile.new(), Vector2(8, 8), piece))
	check(not (horde.exists(0) or horde.exists(-1) or horde.exists(gone)))


func test_bad_numbers() -> void:
	var units := [unit(0, 0), unit(0, 1)]
	refused("seconds", horde.step.bind(NAN))
	refused("not on the map", horde.spawn.bind(HordeProfile.new(), Vector2(NAN, 0)))
	refused("not on the map", horde.spawn_many.bind(grunt, [Vector2(8, 8), Vector2(192, 8)]))
	refused("not on the map", horde.set_positions.bind(units, [Vector2(40, 8), Vector2(-1, 0)]))
	refused("1 values for 2 ids", horde.set_positions.bind(units, [Vector2(40, 8)]))
	refused("health", horde.damage.bind(units, [1.0, NAN]))
	refused("is not a number", horde.damage.bind(units, [1.0, "two"]))
	refused("health", horde.add_core.bind(Vector2i(9, 1), NAN))
	refused("a faction must be from 0 to 31, not 32", horde.set_hostile.bind(0, 32, true))


func test_bad_cells() -> void:
	wall(10.0)
	refused("[5, 0] is already blocked", horde.set_rock.bind(Rect2i(3, 0, 4, 1)))
	refused("off the map", horde.set_terrain.bind(Rect2i(0, 0, 2000000000, 2000000000), 2.0))
	refused("is not a Vector2i", horde.add_core.bind(Vector2(1, 1)))
	refused("at least one cell", horde.add_structure.bind([], stone(1.0)))


func test_bad_resources_and_saves() -> void:
	refused("the profile is null", horde.spawn.bind(null, Vector2(8, 8)))
	refused("a Resource is not a MultiMesh", horde.fill_multimesh.bind(Resource.new()))
	grunt.resource_name = "frog"
	grunt.terrain_by_ground = [0.0, 2.0]
	refused("call add_profile first", horde.plan.bind(grunt, Vector2i.ZERO))
	grunt.speed = -1.0
	refused("profile frog: speed", horde.add_profile.bind(grunt))
	refused("not a breachwork save", horde.load_state.bind("a shopping list".to_utf8_buffer()))
	refused("cut short", horde.load_state.bind(horde.save_state().slice(0, -5)))
