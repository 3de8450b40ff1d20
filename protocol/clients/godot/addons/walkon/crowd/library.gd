# Fetches the rig and the clips from the daemon, so that they are always those of its version.
extends HTTPRequest

signal loaded(motions)
signal failed(why)

const Client := preload("../net/client.gd")
const Motions := preload("motions.gd")

const PATHS := ["/rig.json", "/clips.json"]

var _client: Client
var _files := []


func _init(client: Client) -> void:
	_client = client
	# Without a thread, each step of a download waits for a frame to be drawn.
	use_threads = true
	timeout = int(client.patience_seconds)
	connect("request_completed", self, "_on_completed")


func fetch() -> void:
	cancel_request()
	_files = []
	_fetch_next()


func _fetch_next() -> void:
	if request(_url()) != OK:
		emit_signal("failed", "cannot ask for " + _url())


func _url() -> String:
	return _client.url_of(PATHS[_files.size()])


func _on_completed(result: int, status: int, _headers: PoolStringArray, body: PoolByteArray) -> void:
	if result != RESULT_SUCCESS or status != HTTPClient.RESPONSE_OK:
		var cause := "HTTP status %d" % status if status else "HTTPRequest's result %d" % result
		emit_signal("failed", "cannot fetch %s: %s" % [_url(), cause])
		return
	var file = JSON.parse(body.get_string_from_utf8()).result
	if not file is Dictionary or file.get("version") != Motions.VERSION:
		emit_signal("failed", "%s is not of version %d" % [_url(), Motions.VERSION])
		return
	_files.append(file)
	if _files.size() < PATHS.size():
		_fetch_next()
	else:
		emit_signal("loaded", Motions.new(_files[0], _files[1]))
