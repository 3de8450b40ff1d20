# Models the obstacles that are no thing's footprint.

const Axes := preload("../axes.gd")
const Finish := preload("finish.gd")
const Kit := preload("../shapes/kit.gd")
const Look := preload("../shapes/look.gd")
const Region := preload("region.gd")

const MODELS := ["building", "wall", "hedge", "planter", "fountain", "water"]
const BUILDING_FROM_HEIGHT := 3.0
const STOREY_HEIGHT := 3.1
# As in scenery.shader.
const BAY_WIDTH := 2.8
const MAX_PLANTS := 16
const PLASTERS := ["e9d3ad", "e0b38d", "ebdbc3", "d19e86", "c5cbb0", "e4c389", "b7c4c6"]
const ROOFS := ["b3664a", "a25c47", "bc7a56", "777d88"]


static func build(kit: Kit, region: Region, height: float, look: Look) -> void:
	var model := look.word("model")
	if not model in MODELS:
		model = "building" if height >= BUILDING_FROM_HEIGHT else "wall"
	kit.tag = Vector2(Finish.PLAIN, 0)
	match model:
		"building":
			_build_building(kit, region, height, look)
		"wall":
			var stone := look.color("color", ["c8b69b"])
			region.band(kit, stone, 0.0, region, height * 0.92)
			region.inset(-0.05).prism(kit, stone.lightened(0.25), height * 0.92, height)
		"hedge":
			var leaves := look.color("color", ["668c56"])
			var top: Region = region.inset(region.room(0.15))
			kit.tag = Vector2(Finish.LEAVES, 0)
			region.band(kit, leaves, 0.0, region, height * 0.85)
			region.band(kit, leaves, height * 0.85, top, height)
			top.cap(kit, leaves, height)
		"planter":
			_build_planter(kit, region, min(height, 0.6), look)
		"fountain":
			_build_pool(kit, region, 0.5, look)
			_build_spout(kit, region)
		"water":
			_build_pool(kit, region, 0.12, look)


static func _build_building(kit: Kit, region: Region, height: float, look: Look) -> void:
	var storey := height / max(floor(height / STOREY_HEIGHT + 0.2), 1.0)
	var has_shops := look.flag("shopfront", look.roll("shop") < 0.35) and storey > 2.6
	var plaster := look.color("color", PLASTERS)
	var awning := Color(look.pick("awning", Finish.AWNINGS))
	for edge in region.edges():
		_build_facade(kit, edge, height, plaster, -storey if has_shops else storey, awning)
	var eaves: Region = region.inset(-0.35)
	var run := eaves.room(min(4.5, height * 0.6))
	var ridge: Region = eaves.inset(run)
	var tiles := look.color("roof", ROOFS)
	kit.tag = Vector2(Finish.PLAIN, 0)
	region.inset(-0.02).band(kit, Finish.TRIM, height - 0.35, eaves, height)
	ridge.cap(kit, tiles.darkened(0.15), height + 0.6 * run)
	if run > 1.5:
		var chimney := Axes.to_godot(look.pick("chimney", ridge.rings[0]), height)
		kit.box(Color("b58c74"), chimney, Vector3(0.7, 0.6 * run + 0.9, 0.7))
	kit.tag = Vector2(Finish.ROOF, 0)
	eaves.band(kit, tiles, height, ridge, height + 0.6 * run)


# Windows and doors are painted, in whole bays between two plain ends.
static func _build_facade(kit: Kit, edge: Array, height: float, plaster: Color, storey: float, awning: Color) -> void:
	var length: float = edge[0].distance_to(edge[1])
	var bays := floor((length - 0.4) / BAY_WIDTH)
	var span := max(bays, 0.0) * BAY_WIDTH
	kit.place = Axes.placement((edge[0] + edge[1]) / 2.0, rad2deg((edge[1] - edge[0]).tangent().angle()))
	kit.tag = Vector2(Finish.FACADE, storey)
	# Outside 0 to `span`, U is held at the edge of a bay, where there is only wall.
	var stops := [[-length / 2.0, 0.0], [-span / 2.0, 0.0], [span / 2.0, bays], [length / 2.0, bays]]
	for index in 3:
		var from: Array = stops[index]
		var to: Array = stops[index + 1]
		if to[0] > from[0]:
			kit.face(
				plaster,
				[Vector3(from[0], 0, 0), Vector3(to[0], 0, 0), Vector3(to[0], height, 0), Vector3(from[0], height, 0)],
				[Vector2(from[1], 0), Vector2(to[1], 0), Vector2(to[1], height), Vector2(from[1], height)]
			)
	if storey < 0.0 and bays > 0:
		build_awning(kit, awning, span - 0.3, Vector2(0, 2.85), Vector2(1.0, 2.4))
	kit.place = Transform()


# Striped cloth with a valance. `top` and `hem` are each how far ahead, and how high.
static func build_awning(kit: Kit, color: Color, width: float, top: Vector2, hem: Vector2) -> void:
	kit.tag = Vector2(Finish.STRIPES, 0)
	var x := width / 2.0
	for strip in [[top, hem], [hem, hem - Vector2(0, 0.18)]]:
		for side in [x, -x]:
			var corners := []
			var uvs := []
			for corner in [[-side, strip[1]], [side, strip[1]], [side, strip[0]], [-side, strip[0]]]:
				corners.append(Vector3(corner[0], corner[1].y, corner[1].x))
				uvs.append(Vector2(corner[0], 0))
			kit.face(color, corners, uvs)
	kit.tag = Vector2(Finish.PLAIN, 0)


# A stone rim. Gives the region within it.
static func _build_rim(kit: Kit, region: Region, height: float, look: Look) -> Region:
	var stone := look.color("color", [Finish.STONE])
	var inner: Region = region.inset(region.room(0.1 + height * 0.35))
	region.band(kit, stone.darkened(0.08), 0.0, region, height)
	region.band(kit, stone.lightened(0.15), height, inner, height)
	inner.band(kit, stone.darkened(0.15), height, inner, 0.0)
	return inner


static func _build_pool(kit: Kit, region: Region, height: float, look: Look) -> void:
	var inner := _build_rim(kit, region, height, look)
	kit.tag = Vector2(Finish.WATER, 0)
	inner.cap(kit, Finish.WATER_COLOR, height * 0.7)


static func _build_planter(kit: Kit, region: Region, height: float, look: Look) -> void:
	var bed := _build_rim(kit, region, height, look)
	var box := bed.bounds()
	kit.tag = Vector2(Finish.LEAVES, 0)
	bed.cap(kit, Color("5d7d48"), height * 0.9)
	for plant in int(min(bed.area() * 6.0, MAX_PLANTS)):
		var point := box.position + box.size * Vector2(look.roll("x%d" % plant), look.roll("y%d" % plant))
		if bed.has_point(point):
			var size := lerp(0.18, 0.3, look.roll(str(plant))) as float
			kit.ball(Color(Finish.GREENS[plant % 3]), Axes.to_godot(point, height + 0.05), Vector3.ONE * size, 5)
			kit.ball(Color(Finish.BLOSSOMS[plant % 4]), Axes.to_godot(point, height + size), Vector3.ONE * 0.09, 4)


static func _build_spout(kit: Kit, region: Region) -> void:
	var box := region.bounds()
	var size := min(min(box.size.x, box.size.y) / 5.2, 1.25)
	kit.place = Transform(Basis().scaled(Vector3.ONE * size), Axes.to_godot(box.position + box.size / 2.0, 0.3))
	kit.lathe(Finish.WATER_COLOR, Vector3(), [[1.4, 1.1], [1.4, 0]], 14)
	kit.tag = Vector2(Finish.PLAIN, 0)
	var tiers := [[0, 0.6], [0.45, 0.28], [1.0, 0.24], [1.3, 1.15], [1.45, 1.2], [1.45, 1.08], [1.3, 1.0], [1.3, 0.2]]
	tiers += [[1.95, 0.12], [2.2, 0.56], [2.2, 0.1], [2.6, 0.12], [2.8, 0]]
	kit.lathe(Finish.STONE.lightened(0.15), Vector3(), tiers, 14)
	for jet in 10:
		var outwards := Vector3.RIGHT.rotated(Vector3.UP, TAU * jet / 10.0)
		var last := outwards * 1.18 + Vector3(0, 1.42, 0)
		for share in [0.25, 0.5, 0.75, 1.0]:
			var next: Vector3 = outwards * (1.18 + 0.7 * share) + Vector3(0, 1.42 + share * (0.5 - 1.9 * share), 0)
			kit.rod(Color("e2f3f6"), last, next, 0.016, 3)
			last = next
	kit.place = Transform()
