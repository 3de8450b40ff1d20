# One actor in view. It keeps a row of the texture from which figure.shader draws it.
extends Reference

# The texels of a row, which figure.shader describes.
enum Texel { FROM, TO, LEGS, TRUNK, FADE, GLIDE, SHAPE, SEAT, DYES }
enum Gait { STAND, WALK, RUN }

const Appearance := preload("appearance.gd")
const Clip := preload("clip.gd")
const Motions := preload("motions.gd")
const Props := preload("../shapes/props.gd")

const ROW_TEXELS := 16
const GAIT_CLIPS := ["idle", "walk", "run"]
# The speeds from which each gait holds, and below which it gives way. The gap stops flicker.
const GAIT_FROM := [0.0, 0.25, 2.5, INF]
const GAIT_UNTIL := [-INF, 0.12, 2.1]
const SPEED_SMOOTHING_SECONDS := 0.12
const FADE_SECONDS := 0.3
const SLOW_FADE_SECONDS := 0.65
const GAZE_RATE := 4.0
const MAX_GAZE := deg2rad(100.0)
const BEHIND := deg2rad(150.0)

var slot: int
var appearance: Appearance
var prop_model := ""
var speed := 0.0
# In radians to its left.
var wanted_gaze := 0.0
# The crowd's count of frames when it was last seen, and when it is next to be moved.
var stamp := 0
var due := 0
# The tick of its last place.
var tick := 0
# The labels that its layers were last chosen for.
var labels := -1

var _image: Image
var _motions: Motions
var _scale: float
# A place is x, y, the heading in radians and the cycles of the gait.
var _from: Color
var _to: Color
# When it set off, how many real seconds it takes, and its gaze from and to.
var _glide := Color(0, 1, 0, 0)
var _gait: int = Gait.STAND
var _stride := 1.0
var _grip: Clip
var _posture: Clip
var _gesture: Clip
var _gesture_start := 0.0
var _legs := Color()
var _trunk := Color()


func _init(image: Image, row: int, motions: Motions, its_appearance: Appearance) -> void:
	_image = image
	slot = row
	_motions = motions
	appearance = its_appearance
	_scale = appearance.height / (Appearance.DOG_HEIGHT if appearance.is_dog else motions.rig.height)
	var shape := Color(_scale, appearance.girth, float(appearance.has_stripes), float(appearance.is_dog))
	image.set_pixel(Texel.SHAPE, slot, shape)
	for dye in appearance.colors.size():
		image.set_pixel(Texel.DYES + dye, slot, appearance.colors[dye])


# `now` is in real seconds, as against the `clock` of the world.
func position_at(now: float) -> Vector2:
	var place := _from.linear_interpolate(_to, _blend_at(now))
	return Vector2(place.r, place.g)


func put(point: Vector2, heading: float, its_speed: float) -> void:
	_to = Color(point.x, point.y, deg2rad(heading), appearance.phase)
	_from = _to
	speed = its_speed
	_gait = GAIT_FROM.bsearch(speed, false) - 1


# Sets off from where it is shown, for a place that it reached in `seconds` of the world's time.
# True if its gait changed.
func move(point: Vector2, heading: float, seconds: float, now: float, glide_seconds: float) -> bool:
	var metres := point.distance_to(Vector2(_to.r, _to.g))
	var blend := _blend_at(now)
	var turn := wrapf(deg2rad(heading) - _to.b, -PI, PI)
	_from = _from.linear_interpolate(_to, blend)
	_to = Color(point.x, point.y, _to.b + turn, _to.a + metres / _stride)
	var gaze := lerp(_glide.b, _glide.a, blend) as float
	_glide = Color(now, glide_seconds, gaze, move_toward(_glide.a, wanted_gaze, GAZE_RATE * seconds))
	_image.set_pixel(Texel.FROM, slot, _from)
	_image.set_pixel(Texel.TO, slot, _to)
	_image.set_pixel(Texel.GLIDE, slot, _glide)
	if seconds <= 0.0:
		return false
	speed = lerp(speed, metres / seconds, seconds / (seconds + SPEED_SMOOTHING_SECONDS))
	if speed >= GAIT_FROM[_gait + 1]:
		_gait += 1
	elif speed < GAIT_UNTIL[_gait]:
		_gait -= 1
	else:
		return false
	return true


# Has the head turn towards a point, or ahead for null.
func gaze_at(point) -> void:
	wanted_gaze = 0.0
	if point != null and not (_gesture and _gesture.is_whole_body):
		var turn := wrapf((point - Vector2(_to.r, _to.g)).angle() - _to.b, -PI, PI)
		wanted_gaze = clamp(turn, -MAX_GAZE, MAX_GAZE) if abs(turn) < BEHIND else 0.0


# Takes a frame's clip and posture, and the model of its prop, each "" for none.
func choose_layers(clip: String, posture: String, prop: String, clock: float) -> void:
	_posture = _motions.layer_named(posture)
	var gesture := _motions.layer_named(clip) if clip != posture else null
	if gesture != _gesture:
		_gesture = gesture
		_gesture_start = clock
	prop_model = prop
	for layer in [_posture, _gesture]:
		if layer and layer.data.has("prop") and not appearance.is_dog:
			prop_model = Props.model_of(layer.data.prop.name, {})
	var grip := "carry" if prop_model in Props.CARRIED else "hold"
	_grip = _motions.clip_named(grip) if prop_model else null
	# A seat is the same size whoever sits on it.
	var seat: Array = _posture.data.get("seat", [0, 0, 0]) if _posture else [0, 0, 0]
	_image.set_pixel(Texel.SEAT, slot, Color(seat[0], seat[1], seat[2]) * (1.0 - _scale))


# Plays its layers and its gait, fading from the pose that it has at `clock`.
func play(clock: float, may_fade: bool) -> void:
	var cycles := _from.a
	var is_held := (_posture and _posture.is_whole_body) or (_gesture and _gesture.is_whole_body)
	var fade := Color(_row_of(_legs, clock, cycles), _row_of(_trunk, clock, cycles), clock, 0.0)
	if may_fade:
		fade.a = SLOW_FADE_SECONDS if is_held else FADE_SECONDS
	var standing := _motions.motion_of(_motions.idle, _grip, _posture, _gesture)
	var legs := standing
	var trunk := standing
	if _gait != Gait.STAND and not is_held:
		var gait := _motions.clip_named(GAIT_CLIPS[_gait])
		_stride = gait.data.gait.stride * _scale * (0.5 if appearance.is_dog else 1.0)
		legs = _motions.motion_of(gait, _grip, _posture, _gesture, gait)
		trunk = standing if _gesture or _posture else legs
	var old := [_legs, _trunk]
	_legs = _texel_of(legs)
	_trunk = _texel_of(trunk)
	if old != [_legs, _trunk] or not may_fade:
		_image.set_pixel(Texel.LEGS, slot, _legs)
		_image.set_pixel(Texel.TRUNK, slot, _trunk)
		_image.set_pixel(Texel.FADE, slot, fade)


func _blend_at(now: float) -> float:
	return min((now - _glide.r) / _glide.g, 1.0)


func _texel_of(motion: Motions.Motion) -> Color:
	var clip: Clip = motion.clip
	if clip.data.has("gait"):
		return Color(motion.first_row, motion.steps, 0.0, 0.0)
	if not clip.loops:
		return Color(motion.first_row, motion.steps, _gesture_start, -clip.seconds)
	# Those who begin one loop together are not quite in step.
	var start := _gesture_start - appearance.phase if clip == _gesture else appearance.phase * clip.seconds
	return Color(motion.first_row, motion.steps, start, clip.seconds)


# As row_of in figure.shader.
static func _row_of(motion: Color, clock: float, cycles: float) -> float:
	var progress := cycles if motion.a == 0.0 else (clock - motion.b) / abs(motion.a)
	return motion.r + motion.g * (clamp(progress, 0.0, 1.0) if motion.a < 0.0 else fposmod(progress, 1.0))
