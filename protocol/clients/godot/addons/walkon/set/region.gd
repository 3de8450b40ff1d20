# A polygon with holes, on the ground. Whatever is solid lies to the left of each edge.
extends Reference

const Axes := preload("../axes.gd")
const Kit := preload("../shapes/kit.gd")

# A sharp corner moves at most this many times as far as its edges.
const MAX_MITRE := 2.5

# The outline and then the holes, each an Array of Vector2.
var rings := []


# Takes an obstacle or a zone of the scene.
func _init(area := {}) -> void:
	if area.empty():
		return
	for pairs in [area.polygon] + area.get("holes", []):
		var ring := []
		for index in pairs.size():
			if pairs[index] != pairs[index - 1]:
				ring.append(Axes.point_of(pairs[index]))
		if (_area_of(ring) > 0.0) != rings.empty():
			ring.invert()
		rings.append(ring)


func area() -> float:
	var sum := 0.0
	for ring in rings:
		sum += _area_of(ring)
	return sum


func bounds() -> Rect2:
	var box := Rect2(rings[0][0], Vector2())
	for point in rings[0]:
		box = box.expand(point)
	return box


func has_point(point: Vector2) -> bool:
	var depth := 0
	for ring in rings:
		depth += int(Geometry.is_point_in_polygon(point, PoolVector2Array(ring)))
	return depth % 2 == 1


# Each is [from, to].
func edges() -> Array:
	var all := []
	for ring in rings:
		for index in ring.size():
			all.append([ring[index - 1], ring[index]])
	return all


# The same corners with every edge moved inwards, or outwards if `metres` is negative.
func inset(metres: float) -> Reference:
	var result: Reference = get_script().new()
	for ring in rings:
		var moved := []
		for index in ring.size():
			var before: Vector2 = -(ring[index] - ring[index - 1]).tangent().normalized()
			var after: Vector2 = -(ring[(index + 1) % ring.size()] - ring[index]).tangent().normalized()
			var mitre := (before + after) / max(1.0 + before.dot(after), 0.01)
			moved.append(ring[index] + mitre.clamped(MAX_MITRE) * metres)
		result.rings.append(moved)
	return result


# How far it can be inset, up to `metres`, before an edge turns round or two sides meet.
func room(metres: float) -> float:
	var own := edges()
	while metres > 0.02 and not _keeps_shape(own, inset(metres)):
		metres *= 0.8
	return metres


# A level face.
func cap(kit: Kit, color: Color, height: float) -> void:
	for piece in _without_holes():
		var corners := Geometry.triangulate_polygon(piece)
		for first in range(0, corners.size(), 3):
			var triangle := []
			for corner in 3:
				triangle.append(Axes.to_godot(piece[corners[first + corner]], height))
			kit.face(color, triangle)


# Faces from its edges to those of an inset of it. UVs are metres from an edge's middle, and up.
func band(kit: Kit, color: Color, height: float, other: Reference, other_height: float) -> void:
	var own := edges()
	var others: Array = other.edges()
	for index in own.size():
		var half: float = own[index][0].distance_to(own[index][1]) / 2.0
		var corners := [
			Axes.to_godot(own[index][0], height),
			Axes.to_godot(own[index][1], height),
			Axes.to_godot(others[index][1], other_height),
			Axes.to_godot(others[index][0], other_height),
		]
		var uvs := [
			Vector2(-half, height), Vector2(half, height), Vector2(half, other_height), Vector2(-half, other_height)
		]
		kit.face(color, corners, uvs)


func prism(kit: Kit, color: Color, bottom: float, top: float) -> void:
	band(kit, color, bottom, self, top)
	cap(kit, color, top)


static func _area_of(ring: Array) -> float:
	var twice := 0.0
	for index in ring.size():
		twice += (ring[index - 1] - ring[0]).cross(ring[index] - ring[0])
	return twice / 2.0


func _keeps_shape(own: Array, inner: Reference) -> bool:
	var moved: Array = inner.edges()
	for index in own.size():
		var edge: Array = moved[index]
		if (own[index][1] - own[index][0]).dot(edge[1] - edge[0]) <= 0.0 or not has_point(edge[0]):
			return false
		for other in moved.slice(0, index):
			var are_neighbours: bool = other[0] in edge or other[1] in edge
			if not are_neighbours and Geometry.segment_intersects_segment_2d(edge[0], edge[1], other[0], other[1]):
				return false
	return inner.area() > 0.0


# Godot triangulates no holes, so the outline is cut in two through each.
func _without_holes() -> Array:
	var pieces := [PoolVector2Array(rings[0])]
	var box := bounds().grow(1.0)
	for index in range(1, rings.size()):
		var hole := PoolVector2Array(rings[index])
		var cut := 0.0
		for point in hole:
			cut += point.x / hole.size()
		var halves := []
		for side in [box.position.x, box.end.x]:
			var window := [Vector2(side, box.position.y), Vector2(cut, box.position.y)]
			window += [Vector2(cut, box.end.y), Vector2(side, box.end.y)]
			for piece in pieces:
				halves += Geometry.intersect_polygons_2d(piece, PoolVector2Array(window))
		pieces = []
		for half in halves:
			pieces += Geometry.clip_polygons_2d(half, hole)
	return pieces
