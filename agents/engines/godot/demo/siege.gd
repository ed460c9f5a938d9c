extends Node2D
## Grunts cross a ford, and sappers swim, to break into a keep. The level is painted on two layers.

const GRUNT: HordeProfile = preload("res://grunt.tres")
const SAPPER: HordeProfile = preload("res://sapper.tres")
const CAMP := Vector2(30, 160)
const PALISADE := Vector2i(4, 0)
const HELP := "Left click: build.  Right click: ask a unit why.  Space: a wave.  Tab: the overlay."

var _palisade := HordeStructure.new()
var _fallen := 0
var _forecast := ""

@onready var _horde: Horde2D = $Horde2D
@onready var _overlay: HordeOverlay2D = $Horde2D/Overlay
@onready var _grunts: MultiMeshInstance2D = $Grunts
@onready var _sappers: MultiMeshInstance2D = $Sappers
@onready var _buildings: TileMapLayer = $Level/Buildings
@onready var _status: Label = $Status


func _ready() -> void:
	_palisade.health = 150.0
	_horde.structure_fell.connect(_on_structure_fell)
	_send_wave()


func _process(_delta: float) -> void:
	_horde.fill_multimesh_with(_grunts.multimesh, GRUNT)
	_horde.fill_multimesh_with(_sappers.multimesh, SAPPER)
	var cores := _horde.get_cores()
	var core := "Core: %.0f" % _horde.get_health(cores[0]) if cores else "The core has fallen"
	_status.text = "%s\n%s.  Pieces lost: %d.  %s" % [HELP, core, _fallen, _forecast]


func _unhandled_input(event: InputEvent) -> void:
	var mouse := _horde.make_input_local(event) as InputEventMouse
	var click := mouse as InputEventMouseButton
	if event.is_action_pressed(&"ui_select"):
		_send_wave()
	elif event.is_action_pressed(&"ui_focus_next"):
		_overlay.visible = not _overlay.visible
	elif click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		_build(_horde.local_to_map(click.position))
	elif click and click.pressed and click.button_index == MOUSE_BUTTON_RIGHT:
		_overlay.watched = _horde.get_nearest_unit(click.position, 200.0)
	elif mouse:
		_forecast = _forecast_for(_horde.local_to_map(mouse.position))


func _send_wave() -> void:
	_overlay.watched = _horde.spawn_many(GRUNT, _ranks(CAMP, Vector2i(8, 16), 22.0))[0]
	_horde.spawn_many(SAPPER, _ranks(CAMP + Vector2(190, 90), Vector2i(1, 6), 30.0))


func _ranks(corner: Vector2, count: Vector2i, gap: float) -> PackedVector2Array:
	var places := PackedVector2Array()
	for x in count.x:
		for y in count.y:
			places.append(corner + Vector2(x, y) * gap)
	return places


func _build(cell: Vector2i) -> void:
	if _horde.can_build(cell):
		_buildings.set_cell(cell, 0, PALISADE)
		_horde.read_cell(cell)


## What a palisade there would do to a lone grunt's way.
func _forecast_for(cell: Vector2i) -> String:
	var camp := _horde.local_to_map(CAMP)
	if cell == camp or not _horde.can_build([cell, camp]):
		return ""
	var preview := _horde.preview(cell, _palisade, GRUNT, camp)
	if preview.before.is_empty() or preview.after.is_empty():
		return ""
	return "A palisade here gains %.1f s." % (preview.after.eta - preview.before.eta)


func _on_structure_fell(_structure: int, _cells: Array[Vector2i]) -> void:
	_fallen += 1
