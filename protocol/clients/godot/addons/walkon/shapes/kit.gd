# Gathers simple shapes into one mesh. Models have +y up, +z ahead and +x to their left.
extends Reference

# What follows is added through this transform, and with this in its UV2.
var place := Transform()
var tag := Vector2()

var points := []
var normals := []
var tags := []
var uvs := []
var _colors := []
var _indexes := []


# A flat convex face, anticlockwise as seen from outside.
func face(color: Color, corners: Array, corner_uvs := []) -> void:
	var first := points.size()
	var normal: Vector3 = (corners[2] - corners[0]).cross(corners[-1] - corners[1]).normalized()
	for index in corners.size():
		_add(color, corners[index], normal, corner_uvs[index] if corner_uvs else Vector2())
		if index >= 2:
			_add_triangle(first, first + index - 1, first + index)


# A face that is seen from both sides.
func sheet(color: Color, corners: Array) -> void:
	face(color, corners)
	var reversed := corners.duplicate()
	reversed.invert()
	face(color, reversed)


# `foot` is the middle of its underside.
func box(color: Color, foot: Vector3, size: Vector3) -> void:
	var middle := foot + Vector3(0, size.y / 2.0, 0)
	var half := Basis().scaled(size / 2.0)
	for axis in 3:
		for side in [-1.0, 1.0]:
			var centre: Vector3 = middle + half[axis] * side
			var u: Vector3 = half[(axis + 1) % 3] * side
			var v := half[(axis + 2) % 3]
			face(color, [centre - u - v, centre + u - v, centre + u + v, centre - u + v])


# A smooth skin over level rings, from the bottom up. A ring is
# [y, half its width, half its depth (the same), how far ahead its centre is (0)].
func loft(color: Color, origin: Vector3, rings: Array, sides := 8) -> void:
	var first := points.size()
	for row in rings.size():
		var below: Array = rings[max(row - 1, 0)]
		var above: Array = rings[min(row + 1, rings.size() - 1)]
		for column in sides:
			var angle: float = TAU * column / sides
			var upwards := _on_ring(above, angle) - _on_ring(below, angle)
			var normal := Vector3(cos(angle), 0, -sin(angle)).cross(upwards).normalized()
			_add(color, origin + _on_ring(rings[row], angle), normal)
			var here: int = first + row * sides + column
			var next: int = first + row * sides + (column + 1) % sides
			if row > 0 and below[1] > 0.0:
				_add_triangle(here - sides, next - sides, next)
			if row > 0 and rings[row][1] > 0.0:
				_add_triangle(here - sides, next, here)


# Like a loft, but with a crease at each ring.
func lathe(color: Color, origin: Vector3, rings: Array, sides := 12) -> void:
	for row in range(1, rings.size()):
		loft(color, origin, [rings[row - 1], rings[row]], sides)


func ball(color: Color, centre: Vector3, radii: Vector3, sides := 8) -> void:
	var rings := [[-radii.y, 0.0]]
	var rows := (sides + 1) / 2
	for row in range(1, rows):
		var angle: float = PI * row / rows
		rings.append([-radii.y * cos(angle), radii.x * sin(angle), radii.z * sin(angle)])
	loft(color, centre, rings + [[radii.y, 0.0]], sides)


func rod(color: Color, from: Vector3, to: Vector3, radius: float, sides := 5) -> void:
	var along := (to - from).normalized()
	var across := along.cross(Vector3.RIGHT if abs(along.y) > 0.9 else Vector3.UP).normalized()
	var outer := place
	place *= Transform(Basis(across, along, across.cross(along)), from)
	var length := from.distance_to(to)
	lathe(color, Vector3(), [[0, 0], [0, radius], [length, radius], [length, 0]], sides)
	place = outer


# Adds what has been gathered to a mesh as one surface.
func commit(material: Material, mesh := ArrayMesh.new()) -> ArrayMesh:
	if _indexes.empty():
		return mesh
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = PoolVector3Array(points)
	arrays[Mesh.ARRAY_NORMAL] = PoolVector3Array(normals)
	arrays[Mesh.ARRAY_COLOR] = PoolColorArray(_colors)
	arrays[Mesh.ARRAY_TEX_UV] = PoolVector2Array(uvs)
	arrays[Mesh.ARRAY_TEX_UV2] = PoolVector2Array(tags)
	arrays[Mesh.ARRAY_INDEX] = PoolIntArray(_indexes)
	# UVs hold metres and indexes, which half floats would round.
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], Mesh.ARRAY_COMPRESS_COLOR)
	mesh.surface_set_material(mesh.get_surface_count() - 1, material)
	return mesh


static func _on_ring(ring: Array, angle: float) -> Vector3:
	var depth: float = ring[2] if ring.size() > 2 else ring[1]
	var ahead: float = ring[3] if ring.size() > 3 else 0.0
	return Vector3(ring[1] * sin(angle), ring[0], ahead + depth * cos(angle))


func _add(color: Color, point: Vector3, normal: Vector3, uv := Vector2()) -> void:
	points.append(place.xform(point))
	normals.append(place.basis.xform(normal))
	tags.append(tag)
	_colors.append(color)
	uvs.append(uv)


# Godot's front faces are clockwise.
func _add_triangle(a: int, b: int, c: int) -> void:
	_indexes.append(a)
	_indexes.append(c)
	_indexes.append(b)
