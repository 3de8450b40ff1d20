# What people hold, modelled upright about the grip.

const Kit := preload("kit.gd")

const PARCEL := "parcel"
# These hang from the left hand. The rest are held in the right.
const CARRIED := ["briefcase", "suitcase", "bag", "money_bag", "basket", "bucket"]
const LIE_FLAT := ["wallet", "coin", "bread", "flowers", "book", "broom", "bone", "key"]

# A piece is a colour, a shape, and then a centre and a size, or the rings of a lathe.
const MODELS := {
	"apple": [["d5301f", "ball", [0, 0.04, 0], [0.12, 0.115, 0.12]]],
	"bag": [["d6bd88", "box", [0, -0.28, 0], [0.13, 0.34, 0.34]], ["7b6039", "ball", [0, -0.08, 0], [0.02, 0.18, 0.2]]],
	"ball": [["e03c30", "ball", [0, 0.08, 0.04], [0.2, 0.2, 0.2]], ["fff3dc", "ball", [0, 0.08, 0.04], [0.208, 0.09, 0.208]]],
	"basket": [
		["b98846", "lathe", [[-0.38, 0], [-0.38, 0.1, 0.15], [-0.2, 0.13, 0.2], [-0.22, 0]]],
		["8c6232", "box", [0, -0.1, 0], [0.02, 0.22, 0.03]],
		["cf4a2e", "ball", [0, -0.19, 0.08], [0.12, 0.11, 0.12]],
		["72a548", "ball", [0, -0.19, -0.08], [0.13, 0.11, 0.14]],
	],
	"bone": [
		["f3ebd6", "box", [0, 0, 0], [0.04, 0.28, 0.04]],
		["f3ebd6", "ball", [0, 0.14, 0], [0.11, 0.07, 0.06]],
		["f3ebd6", "ball", [0, -0.14, 0], [0.11, 0.07, 0.06]],
	],
	"book": [["2c5c9c", "box", [0.04, 0.08, 0.03], [0.18, 0.25, 0.05]], ["f3eedf", "box", [0.05, 0.08, 0.03], [0.17, 0.256, 0.034]]],
	"bread": [["d1984f", "ball", [0, 0.09, 0.02], [0.11, 0.46, 0.1]]],
	"briefcase": [["69391d", "box", [0, -0.2, 0], [0.1, 0.32, 0.46]], ["deb44b", "box", [0, -0.05, 0], [0.108, 0.09, 0.08]]],
	"broom": [["88592f", "box", [0, -0.12, 0], [0.035, 1.26, 0.035]], ["deb75b", "lathe", [[-1.08, 0], [-1.1, 0.15, 0.1], [-0.7, 0.04], [-0.7, 0]]]],
	"bucket": [["976b3f", "lathe", [[-0.4, 0], [-0.4, 0.11], [-0.13, 0.15], [-0.17, 0]]], ["4b5054", "box", [0, -0.08, 0], [0.02, 0.18, 0.02]]],
	"coin": [["ffc830", "ball", [0, 0.05, 0.03], [0.1, 0.1, 0.025]]],
	"cup": [["f5f2eb", "lathe", [[-0.05, 0], [-0.05, 0.038], [0.1, 0.055], [0.09, 0]]]],
	"drill": [["35393f", "box", [0, 0, 0], [0.05, 0.15, 0.06]], ["eeb020", "box", [0, 0.13, 0.05], [0.12, 0.13, 0.3]], ["b8bfc4", "box", [0, 0.13, 0.36], [0.025, 0.025, 0.34]]],
	"drum": [["c03a30", "lathe", [[-0.26, 0], [-0.26, 0.17], [-0.05, 0.17]]], ["f5eeda", "lathe", [[-0.06, 0.18], [-0.02, 0.18], [-0.02, 0]]]],
	"flag": [["8a5a30", "box", [0, 0.27, 0.02], [0.022, 0.7, 0.022]], ["27a552", "box", [0, 0.45, 0.24], [0.012, 0.32, 0.42]]],
	"flowers": [
		["508a47", "lathe", [[-0.1, 0], [0.22, 0.09], [0.24, 0]]],
		["e64a70", "ball", [0.04, 0.26, 0.02], [0.13, 0.1, 0.13]],
		["ffd34a", "ball", [-0.05, 0.27, -0.01], [0.12, 0.1, 0.12]],
	],
	"key": [["ffc830", "ball", [0, 0, 0], [0.13, 0.13, 0.03]], ["ffc830", "box", [0, 0.17, 0], [0.03, 0.24, 0.03]], ["ffc830", "box", [0.04, 0.25, 0], [0.07, 0.07, 0.03]]],
	"lantern": [["ffe8a6", "lathe", [[-0.34, 0], [-0.34, 0.07], [-0.15, 0.085]]], ["35393c", "lathe", [[-0.15, 0], [-0.15, 0.11], [-0.07, 0.015], [0.02, 0.015]]]],
	"money_bag": [["e1c46c", "ball", [0, -0.32, 0], [0.38, 0.5, 0.42]], ["e1c46c", "lathe", [[-0.1, 0.035], [0.04, 0.08], [0.02, 0]]], ["307a46", "ball", [0, -0.34, 0], [0.41, 0.16, 0.16]]],
	"padlock": [["d5301f", "box", [0, 0, 0.03], [0.2, 0.16, 0.07]], ["d4d8db", "ball", [0, 0.09, 0.03], [0.14, 0.17, 0.03]]],
	"pistol": [["69391d", "box", [0, 0, 0], [0.04, 0.13, 0.055]], ["35393f", "box", [0, 0.08, 0.13], [0.036, 0.045, 0.32]]],
	"suitcase": [["b5713a", "box", [0.04, -0.26, 0], [0.2, 0.44, 0.66]], ["4d2a14", "box", [0.04, -0.24, 0], [0.21, 0.49, 0.06]]],
	"ticket": [["fbf3dc", "box", [0, 0.09, 0.03], [0.1, 0.17, 0.01]]],
	"wallet": [["783c18", "box", [0, 0.06, 0.03], [0.22, 0.14, 0.04]], ["80c88b", "box", [0, 0.14, 0.03], [0.18, 0.07, 0.014]]],
	PARCEL: [["c79f6b", "box", [0, 0.07, 0.03], [0.18, 0.12, 0.15]], ["f0e9d7", "box", [0, 0.07, 0.03], [0.03, 0.126, 0.156]]],
}


# The model for a prop's name, which may be that of a type in the scene.
static func model_of(prop: String, types: Dictionary) -> String:
	var look = types.get(prop, {}).get("look")
	var model = look.get("model", prop) if look is Dictionary else prop
	return model if MODELS.has(model) else PARCEL


static func build(kit: Kit, model: String) -> void:
	for piece in MODELS[model]:
		var color := Color(piece[0])
		if piece[1] == "lathe":
			kit.lathe(color, Vector3(), piece[2], 8)
			continue
		var centre := Vector3(piece[2][0], piece[2][1], piece[2][2])
		var size := Vector3(piece[3][0], piece[3][1], piece[3][2])
		if piece[1] == "ball":
			kit.ball(color, centre, size / 2.0)
		else:
			kit.box(color, centre - Vector3(0, size.y / 2.0, 0), size)


# The same, resting on a point.
static func build_at_rest(kit: Kit, model: String, foot := Vector3()) -> void:
	var first := kit.points.size()
	kit.place = Transform(Basis(Vector3.RIGHT, -PI / 2.0 if model in LIE_FLAT else 0.0))
	build(kit, model)
	kit.place = Transform()
	var lowest := INF
	for index in range(first, kit.points.size()):
		lowest = min(lowest, kit.points[index].y)
	for index in range(first, kit.points.size()):
		kit.points[index] += foot - Vector3(0, lowest, 0)
