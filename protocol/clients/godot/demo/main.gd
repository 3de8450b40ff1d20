# Joins the world that the command line or the form names, and tells the player how that goes.
extends Spatial

const Client := preload("../addons/walkon/net/client.gd")
const Hud := preload("hud.gd")
const JoinForm := preload("join_form.gd")
const Player := preload("player.gd")

const OPTIONS := ["url", "world", "token", "actor"]

onready var _client: Client = $Client
onready var _player: Player = $Player
onready var _hud: Hud = $Hud
onready var _form: JoinForm = $Hud/JoinForm


func _ready() -> void:
	_client.connect("joined", self, "_on_joined")
	_client.connect("dropped", self, "_on_dropped")
	_client.connect("failed", self, "_on_failed")
	_client.connect("refused", self, "_on_refused")
	$Crowd.connect("failed", _hud, "warn")
	_form.connect("submitted", self, "_join")
	if OS.get_current_video_driver() != OS.VIDEO_DRIVER_GLES3 and OS.can_draw():
		_hud.warn("The set and the crowd need the GLES3 video driver.")

	var options := {"url": _client.url, "world": _client.world, "actor": ""}
	options["token"] = OS.get_environment("WALKON_TOKEN")
	var is_world_given := false
	for argument in OS.get_cmdline_args():
		var key: String = argument.trim_prefix("--").split("=")[0]
		if argument.begins_with("--") and key in OPTIONS:
			if not "=" in argument:
				_form.open(options, "Write --%s=VALUE, with an equals sign." % key)
				return
			options[key] = argument.substr(argument.find("=") + 1)
			is_world_given = is_world_given or key == "world"
	_form.open(options, "")
	if is_world_given:
		_join(options)


func _join(options: Dictionary) -> void:
	_client.url = options.url
	_client.world = options.world
	_client.token = options.token
	_player.wanted = options.actor
	_form.explain("Joining...")
	_client.join()


func _on_joined(_reply: Dictionary) -> void:
	if not _form.visible:
		_hud.tell("The link is back")
	_form.hide()


func _on_dropped(why: String, retry_seconds: float) -> void:
	var text := "No link: %s. Trying again in %.1f s." % [why, retry_seconds]
	_form.explain(text)
	if not _form.visible:
		_hud.warn(text)


func _on_failed(error: Dictionary) -> void:
	_form.explain("Cannot join: %s" % error.message)
	_form.show()


func _on_refused(op: String, error: Dictionary) -> void:
	if _client.is_joined:
		_hud.warn("%s: %s" % [op, error.message])
