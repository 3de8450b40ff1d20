# WalkonCaptions: what the actors of a crowd say, and the titles of those who have one.
extends Control

const Axes := preload("../axes.gd")
const Crowd := preload("crowd.gd")

const PAPER := Color("fffdf7")
const INK := Color("2a2420")
const PADDING := Vector2(8, 3)
const LONGEST_LINE := 60

export var crowd_path: NodePath
export var speech_metres := 35.0
export var title_metres := 14.0
# Captions that a wall on these physics layers hides are left out.
export(int, LAYERS_3D_PHYSICS) var wall_layers := 1

var crowd: Crowd

var _titled := []
var _speakers := []
var _plate := StyleBoxFlat.new()


func _ready() -> void:
	if not crowd:
		crowd = get_node(crowd_path)
	mouse_filter = MOUSE_FILTER_IGNORE
	_plate.set_corner_radius_all(9)
	crowd.client.connect("scene_changed", self, "_list_titled")
	crowd.client.connect("frame_changed", self, "_list_speakers")
	if crowd.client.scene:
		_list_titled()


func _process(_delta: float) -> void:
	update()


func _draw() -> void:
	var camera := get_viewport().get_camera()
	if not camera:
		return
	var taken := []
	var scene := crowd.client.scene
	for actor in _speakers:
		var line := scene.symbol(crowd.client.frame.speech[actor])
		_caption(camera, actor, line, true, taken)
	for actor in _titled:
		if not actor in _speakers:
			_caption(camera, actor, scene.title_of(actor), false, taken)


func _list_titled() -> void:
	var scene := crowd.client.scene
	_speakers = []
	_titled = []
	for entry in scene.data.objects:
		if entry.kind == "actor" and entry.has("title") and not entry.has("count"):
			_titled.append(scene.id_of(entry.name))


func _list_speakers() -> void:
	var speech := crowd.client.frame.speech
	_speakers = []
	for actor in crowd.client.frame.ids:
		if speech[actor] != Crowd.NONE:
			_speakers.append(actor)


func _caption(camera: Camera, actor: int, text: String, is_speech: bool, taken: Array) -> void:
	if not text or not crowd.figures.has(actor):
		return
	var height: float = crowd.figures[actor].appearance.height + 0.25
	var crown := crowd.to_global(Axes.to_godot(crowd.position_of(actor), height))
	if not _can_see(camera, crown, speech_metres if is_speech else title_metres):
		return
	if text.length() > LONGEST_LINE:
		text = text.left(LONGEST_LINE) + "..."
	var font := get_font("font", "Label")
	var size := font.get_string_size(text) + 2.0 * PADDING
	var tip := camera.unproject_position(crown).round()
	var box := Rect2((tip - Vector2(size.x / 2.0, size.y + 5.0)).round(), size)
	for other in taken:
		if box.intersects(other):
			return
	taken.append(box)
	_plate.bg_color = PAPER if is_speech else Color(INK.r, INK.g, INK.b, 0.6)
	draw_style_box(_plate, box)
	if is_speech:
		draw_colored_polygon(PoolVector2Array([tip, tip + Vector2(-6, -7), tip + Vector2(6, -7)]), PAPER)
	var baseline := box.position + PADDING + Vector2(0, font.get_ascent())
	draw_string(font, baseline, text, INK if is_speech else PAPER)


func _can_see(camera: Camera, point: Vector3, metres: float) -> bool:
	var eye := camera.global_transform.origin
	if camera.is_position_behind(point) or eye.distance_to(point) > metres:
		return false
	return crowd.get_world().direct_space_state.intersect_ray(eye, point, [], wall_layers).empty()
