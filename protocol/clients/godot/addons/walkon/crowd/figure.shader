// Places, poses and dyes every figure, so that between two frames the CPU does nothing.
shader_type spatial;
render_mode diffuse_lambert, specular_disabled;

// A row for each figure. Its texels are:
//   0, 1  where it comes from and goes to: x, y, heading, and cycles of the gait
//   2, 3  the motions of its legs and its trunk: first row, steps, start, and seconds, which
//         are 0 for a gait and negative for a clip that does not loop
//   4     what it fades from: the rows of its legs and its trunk, the start and the seconds
//   5     when it set off and how long it takes, in real seconds; and its gaze, from and to
//   6     its scale, its girth, whether it has stripes, and whether it is a dog
//   7     a shift that keeps it on its seat
//   8...  its dyes
uniform sampler2D figures;
// See motions.gd.
uniform sampler2D poses;
// Real seconds, and seconds of the world's time.
uniform float now;
uniform float clock;
uniform int hips_joint;
uniform int head_joint;
uniform int prop_joint;
// A bit for each joint of the hips and legs.
uniform int lower_joints;
// One figure may be where the engine says: x, y, heading, and its row or -1.
uniform vec4 steered = vec4(0.0, 0.0, 0.0, -1.0);

varying float stripe;

vec3 rotate(vec4 turn, vec3 point) {
	return point + 2.0 * cross(turn.xyz, cross(turn.xyz, point) + turn.w * point);
}

vec3 yaw(float angle, vec3 point) {
	float c = cos(angle);
	float s = sin(angle);
	return vec3(c * point.x + s * point.z, point.y, c * point.z - s * point.x);
}

float row_of(vec4 motion, float cycles) {
	float progress = motion.w == 0.0 ? cycles : (clock - motion.z) / abs(motion.w);
	return motion.x + motion.y * (motion.w < 0.0 ? clamp(progress, 0.0, 1.0) : fract(progress));
}

vec4 pose_at(int column, float row) {
	return textureLod(poses, (vec2(float(column), row) + 0.5) / vec2(textureSize(poses, 0)), 0.0);
}

void read_joint(int joint, float row, float old_row, float fresh, out vec4 turn, out vec3 origin) {
	turn = pose_at(2 * joint, row);
	origin = pose_at(2 * joint + 1, row).xyz;
	if (fresh < 1.0) {
		vec4 old_turn = pose_at(2 * joint, old_row);
		turn = mix(dot(old_turn, turn) < 0.0 ? -old_turn : old_turn, turn, fresh);
		origin = mix(pose_at(2 * joint + 1, old_row).xyz, origin, fresh);
	}
	turn = normalize(turn);
}

// Diagonal legs swing together, and the tail wags.
vec3 trot(vec3 point, float cycles, float effort) {
	float swing = sin(6.2832 * cycles) * sign(point.x * point.z) * effort;
	point.z += 0.7 * swing * max(0.24 - point.y, 0.0);
	point.x += 0.8 * sin(14.0 * clock) * max(-0.31 - point.z, 0.0);
	return point;
}

void vertex() {
	int slot = int(INSTANCE_CUSTOM.x);
	int joint = int(UV2.x);
	vec4 glide = texelFetch(figures, ivec2(5, slot), 0);
	float blend = min((now - glide.x) / glide.y, 1.0);
	vec4 place = mix(texelFetch(figures, ivec2(0, slot), 0), texelFetch(figures, ivec2(1, slot), 0), blend);
	vec4 legs = texelFetch(figures, ivec2(2, slot), 0);
	vec4 shape = texelFetch(figures, ivec2(6, slot), 0);
	if (slot == int(steered.w)) {
		place.xyz = steered.xyz;
	}

	if (shape.w > 0.0) {
		VERTEX = joint == prop_joint
			? VERTEX.yxz * vec3(1.0, -1.0, 1.0) + vec3(0.0, 0.48, 0.45)
			: trot(VERTEX, place.w, legs.w == 0.0 ? 1.0 : 0.0);
	} else {
		vec4 fade = texelFetch(figures, ivec2(4, slot), 0);
		float fresh = fade.w > 0.0 ? smoothstep(0.0, fade.w, clock - fade.z) : 1.0;
		vec4 turn;
		vec3 origin;
		// Heads differ less than heights do, which is what makes a small figure a child.
		if (joint == head_joint) {
			VERTEX *= 1.07 * inversesqrt(shape.x);
		} else if (joint != prop_joint) {
			VERTEX.xz *= shape.y;
		}
		if (((lower_joints >> joint) & 1) == 0) {
			float row = row_of(texelFetch(figures, ivec2(3, slot), 0), place.w);
			read_joint(joint, row, fade.y, fresh, turn, origin);
			float gaze = mix(glide.z, glide.w, blend);
			float neck = joint == head_joint ? 0.7 * gaze : 0.0;
			origin.x *= mix(1.0, shape.y, 0.7);
			VERTEX = yaw(0.3 * gaze, yaw(neck, rotate(turn, VERTEX)) + origin);
			NORMAL = yaw(0.3 * gaze + neck, rotate(turn, NORMAL));
			joint = hips_joint;
		}
		read_joint(joint, row_of(legs, place.w), fade.x, fresh, turn, origin);
		VERTEX = rotate(turn, VERTEX) + origin;
		NORMAL = rotate(turn, NORMAL);
	}

	float facing = place.z + 1.5708;
	VERTEX = yaw(facing, VERTEX * shape.x + texelFetch(figures, ivec2(7, slot), 0).xyz);
	VERTEX += vec3(place.x, 0.0, -place.y);
	NORMAL = yaw(facing, NORMAL);

	int dye = int(UV2.y);
	if (dye > 0) {
		COLOR.rgb *= texelFetch(figures, ivec2(7 + dye, slot), 0).rgb;
	}
	stripe = dye == 1 || dye == 6 ? shape.z * UV.y : 0.0;
}

void fragment() {
	ALBEDO = fract(stripe * 11.0) > 0.5 ? vec3(0.85) : pow(COLOR.rgb, vec3(2.2));
}
