# A world's scene, with its objects by id and by name.
extends Reference

const NONE := -1

# As the daemon sent it.
var data: Dictionary
var actor_count: int
var tick_seconds: float
var symbols: Array

# The members of a numbered family share one entry, so a city costs no more than its text.
var _entries: Array
var _first_ids := []
var _ids_by_name := {}
var _families := []


func _init(scene: Dictionary) -> void:
	data = scene
	actor_count = int(scene.actor_count)
	tick_seconds = scene.tick_ms / 1000.0
	symbols = scene.symbols
	_entries = scene.objects
	var id := 0
	for entry in _entries:
		if entry.has("count"):
			_families.append(_first_ids.size())
		else:
			_ids_by_name[entry.name] = id
		_first_ids.append(id)
		id += int(entry.get("count", 1))


# Its entry in the scene's `objects`.
func entry_of(id: int) -> Dictionary:
	return _entries[_index_of(id)]


func name_of(id: int) -> String:
	var index := _index_of(id)
	var entry: Dictionary = _entries[index]
	if entry.has("count"):
		return "%s_%d" % [entry.name, entry.first + id - _first_ids[index]]
	return entry.name


# NONE for a name that is not in the scene.
func id_of(name: String) -> int:
	if _ids_by_name.has(name):
		return _ids_by_name[name]
	var number := name.substr(name.find_last("_") + 1).to_int()
	for index in _families:
		var family: Dictionary = _entries[index]
		var member := number - int(family.first)
		if member >= 0 and member < family.count and name == "%s_%d" % [family.name, number]:
			return _first_ids[index] + member
	return NONE


# What to call an object on the screen.
func title_of(id: int) -> String:
	return entry_of(id).get("title", name_of(id))


# An entry's own look, laid over its type's.
func look_of(entry: Dictionary) -> Dictionary:
	var look := {}
	for layer in [data.types.get(entry.type, {}).get("look"), entry.get("look")]:
		if layer is Dictionary:
			for key in layer:
				look[key] = layer[key]
	return look


# The text of a frame's clip, posture, prop or speech, or "" for none.
func symbol(index: int) -> String:
	return symbols[index] if index >= 0 and index < symbols.size() else ""


func replace_symbols(first: int, newer: Array) -> void:
	symbols.resize(first)
	symbols += newer


func _index_of(id: int) -> int:
	return _first_ids.bsearch(id, false) - 1
