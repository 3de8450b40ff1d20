# The skeleton of rig.json, which turns a pose into a transform for each joint.
extends Reference

const MAX_HIP_DROP := 0.16
# A knee that locked would snap at the least move of the foot.
const MAX_STRETCH := 0.997
const MIN_JOINT_HEIGHT := 0.05

var height: float
# Each joint's index by name. The prop comes after the joints of the body.
var joints := {}
var prop_joint: int
# Where each joint is at rest.
var rests := []
# The hips and legs, as against the joints that ride on the hips.
var lower_joints := []

var _data: Dictionary
var _parents := []
var _offsets := []
var _legs := []


func _init(data: Dictionary) -> void:
	_data = data
	height = data.height
	for joint in data.joints:
		var parent: int = joints.get(joint.parent, -1)
		joints[joint.name] = _parents.size()
		_parents.append(parent)
		_offsets.append(vector_of(joint.offset))
		rests.append(_offsets[-1] + (rests[parent] if parent >= 0 else Vector3()))
	prop_joint = _parents.size()
	rests.append(Vector3())
	lower_joints = [joints.root, joints.hips]
	for leg in data.legs:
		_legs.append([joints[leg.thigh], joints[leg.shin], joints[leg.foot]])
		lower_joints += _legs[-1]


static func vector_of(numbers: Array, first := 0) -> Vector3:
	return Vector3(numbers[first], numbers[first + 1], numbers[first + 2])


# One bit for each joint of a layer.
func mask_of(layer: String) -> int:
	if joints.has(layer):
		return 1 << joints[layer]
	var mask := 0
	for member in _data.layers[layer]:
		mask |= mask_of(member)
	return mask


# A pose is a turn for each joint and the prop, and then a move for each.
func rest_pose() -> Array:
	var pose := []
	for _channel in 2 * rests.size():
		pose.append(Vector3())
	return pose


# Gives transforms in the figure's space, with the prop at the socket `grip`.
func solve(pose: Array, grip: String) -> Array:
	var solved := []
	solved.resize(rests.size())
	solved[joints.root] = Transform(Basis(), rests[joints.root])
	var hips: Transform = solved[joints.root] * _local(pose, joints.hips)
	var drop := 0.0
	for leg in _legs:
		solved[leg[2]] = _place_foot(pose, leg[2])
		drop = max(drop, _drop_to_reach(hips.xform(_offsets[leg[0]]), solved[leg[2]].origin, leg))
	hips.origin.y -= min(drop, MAX_HIP_DROP)
	solved[joints.hips] = hips
	for leg in _legs:
		_bend(solved, leg)
	for joint in prop_joint:
		if not joint in lower_joints:
			solved[joint] = solved[_parents[joint]] * _local(pose, joint)
	_tumble(solved, _local(pose, joints.root) * solved[joints.root].inverse())
	var socket: Dictionary = _data.sockets[grip]
	var held_at: Vector3 = solved[joints[socket.joint]].xform(vector_of(socket.offset))
	solved[prop_joint] = Transform(_basis_of(pose[prop_joint]), held_at)
	return solved


static func _basis_of(degrees: Vector3) -> Basis:
	var turn := degrees * (PI / 180.0)
	return Basis(Vector3.RIGHT, turn.x) * Basis(Vector3.BACK, turn.z) * Basis(Vector3.UP, turn.y)


func _local(pose: Array, joint: int) -> Transform:
	return Transform(_basis_of(pose[joint]), _offsets[joint] + pose[rests.size() + joint])


# A pitched foot rolls over its toe or heel.
func _place_foot(pose: Array, foot: int) -> Transform:
	var turn: Vector3 = pose[foot] * (PI / 180.0)
	var pivot := vector_of(_data.sole.toe if turn.x > 0.0 else _data.sole.heel)
	var flat: Vector3 = rests[foot] + pose[rests.size() + foot]
	var basis := Basis(turn)
	return Transform(basis, flat + pivot.rotated(Vector3.UP, turn.y) - basis.xform(pivot))


func _drop_to_reach(hip: Vector3, ankle: Vector3, leg: Array) -> float:
	var reach: float = (rests[leg[0]].y - rests[leg[2]].y) * MAX_STRETCH
	var span := hip - ankle
	return span.y - sqrt(max(reach * reach - span.x * span.x - span.z * span.z, 0.0))


# Two bones and the law of cosines. The knee points the way that the foot does.
func _bend(solved: Array, leg: Array) -> void:
	var upper: float = _offsets[leg[1]].length()
	var lower: float = _offsets[leg[2]].length()
	var hip: Vector3 = solved[joints.hips].xform(_offsets[leg[0]])
	var foot: Transform = solved[leg[2]]
	var span := clamp(hip.distance_to(foot.origin), 0.1, (upper + lower) * MAX_STRETCH)
	var up := (hip - foot.origin).normalized()
	var hinge := foot.basis.x.slide(up).normalized()
	var straight := Basis(hinge, up, hinge.cross(up))
	var at_hip := acos((upper * upper + span * span - lower * lower) / (2.0 * upper * span))
	var at_ankle := acos((lower * lower + span * span - upper * upper) / (2.0 * lower * span))
	var thigh := Transform(straight * Basis(Vector3.RIGHT, -at_hip), hip)
	var shin := Transform(straight * Basis(Vector3.RIGHT, at_ankle), thigh.xform(_offsets[leg[1]]))
	solved[leg[0]] = thigh
	solved[leg[1]] = shin
	solved[leg[2]] = Transform(foot.basis, shin.xform(_offsets[leg[2]]))


# The root turns the finished figure as a whole, but never into the ground.
func _tumble(solved: Array, root: Transform) -> void:
	var lift := 0.0
	for joint in prop_joint:
		solved[joint] = root * solved[joint]
		lift = max(lift, MIN_JOINT_HEIGHT - solved[joint].origin.y)
	for joint in prop_joint:
		solved[joint].origin.y += lift
