# Lays out the panels, and shows the status, the help and the last notice.
extends Control

const Client := preload("../addons/walkon/net/client.gd")
const Style := preload("style.gd")

const MARGIN := 12
const NOTICE_SECONDS := 6.0
const ERROR := Color("ff9d8a")
const HELP := [
	["W A S D", "Walk; with Shift, run"],
	["Drag, Q, E, wheel", "Turn and zoom the camera"],
	["1 to 9", "Pick from the menu"],
	["Tab", "Play the nearest actor"],
	["P, F", "Play a story; raise a stimulus"],
	["N, X", "Spawn an actor; remove the nearest"],
	["Space, R", "Pause; reset"],
	["H, Esc", "Hide this; join another world"],
]

var notice := Label.new()

var _status := Label.new()
var _help := GridContainer.new()
var _notice_seconds := 0.0

onready var _client: Client = $"../Client"


func _enter_tree() -> void:
	theme = Style.build()


func _ready() -> void:
	_help.columns = 2
	for row in HELP:
		for cell in 2:
			var label := Label.new()
			label.text = row[cell]
			label.modulate = Color.white if cell else Style.ACCENT
			_help.add_child(label)
	notice.autowrap = true
	notice.align = Label.ALIGN_CENTER
	notice.rect_min_size.x = 480
	for content in [_status, _help, notice]:
		var panel := PanelContainer.new()
		panel.mouse_filter = MOUSE_FILTER_IGNORE
		panel.add_child(content)
		add_child(panel)


func _process(delta: float) -> void:
	_notice_seconds -= delta
	notice.get_parent().visible = _notice_seconds > 0.0
	_status.text = _describe_world()
	_pin(_status.get_parent(), Vector2(0, 0))
	_pin(_help.get_parent(), Vector2(0, 1))
	_pin(notice.get_parent(), Vector2(1, 1))
	_pin($Menu, Vector2(1, 0))
	_pin($JoinForm, Vector2(0.5, 0.4))


func _unhandled_key_input(event: InputEventKey) -> void:
	if event.pressed and event.scancode == KEY_H:
		_help.get_parent().visible = not _help.get_parent().visible
	elif event.pressed and event.scancode == KEY_ESCAPE:
		$JoinForm.visible = not ($JoinForm.visible and _client.is_joined)


func tell(text: String, color := Color.white) -> void:
	notice.text = text
	notice.modulate = color
	_notice_seconds = NOTICE_SECONDS


func warn(text: String) -> void:
	tell(text, ERROR)


# Shrinks a panel to its content, and puts it that share of the way across and down.
func _pin(panel: Control, share: Vector2) -> void:
	panel.rect_size = panel.get_combined_minimum_size()
	var margin := Vector2.ONE * MARGIN
	panel.rect_position = (margin + (rect_size - panel.rect_size - 2.0 * margin) * share).round()


func _describe_world() -> String:
	if not _client.is_joined:
		return "Not joined"
	var scene := _client.scene
	var facts := PoolStringArray([scene.data.title if scene.data.title else scene.data.name])
	facts.append("%d actors in view" % _client.frame.ids.size())
	var actor := scene.id_of($"../Player".actor)
	facts.append("Playing: " + scene.title_of(actor) if actor >= 0 else "Watching")
	if _client.latest.status.paused:
		facts.append("Paused")
	var text := facts.join("   |   ")
	var arcs: Array = _client.latest.arcs.arcs
	if arcs:
		var arc: Dictionary = arcs[-1]
		text += "\n%s: %s" % [arc.title if arc.get("title") else arc.name, arc.status]
	return text
