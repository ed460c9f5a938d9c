class_name HordeOverlay2D
extends Node2D
## Draws what its parent, a [Horde2D], knows. It is for debugging, and for a game with no art yet.

const ROCK := Color(0.5, 0.5, 0.55, 0.6)
const STRUCTURE := Color(0.9, 0.75, 0.4)
const CORE := Color(0.3, 0.7, 1.0)
const LINK := Color(0.75, 0.5, 1.0)
const UNDER_ATTACK := Color(1.0, 0.25, 0.2)
const PLAN := Color(0.4, 1.0, 0.5)
const FIELD := Color(1.0, 1.0, 1.0, 0.35)
const FONT_SIZE := 13
const TEXT_WIDTH := 320.0

## Asking why, or for a field, may search the whole map, so it is not done in every frame.
const ASKING_SECONDS := 0.5

## Rock, structures, cores and links.
@export var show_map := true
## Each unit's body, in a color for its faction.
@export var show_units := true
## Each stretch of wall under attack, with its crew and the seconds that it has left.
@export var show_fronts := true
## The places to stand round cores and buildings.
@export var show_slots := false
## The profile whose flow field is drawn.
@export var field_of: HordeProfile

## The unit whose plan and reasons are shown, or 0.
var watched := 0:
	set(unit):
		watched = unit
		_until_asking = 0.0

var _horde: Horde2D
var _until_asking := 0.0
var _arrows := {}
var _reasons := ""


func _enter_tree() -> void:
	_horde = get_parent() as Horde2D
	if _horde == null:
		push_error("HordeOverlay2D must be a child of a Horde2D")


func _process(delta: float) -> void:
	queue_redraw()
	_until_asking -= delta
	if _until_asking <= 0.0 and is_visible_in_tree() and _has_map():
		_until_asking = ASKING_SECONDS
		_arrows = _horde.get_arrows(field_of, _cells_in_view()) if field_of else {}
		_reasons = _horde.why(watched).text if _horde.exists(watched) else ""


func _draw() -> void:
	if not _has_map():
		return
	if show_map:
		_draw_map(_cells_in_view())
	if not _arrows.is_empty():
		_draw_field(_arrows.positions, _arrows.headings)
	if show_slots:
		for slot: Dictionary in _horde.get_slots():
			var color := UNDER_ATTACK if slot.is_taken else FIELD
			draw_circle(slot.position, _horde.get_cell_size() / 10.0, color)
	if show_units:
		_draw_units()
	if show_fronts:
		_draw_fronts()
	if _horde.exists(watched):
		_draw_watched()


func _has_map() -> bool:
	return _horde != null and _horde.has_map()


func _cells_in_view() -> Rect2i:
	var view := get_global_transform_with_canvas().affine_inverse() * get_viewport_rect()
	var first := _horde.local_to_map(view.position)
	return Rect2i(first, _horde.local_to_map(view.end) - first + Vector2i.ONE)


func _pixels(cells: Rect2i) -> Rect2:
	var side := _horde.get_cell_size()
	return Rect2(_horde.map_to_local(cells.position) - Vector2(side, side) / 2.0, cells.size * side)


func _draw_map(view: Rect2i) -> void:
	draw_rect(_pixels(_horde.get_region()), ROCK, false)
	for cell: Vector2i in _horde.get_rock(view):
		draw_rect(_pixels(Rect2i(cell, Vector2i.ONE)), ROCK)
	for structure: Dictionary in _horde.get_structures(view):
		var color := CORE if structure.is_core else STRUCTURE
		for cell: Vector2i in structure.cells:
			var square := _pixels(Rect2i(cell, Vector2i.ONE)).grow(-1.0)
			draw_rect(square, Color(color, 0.0 if structure.is_open else 0.35))
			draw_rect(square, color, false)
	for link: Dictionary in _horde.get_links():
		draw_dashed_line(_horde.map_to_local(link.from), _horde.map_to_local(link.to), LINK, 2.0)


func _draw_field(positions: PackedVector2Array, headings: PackedVector2Array) -> void:
	var length := _horde.get_cell_size() * 0.25
	for at in positions.size():
		var ahead := headings[at] * length
		var tip := positions[at] + ahead
		draw_line(positions[at] - ahead, tip, FIELD)
		draw_line(tip, tip - ahead.rotated(0.5), FIELD)
		draw_line(tip, tip - ahead.rotated(-0.5), FIELD)


func _draw_units() -> void:
	var positions := _horde.get_positions()
	var radii := _horde.get_radii()
	var factions := _horde.get_factions()
	for at in positions.size():
		# Steps of the golden ratio keep the hues of neighbouring factions apart.
		var hue := fmod(0.05 + 0.382 * factions[at], 1.0)
		draw_circle(positions[at], radii[at], Color.from_hsv(hue, 0.7, 0.95))


func _draw_fronts() -> void:
	for front: Dictionary in _horde.get_fronts():
		if front.crew > 0:
			var area := _pixels(front.bounds).grow(2.0)
			var left := "%.0f s" % front.seconds_left if is_finite(front.seconds_left) else "holds"
			draw_rect(area, UNDER_ATTACK, false, 2.0)
			_write(
				Vector2(area.end.x + 4.0, area.get_center().y), "crew %d, %s" % [front.crew, left]
			)


func _draw_watched() -> void:
	var place: Vector2 = _horde.get_unit(watched).position
	var plan := _horde.get_plan(watched)
	var way := PackedVector2Array([place])
	way.append_array(_horde.get_route(watched) if plan.is_empty() else plan.points.slice(1))
	if way.size() > 1:
		draw_polyline(way, PLAN, 2.0)
	for leg: Dictionary in plan.get("legs", []):
		if leg.action == &"break":
			draw_rect(_pixels(Rect2i(leg.cell, Vector2i.ONE)), PLAN, false, 2.0)
	draw_circle(place, _horde.get_cell_size() / 2.0, PLAN, false, 2.0)
	_write(place + Vector2(0.0, _horde.get_cell_size() / 2.0 + FONT_SIZE), _reasons)


func _write(at: Vector2, text: String) -> void:
	var font := ThemeDB.fallback_font
	var left := HORIZONTAL_ALIGNMENT_LEFT
	draw_multiline_string_outline(font, at, text, left, TEXT_WIDTH, FONT_SIZE, -1, 4, Color.BLACK)
	draw_multiline_string(font, at, text, left, TEXT_WIDTH, FONT_SIZE)
