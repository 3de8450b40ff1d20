# One clip of clips.json.
extends Reference

const Rig := preload("rig.gd")

var name: String
var seconds: float
var loops: bool
var is_whole_body: bool
var layer: int
# The clip as it is in the file, for its optional fields.
var data: Dictionary

# Each is [its joint's bit, its channel in a pose, times, values, slopes].
var _tracks := []


func _init(rig: Rig, clip_name: String, source: Dictionary) -> void:
	name = clip_name
	data = source
	seconds = source.duration
	loops = source.loop
	is_whole_body = source.layer == "full"
	layer = rig.mask_of(source.layer)
	for joint in source.turn:
		_add_track(rig.mask_of(joint), rig.joints[joint], source.turn[joint])
	for joint in source.get("move", {}):
		_add_track(rig.mask_of(joint), rig.rests.size() + rig.joints[joint], source.move[joint])
	if source.has("prop"):
		_add_track(rig.mask_of("hand_r"), rig.prop_joint, source.prop.turn)


# Sets those of the masked joints that the clip has keys for.
func write(pose: Array, time: float, mask: int) -> void:
	for track in _tracks:
		if track[0] & mask:
			pose[track[1]] = _sample(track[2], track[3], track[4], time)


static func _sample(times: Array, values: Array, slopes: Array, time: float) -> Vector3:
	var next := times.bsearch(time, false)
	if next == times.size():
		return values[-1]
	# A Hermite curve, as the Bézier curve that it equals.
	var span: float = times[next] - times[next - 1]
	var t: float = (time - times[next - 1]) / span
	var s := 1.0 - t
	var leaving: Vector3 = values[next - 1] + slopes[next - 1] * span / 3.0
	var arriving: Vector3 = values[next] - slopes[next] * span / 3.0
	var ends: Vector3 = values[next - 1] * s * s * s + values[next] * t * t * t
	return ends + (leaving * s + arriving * t) * 3.0 * s * t


func _add_track(bit: int, channel: int, keys: Array) -> void:
	var times := []
	var values := []
	var chords := []
	for key in keys:
		if times:
			chords.append((Rig.vector_of(key, 1) - values[-1]) / (key[0] - times[-1]))
		times.append(key[0])
		values.append(Rig.vector_of(key, 1))
	var slopes := []
	for key in keys.size():
		var is_end: bool = key == 0 or key == chords.size()
		if chords.empty() or (is_end and not loops):
			slopes.append(Vector3())
		else:
			slopes.append(_harmonic_mean(chords[key - 1], chords[key % chords.size()]))
	_tracks.append([bit, channel, times, values, slopes])


static func _harmonic_mean(a: Vector3, b: Vector3) -> Vector3:
	var mean := Vector3()
	for axis in 3:
		if a[axis] * b[axis] > 0.0:
			mean[axis] = 2.0 * a[axis] * b[axis] / (a[axis] + b[axis])
	return mean
