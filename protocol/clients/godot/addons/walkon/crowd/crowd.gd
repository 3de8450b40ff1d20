# WalkonCrowd: draws the actors of a client's frames as animated figures. It needs GLES3.
extends Spatial

# The rig and the clips could not be had, so nobody is drawn. The next join tries again.
signal failed(why)

const Appearance := preload("appearance.gd")
const Axes := preload("../axes.gd")
const Batch := preload("batch.gd")
const Client := preload("../net/client.gd")
const Figure := preload("figure.gd")
const FrameDecoder := preload("../net/frame_decoder.gd")
const Library := preload("library.gd")
const Look := preload("../shapes/look.gd")
const Motions := preload("motions.gd")
const Props := preload("../shapes/props.gd")
const Wardrobe := preload("wardrobe.gd")

const NONE := -1
const MAX_FIGURES := 8192
# Figures take a little longer than a frame's period to reach it, so a late frame stalls nobody.
const SLACK := 1.5
const LONGEST_PERIOD := 1.0
# After a longer leap in the world's time, figures are put in place and do not glide there.
const LONGEST_GLIDE_SECONDS := 2.0
# In a large crowd, those who are far from the camera take turns to follow the frames.
const LARGE_CROWD := 300
const FAR_TURNS := 5

export var client_path: NodePath
export var near_metres := 25.0

var client: Client
# The Figure of each actor in view, by id.
var figures := {}

var _motions: Motions
var _wardrobe: Wardrobe
var _material := ShaderMaterial.new()
var _image := Image.new()
var _texture := ImageTexture.new()
var _batches := {}
var _free_slots := []
var _stamp := 0
var _epoch := NONE
var _tick := 0
# In real seconds.
var _now := 0.0
var _frame_time := 0.0
var _period := 0.05
# In seconds of the world's time.
var _clock_from := 0.0
var _clock_to := 0.0
var _steered := NONE
var _steered_at := Vector2()


func _ready() -> void:
	if not client:
		client = get_node(client_path)
	_material.shader = preload("figure.shader")
	var library := Library.new(client)
	add_child(library)
	library.connect("loaded", self, "_on_loaded")
	library.connect("failed", self, "_on_failed")
	client.connect("joined", self, "_on_joined", [library])
	client.connect("scene_changed", self, "_clear")
	client.connect("frame_changed", self, "_follow_frame")
	client.connect("pushed", self, "_on_pushed")
	if client.is_joined:
		library.fetch()


func _process(delta: float) -> void:
	_now += delta
	_material.set_shader_param("now", _now)
	_material.set_shader_param("clock", _clock())


# Where an actor of `figures` is drawn now, in Walkon's metres.
func position_of(actor: int) -> Vector2:
	return _steered_at if actor == _steered else figures[actor].position_at(_now)


# Draws one actor where the engine has it, without waiting for the daemon. NONE ends that.
func steer(actor: int, point := Vector2(), heading := 0.0) -> void:
	_steered = actor
	_steered_at = point
	var slot: int = figures[actor].slot if figures.has(actor) else NONE
	_material.set_shader_param("steered", Plane(point.x, point.y, deg2rad(heading), slot))


func _clock() -> float:
	return lerp(_clock_from, _clock_to, min((_now - _frame_time) / (SLACK * _period), 1.0))


func _on_joined(_reply: Dictionary, library: Library) -> void:
	if not _motions:
		library.fetch()


# No more frames will come for those who are waiting for their turn.
func _on_pushed(kind: String, push: Dictionary) -> void:
	if kind == "status" and push.paused and figures:
		_follow_frame()


func _on_failed(why: String) -> void:
	push_warning(why)
	emit_signal("failed", why)


func _on_loaded(motions: Motions) -> void:
	_motions = motions
	_wardrobe = Wardrobe.new(motions.rig, _material)
	var lower_joints := 0
	for joint in motions.rig.lower_joints:
		lower_joints |= 1 << joint
	_material.set_shader_param("lower_joints", lower_joints)
	_material.set_shader_param("hips_joint", motions.rig.joints.hips)
	_material.set_shader_param("head_joint", motions.rig.joints.head)
	_material.set_shader_param("prop_joint", motions.rig.prop_joint)
	_material.set_shader_param("poses", motions.texture)
	_material.set_shader_param("figures", _texture)
	_clear()
	_follow_frame()


func _clear() -> void:
	for batch in _batches.values():
		batch.free()
	_batches.clear()
	figures.clear()
	steer(NONE)
	_epoch = NONE
	var capacity := int(clamp(client.scene.actor_count, 1, MAX_FIGURES))
	_free_slots = range(capacity - 1, -1, -1)
	_image.create(Figure.ROW_TEXELS, capacity, false, Image.FORMAT_RGBAF)
	_texture.create_from_image(_image, 0)


func _follow_frame() -> void:
	if not _motions:
		return
	var frame := client.frame
	var seconds := (frame.tick - _tick) * client.scene.tick_seconds
	var is_cut := frame.epoch != _epoch or seconds < 0.0 or seconds > LONGEST_GLIDE_SECONDS
	_epoch = frame.epoch
	_tick = frame.tick
	_stamp += 1
	_clock_from = _clock()
	_clock_to += 0.0 if is_cut else seconds
	_period = lerp(_period, clamp(_now - _frame_time, 0.01, min(3.0 * _period, LONGEST_PERIOD)), 0.2)
	_frame_time = _now
	var camera := get_viewport().get_camera()
	var takes_turns: bool = camera and frame.ids.size() > LARGE_CROWD and not client.latest.status.paused
	var eye = Axes.to_walkon(to_local(camera.global_transform.origin)) if takes_turns else null
	_image.lock()
	for actor in frame.ids:
		var figure = figures.get(actor)
		if figure:
			figure.stamp = _stamp
			if figure.due <= _stamp or is_cut or not takes_turns:
				_follow_actor(frame, actor, figure, eye, is_cut)
		elif _free_slots:
			_follow_actor(frame, actor, _admit(actor), eye, true)
	_image.unlock()
	_texture.set_data(_image)
	_motions.upload()
	if figures.size() > frame.ids.size() or _free_slots.empty():
		_dismiss_the_absent()


# `eye` is the camera's place, or null if nobody is to wait.
func _follow_actor(frame: FrameDecoder, actor: int, figure: Figure, eye, is_cut: bool) -> void:
	var point := Vector2(frame.x_cm[actor], frame.y_cm[actor]) / 100.0
	var seconds := 0.0 if is_cut else (_tick - figure.tick) * client.scene.tick_seconds
	var turns := 1
	if eye != null and point.distance_to(eye) > near_metres:
		turns = FAR_TURNS - (_stamp + actor) % FAR_TURNS
	figure.due = _stamp + turns
	figure.tick = _tick
	if is_cut:
		figure.put(point, frame.heading[actor], client.velocity_of(actor).length())
	if frame.gaze[actor] != NONE or figure.wanted_gaze != 0.0:
		figure.gaze_at(_place_of(frame.gaze[actor]))
	var has_changed := figure.move(point, frame.heading[actor], seconds, _now, SLACK * _period * turns)
	# One number stands for the three, since this runs so often.
	var labels: int = (frame.clip[actor] + 1) << 40 | (frame.posture[actor] + 1) << 20 | frame.prop[actor] + 1
	if labels != figure.labels:
		figure.labels = labels
		_choose_layers(frame, actor, figure)
		has_changed = true
	# While no time passes, a fade would never end.
	if has_changed or is_cut:
		figure.play(_clock_from, seconds > 0.0)


func _choose_layers(frame: FrameDecoder, actor: int, figure: Figure) -> void:
	var scene := client.scene
	var prop := scene.symbol(frame.prop[actor])
	if figure.prop_model:
		_batch_of(Wardrobe.PROP_PREFIX + figure.prop_model).remove(figure.slot)
	figure.choose_layers(
		scene.symbol(frame.clip[actor]),
		scene.symbol(frame.posture[actor]),
		Props.model_of(prop, scene.data.types) if prop else "",
		_clock_from
	)
	if figure.prop_model:
		_batch_of(Wardrobe.PROP_PREFIX + figure.prop_model).add(figure.slot)


# Where an object is, or null if that is not known.
func _place_of(object: int):
	if object == NONE:
		return null
	if object < client.scene.actor_count:
		return client.frame.position_of(object) if figures.has(object) else null
	var entry := client.scene.entry_of(object)
	if entry.get("loose"):
		for thing in client.latest.get("things", {}).get("things", []):
			if thing.name == entry.name:
				return Vector2(thing.x, thing.y)
	return Axes.point_of(entry.at) if entry.has("at") else null


func _admit(actor: int) -> Figure:
	var scene := client.scene
	var look := Look.new(scene.look_of(scene.entry_of(actor)), scene.name_of(actor))
	var figure := Figure.new(_image, _free_slots.pop_back(), _motions, Appearance.new(look))
	figure.stamp = _stamp
	figures[actor] = figure
	for part in figure.appearance.parts:
		_batch_of(part).add(figure.slot)
	return figure


func _dismiss_the_absent() -> void:
	for actor in figures.keys():
		if figures[actor].stamp == _stamp:
			continue
		var figure: Figure = figures[actor]
		for part in figure.appearance.parts:
			_batches[part].remove(figure.slot)
		if figure.prop_model:
			_batches[Wardrobe.PROP_PREFIX + figure.prop_model].remove(figure.slot)
		_free_slots.append(figure.slot)
		figures.erase(actor)


func _batch_of(part: String) -> Batch:
	if not _batches.has(part):
		var size := Axes.point_of(client.scene.data.ground.size)
		var bounds := AABB(Vector3(0, 0, -size.y), Vector3(size.x, 3, size.y)).grow(2.0)
		_batches[part] = Batch.new(_wardrobe.build(part), bounds)
		add_child(_batches[part])
	return _batches[part]
