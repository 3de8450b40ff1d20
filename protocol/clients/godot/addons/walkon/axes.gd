# Walkon's ground has x east and y north. In Godot, x is east, y is up and -z is north.


static func to_godot(point: Vector2, height := 0.0) -> Vector3:
	return Vector3(point.x, height, -point.y)


static func to_walkon(point: Vector3) -> Vector2:
	return Vector2(point.x, -point.z)


# Stands a model, which has +z ahead and +x to its left, at a point with a heading in degrees.
static func placement(point: Vector2, heading: float, height := 0.0) -> Transform:
	return Transform(Basis(Vector3.UP, deg2rad(heading + 90.0)), to_godot(point, height))


# From the protocol's [x, y].
static func point_of(pair: Array) -> Vector2:
	return Vector2(pair[0], pair[1])


static func pair_of(point: Vector2) -> Array:
	return [point.x, point.y]
