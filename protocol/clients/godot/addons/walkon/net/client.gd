# WalkonClient: joins a world and stays joined, sends requests, and keeps what is pushed.
extends Node

# After each join, the first and every later one. Possession does not outlast a link.
signal joined(reply)
# The link is gone, or could not be made. It is tried again by itself.
signal dropped(why, retry_seconds)
# Trying again would not help: the world is unknown, say, or the token is refused.
signal failed(error)
# After a join or an edit. Ids and symbols start over, and `frame` is empty.
signal scene_changed
# `frame` is newer. Frames that come within one of Godot's are announced once.
signal frame_changed
# Every push, of any kind.
signal pushed(kind, push)
# Any request's error.
signal refused(op, error)

const FrameDecoder := preload("frame_decoder.gd")
const Link := preload("link.gd")
const Request := preload("request.gd")
const Scene := preload("scene.gd")

const PROTOCOL := 1
const FINAL_REFUSALS := ["unauthorized", "forbidden", "unsupported"]
const FIRST_RETRY_SECONDS := 0.25
const LONGEST_RETRY_SECONDS := 8.0
# Reading may take as long as the rest of Godot's frame did, within these bounds.
const MIN_READING_MS := 50
const MAX_READING_MS := 1000

# The address that the daemon prints.
export var url := "http://127.0.0.1:7480"
export var world := "market"
export var token := ""
# More fields for `join`, such as `area`, `rate`, `trace` and `name`.
export var join_fields := {}
export var joins_when_ready := true
# A link that is silent for this long counts as dead. Halfway there, the client asks for a sign.
export var patience_seconds := 30.0

var is_joined := false
# These keep their last values while the link is down, and are null before the first join.
var scene: Scene
var frame: FrameDecoder
# The reply to `join`.
var welcome := {}
# The last push of each kind. `status` and `arcs` are there from the join.
var latest := {}

var _link: Link
var _has_asked_to_join := false
var _pending := {}
var _last_id := 0
var _retry_seconds := FIRST_RETRY_SECONDS
var _retry_in := INF
var _silent_seconds := 0.0
var _last_read_ms := 0
var _rate := 0.0
# The world's time that the steps of `frame` took.
var _step_seconds := 1.0
var _is_frame_new := false


func _ready() -> void:
	if joins_when_ready:
		join()


func _exit_tree() -> void:
	leave()


func _process(delta: float) -> void:
	_retry_in -= delta
	if _retry_in <= 0.0:
		_open()
	if _link:
		_read(_link)
	if _link:
		_tend_link(delta)
	if _is_frame_new:
		_is_frame_new = false
		emit_signal("frame_changed")


# Joins `world` at `url`, leaving any other.
func join() -> void:
	leave()
	welcome = {}
	_retry_seconds = FIRST_RETRY_SECONDS
	_open()


func leave() -> void:
	_retry_in = INF
	_close("the client has left")


func request(op: String, fields := {}) -> Request:
	var request := Request.new(op)
	var id := _send(op, fields) if is_joined else 0
	if id:
		_pending[id] = request
	else:
		call_deferred("_give_up", request, "there is no link to the daemon")
	return request


# Of an actor in `frame`, in metres a second east and north.
func velocity_of(actor: int) -> Vector2:
	return Vector2(frame.x_step_cm[actor], frame.y_step_cm[actor]) / (100.0 * _step_seconds)


# The address of one of the daemon's HTTP paths.
func url_of(path: String) -> String:
	var base := url.strip_edges().trim_suffix("/")
	return (base if "://" in base else "http://" + base) + path


func _open() -> void:
	_retry_in = INF
	_silent_seconds = 0.0
	_has_asked_to_join = false
	var address := url_of("/ws")
	if address.begins_with("http://") or address.begins_with("https://"):
		_link = Link.new("ws" + address.trim_prefix("http"))
	else:
		var message := "the address must start with http:// or https://"
		call_deferred("_fail", {"code": "bad_request", "message": message})


func _close(why: String) -> void:
	if _link:
		_link.close()
	_link = null
	is_joined = false
	for request in _pending.values():
		call_deferred("_give_up", request, why)
	_pending.clear()


func _drop(why: String) -> void:
	_close(why)
	# The jitter keeps many clients from coming back all at once.
	_retry_in = _retry_seconds * (0.75 + OS.get_ticks_usec() % 1000 / 4000.0)
	_retry_seconds = min(2.0 * _retry_seconds, LONGEST_RETRY_SECONDS)
	emit_signal("dropped", why, _retry_in)


func _fail(error: Dictionary) -> void:
	leave()
	emit_signal("failed", error)


# Gives the request's id, or 0 if it could not be sent.
func _send(op: String, fields: Dictionary) -> int:
	_last_id += 1
	var message := fields.duplicate()
	message.id = _last_id
	message.op = op
	return _last_id if _link.send(message) else 0


# A handler may leave or join again, which ends this link.
func _read(link: Link) -> void:
	link.poll()
	var now := OS.get_ticks_msec()
	var deadline := now + clamp(now - _last_read_ms, MIN_READING_MS, MAX_READING_MS)
	while link == _link and not link.inbox.empty() and OS.get_ticks_msec() < deadline:
		_silent_seconds = 0.0
		var message = link.inbox.pop_front()
		if message is String:
			_take_text(message)
		elif is_joined:
			_take_part(message)
	_last_read_ms = OS.get_ticks_msec()


func _tend_link(delta: float) -> void:
	var was_quiet := _silent_seconds > patience_seconds / 2.0
	_silent_seconds += delta
	if _link.end and _link.inbox.empty():
		if _link.was_expelled:
			_fail({"code": "unauthorized", "message": _link.end})
		else:
			_drop(_link.end)
	elif _link.is_open and not _has_asked_to_join:
		_ask_to_join()
	elif _silent_seconds > patience_seconds:
		_drop("the daemon has been silent for %s s" % patience_seconds)
	elif _silent_seconds > patience_seconds / 2.0 and not was_quiet and is_joined:
		_send("status", {})


func _ask_to_join() -> void:
	var fields := join_fields.duplicate()
	fields.world = world
	fields.stream = "packed"
	fields.protocol = PROTOCOL
	if token:
		fields.token = token
	_has_asked_to_join = true
	_send("join", fields)


func _take_part(part: PoolByteArray) -> void:
	var last_tick := frame.tick
	match frame.apply(part):
		FrameDecoder.Result.COMPLETE:
			_is_frame_new = true
			var seconds := (frame.tick - last_tick) * scene.tick_seconds
			if seconds > 0.0 and not frame.is_keyframe:
				_step_seconds = seconds
			# A paused frame that comes again for a new area has the steps that it had.
			elif seconds != 0.0:
				_step_seconds = 1.0 / _rate
		FrameDecoder.Result.MALFORMED:
			_drop("a frame is malformed: " + frame.fault)


func _take_text(text: String) -> void:
	var message = JSON.parse(text).result
	if not message is Dictionary:
		_drop("a message is not a JSON object")
	elif message.has("push"):
		_take_push(message)
	elif not is_joined:
		_take_welcome(message)
	elif message.get("re") is float and _pending.has(int(message.re)):
		var request: Request = _pending[int(message.re)]
		_pending.erase(int(message.re))
		_answer(request, message)


func _take_welcome(reply: Dictionary) -> void:
	if reply.ok:
		is_joined = true
		welcome = reply
		_rate = reply.rate
		latest = {"status": reply.status, "arcs": {"arcs": reply.arcs}}
		_retry_seconds = FIRST_RETRY_SECONDS
		_take_scene(reply.scene)
		emit_signal("joined", reply)
	# A relay that has restarted knows of no world whose daemon is still away.
	elif reply.error.code == "unavailable" or (welcome and not reply.error.code in FINAL_REFUSALS):
		_drop(reply.error.message)
	else:
		_fail(reply.error)


func _take_push(push: Dictionary) -> void:
	latest[push.push] = push
	match push.push:
		"scene":
			_take_scene(push.scene)
		"symbols":
			scene.replace_symbols(int(push.first), push.symbols)
		"owner":
			if push.state == "lost":
				_drop(push.get("why", "the relay has lost the world's owner"))
		"deleted":
			_fail({"code": "not_found", "message": "the world has been deleted"})
	emit_signal("pushed", push.push, push)


func _take_scene(data: Dictionary) -> void:
	scene = Scene.new(data)
	frame = FrameDecoder.new(scene.actor_count)
	_is_frame_new = false
	emit_signal("scene_changed")


func _give_up(request: Request, why: String) -> void:
	_answer(request, {"ok": false, "error": {"code": "unavailable", "message": why}})


func _answer(request: Request, reply: Dictionary) -> void:
	if not reply.ok:
		emit_signal("refused", request.op, reply.error)
	elif request.op == "watch":
		_rate = reply.rate
	request.emit_signal("replied", reply)
