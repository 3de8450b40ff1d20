# The sun, the sky and the haze, which follow the world's clock. Night is bright enough to play in.
extends WorldEnvironment

const Client := preload("../addons/walkon/net/client.gd")

# The colours of the sun, the shade, the horizon and the zenith.
const NOON := [Color("fff3e0"), Color("e4e6f0"), Color("e9e6de"), Color("7fb0dd")]
const EVENING := [Color("ffc58f"), Color("d3c9d6"), Color("f0d3b4"), Color("8ba2cc")]
const NIGHT := [Color("7885b0"), Color("808bb5"), Color("525b7e"), Color("232c4a")]
const REPAINT_HOURS := 0.05

var _sun := DirectionalLight.new()
var _sky := ProceduralSky.new()
var _painted_hour := INF

onready var _client: Client = $"../Client"


func _ready() -> void:
	_sun.light_energy = 0.62
	_sun.shadow_enabled = true
	_sun.shadow_bias = 0.04
	_sun.directional_shadow_mode = DirectionalLight.SHADOW_PARALLEL_2_SPLITS
	_sun.directional_shadow_split_1 = 0.3
	_sun.directional_shadow_max_distance = 70.0
	_sun.directional_shadow_normal_bias = 0.45
	add_child(_sun)
	_sky.texture_size = ProceduralSky.TEXTURE_SIZE_256
	_sky.radiance_size = Sky.RADIANCE_SIZE_32
	_sky.sun_angle_max = 0.0
	_sky.sun_angle_min = 0.0
	environment = Environment.new()
	environment.background_mode = Environment.BG_SKY
	environment.background_sky = _sky
	environment.ambient_light_sky_contribution = 0.0
	environment.ambient_light_energy = 0.68
	environment.fog_enabled = true
	environment.fog_depth_begin = 25.0
	environment.fog_depth_end = 220.0
	_paint(12.0)
	_client.connect("frame_changed", self, "_follow_clock")


func _follow_clock() -> void:
	var status: Dictionary = _client.latest.status
	var since: float = (_client.frame.tick - status.tick) * _client.scene.tick_seconds
	var hour: float = (status.clock + since * status.clock_rate) / 3600.0
	if abs(hour - _painted_hour) > REPAINT_HOURS:
		_paint(hour)


func _paint(hour: float) -> void:
	_painted_hour = hour
	var angle := (hour - 13.0) * PI / 12.0
	var colors := []
	for part in NOON.size():
		var day: Color = EVENING[part].linear_interpolate(NOON[part], smoothstep(0.0, 0.5, cos(angle)))
		colors.append(NIGHT[part].linear_interpolate(day, smoothstep(-0.4, -0.05, cos(angle))))
	_sun.light_color = colors[0]
	_sun.rotation = Vector3(-0.65 - 0.25 * abs(cos(angle)), -1.2 * sin(angle), 0)
	environment.ambient_light_color = colors[1]
	environment.fog_color = colors[2]
	_sky.sky_horizon_color = colors[2]
	_sky.ground_horizon_color = colors[2]
	_sky.ground_bottom_color = colors[2]
	_sky.sky_top_color = colors[3]
