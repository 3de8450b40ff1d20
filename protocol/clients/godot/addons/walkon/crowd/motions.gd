# Bakes layered clips into a texture of poses, the first time that each mixture is needed.
# A row is one pose, with two texels for each joint: its rotation and its position.
extends Reference

const Clip := preload("clip.gd")
const Rig := preload("rig.gd")

const VERSION := 1
const POSES_PER_SECOND := 12
const MIN_STEPS := 16
const MAX_ROWS := 16384

var rig: Rig
var idle: Clip
var texture := ImageTexture.new()
var image := Image.new()

var _library: Dictionary
var _clips := {}
var _baked := {}
var _row_count := 0
var _is_dirty := false


class Motion:
	var first_row: int
	# It has one row more than this.
	var steps: int
	# The clip that sets its pace.
	var clip: Reference


func _init(rig_file: Dictionary, clips_file: Dictionary) -> void:
	rig = Rig.new(rig_file)
	_library = clips_file
	idle = clip_named("idle")
	image.create(2 * rig.rests.size(), 256, false, Image.FORMAT_RGBAF)
	motion_of(idle, null, null, null)


# Worlds may play any name, and those that the library lacks get its fallback.
func clip_named(name: String) -> Clip:
	if not _library.clips.has(name):
		name = _library.fallback
	if not _clips.has(name):
		_clips[name] = Clip.new(rig, name, _library.clips[name])
	return _clips[name]


# The clip to lay over the gait for a frame's clip or posture, or null.
func layer_named(name: String) -> Clip:
	var clip := clip_named(name if name else "idle")
	return null if clip == idle or clip.data.has("gait") else clip


# `base` is idle or a gait, and the rest may be null. Only `pacer`, or else the topmost, moves.
func motion_of(base: Clip, grip: Clip, posture: Clip, gesture: Clip, pacer: Clip = null) -> Motion:
	if not pacer:
		pacer = gesture if gesture else (posture if posture else base)
	var key := ""
	for clip in [base, grip, posture, gesture, pacer]:
		key += (clip.name if clip else "") + "/"
	if not _baked.has(key):
		_baked[key] = _bake(_layers_of(base, grip, posture, gesture, pacer), pacer, grip)
	return _baked[key]


func upload() -> void:
	if _is_dirty:
		_is_dirty = false
		texture.create_from_image(image, Texture.FLAG_FILTER)


# Each is a clip and the joints that it may set, as docs/figures.md orders them.
func _layers_of(base: Clip, grip: Clip, posture: Clip, gesture: Clip, pacer: Clip) -> Array:
	var all := rig.mask_of("full")
	var is_walking := pacer == base and base != idle
	var busy := grip.layer if grip else 0
	var layers := [[base, all]]
	if grip:
		layers.append([grip, all])
	if posture:
		var allowed := posture.layer if is_walking else all
		layers.append([posture, allowed & ~(0 if posture.data.get("both_hands") else busy)])
	if gesture:
		var allowed := gesture.layer if is_walking else all
		if posture and posture.is_whole_body:
			allowed = rig.mask_of("upper")
		busy &= 0 if gesture.data.get("both_hands") else rig.mask_of("arm_l")
		layers.append([gesture, allowed & ~busy])
	return layers


func _bake(layers: Array, pacer: Clip, grip: Clip) -> Motion:
	var motion := Motion.new()
	motion.clip = pacer
	motion.steps = int(max(pacer.seconds * POSES_PER_SECOND, MIN_STEPS))
	if _row_count + motion.steps >= MAX_ROWS:
		return _baked.values()[0]
	motion.first_row = _row_count
	_row_count += motion.steps + 1
	if _row_count > image.get_height():
		image.crop(image.get_width(), nearest_po2(_row_count))
	var socket := "grip_l" if grip and grip.layer == rig.mask_of("arm_l") else "grip_r"
	image.lock()
	for step in motion.steps + 1:
		var pose := rig.rest_pose()
		for layer in layers:
			var time: float = pacer.seconds * step / motion.steps if layer[0] == pacer else 0.0
			layer[0].write(pose, time, layer[1])
		_write_row(motion.first_row + step, rig.solve(pose, socket), step > 0)
	image.unlock()
	_is_dirty = true
	return motion


# The upper body is stored relative to the hips, so that any legs can carry it.
func _write_row(row: int, solved: Array, follows_a_row: bool) -> void:
	var from_hips: Transform = solved[rig.joints.hips].inverse()
	for joint in solved.size():
		var place: Transform = solved[joint] if joint in rig.lower_joints else from_hips * solved[joint]
		var turn := place.basis.get_rotation_quat()
		# The sampler blends rows, which must therefore agree in sign.
		if follows_a_row:
			var last := image.get_pixel(2 * joint, row - 1)
			if turn.dot(Quat(last.r, last.g, last.b, last.a)) < 0.0:
				turn = -turn
		image.set_pixel(2 * joint, row, Color(turn.x, turn.y, turn.z, turn.w))
		image.set_pixel(2 * joint + 1, row, Color(place.origin.x, place.origin.y, place.origin.z))
