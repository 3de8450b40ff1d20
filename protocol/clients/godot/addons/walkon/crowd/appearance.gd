# Completes an actor's look: its size, its colours and the parts that it is drawn with.
extends Reference

const Look := preload("../shapes/look.gd")

# figure.shader finds these in this order, after 0 for a vertex's own colour.
enum Dye { NONE, TOP, BOTTOM, SKIN, HAIR, HAT, FOREARM, SHIN, ACCENT }

const DOG_HEIGHT := 0.7
const TOPS := ["7d97ad", "8fa686", "cdbb9a", "b5887a", "66827f", "e0d9c9", "9c88a8", "c4a566", "5c7190"]
const DARK_TOPS := ["3d4659", "50525a", "75614e", "69705b", "9a8566"]
const BOTTOMS := ["44526b", "53555b", "877b65", "5e4f42", "5b6f84", "aaa08a"]
const SKINS := ["f2d0b5", "e6ba96", "d8a47d", "bf885f", "9c6845", "6f472f"]
const HAIRS := ["231d1b", "35271f", "4b3321", "6d482a", "8c4c2b", "ba965b", "a09d98"]
const OUTFITS := ["shirt", "shirt", "shirt", "coat", "dress", "suit"]
const GARMENTS := ["coat", "suit", "dress", "apron"]
const COMMON_HATS := ["cap", "brimmed", "beanie"]
const HATS := ["cap", "brimmed", "beanie", "hood", "top_hat"]
const SHORT_HAIR := ["cropped", "swept", "curly", "balding"]
const LONG_HAIR := ["long", "bob", "bun", "ponytail"]
const GIRTHS := {"slim": 0.9, "average": 1.02, "broad": 1.2}

var is_dog: bool
var height: float
var girth := 1.0
var has_stripes := false
# From 0 to 1: where in its cycles it starts.
var phase: float
# One for each Dye but the first.
var colors: Array
var parts: Array


func _init(look: Look) -> void:
	is_dog = look.word("model") == "dog"
	phase = look.roll("phase")
	if is_dog:
		height = look.number("height", DOG_HEIGHT)
		colors = [look.color("color", ["c98a45", "8a6a52"])]
		parts = ["dog"]
	else:
		_dress(look)


func _dress(look: Look) -> void:
	var outfit := look.word("outfit", look.pick("outfit", OUTFITS))
	var hat := look.word("hat", look.pick("hat", COMMON_HATS) if look.roll("hatted") < 0.2 else "")
	var styles: Array = LONG_HAIR if outfit == "dress" or look.roll("long") < 0.25 else SHORT_HAIR
	var hairstyle := look.word("hairstyle", look.pick("hairstyle", styles))
	height = clamp(look.number("height", lerp(1.57, 1.9, look.roll("height"))), 0.5, 3.0)
	girth = GIRTHS.get(look.word("build", look.pick("build", GIRTHS.keys())), 1.0)
	has_stripes = outfit == "stripes"

	parts = ["body"]
	if outfit in GARMENTS:
		parts.append(outfit)
	if hat in HATS:
		parts.append(hat)
	if hat != "hood":
		var fits: bool = hairstyle in (["long", "bob"] if hat in HATS else SHORT_HAIR + LONG_HAIR)
		parts.append(hairstyle if fits else "cropped")
	if look.flag("mask"):
		parts.append("mask")

	var top := look.color("top", DARK_TOPS if outfit in ["suit", "coat"] else TOPS)
	var bottom := look.color("bottom", [top] if outfit in ["suit", "dress"] else BOTTOMS)
	var skin := look.color("skin", SKINS)
	var is_black: bool = hat == "top_hat" or look.flag("mask")
	var has_sleeves: bool = outfit in ["coat", "suit", "stripes"] or look.roll("sleeves") < 0.4
	colors = [
		top,
		bottom,
		skin,
		look.color("hair", HAIRS),
		top if hat == "hood" else Color("26252a" if is_black else look.pick("felt", DARK_TOPS)),
		top if has_sleeves else skin,
		skin if outfit == "dress" else bottom,
		Color("efeadf" if outfit == "apron" else look.pick("tie", ["933c3c", "3f608d"])),
	]
