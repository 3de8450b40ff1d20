# WalkonSet: builds the ground, zones, obstacles and things of a client's scene, and walls to
# collide with. It follows edits, postures, loose things and dropped props.
extends Spatial

# The ground, the obstacles and the walls have been built anew.
signal rebuilt

const Axes := preload("../axes.gd")
const Client := preload("../net/client.gd")
const Ground := preload("ground.gd")
const Kit := preload("../shapes/kit.gd")
const Look := preload("../shapes/look.gd")
const Obstacles := preload("obstacles.gd")
const Props := preload("../shapes/props.gd")
const Region := preload("region.gd")
const Things := preload("things.gd")

# Obstacles are joined into one mesh for each square of this size, which Godot can cull.
const TILE_METRES := 64.0
# Walkers go round even a pond, so no wall is lower than this.
const MIN_WALL_HEIGHT := 1.0
const SIZE_WITHOUT_FOOTPRINT := Vector3(0.7, 0.7, 0.5)
# Things that are alike come in this many variants, and share their meshes.
const VARIANTS := 4
const LIFTED_HEIGHT := 1.2

export var client_path: NodePath
export(int, LAYERS_3D_PHYSICS) var wall_layers := 1

var client: Client
var material := ShaderMaterial.new()
# The MeshInstance of each thing, by name. One that is absent or carried is hidden.
var things := {}

var _fixed: Spatial
var _dropped := Spatial.new()
var _footprints := {}
var _meshes := {}
var _built_hash := 0
# The names in the last `things` push.
var _listed := []


func _ready() -> void:
	if not client:
		client = get_node(client_path)
	material.shader = preload("scenery.shader")
	add_child(_dropped)
	client.connect("scene_changed", self, "_follow_scene")
	client.connect("pushed", self, "_on_pushed")
	if client.scene:
		_follow_scene()


func _on_pushed(kind: String, _push: Dictionary) -> void:
	if kind == "things":
		_follow_things()
	elif kind == "dropped_props":
		_follow_dropped_props()


func _follow_scene() -> void:
	var scene: Dictionary = client.scene.data
	var new_hash := hash([scene.ground, scene.zones])
	if new_hash != _built_hash:
		_built_hash = new_hash
		_build_fixed(scene)
		emit_signal("rebuilt")
	for thing in things.values():
		thing.free()
	things.clear()
	_listed = []
	for entry in scene.objects:
		if entry.kind == "thing":
			things[entry.name] = MeshInstance.new()
			add_child(things[entry.name])
			_show_thing(entry.name, {})
	_follow_things()
	_follow_dropped_props()


func _build_fixed(scene: Dictionary) -> void:
	if _fixed:
		_fixed.free()
	_fixed = Spatial.new()
	add_child(_fixed)
	_footprints.clear()
	_meshes.clear()
	var floor_kit := Kit.new()
	Ground.build(floor_kit, scene)
	_add_mesh(_fixed, floor_kit.commit(material)).cast_shadow = GeometryInstance.SHADOW_CASTING_SETTING_OFF
	var tiles := {}
	var walls := []
	_add_walls(walls, Ground.outline_of(scene), MIN_WALL_HEIGHT)
	for obstacle in scene.ground.obstacles:
		var region := Region.new(obstacle)
		_add_walls(walls, region, MIN_WALL_HEIGHT if obstacle.has("object") else max(obstacle.height, MIN_WALL_HEIGHT))
		if obstacle.has("object"):
			_footprints[obstacle.object] = obstacle
			continue
		var tile: Vector2 = (region.rings[0][0] / TILE_METRES).floor()
		if not tiles.has(tile):
			tiles[tile] = Kit.new()
		Obstacles.build(tiles[tile], region, obstacle.height, Look.new(obstacle.look, obstacle.name))
	for kit in tiles.values():
		_add_mesh(_fixed, kit.commit(material))
	_fixed.add_child(_body_of(walls))


static func _add_walls(corners: Array, region: Region, height: float) -> void:
	for edge in region.edges():
		for corner in [[0, 0.0], [1, 0.0], [1, height], [0, 0.0], [1, height], [0, height]]:
			corners.append(Axes.to_godot(edge[corner[0]], corner[1]))


func _body_of(walls: Array) -> StaticBody:
	var collider := CollisionShape.new()
	collider.shape = ConcavePolygonShape.new()
	collider.shape.set_faces(PoolVector3Array(walls))
	var body := StaticBody.new()
	body.collision_layer = wall_layers
	body.add_child(collider)
	return body


static func _add_mesh(parent: Spatial, mesh: Mesh) -> MeshInstance:
	var instance := MeshInstance.new()
	instance.mesh = mesh
	parent.add_child(instance)
	return instance


func _follow_things() -> void:
	for name in _listed:
		_show_thing(name, {})
	_listed = []
	for state in client.latest.get("things", {}).get("things", []):
		if things.has(state.name):
			_listed.append(state.name)
			_show_thing(state.name, state)


# `state` is the thing's entry in the `things` push, or empty.
func _show_thing(name: String, state: Dictionary) -> void:
	var entry := client.scene.entry_of(client.scene.id_of(name))
	var instance: MeshInstance = things[name]
	var footing: String = state.get("footing", "ground")
	instance.visible = footing != "carried" and not (state.empty() and entry.get("loose"))
	if not instance.visible:
		return
	var point := Vector2(state.x, state.y) if state else Axes.point_of(entry.at)
	var height := 0.0
	if footing != "ground":
		height = LIFTED_HEIGHT if footing == "lifted" else _height_at(point)
	instance.transform = Axes.placement(point, entry.heading, height)
	instance.mesh = _mesh_of(entry, state.get("posture", ""))


func _mesh_of(entry: Dictionary, posture: String) -> Mesh:
	var keys := client.scene.look_of(entry)
	var variant := str(hash(entry.name) % VARIANTS)
	var look := Look.new(keys, variant)
	var model := look.word("model", entry.type)
	var has_footprint := _footprints.has(entry.name)
	var size := _size_of(_footprints[entry.name], entry.heading) if has_footprint else SIZE_WITHOUT_FOOTPRINT
	var key := str([model, keys, variant, has_footprint, size, posture])
	if not _meshes.has(key):
		var kit := Kit.new()
		Things.new(kit, look, size, posture).build(model, has_footprint)
		_meshes[key] = kit.commit(material)
	return _meshes[key]


static func _size_of(footprint: Dictionary, heading: float) -> Vector3:
	var box := Rect2()
	for pair in footprint.polygon:
		box = box.expand((Axes.point_of(pair) - Axes.point_of(footprint.polygon[0])).rotated(-deg2rad(heading)))
	return Vector3(box.size.y, footprint.height, box.size.x).snapped(Vector3.ONE * 0.01)


func _height_at(point: Vector2) -> float:
	for obstacle in client.scene.data.ground.obstacles:
		if obstacle.height <= MIN_WALL_HEIGHT and Region.new(obstacle).has_point(point):
			return obstacle.height
	return 0.0


func _follow_dropped_props() -> void:
	for child in _dropped.get_children():
		child.free()
	for prop in client.latest.get("dropped_props", {}).get("props", []):
		var kit := Kit.new()
		var foot := Axes.to_godot(Vector2(prop.x, prop.y), 0.01)
		Props.build_at_rest(kit, Props.model_of(prop.prop, client.scene.data.types), foot)
		_add_mesh(_dropped, kit.commit(material))
