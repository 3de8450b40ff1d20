# A numbered list. It shows its usual items, unless it has been asked to show others once.
extends PanelContainer

signal chosen(item)

const PAGE := 9

var _usual := {"title": "", "items": []}
var _asked := {}
var _page := 0
var _title := Label.new()
# The last turns the page.
var _buttons := []


func _ready() -> void:
	var column := VBoxContainer.new()
	add_child(column)
	_title.modulate = get_color("font_color_hover", "Button")
	column.add_child(_title)
	for index in PAGE + 1:
		var button := Button.new()
		button.align = Button.ALIGN_LEFT
		button.focus_mode = FOCUS_NONE
		button.clip_text = true
		button.rect_min_size.x = 300
		button.connect("pressed", self, "_choose", [index])
		column.add_child(button)
		_buttons.append(button)
	_refresh()


func _unhandled_key_input(event: InputEventKey) -> void:
	if not event.pressed or event.echo:
		return
	if event.scancode >= KEY_0 and event.scancode <= KEY_9:
		_choose(posmod(event.scancode - KEY_1, PAGE + 1))
	elif event.scancode == KEY_ESCAPE and _asked:
		ask("", [])
		accept_event()


# An item has a `label`, and whatever else its maker needs.
func set_usual(title: String, items: Array) -> void:
	_usual = {"title": title, "items": items}
	_refresh()


func ask(title: String, items: Array) -> void:
	_asked = {"title": title + " (Esc cancels)", "items": items} if items else {}
	_page = 0
	_refresh()


func shown() -> Dictionary:
	return _asked if _asked else _usual


func _choose(index: int) -> void:
	if not _buttons[index].visible:
		return
	if index == PAGE:
		_page += 1
		_refresh()
	else:
		var item: Dictionary = shown().items[_page * PAGE + index]
		ask("", [])
		emit_signal("chosen", item)


func _refresh() -> void:
	var items: Array = shown().items
	if _page * PAGE >= items.size():
		_page = 0
	_title.text = shown().title
	for index in PAGE:
		_buttons[index].visible = _page * PAGE + index < items.size()
		if _buttons[index].visible:
			_buttons[index].text = "%d   %s" % [index + 1, items[_page * PAGE + index].label]
	_buttons[PAGE].visible = items.size() > PAGE
	_buttons[PAGE].text = "0   More (%d of %d)" % [_page + 1, (items.size() + PAGE - 1) / PAGE]
	visible = not items.empty()
