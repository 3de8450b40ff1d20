# Plays the demo by its keys.
extends "trial.gd"

var main: Node = preload("res://demo/main.tscn").instance()
var client: Client = main.get_node("Client")
var player: Node = main.get_node("Player")
var crowd: Node = main.get_node("Crowd")
var menu: Node = main.get_node("Hud/Menu")
var hud: Node = main.get_node("Hud")
var ann: int
var bob: int


func run() -> void:
	root.add_child(main)
	yield(until("player.actor == 'ann' and crowd.figures.size() == 8 and player.point().x > 0"), "completed")
	ann = client.scene.id_of("ann")
	bob = client.scene.id_of("bob")

	# Ann runs west into the edge of the ground, which only Godot keeps her 27 cm from.
	set_key(KEY_SHIFT, true)
	set_key(KEY_A, true)
	yield(until("client.frame.x_cm[ann] < 33 and client.frame.x_step_cm[ann] == 0"), "completed")
	set_key(KEY_A, false)
	expect_near("ann's place for the daemon", client.frame.position_of(ann), Vector2(0.28, 2), 0.06)

	yield(until("menu.shown().items.size() > 0"), "completed")
	expect("the first offer", menu.shown().items[0].label, "Wave to all")
	tap(KEY_1)
	yield(until("client.scene.symbol(client.frame.clip[ann]) == 'wave'"), "completed")
	tap(KEY_F)
	tap(KEY_1)
	yield(until("client.scene.symbol(client.frame.clip[bob]) == 'cower'"), "completed")
	tap(KEY_P)
	tap(KEY_1)
	yield(until("client.latest.arcs.arcs.size() == 1"), "completed")
	tap(KEY_N)
	yield(until("crowd.figures.has(client.scene.id_of('guest_1'))"), "completed")
	tap(KEY_N)
	yield(until("hud.notice.text.begins_with('spawn: ')"), "completed")
	tap(KEY_X)
	yield(until("crowd.figures.size() == 8"), "completed")
	tap(KEY_R)
	yield(until("client.frame.epoch == 1 and player.actor == 'ann' and player.point().x > 1"), "completed")

	print("RESTART")
	yield(until("hud.notice.text.begins_with('No link')"), "completed")
	yield(client, "joined")
	yield(until("player.actor == 'ann' and crowd.figures.size() == 8"), "completed")


func set_key(scancode: int, is_pressed: bool) -> void:
	var event := InputEventKey.new()
	event.scancode = scancode
	event.pressed = is_pressed
	Input.parse_input_event(event)


func tap(scancode: int) -> void:
	set_key(scancode, true)
	set_key(scancode, false)
