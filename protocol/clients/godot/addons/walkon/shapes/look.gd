# Reads one look. Looks are free-form, so whatever is missing or odd follows from the name.
extends Reference

var _keys: Dictionary
var _name: String


func _init(keys, name: String) -> void:
	_keys = keys if keys is Dictionary else {}
	_name = name


func word(key: String, fallback := "") -> String:
	return _keys[key] if _keys.get(key) is String else fallback


func number(key: String, fallback: float) -> float:
	return _keys[key] if _keys.get(key) is float and _keys[key] > 0.0 else fallback


func flag(key: String, fallback := false) -> bool:
	return _keys[key] if _keys.get(key) is bool else fallback


# The look's own colour, in hex, rgb() or by name; or else one of `choices`.
func color(key: String, choices: Array) -> Color:
	var css := word(key).strip_edges().to_lower()
	if css.begins_with("#") and css.substr(1).is_valid_hex_number():
		if css.length() in [4, 5]:
			return Color(css[1] + css[1] + css[2] + css[2] + css[3] + css[3])
		if css.length() in [7, 9]:
			return Color(css.left(7))
	elif css.begins_with("rgb"):
		var levels := css.substr(css.find("(") + 1).replace(",", " ").split_floats(" ", false)
		if levels.size() >= 3:
			return Color(levels[0] / 255.0, levels[1] / 255.0, levels[2] / 255.0)
	elif css.is_valid_identifier() and (css == "black" or ColorN(css) != Color.black):
		return ColorN(css)
	return Color(pick(key, choices))


# From 0 to 1, and always the same for one name and trait.
func roll(trait: String) -> float:
	return ("0x" + (trait + _name).md5_text().left(6)).hex_to_int() / float(1 << 24)


func pick(trait: String, choices: Array):
	return choices[int(roll(trait) * choices.size()) if choices.size() > 1 else 0]
