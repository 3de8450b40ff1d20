// Paints the whole set with no textures. UV2 is a finish, as finish.gd numbers them.
shader_type spatial;
render_mode diffuse_lambert, specular_disabled;

// What stands above head height thins out this close to the camera.
uniform float clearance = 3.0;

varying vec3 point;

float hash(vec2 cell) {
	vec3 mixed = fract(cell.xyx * 0.1031);
	mixed += dot(mixed, mixed.yzx + 33.33);
	return fract((mixed.x + mixed.y) * mixed.z);
}

float noise(vec2 at) {
	vec2 cell = floor(at);
	vec2 within = smoothstep(vec2(0.0), vec2(1.0), fract(at));
	float south = mix(hash(cell), hash(cell + vec2(1.0, 0.0)), within.x);
	float north = mix(hash(cell + vec2(0.0, 1.0)), hash(cell + vec2(1.0, 1.0)), within.x);
	return mix(south, north, within.y);
}

// 1 inside a box about the origin, with an edge one pixel wide.
float box(vec2 at, vec2 half_size, vec2 pixel) {
	vec2 inside = clamp((half_size - abs(at)) / pixel + 0.5, vec2(0.0), vec2(1.0));
	return inside.x * inside.y;
}

// The shade of stones laid in courses. It evens out where they are smaller than a pixel.
float stones(vec2 at, vec2 size, float joint, vec2 pixel) {
	vec2 grid = at / size;
	grid.x += hash(vec2(floor(grid.y), 7.0));
	float face = box((fract(grid) - 0.5) * size, size / 2.0 - joint, pixel);
	float shade = mix(0.84, 0.96 + 0.08 * hash(floor(grid)), face);
	return mix(shade, 0.98, smoothstep(0.1, 0.5, length(pixel) / size.y));
}

// `bay` counts bays along the wall.
vec3 facade(vec3 wall, float bay, float height, float storey, bool has_shop, vec2 pixel) {
	vec3 trim = vec3(0.95, 0.92, 0.86);
	vec3 paint = mix(vec3(0.33, 0.47, 0.45), vec3(0.55, 0.33, 0.27), step(0.5, hash(floor(wall.rg * 90.0 + 0.5))));
	vec2 at = vec2((fract(bay) - 0.5) * 2.8, mod(height, storey));
	vec3 glass = mix(vec3(0.27, 0.35, 0.43), vec3(0.47, 0.58, 0.66), at.y / storey);
	vec3 color = mix(wall, vec3(0.68, 0.65, 0.6), box(vec2(0.0, height), vec2(1e3, 0.4), pixel));
	color = mix(color, trim, box(vec2(0.0, height - storey), vec2(1e3, 0.08), pixel));
	if (height < storey && int(bay) % 3 == 1) {
		color = mix(color, trim, box(at, vec2(0.68, 2.35), pixel));
		color = mix(color, paint, box(at, vec2(0.54, 2.2), pixel));
		return mix(color, glass, box(at - vec2(0.0, 1.6), vec2(0.36, 0.38), pixel));
	}
	if (height < storey && has_shop) {
		color = mix(color, paint, box(at, vec2(1.32, 2.6), pixel));
		return mix(color, glass, box(vec2(abs(at.x) - 0.6, at.y - 1.5), vec2(0.56, 0.85), pixel));
	}
	at.y -= storey * 0.55;
	float tall = storey * 0.23;
	color = mix(color, paint, box(at, vec2(0.92, tall), pixel) * step(storey, height));
	color = mix(color, trim, box(at, vec2(0.54, tall + 0.08), pixel));
	return mix(color, glass, box(abs(at) - vec2(0.235, tall / 2.0), vec2(0.21, tall / 2.0 - 0.025), pixel));
}

void vertex() {
	point = (WORLD_MATRIX * vec4(VERTEX, 1.0)).xyz;
}

void fragment() {
	int finish = int(UV2.x + 0.5);
	vec3 color = COLOR.rgb;
	vec2 pixel = fwidth(point.xz) + 1e-4;
	vec2 uv_pixel = fwidth(UV) + 1e-4;
	float nearness = 1.0 - smoothstep(0.02, 0.12, length(pixel));
	if (finish == 1) {
		EMISSION = color;
	} else if (finish == 2) {
		color = facade(color, UV.x, UV.y, abs(UV2.y), UV2.y < 0.0, uv_pixel * vec2(2.8, 1.0));
	} else if (finish == 3) {
		color *= stones(UV, vec2(0.35, 0.22), 0.02, uv_pixel);
	} else if (finish == 4) {
		color = mix(color, vec3(0.96, 0.93, 0.87), box(vec2(mod(UV.x, 0.5) - 0.25, 0.0), vec2(0.125, 1.0), uv_pixel));
	} else if (finish == 5) {
		color *= 0.88 + 0.2 * noise((point.xz + point.y * vec2(0.9, 0.6)) * 5.0);
	} else if (finish == 6) {
		float wave = noise(point.xz * 2.5 + TIME * 0.4) + noise(point.xz * 4.0 - TIME * 0.5);
		color += 0.12 * smoothstep(1.1, 1.4, wave);
	} else if (finish == 7) {
		color *= stones(point.xz, vec2(0.85, 0.52), 0.008, pixel) * (0.97 + 0.06 * noise(point.xz * 0.4));
	} else if (finish == 8) {
		color *= stones(point.xz, vec2(0.24, 0.18), 0.01, pixel) * (0.96 + 0.08 * noise(point.xz * 0.6));
	} else if (finish == 9) {
		color *= 0.95 + 0.1 * noise(point.xz * 0.5) + 0.1 * nearness * (noise(point.xz * 22.0) - 0.5);
	} else if (finish == 10) {
		color *= 1.0 - 0.17 * mod(floor(point.x) + floor(point.z), 2.0);
	} else if (finish == 11) {
		vec2 lattice = fract(vec2(point.x + point.z, point.x - point.z) * 2.0) - 0.5;
		color *= 1.0 - 0.1 * nearness * (1.0 - box(lattice, vec2(0.46), pixel * 3.0));
	}
	ALBEDO = pow(color, vec3(2.2));

	// The sun's view is the orthogonal one, and its shadows stay whole.
	bool is_camera = PROJECTION_MATRIX[3][3] == 0.0;
	float dither = fract(52.98 * fract(dot(FRAGCOORD.xy, vec2(0.0671, 0.00584))));
	if (is_camera && finish != 2 && point.y > 2.1 && length(VERTEX) < clearance + dither) {
		discard;
	}
}
