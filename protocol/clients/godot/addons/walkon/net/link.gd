# One WebSocket, from its opening to its end. A reconnection takes a new one.
extends Reference

# Godot drops a socket without a word when a message outgrows its buffer.
const LONGEST_MESSAGE_KB := 16384
const LONGEST_REQUEST_KB := 1024
const MAX_QUEUED := 1024
const FULL_INBOX := 64
const POLICY_VIOLATION := 1008

var is_open := false
# Why it ended, or "" while it lasts.
var end := ""
var was_expelled := false
# What has come, oldest first: a String for a text message, and bytes for a binary one.
var inbox := []

var _socket := WebSocketClient.new()
var _url: String


func _init(url: String) -> void:
	_url = url
	_socket.set_buffers(LONGEST_MESSAGE_KB, MAX_QUEUED, LONGEST_REQUEST_KB, MAX_QUEUED)
	_socket.connect("connection_established", self, "_on_established")
	_socket.connect("connection_error", self, "_on_error")
	_socket.connect("server_close_request", self, "_on_close_request")
	_socket.connect("connection_closed", self, "_on_closed")
	_socket.connect("data_received", self, "_on_data")
	if _socket.connect_to_url(url) != OK:
		_on_error()


# While the inbox is full the socket is left unread, so that the daemon skips frames.
func poll() -> void:
	if not end and inbox.size() < FULL_INBOX:
		_socket.poll()


func send(message: Dictionary) -> bool:
	if not is_open or not _socket.get_peer(1).is_connected_to_host():
		return false
	var error := _socket.get_peer(1).put_packet(to_json(message).to_utf8())
	# Godot would keep it until the next poll.
	poll()
	return error == OK


func close() -> void:
	if is_open:
		_socket.disconnect_from_host()
		_socket.poll()
	is_open = false


func _on_established(_protocol: String) -> void:
	is_open = true
	_socket.get_peer(1).set_write_mode(WebSocketPeer.WRITE_MODE_TEXT)
	_socket.get_peer(1).set_no_delay(true)


func _on_error() -> void:
	_finish("cannot reach " + _url)


func _on_close_request(code: int, reason: String) -> void:
	was_expelled = code == POLICY_VIOLATION
	_finish("the daemon closed the connection: %s" % (reason if reason else str(code)))


func _on_closed(_was_clean: bool) -> void:
	_finish("the connection broke")


func _on_data() -> void:
	var peer := _socket.get_peer(1)
	var bytes := peer.get_packet()
	inbox.append(bytes.get_string_from_utf8() if peer.was_string_packet() else bytes)


func _finish(why: String) -> void:
	is_open = false
	if not end:
		end = why
