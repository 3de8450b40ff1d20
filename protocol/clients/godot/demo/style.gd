# The theme of the demo's panels.

# Godot's own font has little beyond ASCII, so one of the system's is used where there is one.
const FONTS := [
	"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
	"/usr/share/fonts/TTF/DejaVuSans.ttf",
	"C:/Windows/Fonts/segoeui.ttf",
	"/System/Library/Fonts/Supplemental/Arial.ttf",
]
const ACCENT := Color("ffc266")


static func build() -> Theme:
	var theme := Theme.new()
	for path in FONTS:
		if File.new().file_exists(path):
			var font := DynamicFont.new()
			font.font_data = load(path)
			font.size = 14
			theme.default_font = font
			break
	theme.set_stylebox("panel", "PanelContainer", _plate(Color(0.13, 0.12, 0.1, 0.9), Vector2(14, 10)))
	for state in ["normal", "hover", "pressed"]:
		theme.set_stylebox(state, "Button", _plate(Color(1, 1, 1, 0.06 if state == "normal" else 0.16), Vector2(8, 3)))
	theme.set_stylebox("normal", "LineEdit", _plate(Color(1, 1, 1, 0.1), Vector2(8, 5)))
	theme.set_color("font_color_hover", "Button", ACCENT)
	theme.set_constant("hseparation", "GridContainer", 14)
	return theme


static func _plate(color: Color, padding: Vector2) -> StyleBox:
	var plate := StyleBoxFlat.new()
	plate.bg_color = color
	plate.set_corner_radius_all(int(padding.y))
	for side in 4:
		plate.set_default_margin(side, padding[side % 2])
	return plate
