# Uses the add-on as a game would, in lockstep.
extends "trial.gd"

const Appearance := preload("res://addons/walkon/crowd/appearance.gd")
const Crowd := preload("res://addons/walkon/crowd/crowd.gd")
const Kit := preload("res://addons/walkon/shapes/kit.gd")
const Look := preload("res://addons/walkon/shapes/look.gd")
const Props := preload("res://addons/walkon/shapes/props.gd")
const Set := preload("res://addons/walkon/set/set.gd")
const Things := preload("res://addons/walkon/set/things.gd")
const Wardrobe := preload("res://addons/walkon/crowd/wardrobe.gd")

var client: Client
var scenery := Set.new()
var crowd := Crowd.new()


func run() -> void:
	var token := OS.get_environment("WALKON_TOKEN")
	expect("joining with no token", yield(new_client("court"), "failed").code, "unauthorized")
	expect("joining no world", yield(new_client("nowhere", token), "failed").code, "not_found")
	client = new_client("court", token)
	expect("asking too soon", yield(client.request("status"), "replied").error.code, "unavailable")
	for node in [scenery, crowd]:
		node.client = client
		root.add_child(node)
	yield(until("crowd.figures.size() == 8"), "completed")
	client.request("pause")
	client.request("reset")
	yield(check_set(), "completed")
	yield(check_crowd(), "completed")
	check_poses()
	check_models()


func check_set() -> void:
	yield(self, "physics_frame")
	expect_near("the house's wall", wall_from(Vector2(2, 15), Vector2(30, 15)), Vector2(20, 15))
	expect_near("the courtyard's wall", wall_from(Vector2(25, 15), Vector2(2, 15)), Vector2(23, 15))
	expect("a roof over the house", height_at(Vector2(21.5, 15.2)) > 6.0, true)
	expect("the sky over the courtyard", height_at(Vector2(25.1, 15.2)), 0.0)
	expect("the lawn is above the ground", height_at(Vector2(11, 13)) > 0.0, true)
	expect("the hole in the lawn", height_at(Vector2(13.1, 15.2)), 0.0)
	expect("the lamp's place", scenery.things.lamp.translation, Vector3(2, 0, -8))

	expect("the palette's ball shows", scenery.things.ball_1.visible, false)
	client.request("add", {"thing": "ball", "at": [9, 9]})
	yield(until("scenery.things.ball_1.visible"), "completed")
	expect("the ball's place", scenery.things.ball_1.translation, Vector3(9, 0, -9))

	client.request("edit", {"key": "k", "patch": [{"op": "remove", "path": "/ground/obstacles/house"}]})
	yield(scenery, "rebuilt")
	expect("the house's height after the edit", height_at(Vector2(21.5, 15.2)), 0.0)


func check_crowd() -> void:
	var ann := client.scene.id_of("ann")
	client.request("command", {"event": "Offer", "cast": {"who": "ann", "to": "lamp"}, "with": {"line": "Voilà <b>"}})
	for _step in 6:
		yield(client.request("step", {"ticks": 4}), "replied")
	yield(self, "idle_frame")
	expect("ann's line", client.scene.symbol(client.frame.speech[ann]), "Voilà <b>")
	expect("ann's prop", crowd.figures[ann].prop_model, "apple")
	expect("ann's height", crowd.figures[ann].appearance.height, 1.25)
	expect("ann's top", crowd.figures[ann].appearance.colors[0], Color(1, 0, 0))
	expect("ann turns her head", crowd.figures[ann].wanted_gaze > 1.0, true)
	yield(until("crowd._now > crowd._frame_time + crowd.SLACK * crowd._period"), "completed")
	var fastest := Vector2()
	for actor in crowd.figures:
		var name := client.scene.name_of(actor)
		var truth: Dictionary = yield(client.request("inspect", {"object": name}), "replied").object
		expect_near("the place of " + name, crowd.position_of(actor), Vector2(truth.x, truth.y))
		fastest.x = max(fastest.x, crowd.figures[actor].speed)
		fastest.y = max(fastest.y, client.velocity_of(actor).length())
	expect_near("the fastest figure's speed, and the fastest velocity", fastest, Vector2(1.34, 1.34), 0.5)
	var velocities := {}
	for actor in client.frame.ids:
		velocities[actor] = client.velocity_of(actor)
	client.request("watch", {"area": "none"})
	yield(until("crowd.figures.empty()"), "completed")
	client.request("watch", {"area": "all"})
	yield(until("crowd.figures.size() == 8"), "completed")
	for actor in velocities:
		expect_near("a velocity, when the frame comes again", client.velocity_of(actor), velocities[actor])


func check_poses() -> void:
	var motions = crowd._motions
	var rig = motions.rig
	var walk = motions.motion_of(motions.clip_named("walk"), null, null, null)
	var sit = motions.motion_of(motions.idle, null, motions.clip_named("sit"), null)
	var image: Image = motions.image
	image.lock()
	var foot: int = 2 * rig.joints.foot_l + 1
	expect("the left foot lands ahead", image.get_pixel(foot, walk.first_row).b > 0.25, true)
	expect("half a cycle on, it is behind", image.get_pixel(foot, walk.first_row + walk.steps / 2).b < -0.2, true)
	var hips := image.get_pixel(2 * rig.joints.hips + 1, sit.first_row)
	expect_near("a sitter's hips", Vector2(hips.g, hips.b), Vector2(0.57, -0.42))
	image.unlock()


func check_models() -> void:
	var parts := ["body", "dog", "mask"] + Appearance.GARMENTS + Appearance.HATS
	parts += Appearance.SHORT_HAIR + Appearance.LONG_HAIR
	for model in Props.MODELS:
		parts.append(Wardrobe.PROP_PREFIX + model)
	for part in parts:
		expect("the surfaces of " + part, Wardrobe.new(crowd._motions.rig, null).build(part).get_surface_count(), 1)
	for model in OS.get_environment("WALKON_MODELS").split(" "):
		for posture in ["", "lit", "open", "locked", "stocked"]:
			var kit := Kit.new()
			Things.new(kit, Look.new({}, model), Vector3.ONE, posture).build(model, true)
			expect(model + " is more than a box", kit.points.size() > 24, true)


func wall_from(from: Vector2, to: Vector2) -> Vector2:
	var space := scenery.get_world().direct_space_state
	return Axes.to_walkon(space.intersect_ray(Axes.to_godot(from, 1.5), Axes.to_godot(to, 1.5)).position)


# The top of what is drawn there, but for things.
func height_at(point: Vector2) -> float:
	var above := Axes.to_godot(point, 20.0)
	var top := -INF
	for child in scenery._fixed.get_children():
		if child is MeshInstance:
			var arrays: Array = child.mesh.surface_get_arrays(0)
			var points: PoolVector3Array = arrays[Mesh.ARRAY_VERTEX]
			var indexes: PoolIntArray = arrays[Mesh.ARRAY_INDEX]
			for at in range(0, indexes.size(), 3):
				var hit = Geometry.ray_intersects_triangle(
					above, Vector3.DOWN, points[indexes[at]], points[indexes[at + 1]], points[indexes[at + 2]]
				)
				top = max(top, stepify(hit.y, 0.001)) if hit != null else top
	return top
