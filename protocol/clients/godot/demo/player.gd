# The player's body. Godot moves it against the set's walls, and `drive` tells the daemon.
# While a command has the actor, the daemon moves it instead, until the next step of the player's.
extends KinematicBody

const Axes := preload("../addons/walkon/axes.gd")
const Client := preload("../addons/walkon/net/client.gd")
const Crowd := preload("../addons/walkon/crowd/crowd.gd")
const Kit := preload("../addons/walkon/shapes/kit.gd")
const Style := preload("style.gd")

const RADIUS := 0.27
const WALK_SPEED := 1.7
const RUN_SPEED := 4.2
const ACCELERATION := 14.0
const TURN_RATE := 12.0
# Of a larger crowd, only those near the player are streamed, and less often.
const MAX_WHOLE_CROWD := 1000
const WATCH_METRES := 40.0
const WATCH_RATE := 10

# The actor to take. With none, it is an extra near the middle.
var wanted := ""
# The actor that is possessed, or "".
var actor := ""
var heading := 0.0

var _velocity := Vector3()
var _is_driving := false
var _must_take := false
var _unsent_seconds := 0.0
var _has_sent_a_stop := false
var _watched_from := Vector2.INF

onready var _client: Client = $"../Client"
onready var _crowd: Crowd = $"../Crowd"


func _ready() -> void:
	var collider := CollisionShape.new()
	collider.shape = SphereShape.new()
	collider.shape.radius = RADIUS
	collider.translation.y = 0.5
	add_child(collider)
	var kit := Kit.new()
	kit.lathe(Style.ACCENT, Vector3(0, 0.03, 0), [[0, 0.48], [0, 0.41]], 32)
	var paint := SpatialMaterial.new()
	paint.flags_unshaded = true
	paint.albedo_color = Style.ACCENT
	var ring := MeshInstance.new()
	ring.cast_shadow = GeometryInstance.SHADOW_CASTING_SETTING_OFF
	ring.mesh = kit.commit(paint)
	add_child(ring)
	_client.connect("joined", self, "_on_joined")
	_client.connect("frame_changed", self, "_on_frame")
	_client.connect("pushed", self, "_on_pushed")


func _physics_process(delta: float) -> void:
	if not _client.is_joined or _client.latest.status.paused:
		return
	var wish := _wished_velocity()
	if wish and actor and not _is_driving:
		_is_driving = true
		_client.request("stop", {"actor": actor})
	# With no actor, as for a viewer, the body is only something for the camera to follow.
	if _is_driving or not actor:
		_velocity = move_and_slide(_velocity.move_toward(wish, ACCELERATION * delta))
		if wish:
			heading = rad2deg(lerp_angle(deg2rad(heading), Axes.to_walkon(wish).angle(), TURN_RATE * delta))
	if _is_driving:
		_drive(delta)
	_watch()


func _process(_delta: float) -> void:
	visible = actor != ""
	var id := _client.scene.id_of(actor) if actor else Crowd.NONE
	_crowd.steer(id if _is_driving else Crowd.NONE, point(), heading)
	if not _is_driving and _crowd.figures.has(id):
		translation = Axes.to_godot(_crowd.position_of(id))
		heading = _client.frame.heading[id]


func point() -> Vector2:
	return Axes.to_walkon(translation)


func point_ahead(metres: float) -> Vector2:
	var ahead := point() + Vector2(metres, 0).rotated(deg2rad(heading))
	var size: Array = _client.scene.data.ground.size
	return Vector2(clamp(ahead.x, 0.0, size[0]), clamp(ahead.y, 0.0, size[1]))


# The name of the nearest other actor, or "".
func neighbour() -> String:
	return _nearest(point(), false)


func take(name: String) -> void:
	var reply: Dictionary = yield(_client.request("possess", {"actor": name}), "replied")
	if reply.ok:
		wanted = name
		actor = name
		_is_driving = false
		_velocity = Vector3()
	# It may be outside the watched area, and so in no frame.
	if reply.ok or not actor:
		reply = yield(_client.request("inspect", {"object": name}), "replied")
		if reply.ok and reply.object.has("x"):
			translation = Axes.to_godot(Vector2(reply.object.x, reply.object.y))
			_watch()


# Lets the daemon move the actor, as a command needs to.
func yield_to_daemon() -> void:
	if _is_driving:
		_is_driving = false
		_velocity = Vector3()
		_client.request("walk", {"actor": actor})


func _wished_velocity() -> Vector3:
	if $"../Hud/JoinForm".visible:
		return Vector3()
	var keys := Vector3()
	keys.x = _held(KEY_D, KEY_RIGHT) - _held(KEY_A, KEY_LEFT)
	keys.z = _held(KEY_S, KEY_DOWN) - _held(KEY_W, KEY_UP)
	var speed := RUN_SPEED if Input.is_key_pressed(KEY_SHIFT) else WALK_SPEED
	return keys.normalized().rotated(Vector3.UP, $"../Camera".yaw) * speed


static func _held(key: int, other_key: int) -> float:
	return float(Input.is_key_pressed(key) or Input.is_key_pressed(other_key))


# At most one for each of the daemon's ticks, and none while standing.
func _drive(delta: float) -> void:
	_unsent_seconds += delta
	if _unsent_seconds < _client.scene.tick_seconds or (_has_sent_a_stop and not _velocity):
		return
	_unsent_seconds = fmod(_unsent_seconds, _client.scene.tick_seconds)
	_has_sent_a_stop = not _velocity
	_client.request("drive", {
		"actor": actor,
		"at": Axes.pair_of(point()),
		"velocity": Axes.pair_of(Axes.to_walkon(_velocity)),
		"heading": fposmod(heading, 360.0),
	})


func _watch() -> void:
	if _client.scene.actor_count > MAX_WHOLE_CROWD and point().distance_to(_watched_from) > WATCH_METRES / 5.0:
		_watched_from = point()
		var reach := Vector2.ONE * WATCH_METRES
		var area := Axes.pair_of(point() - reach) + Axes.pair_of(point() + reach)
		_client.request("watch", {"area": area, "rate": WATCH_RATE})


# The client joins with no area, since only the scene tells how large the crowd is.
func _on_joined(_reply: Dictionary) -> void:
	_lose_actor()
	_must_take = true
	if not wanted:
		translation = Axes.to_godot(Axes.point_of(_client.scene.data.ground.size) / 2.0)
	_watched_from = Vector2.INF
	_watch()
	if _client.scene.actor_count <= MAX_WHOLE_CROWD:
		_client.request("watch", {"area": "all"})


func _on_frame() -> void:
	if _must_take and _client.welcome.you.role != "viewer":
		var name := wanted if wanted else _nearest(point(), true)
		if name:
			_must_take = false
			take(name)


# A reset lets go of every actor.
func _on_pushed(kind: String, push: Dictionary) -> void:
	if kind != "players" or not actor:
		return
	for claim in push.possessed:
		if claim.player == _client.welcome.player:
			actor = claim.actor
			return
	_lose_actor()
	_must_take = true


func _lose_actor() -> void:
	actor = ""
	_is_driving = false


# A story may need those who have titles, so `prefers_extras` takes them last.
func _nearest(from: Vector2, prefers_extras: bool) -> String:
	var scene := _client.scene
	var taken := [scene.id_of(actor)]
	for claim in _client.latest.get("players", {}).get("possessed", []):
		taken.append(scene.id_of(claim.actor))
	var best := Crowd.NONE
	var least := INF
	for id in _client.frame.ids:
		var cost := _client.frame.position_of(id).distance_to(from)
		if prefers_extras and not scene.entry_of(id).has("count"):
			cost += 1e4
		if cost < least and not id in taken:
			least = cost
			best = id
	return scene.name_of(best) if best != Crowd.NONE else ""
