# Models each part of a figure. A vertex follows one joint: its UV2 is that joint and its dye,
# and its UV.y is its height at rest.
extends Reference

const Dye := preload("appearance.gd").Dye
const Kit := preload("../shapes/kit.gd")
const Props := preload("../shapes/props.gd")
const Rig := preload("rig.gd")

const PROP_PREFIX := "prop:"
const DARK := Color("26211f")
const WHITE := Color("f2f0ea")
const SHADED := Color(0.72, 0.72, 0.72)

# Which joint a vertex follows: the first whose height it lies below. "%s" is its side.
const TRUNK := [["thigh_%s", 0.7], ["hips", 1.03], ["spine", 1.2], ["chest", 1.5], ["head", INF]]
const HEAD := [["head", INF]]
const ARM := [["hand_%s", 0.9], ["forearm_%s", 1.12], ["upper_arm_%s", INF]]
const LEG := [["foot_%s", 0.07], ["shin_%s", 0.5], ["thigh_%s", INF]]
const FOOT := [["foot_%s", INF]]

# Parts that are lofts alone. A piece is a dye, its joints and its rings.
const SCALP := [Dye.HAIR, HEAD, [[1.55, 0.07, 0.05, -0.05], [1.63, 0.107, 0.09, -0.03], [1.7, 0.104, 0.118, -0.003], [1.755, 0.065, 0.08], [1.77, 0]]]
const BRIM := [Dye.HAT, HEAD, [[1.69, 0], [1.69, 0.18, 0.195], [1.7, 0.18, 0.195], [1.71, 0.1, 0.11]]]
const LOFTS := {
	"body": [
		[Dye.BOTTOM, TRUNK, [[0.8, 0], [0.87, 0.15, 0.09], [1.0, 0.16, 0.105]]],
		[Dye.TOP, TRUNK, [[0.96, 0.172, 0.118], [1.12, 0.152, 0.11], [1.3, 0.18, 0.125], [1.42, 0.2, 0.09], [1.485, 0.05]]],
		[Dye.SKIN, TRUNK, [[1.46, 0.05], [1.55, 0.046]]],
		[Dye.SKIN, HEAD, [[1.5, 0, 0, 0.03], [1.53, 0.062, 0.07, 0.025], [1.6, 0.093, 0.103, 0.008], [1.68, 0.093, 0.103], [1.73, 0.055], [1.745, 0]]],
	],
	"coat": [
		[Dye.TOP, TRUNK, [[0.6, 0], [0.58, 0.225, 0.16], [0.86, 0.205, 0.145], [1.1, 0.158, 0.116]]],
		[Dye.TOP, TRUNK, [[1.44, 0.11, 0.09], [1.499, 0.085, 0.08, -0.015]]],
	],
	"suit": [[Dye.TOP, TRUNK, [[0.84, 0.195, 0.135], [1.0, 0.17, 0.118]]]],
	"dress": [[Dye.BOTTOM, TRUNK, [[0.52, 0], [0.48, 0.26, 0.195], [0.85, 0.205, 0.148], [1.1, 0.155, 0.113]]]],
	"apron": [[Dye.ACCENT, TRUNK, [[0.58, 0.19, 0.11, 0.06], [0.95, 0.165, 0.11, 0.03], [1.12, 0.158, 0.116, 0.004], [1.34, 0.11, 0.09, 0.05]]]],
	"mask": [[Dye.HAT, HEAD, [[1.61, 0.099, 0.109, 0.008], [1.668, 0.099, 0.109, 0.004]]]],
	"cropped": [SCALP],
	"swept": [SCALP, [Dye.HAIR, HEAD, [[1.69, 0, 0, 0.05], [1.73, 0.085, 0.08, 0.05], [1.785, 0, 0, 0.03]]]],
	"curly": [[Dye.HAIR, HEAD, [[1.57, 0.06, 0.05, -0.06], [1.65, 0.13, 0.1, -0.045], [1.73, 0.128, 0.135, -0.015], [1.8, 0.075], [1.815, 0]]]],
	"balding": [[Dye.HAIR, HEAD, [[1.56, 0.07, 0.06, -0.04], [1.63, 0.106, 0.09, -0.028], [1.69, 0.085, 0.08, -0.025]]]],
	"long": [SCALP, [Dye.HAIR, TRUNK, [[1.33, 0, 0, -0.12], [1.37, 0.095, 0.03, -0.115], [1.52, 0.112, 0.07, -0.06], [1.66, 0.108, 0.09, -0.03]]]],
	"bob": [SCALP, [Dye.HAIR, HEAD, [[1.53, 0, 0, -0.03], [1.52, 0.115, 0.085, -0.04], [1.68, 0.108, 0.095, -0.025]]]],
	"bun": [SCALP, [Dye.HAIR, HEAD, [[1.69, 0, 0, -0.1], [1.72, 0.052, 0.052, -0.1], [1.77, 0.052, 0.052, -0.1], [1.8, 0, 0, -0.1]]]],
	"ponytail": [SCALP, [Dye.HAIR, HEAD, [[1.43, 0, 0, -0.15], [1.58, 0.038, 0.038, -0.16], [1.71, 0.025, 0.025, -0.11]]]],
	"cap": [
		[Dye.HAT, HEAD, [[1.68, 0.113, 0.126], [1.75, 0.098, 0.11], [1.79, 0]]],
		[Dye.HAT, HEAD, [[1.68, 0, 0, 0.11], [1.68, 0.088, 0.1, 0.11], [1.705, 0, 0, 0.09]]],
	],
	"beanie": [[Dye.HAT, HEAD, [[1.675, 0.116, 0.128], [1.73, 0.112, 0.124], [1.79, 0.07], [1.81, 0]]]],
	"brimmed": [BRIM, [Dye.HAT, HEAD, [[1.7, 0.112, 0.125], [1.8, 0.092, 0.105], [1.805, 0]]]],
	"top_hat": [BRIM, [Dye.HAT, HEAD, [[1.7, 0.11, 0.122], [1.91, 0.116, 0.126], [1.915, 0]]]],
	"hood": [[Dye.HAT, TRUNK, [[1.43, 0.14, 0.1, -0.02], [1.53, 0.11, 0.09, -0.04], [1.65, 0.128, 0.11, -0.04], [1.72, 0.118, 0.138, -0.005], [1.8, 0, 0, -0.03]]]],
}
# Each is modelled about the middle line, and moved out to its first joint.
const LIMBS := [
	[Dye.TOP, ARM, [[1.16, 0.05], [1.38, 0.06], [1.445, 0]]],
	[Dye.FOREARM, ARM, [[0.901, 0.032], [1.08, 0.045], [1.18, 0.046]]],
	[Dye.SKIN, ARM, [[0.735, 0], [0.8, 0.026, 0.046], [0.91, 0.025]]],
	[Dye.BOTTOM, LEG, [[0.44, 0.06], [0.56, 0.068], [0.95, 0.088, 0.1]]],
	[Dye.SHIN, LEG, [[0.06, 0.04], [0.34, 0.058], [0.46, 0.056]]],
	[Dye.NONE, FOOT, [[0, 0, 0, 0.05], [0.005, 0.054, 0.13, 0.05], [0.06, 0.05, 0.11, 0.04], [0.11, 0]]],
]

var _rig: Rig
var _material: Material
var _kit: Kit
var _bound_count := 0


func _init(rig: Rig, material: Material) -> void:
	_rig = rig
	_material = material


# Takes the name of a part, or PROP_PREFIX and a prop's model.
func build(part: String) -> ArrayMesh:
	_kit = Kit.new()
	_bound_count = 0
	if part.begins_with(PROP_PREFIX):
		_kit.tag = Vector2(_rig.prop_joint, Dye.NONE)
		Props.build(_kit, part.trim_prefix(PROP_PREFIX))
	elif part == "dog":
		_build_dog()
	else:
		for piece in LOFTS[part]:
			_kit.loft(Color.white, Vector3(), piece[2])
			_bind(piece[0], piece[1])
		_add_details(part)
	return _kit.commit(_material)


func _add_details(part: String) -> void:
	match part:
		"body":
			_add_eyes(DARK, Vector3(0.013, 0.017, 0.01), 0.098)
			_kit.ball(SHADED.lightened(0.7), Vector3(0, 1.605, 0.108), Vector3(0.017, 0.028, 0.022), 4)
			_kit.box(SHADED, Vector3(0, 1.556, 0.098), Vector3(0.042, 0.008, 0.018))
			_bind(Dye.SKIN, HEAD)
			_add_limbs("l")
			_add_limbs("r")
		"mask":
			_add_eyes(WHITE, Vector3(0.019, 0.013, 0.012), 0.104)
		"suit":
			var middle := Vector3(0, 1.26, 0.135)
			_kit.face(WHITE, [middle, Vector3(0.06, 1.43, 0.1), Vector3(-0.06, 1.43, 0.1)])
			_bind(Dye.NONE, TRUNK)
			_kit.rod(Color.white, middle - Vector3(0, 0.03, 0), Vector3(0, 1.43, 0.098), 0.016, 4)
			_bind(Dye.ACCENT, TRUNK)
		"coat":
			_kit.loft(SHADED, Vector3(), [[1.04, 0.175, 0.128], [1.1, 0.164, 0.122]])
			_bind(Dye.TOP, TRUNK)


func _add_eyes(color: Color, radii: Vector3, ahead: float) -> void:
	for side in [-1.0, 1.0]:
		_kit.ball(color, Vector3(0.038 * side, 1.64, ahead), radii, 4)
	_bind(Dye.NONE, HEAD)


func _add_limbs(side: String) -> void:
	for piece in LIMBS:
		var x: float = _rig.rests[_rig.joints[piece[1][0][0] % side]].x
		_kit.loft(Color.white if piece[0] else DARK.lightened(0.08), Vector3(x, 0, 0), piece[2], 6)
		_bind(piece[0], piece[1])


# Dyes what has been added since the last call, and moves it into the space of its joints.
func _bind(dye: int, stops: Array) -> void:
	for index in range(_bound_count, _kit.points.size()):
		var point: Vector3 = _kit.points[index]
		var stop := 0
		while point.y >= stops[stop][1]:
			stop += 1
		var name: String = stops[stop][0]
		# The middle of a skirt hangs between the legs.
		if "%s" in name:
			name = "hips" if abs(point.x) < 0.01 else name % ("l" if point.x > 0.0 else "r")
		var joint: int = _rig.joints[name]
		_kit.points[index] = point - _rig.rests[joint]
		_kit.tags[index] = Vector2(joint, dye)
		_kit.uvs[index] = Vector2(0, point.y)
	_bound_count = _kit.points.size()


# A dog has no joints: figure.shader swings its legs and tail.
func _build_dog() -> void:
	_kit.tag = Vector2(0, Dye.TOP)
	_kit.ball(Color.white, Vector3(0, 0.38, -0.02), Vector3(0.13, 0.135, 0.3))
	_kit.ball(Color.white, Vector3(0, 0.56, 0.28), Vector3(0.11, 0.115, 0.12))
	_kit.rod(Color.white, Vector3(0, 0.43, -0.28), Vector3(0, 0.62, -0.42), 0.024)
	for side in [-1.0, 1.0]:
		_kit.ball(SHADED.darkened(0.3), Vector3(0.11 * side, 0.55, 0.26), Vector3(0.025, 0.09, 0.055), 6)
		for ahead in [0.16, -0.2]:
			_kit.loft(Color.white, Vector3(0.075 * side, 0, ahead), [[0, 0.04], [0.15, 0.032], [0.36, 0.055]], 6)
	_kit.tag = Vector2(0, Dye.NONE)
	_kit.ball(WHITE, Vector3(0, 0.52, 0.4), Vector3(0.06, 0.05, 0.09), 6)
	_kit.ball(DARK, Vector3(0, 0.545, 0.48), Vector3.ONE * 0.025, 4)
	for side in [-1.0, 1.0]:
		_kit.ball(DARK, Vector3(0.05 * side, 0.6, 0.37), Vector3.ONE * 0.02, 4)
