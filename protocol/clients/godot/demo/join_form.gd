# Asks where to join.
extends PanelContainer

signal submitted(options)

const HINTS := {
	"url": ["Address", "as the daemon prints it"],
	"world": ["World", "its name"],
	"token": ["Token", "only if the daemon needs one"],
	"actor": ["Actor", "any extra"],
}

var _fields := {}
var _note := Label.new()


func _ready() -> void:
	var column := VBoxContainer.new()
	column.add_constant_override("separation", 12)
	add_child(column)
	var title := Label.new()
	title.text = "Join a Walkon world"
	column.add_child(title)
	var grid := GridContainer.new()
	grid.columns = 2
	column.add_child(grid)
	for key in HINTS:
		var label := Label.new()
		label.text = HINTS[key][0]
		grid.add_child(label)
		var field := LineEdit.new()
		field.placeholder_text = HINTS[key][1]
		field.secret = key == "token"
		field.rect_min_size.x = 320
		field.connect("text_entered", self, "_submit")
		grid.add_child(field)
		_fields[key] = field
	var button := Button.new()
	button.text = "Join (Enter)"
	button.connect("pressed", self, "_submit", [""])
	column.add_child(button)
	_note.autowrap = true
	_note.modulate = get_color("font_color_hover", "Button")
	column.add_child(_note)
	connect("visibility_changed", self, "_take_focus")


func open(options: Dictionary, note: String) -> void:
	for key in _fields:
		_fields[key].text = options[key]
	explain(note)
	_take_focus()


func explain(note: String) -> void:
	_note.text = note


func _take_focus() -> void:
	if visible:
		_fields.world.grab_focus()
		_fields.world.select_all()


func _submit(_text: String) -> void:
	var options := {}
	for key in _fields:
		options[key] = _fields[key].text.strip_edges()
	emit_signal("submitted", options)
