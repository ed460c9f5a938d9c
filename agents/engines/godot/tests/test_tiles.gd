extends "case.gd"
## Levels that are painted on TileMapLayers.

const SYMBOLS := ".#wC~mX"
const DATA := {
	"#": {"rock": true},
	"w": {"Health": 20, "owned": true},
	"C": {"core": true, "Health": 50},
	"~": {"ground": 1, "terrain": INF},
	"m": {"terrain": 2.0},
}
const TYPES := {
	"rock": TYPE_BOOL,
	"core": TYPE_BOOL,
	"Health": TYPE_INT,
	"owned": TYPE_BOOL,
	"ground": TYPE_INT,
	"terrain": TYPE_FLOAT
}

var _level := Node2D.new()
var _tile_set := TileSet.new()
var _atlas := TileSetAtlasSource.new()


func _ready() -> void:
	add_child(_level)
	horde.tile_map = _level
	for layer_name: String in TYPES:
		var layer := _tile_set.get_custom_data_layers_count()
		_tile_set.add_custom_data_layer()
		_tile_set.set_custom_data_layer_name(layer, layer_name)
		_tile_set.set_custom_data_layer_type(layer, TYPES[layer_name])
	_tile_set.add_physics_layer()
	_atlas.texture = ImageTexture.create_from_image(Image.create(128, 16, false, Image.FORMAT_RGB8))
	_tile_set.add_source(_atlas, 0)
	for symbol in SYMBOLS:
		_atlas.create_tile(_tile(symbol))
		for key: String in DATA.get(symbol, {}):
			_data(symbol).set_custom_data(key, DATA[symbol][key])
	for symbol in "Xw~":
		_data(symbol).add_collision_polygon(0)


func _tile(symbol: String) -> Vector2i:
	return Vector2i(SYMBOLS.find(symbol), 0)


func _data(symbol: String) -> TileData:
	return _atlas.get_tile_data(_tile(symbol), 0)


## A space is no tile.
func _paint(rows: Array[String], corner := Vector2i.ZERO) -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.name = "Layer%d" % _level.get_child_count()
	layer.tile_set = _tile_set
	layer.collision_enabled = false
	for y in rows.size():
		for x in rows[y].length():
			if rows[y][x] != " ":
				layer.set_cell(corner + Vector2i(x, y), 0, _tile(rows[y][x]))
	_level.add_child(layer)
	return layer


func test_custom_data_and_collision_make_the_map() -> void:
	_paint([".#X ~m", "ww.CC."])
	same(horde.read_tile_map(), OK)
	same(horde.get_rock(horde.get_region()), [Vector2i(1, 0), Vector2i(2, 0)])
	same(horde.get_cell(Vector2i(4, 0)), {"is_rock": false, "ground": 1, "terrain": INF})
	same(horde.get_cell(Vector2i(5, 0)).terrain, 2.0)
	same(horde.get_structures(horde.get_region()).size(), 3)
	var piece := horde.get_structure(horde.get_structure_at(Vector2i(1, 1)))
	same([piece.health, piece.faction], [20.0, Horde2D.DEFENDERS])
	var keep := horde.get_structure(horde.get_cores()[0])
	same([keep.bounds, keep.health, keep.faction], [Rect2i(3, 1, 2, 1), 50.0, Horde2D.DEFENDERS])

	horde.collision_is_rock = false
	horde.empty_is_rock = true
	horde.read_tile_map()
	same(horde.get_rock(horde.get_region()), [Vector2i(1, 0), Vector2i(3, 0)])


func test_a_moved_and_scaled_layer_keeps_its_own_coordinates() -> void:
	var layer := _paint(["..w.C", "..#.."], Vector2i(-3, -7))
	layer.position = Vector2(100, -40)
	_level.scale = Vector2(2, 2)
	horde.position = Vector2(8, 8)
	rotation = 1.0
	horde.read_tile_map()
	var cell := Vector2i(-1, -7)
	var seen := horde.to_local(layer.to_global(layer.map_to_local(cell)))
	check(horde.map_to_local(cell).distance_to(seen) < 0.01)
	same([horde.get_cell_size(), horde.get_region()], [32.0, Rect2i(-3, -7, 5, 2)])
	same(horde.plan(grunt, Vector2i(-3, -7)).breaks[0], horde.get_structure_at(cell))
	refused("[-1, -6] is already blocked", horde.add_core.bind(Vector2i(-1, -6)))

	var saved := horde.save_state()
	horde.create_map(Rect2i(0, 0, 1, 1), 1.0)
	horde.load_state(saved)
	same(horde.get_region(), Rect2i(-3, -7, 5, 2))


func test_a_fallen_wall_loses_its_tile_and_leaves_the_ground() -> void:
	var ground := _paint(["..m.."])
	var built := _paint(["  w C"])
	horde.read_tile_map()
	horde.auto_damage = true
	unit(0, 0)
	run(4.0)
	same([ground.get_used_cells().size(), built.get_used_cells()], [5, [Vector2i(4, 0)]])
	same(horde.get_cell(Vector2i(2, 0)).terrain, 2.0)


func test_a_repainted_cell_is_read_again() -> void:
	var layer := _paint([".#w."])
	horde.read_tile_map()
	var old := horde.get_structure_at(Vector2i(2, 0))
	horde.set_health(old, 5.0)
	horde.read_cell(Vector2i(2, 0))
	same(horde.get_health(old), 5.0)
	for x in 3:
		layer.set_cell(Vector2i(x, 0), 0, _tile("~w#"[x]))
		same(horde.read_cell(Vector2i(x, 0)), OK)
	same(horde.get_cell(Vector2i(0, 0)).ground, 1)
	check(horde.get_structure_at(Vector2i(1, 0)) != 0 and not horde.exists(old))
	same(horde.get_rock(horde.get_region()), [Vector2i(2, 0)])

	_data("m").set_custom_data("terrain", 1000.0)
	layer.set_cell(Vector2i(1, 0), 0, _tile("m"))
	refused("tile (1, 0): terrain must be", horde.read_cell.bind(Vector2i(1, 0)))


func test_a_level_that_cannot_be_read_says_why() -> void:
	refused("is no TileMapLayer", horde.read_tile_map)
	var lower := _paint([])
	refused("no tile has been painted", horde.read_tile_map)
	lower.set_cell(Vector2i.ZERO, 0, _tile("#"))
	var upper := _paint(["w"])
	refused("tile (0, 0) of Layer1: a structure cannot be rock", horde.read_tile_map)
	upper.position.x = 3.0
	refused("Layer0 and Layer1 do not line up", horde.read_tile_map)
	upper.enabled = false
	lower.rotation = 0.5
	refused("Layer0 is turned", horde.read_tile_map)
	lower.rotation = 0.0
	lower.set_cell(Vector2i(5000, 0), 0, _tile("."))
	refused("5001 by 1 cells is outside the limit", horde.read_tile_map)
	lower.erase_cell(Vector2i(5000, 0))
	_tile_set.set_custom_data_layer_type(2, TYPE_STRING)
	_data("#").set_custom_data("Health", "lots")
	refused("of Layer0: custom data `health`", horde.read_tile_map)
	_tile_set.tile_shape = TileSet.TILE_SHAPE_HEXAGON
	refused("must have square tiles", horde.read_tile_map)
