# Models one thing, about its own foot. Each model is a method named after it.
extends Reference

const Finish := preload("finish.gd")
const Kit := preload("../shapes/kit.gd")
const Look := preload("../shapes/look.gd")
const Obstacles := preload("obstacles.gd")
const Props := preload("../shapes/props.gd")

const BRASS := Color("d7b24b")
const PAINTWORK := Color("2f6b5c")
const RED := Color("c8352b")
const SOOT := Color("232426")
const GOODS := {
	"fruit": ["d04335", "ec962e", "a8bd44", "edca4a"],
	"vegetables": ["6ea04b", "de7f34", "6c4373", "ca4939"],
	"flowers": Finish.BLOSSOMS,
	"bread": ["ca8f4d", "e1b677", "9d6637"],
	"cloth": Finish.AWNINGS,
	"fish": ["a8bcc7", "e19a85", "7e98a9"],
}

var _kit: Kit
var _look: Look
# Its width, height and depth.
var _size: Vector3
var _posture: String


func _init(kit: Kit, look: Look, size: Vector3, posture: String) -> void:
	_kit = kit
	_look = look
	_size = size
	_posture = posture


func build(model: String, has_footprint: bool) -> void:
	if has_method("_model_" + model):
		call("_model_" + model)
	elif has_footprint:
		_kit.box(_color(Finish.STONE), Vector3(), _size)
	elif Props.MODELS.has(model):
		_kit.tag.x = Finish.GLOW if _posture == "lit" else Finish.PLAIN
		Props.build_at_rest(_kit, model)
	else:
		_kit.lathe(_color(Color("b39a63")), Vector3(), [[0, 0.25], [0.03, 0.25], [0.03, 0]])


func _color(usual: Color) -> Color:
	return _look.color("color", [usual])


func _slab(color: Color, bottom: float, top: float, shrink := 0.0) -> void:
	_kit.box(color, Vector3(0, bottom, 0), Vector3(_size.x - shrink, top - bottom, _size.z - shrink))


func _legs(color: Color, height: float, thickness: float) -> void:
	for corner in [Vector3(1, 0, 1), Vector3(1, 0, -1), Vector3(-1, 0, 1), Vector3(-1, 0, -1)]:
		var foot: Vector3 = corner * (_size - Vector3.ONE * thickness * 1.2) / 2.0
		_kit.box(color, foot, Vector3(thickness, height, thickness))


func _stock(usual: String, height: float, count := 1) -> void:
	if _posture == "stocked":
		for index in count:
			var foot := Vector3(_size.x * ((index + 0.5) / count - 0.5) * 0.8, height, 0)
			Props.build_at_rest(_kit, Props.model_of(_look.word("stock", usual), {}), foot)


func _goods(height: float) -> void:
	var colors: Array = GOODS.get(_look.word("goods"), GOODS.fruit)
	var columns := int(clamp(_size.x / 0.19, 2, 16))
	var rows := int(clamp(_size.z / 0.24, 2, 5))
	for column in columns:
		var color := Color(colors[column * colors.size() / columns])
		for row in rows:
			var share := Vector3((column + 0.5) / columns - 0.5, 0, (row + 0.5) / rows - 0.5)
			var centre := share * _size * 0.88 + Vector3(0, height + 0.04 + 0.03 * ((row + column) % 2), 0)
			_kit.ball(color.darkened(0.1 * (row % 2)), centre, Vector3(0.085, 0.075, 0.1), 5)


# Two posts under a small roof.
func _gallows(height: float) -> void:
	var half := max(_size.x / 2.0 - 0.1, 0.45)
	_kit.rod(Finish.WOOD, Vector3(-half, height - 0.55, 0), Vector3(half, height - 0.55, 0), 0.05)
	for side in [-1.0, 1.0]:
		_kit.box(Finish.DARK_WOOD, Vector3(half * side, 0, 0), Vector3(0.12, height - 0.1, 0.12))
		var ridge := Vector3(half + 0.2, height, 0)
		var eaves := ridge + Vector3(0, -0.35, 0.6 * side)
		var across := Vector3(-1, 1, 1)
		_kit.sheet(Color("b3664a"), [ridge, eaves, eaves * across, ridge * across])


# What follows is a door's leaf, which swings back when it is open.
func _hinge() -> void:
	_kit.box(Finish.IRON, Vector3(), Vector3(_size.x + 0.04, 2.1, _size.z + 0.04))
	_kit.place = Transform(Basis(Vector3.UP, deg2rad(100.0 if _posture == "open" else 0.0)))


func _model_bench() -> void:
	var wood := _color(Finish.WOOD)
	_legs(Finish.IRON, 0.42, 0.04)
	for slat in 3:
		_kit.box(wood, Vector3(0, 0.41, (slat - 1) * _size.z / 3.0), Vector3(_size.x, 0.04, _size.z / 3.4))
	for height in [0.55, 0.72]:
		_kit.box(wood, Vector3(0, height, 0.03 - _size.z / 2.0), Vector3(_size.x, 0.12, 0.03))
	for side in [-1.0, 1.0]:
		_kit.box(Finish.IRON, Vector3(side * (_size.x / 2.0 - 0.03), 0.4, -_size.z / 2.0), Vector3(0.04, 0.44, 0.04))


func _model_chair() -> void:
	_model_bench()


func _model_table() -> void:
	_legs(Finish.IRON, 0.7, 0.05)
	_slab(_color(Finish.TRIM), 0.7, 0.74)


func _model_desk() -> void:
	_legs(_color(Finish.DARK_WOOD), 0.72, 0.3)
	_slab(_color(Finish.DARK_WOOD).lightened(0.12), 0.72, 0.78)
	_stock("book", 0.78)


func _model_counter() -> void:
	_slab(_color(Finish.DARK_WOOD), 0.0, 0.99, 0.1)
	_slab(Finish.TRIM, 0.99, 1.05)
	_stock("coin", 1.05)


func _model_pallet() -> void:
	_legs(Finish.DARK_WOOD, 0.1, 0.15)
	_slab(_color(Finish.WOOD), 0.1, 0.15)
	_stock("money_bag", 0.15, 4)


func _model_stall() -> void:
	var cloth := _look.color("color", Finish.AWNINGS)
	var front := _size.z / 2.0
	var back := -front - 1.2
	_slab(Finish.DARK_WOOD, 0.0, 0.66, 0.1)
	_slab(cloth, 0.66, 0.82)
	_goods(0.82)
	for ahead in [front, back]:
		for side in [-1.0, 1.0]:
			_kit.box(Finish.DARK_WOOD, Vector3(side * _size.x / 2.0, 0, ahead), Vector3(0.06, 2.42, 0.06))
		var ridge := (front + back) / 2.0
		var hem := Vector2(ahead + 0.2 * sign(ahead - ridge), 2.35)
		Obstacles.build_awning(_kit, cloth, _size.x + 0.3, Vector2(ridge, 2.85), hem)


func _model_cart() -> void:
	_slab(_color(Finish.WOOD), 0.48, 0.78, 0.12)
	_kit.box(Finish.DARK_WOOD, Vector3(0, 0, _size.z / 2.0 - 0.15), Vector3(0.08, 0.5, 0.08))
	_goods(0.78)
	for side in [-1.0, 1.0]:
		var hub := Vector3(side * _size.x / 2.0, 0.36, -_size.z / 6.0)
		_kit.rod(Finish.DARK_WOOD, hub, hub - Vector3(side * 0.06, 0, 0), 0.36, 12)


func _model_tree() -> void:
	var size := min(_look.number("size", 1.0), 3.0)
	var leaves := _look.color("color", Finish.GREENS)
	var heart := Vector3(0, 2.6 + 1.5 * size, 0)
	_kit.lathe(Color("6b5843"), Vector3(), [[0, 0.55], [0.04, 0.5], [0.04, 0]])
	_kit.loft(Color("7b644e"), Vector3(), [[0, 0.27], [0.35, 0.18], [heart.y, 0.11]])
	_kit.tag.x = Finish.LEAVES
	_kit.ball(leaves.lightened(0.06), heart + Vector3(0, 0.4 * size, 0), Vector3.ONE * 1.4 * size)
	for bough in 6:
		var roll := _look.roll(str(bough))
		var reach := Vector3(1.2, roll * 0.8 - 0.65, 0).rotated(Vector3.UP, bough + roll * 0.5)
		_kit.ball(leaves.darkened(roll * 0.12), heart + reach * size, Vector3(1.0, 0.82, 1.0) * size, 7)


func _model_lamp() -> void:
	var post := [[0, 0.14], [0.3, 0.08], [0.95, 0.065], [1.0, 0.04], [2.85, 0.035], [2.95, 0.11]]
	_kit.lathe(Finish.IRON, Vector3(), post, 6)
	_kit.lathe(Finish.IRON, Vector3(), [[3.35, 0], [3.35, 0.25], [3.5, 0.05], [3.63, 0]], 6)
	_kit.tag.x = Finish.GLOW if _posture == "lit" else Finish.PLAIN
	_kit.lathe(Color("f8e6b4"), Vector3(), [[2.95, 0.1], [3.35, 0.19]], 6)


func _model_crate() -> void:
	var wood := _color(Color("bd9968"))
	_slab(wood.darkened(0.4), 0.0, _size.y - 0.02, 0.08)
	for plank in 3:
		_slab(wood, _size.y * (plank + 0.1) / 3.0, _size.y * (plank + 0.95) / 3.0, 0.04)
	_legs(wood.darkened(0.15), _size.y, 0.07)


func _model_barrel() -> void:
	var radius := min(_size.x, _size.z) / 2.0
	var top := _size.y
	var staves := [[0, radius * 0.8], [top * 0.25, radius * 0.96], [top * 0.5, radius], [top * 0.75, radius * 0.96]]
	_kit.lathe(_color(Finish.WOOD), Vector3(), staves + [[top, radius * 0.8], [top - 0.02, 0]])
	for hoop in [0.22, 0.72]:
		_kit.lathe(Finish.IRON, Vector3(), [[top * hoop, radius * 0.98], [top * (hoop + 0.06), radius * 0.98]])


func _model_statue() -> void:
	var bronze := _color(Color("6d9385"))
	var plinth := _size.y * 0.42
	_slab(Finish.STONE.darkened(0.1), 0.0, plinth * 0.2)
	_slab(Finish.STONE, 0.0, plinth, min(_size.x, _size.z) * 0.3)
	_kit.place = Transform(Basis().scaled(Vector3.ONE * (_size.y - plinth)), Vector3(0, plinth, 0))
	_kit.loft(bronze, Vector3(), [[0, 0.17], [0.55, 0.1], [0.78, 0.15, 0.1], [0.85, 0.03]])
	_kit.ball(bronze, Vector3(0, 0.91, 0), Vector3.ONE * 0.075)
	_kit.rod(bronze, Vector3(-0.12, 0.76, 0), Vector3(-0.2, 1.0, 0.24), 0.03)


func _model_target() -> void:
	var colors := ["d8bc71", "f3eee1", "31353b", "4a8ec6", "d5412f", "f4ca3b"]
	for ring in colors.size():
		var face := Vector3(0, 1.22, 0.1 + 0.006 * ring)
		_kit.rod(Color(colors[ring]), Vector3(0, face.y, 0), face, 0.58 - 0.095 * ring, 16)
	for foot in [Vector3(0.5, 0, 0.1), Vector3(-0.5, 0, 0.1), Vector3(0, 0, -0.6)]:
		_kit.rod(Finish.DARK_WOOD, foot, Vector3(0, 1.7, -0.1), 0.03)


func _model_bell() -> void:
	_gallows(2.7)
	_kit.loft(_color(BRASS), Vector3(0, 1.55, 0), [[0.1, 0], [0, 0.31], [0.16, 0.21], [0.45, 0.15], [0.56, 0]], 12)


func _model_well() -> void:
	var radius := max(min(_size.x, _size.z) / 2.0, 0.45)
	_gallows(2.6)
	var wall := [[0, radius], [0.8, radius], [0.8, radius - 0.2], [0.4, radius - 0.2]]
	_kit.lathe(_color(Color("b3a999")), Vector3(), wall)
	_kit.lathe(Color("305667"), Vector3(), [[0.45, radius - 0.19], [0.45, 0]])


func _model_van() -> void:
	var paint := _color(Color("36616c"))
	_slab(paint, 0.35, 0.85, 0.1)
	_kit.box(paint, Vector3(0, 0.85, _size.z * 0.22), Vector3(_size.x - 0.1, 0.35, _size.z * 0.5))
	_kit.box(Color("566b78"), Vector3(0, 1.2, _size.z * 0.1), Vector3(_size.x - 0.2, 0.65, _size.z * 0.25))
	_kit.box(Finish.TRIM, Vector3(0, 1.85, _size.z * 0.1), Vector3(_size.x - 0.1, 0.1, _size.z * 0.28))
	for ahead in [-0.32, 0.32]:
		var hub := Vector3(_size.x / 2.0, 0.4, _size.z * ahead)
		_kit.rod(Color("27292c"), hub, hub * Vector3(-1, 1, 1), 0.4, 12)
	if _posture == "stocked":
		var cargo := Props.model_of(_look.word("stock", "money_bag"), {})
		Props.build_at_rest(_kit, cargo, Vector3(0, 0.85, -_size.z * 0.3))


func _model_alarm() -> void:
	var red := _color(Color("c7362c"))
	_kit.box(Finish.IRON, Vector3(), Vector3(0.1, 1.9, 0.1))
	_slab(red, 1.0, 1.65)
	_kit.rod(BRASS, Vector3(0, 1.35, 0), Vector3(0, 1.35, _size.z / 2.0 + 0.05), 0.18, 12)
	_kit.tag.x = Finish.GLOW if _posture == "lit" else Finish.PLAIN
	_kit.ball(red, Vector3(0, 2.0, 0), Vector3.ONE * 0.13)


func _model_door() -> void:
	_hinge()
	_kit.box(_color(Color("794b2d")), Vector3(0.85, 0.03, 0), Vector3(1.5, 2.0, 0.08))
	_kit.box(Color("cedfe1"), Vector3(0.85, 1.2, 0), Vector3(1.1, 0.6, 0.1))
	if _posture == "locked":
		_kit.place.origin = Vector3(1.3, 0.95, 0.05)
		Props.build(_kit, "padlock")


func _model_vault_door() -> void:
	_hinge()
	var hub := Vector3(1.2, 1.05, 0)
	for disc in [[Color("69737a"), 1.05, 0.13], [_color(Color("99a4ac")), 0.88, 0.17], [BRASS, 0.25, 0.28]]:
		_kit.rod(disc[0], hub - Vector3(0, 0, disc[2]), hub + Vector3(0, 0, disc[2]), disc[1], 20)


func _model_arch() -> void:
	_slab(_color(Finish.STONE), 0.0, _size.y * 0.94)
	_slab(Finish.TRIM, _size.y * 0.94, _size.y, -0.24)
	var spring := Vector3(0, max(_size.y * 0.86 - _size.x * 0.4, 0), _size.z / 2.0)
	_kit.box(SOOT, Vector3(0, 0, spring.z), Vector3(_size.x * 0.74, spring.y, 0.06))
	_kit.rod(SOOT, spring, spring + Vector3(0, 0, 0.03), _size.x * 0.37, 20)


# It has no lettering.
func _model_sign() -> void:
	var tall := min(_look.number("size", 0.55) * 1.3, _size.y)
	_legs(Finish.IRON, _size.y - tall, 0.1)
	_kit.box(_color(Color("1f3f66")), Vector3(0, _size.y - tall, 0), Vector3(max(_size.x, 1.0), tall, 0.14))


# It has no hands.
func _model_clock() -> void:
	var side := max(min(_size.x, _size.z), 1.0)
	var heart := Vector3(0, _size.y - side / 2.0, 0)
	_slab(_color(Finish.STONE), 0.0, _size.y, 0.2)
	_kit.box(_color(Finish.STONE), Vector3(0, _size.y - side, 0), Vector3.ONE * side)
	_kit.lathe(PAINTWORK, Vector3(0, _size.y, 0), [[0, side * 0.72], [side * 0.9, 0]], 8)
	for axis in [Vector3.RIGHT, Vector3.BACK]:
		_kit.rod(Finish.TRIM, heart - axis * side * 0.52, heart + axis * side * 0.52, side * 0.38, 16)


func _model_canopy() -> void:
	var end := Vector3(0, 0, min(_look.number("size", 8.0), 40.0) / 2.0)
	var ridge := Vector3(0, 4.3, 0)
	_kit.box(_color(PAINTWORK), Vector3(), Vector3(0.16, ridge.y, 0.16))
	for side in [-1.0, 1.0]:
		var eaves := Vector3(2.3 * side, 3.5, 0)
		_kit.sheet(Color("bcd8da"), [ridge - end, eaves - end, eaves + end, ridge + end])
		_kit.box(Finish.TRIM, eaves - Vector3(0, 0.4, 0), Vector3(0.05, 0.4, 2.0 * end.z))


func _model_luggage() -> void:
	_legs(Finish.IRON, 0.24, 0.1)
	_slab(_color(PAINTWORK), 0.24, 0.32)
	_slab(Finish.DARK_WOOD, 0.32, _size.y * 0.65, 0.12)
	_slab(Color("39587a"), _size.y * 0.65, _size.y, 0.3)


func _model_ticket_machine() -> void:
	_slab(_color(RED), 0.0, 1.7)
	_slab(Finish.TRIM, 1.7, 1.8, -0.08)
	_kit.box(Color("bfe6e0"), Vector3(0, 1.15, _size.z / 2.0), Vector3(_size.x * 0.6, 0.42, 0.03))


func _model_barrier() -> void:
	_slab(_color(PAINTWORK), 0.0, 1.0)
	if _posture != "open":
		_kit.box(RED, Vector3(0.62, 0.45, 0), Vector3(0.9, 0.45, 0.04))
	_slab(Finish.TRIM, 1.0, 1.04, -0.06)


func _model_signal() -> void:
	_kit.box(Finish.TRIM, Vector3(), Vector3(0.2, 4.9, 0.2))
	_kit.place = Transform(Basis(Vector3.BACK, deg2rad(50.0 if _posture == "open" else 0.0)), Vector3(0, 4.3, 0))
	_kit.box(_color(RED), Vector3(0.7, -0.18, 0.15), Vector3(1.7, 0.36, 0.06))


func _model_buffer() -> void:
	_legs(Finish.IRON, 0.9, 0.16)
	_kit.box(_color(RED), Vector3(0, 0.75, _size.z / 2.0 - 0.15), Vector3(_size.x, 0.45, 0.3))


# While it is away it is simply not there.
func _model_train() -> void:
	if _posture == "away":
		return
	var paint := _color(Color("2f6b4f"))
	var count := int(clamp(round(_size.z / 12.0), 1, 40))
	var length := _size.z / count
	for car in count:
		_kit.place = Transform(Basis(), Vector3(0, 0, (car + 0.5) * length - _size.z / 2.0))
		_kit.box(SOOT, Vector3(0, 0.15, 0), Vector3(2.2, 0.75, length * 0.9))
		if car == count - 1:
			_kit.box(paint, Vector3(0, 0.9, -length * 0.25), Vector3(2.7, 2.4, length * 0.44))
			_kit.rod(paint, Vector3(0, 1.8, -length * 0.1), Vector3(0, 1.8, length * 0.44), 0.9, 14)
			_kit.rod(SOOT, Vector3(0, 2.5, length * 0.38), Vector3(0, 3.8, length * 0.38), 0.3, 8)
		else:
			_kit.box(paint, Vector3(0, 0.85, 0), Vector3(2.9, 2.3, length - 0.7))
			_kit.box(Color("566b78"), Vector3(0, 1.8, 0), Vector3(2.94, 0.75, length - 1.6))
