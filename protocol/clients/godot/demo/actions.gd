# What the keys and the menu ask of the daemon.
extends Node

const Axes := preload("../addons/walkon/axes.gd")
const Client := preload("../addons/walkon/net/client.gd")
const Hud := preload("hud.gd")
const Menu := preload("menu.gd")
const Player := preload("player.gd")

const OFFERS_SECONDS := 1.0
const EARSHOT_METRES := 12.0
const KEYS := {
	KEY_P: "_list_arcs",
	KEY_F: "_list_deeds",
	KEY_N: "_spawn",
	KEY_X: "_remove",
	KEY_TAB: "_swap",
	KEY_SPACE: "_pause",
	KEY_R: "_reset",
}

var _since_offers := 0.0
var _removed := []

onready var _client: Client = $"../Client"
onready var _player: Player = $"../Player"
onready var _hud: Hud = $"../Hud"
onready var _menu: Menu = $"../Hud/Menu"


func _ready() -> void:
	_menu.connect("chosen", self, "_on_chosen")


func _process(delta: float) -> void:
	_since_offers += delta
	if not _client.is_joined or not _player.actor:
		_menu.set_usual("", [])
	elif _since_offers > OFFERS_SECONDS:
		_since_offers = -INF
		yield(_list_offers(), "completed")
		_since_offers = 0.0


func _unhandled_key_input(event: InputEventKey) -> void:
	if event.pressed and not event.echo and _client.is_joined and KEYS.has(event.scancode):
		call(KEYS[event.scancode])


func _on_chosen(item: Dictionary) -> void:
	if item.op == "command":
		_player.yield_to_daemon()
	elif item.op == "stimulus":
		item.fields.at = Axes.pair_of(_player.point())
	_ask(item.op, item.fields, item.label)


# A refusal is shown by whoever listens to the client's `refused`.
func _ask(op: String, fields: Dictionary, news: String) -> void:
	if yield(_client.request(op, fields), "replied").ok:
		_hud.tell(news)


func _list_offers() -> void:
	var reply: Dictionary = yield(_client.request("offers", {"actor": _player.actor}), "replied")
	# The author's labels come first, and then what is done with something.
	var ranks := [[], [], []]
	var labels := {}
	for offer in reply.get("offers", []):
		if offer.has("why") or offer.has("needs"):
			continue
		var label: String = offer.get("menu", offer.get("affordance", offer.event).capitalize())
		var object := _client.scene.id_of(offer.get("object", ""))
		if object >= 0:
			label += ": " + _client.scene.title_of(object)
		# An event and an affordance often share a name and a meaning.
		if labels.has(label):
			continue
		labels[label] = true
		var item := {"label": label, "op": "command", "fields": {"event": offer.event, "cast": offer.cast}}
		ranks[0 if offer.has("menu") else (1 if object >= 0 else 2)].append(item)
	_menu.set_usual("Do", ranks[0] + ranks[1] + ranks[2])


func _list_arcs() -> void:
	var items := []
	for arc in _client.scene.data.arcs:
		var label: String = arc.title if arc.title else arc.name
		items.append({"label": label, "op": "play_arc", "fields": {"arc": arc.name}})
	_offer("Play a story", items, "This world has no stories.")


func _list_deeds() -> void:
	var items := []
	var events: Dictionary = _client.scene.data.events
	for event in events:
		if events[event].get("deed"):
			var fields := {"event": event, "heard": EARSHOT_METRES}
			if _player.actor:
				fields.by = _player.actor
			items.append({"label": event.capitalize(), "op": "stimulus", "fields": fields})
	_offer("Raise a stimulus", items, "This world has no event with a `seen` block.")


func _offer(title: String, items: Array, excuse: String) -> void:
	if items:
		_menu.ask(title, items)
	else:
		_hud.warn(excuse)


func _spawn() -> void:
	var fields := {"at": Axes.pair_of(_player.point_ahead(2.0)), "heading": fposmod(_player.heading + 180.0, 360.0)}
	var scene: Dictionary = _client.scene.data
	for entry in scene.palette:
		if "actor" in scene.types[scene.palette[entry].type]["is"]:
			fields.from = entry
	if _removed:
		fields.erase("from")
		fields.actor = _removed.pop_back()
	elif not fields.has("from"):
		_hud.warn("This world's palette has no actors. Remove someone with X, and N brings them back.")
		return
	var reply: Dictionary = yield(_client.request("spawn", fields), "replied")
	if reply.ok:
		_hud.tell("Spawned " + reply.object)


func _remove() -> void:
	var actor := _player.neighbour()
	if not actor:
		_hud.warn("Nobody is near.")
	elif yield(_client.request("remove", {"actor": actor}), "replied").ok:
		_removed.append(actor)
		_hud.tell("Removed " + actor)


func _swap() -> void:
	var actor := _player.neighbour()
	if actor:
		_player.take(actor)
	else:
		_hud.warn("Nobody is near.")


func _pause() -> void:
	_client.request("pause", {"paused": not _client.latest.status.paused})


func _reset() -> void:
	_removed.clear()
	_ask("reset", {}, "The world starts afresh")
