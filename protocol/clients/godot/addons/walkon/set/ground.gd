# The floor of the set: the ground, and the zones that have a look.

const Finish := preload("finish.gd")
const Kit := preload("../shapes/kit.gd")
const Look := preload("../shapes/look.gd")
const Region := preload("region.gd")

# The ground carries on past its edge, into the haze.
const MARGIN := 400.0
const LAYER_HEIGHT := 0.004
const KERB := Color("aaa294")
const SURFACES := {
	"paving": [Finish.PAVING, "d3c6b1"],
	"cobbles": [Finish.COBBLES, "c3b5a1"],
	"grass": [Finish.GRAIN, "93ac6a"],
	"sand": [Finish.GRAIN, "e3cfa5"],
	"gravel": [Finish.GRAIN, "8f887e"],
	"plain": [Finish.PLAIN, "d5cdbe"],
	"water": [Finish.WATER, "6fb3c4"],
	"tiles": [Finish.TILES, "ebe2d0"],
	"carpet": [Finish.CARPET, "a84e46"],
}


static func build(kit: Kit, scene: Dictionary) -> void:
	outline_of(scene).inset(-MARGIN).cap(kit, _choose_surface(kit, scene.ground.look), 0.0)
	# Smaller zones lie on top.
	var zones := []
	for zone in scene.zones:
		if zone.look != null:
			var region := Region.new(zone)
			zones.append({"region": region, "look": zone.look, "area": region.area(), "box": region.bounds()})
	zones.sort_custom(Order, "larger_first")
	for index in zones.size():
		var zone: Dictionary = zones[index]
		zone.height = LAYER_HEIGHT
		for lower in index:
			if zones[lower].box.intersects(zone.box):
				zone.height = max(zone.height, zones[lower].height + LAYER_HEIGHT)
		kit.tag = Vector2(Finish.PLAIN, 0)
		zone.region.inset(-0.2).band(kit, KERB, zone.height, zone.region, zone.height)
		zone.region.cap(kit, _choose_surface(kit, zone.look), zone.height)


static func outline_of(scene: Dictionary) -> Region:
	var size: Array = scene.ground.size
	return Region.new({"polygon": [[0, 0], [size[0], 0], size, [0, size[1]]]})


static func _choose_surface(kit: Kit, keys) -> Color:
	var look := Look.new(keys, "")
	var surface: Array = SURFACES.get(look.word("model"), SURFACES.paving)
	kit.tag = Vector2(surface[0], 0)
	return look.color("color", [surface[1]])


class Order:
	static func larger_first(a: Dictionary, b: Dictionary) -> bool:
		return a.area > b.area
