# Looks over the player's shoulder, and keeps out of the walls.
extends Camera

const FOCUS_HEIGHT := 1.5
const RADIANS_PER_PIXEL := 0.006
const RADIANS_PER_SECOND := 2.0
const ZOOM_STEP := 1.15
const WALL_LAYERS := 1
const WALL_GAP := 0.4

var yaw := 0.0

var _pitch := -0.3
var _distance := 7.5
var _focus := Vector3()

onready var _player: Spatial = $"../Player"


func _process(delta: float) -> void:
	if not $"../Hud/JoinForm".visible:
		yaw += (float(Input.is_key_pressed(KEY_Q)) - float(Input.is_key_pressed(KEY_E))) * RADIANS_PER_SECOND * delta
	_focus = _focus.linear_interpolate(_player.translation + Vector3(0, FOCUS_HEIGHT, 0), 1.0 - exp(-8.0 * delta))
	var basis := Basis(Vector3(_pitch, yaw, 0))
	var wall := get_world().direct_space_state.intersect_ray(_focus, _focus + basis.z * _distance, [], WALL_LAYERS)
	var distance := _focus.distance_to(wall.position) - WALL_GAP if wall else _distance
	transform = Transform(basis, _focus + basis.z * distance)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and event.button_mask:
		yaw -= event.relative.x * RADIANS_PER_PIXEL
		_pitch = clamp(_pitch - event.relative.y * RADIANS_PER_PIXEL, -1.4, 0.0)
	elif event is InputEventMouseButton and event.pressed:
		if event.button_index == BUTTON_WHEEL_UP:
			_distance = max(_distance / ZOOM_STEP, 2.0)
		elif event.button_index == BUTTON_WHEEL_DOWN:
			_distance = min(_distance * ZOOM_STEP, 50.0)
