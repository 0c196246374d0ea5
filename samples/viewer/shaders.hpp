#pragma once

/// @file
/// The renderer's GLSL. The attribute locations follow the members of `Vertex`, `Instance` and `Stroke`.

namespace strobe::viewer::shaders {

inline constexpr const char* shape_vertex = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 edge;
layout(location = 3) in vec3 tint;
layout(location = 4) in vec3 origin;
layout(location = 5) in vec4 rotation;
layout(location = 6) in vec3 scale;
layout(location = 7) in float radius;
layout(location = 8) in vec4 color;
layout(location = 9) in float ruled;
uniform mat4 clip_from_world;
uniform float outline;  // In metres, and 0 in 3D.
out vec3 v_position;
out vec3 v_normal;
out vec2 v_edge;
out vec2 v_quarter;
flat out vec4 v_color;
flat out float v_ruled;

vec3 rotate(vec3 v) { return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v); }

void main() {
    // A shape of a few pixels keeps most of its own colour.
    float inset = min(outline, 0.2 * (radius + min(scale.x, scale.y))) * edge.x;
    v_position = origin + rotate(position * scale + normal * (radius - inset));
    v_normal = rotate(normal);
    v_edge = edge;
    v_quarter = radius > 0.0 ? normal.xz : vec2(1.0);
    v_color = vec4(min(color.rgb * tint, 1.0), color.a);
    v_ruled = ruled;
    gl_Position = clip_from_world * vec4(v_position, 1.0);
}
)";

inline constexpr const char* flat_fragment = R"(
in vec2 v_edge;
flat in vec4 v_color;
out vec4 pixel;

void main() {
    vec3 fill = mix(vec3(0.08, 0.09, 0.12), v_color.rgb, 0.8);
    vec3 line = mix(v_color.rgb, vec3(1.0), 0.25);
    pixel = vec4(mix(fill, line, v_edge.y), v_color.a);
}
)";

inline constexpr const char* depth_fragment = R"(
void main() {}
)";

inline constexpr const char* lit_fragment = R"(
in vec3 v_position;
in vec3 v_normal;
in vec2 v_edge;
in vec2 v_quarter;
flat in vec4 v_color;
flat in float v_ruled;
uniform vec3 eye;
uniform vec3 to_sun;
uniform vec3 background;
uniform float fog_distance;
uniform float line_width;    // In pixels.
uniform float shadow_texel;  // In metres.
uniform mat4 shadow_from_world;
uniform sampler2DShadow shadow_map;
out vec4 pixel;

// The share of the sun that reaches a point. Looking it up a little off the surface stops a face shading itself.
float sunlight(vec3 normal) {
    vec3 clip = (shadow_from_world * vec4(v_position + 2.0 * shadow_texel * normal, 1.0)).xyz;
    vec2 texel = 1.0 / vec2(textureSize(shadow_map, 0));
    float sum = 0.0;
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) sum += texture(shadow_map, 0.5 * clip + 0.5 + vec3(vec2(x, y) * texel, 0.0));
    }
    float beyond_map = smoothstep(0.9, 1.0, max(abs(clip.x), max(abs(clip.y), abs(clip.z))));
    return mix(sum / 9.0, 1.0, beyond_map);
}

// How much of this pixel lines cover, given its distances to two families of them and how fast those change.
float lines(vec2 gap, vec2 per_pixel) {
    vec2 cover = 1.0 - smoothstep(0.0, line_width, gap / max(per_pixel, 1e-7));
    cover *= 1.0 - smoothstep(0.15, 0.6, per_pixel * line_width);  // Lines too close together would shimmer.
    return max(cover.x, cover.y);
}

float grid(float pitch) {
    vec2 cell = v_position.xz / pitch;
    return lines(2.0 * abs(cell - round(cell)), 2.0 * fwidth(cell));
}

void main() {
    vec3 normal = normalize(v_normal);
    vec3 to_eye = eye - v_position;
    vec3 albedo = pow(v_color.rgb, vec3(2.2));

    // Darker quarters show a ball's spin, a metre grid the scale, and edges where one box ends and the next begins.
    float quarter = v_quarter.x * v_quarter.y;
    albedo *= mix(0.7, 1.0, clamp(0.5 + quarter / max(fwidth(quarter), 1e-7), 0.0, 1.0));
    albedo *= 1.0 + v_ruled * step(0.99, normal.y) * max(0.3 * grid(1.0), 0.55 * grid(10.0));
    float rim = lines(1.0 - abs(v_edge), fwidth(v_edge));
    bool glass = v_color.a < 1.0;
    albedo *= 1.0 + rim * (glass ? 1.0 : -0.6);

    float sun = max(dot(normal, to_sun), 0.0) * sunlight(normal);
    vec3 sky = mix(vec3(0.15, 0.14, 0.15), vec3(0.31, 0.35, 0.44), 0.5 + 0.5 * normal.y);
    float facing = max(dot(normal, normalize(to_eye)), 0.0);
    float gloss = pow(max(dot(normal, normalize(to_sun + normalize(to_eye))), 0.0), 48.0) * (1.0 - v_ruled);
    vec3 light = albedo * (sky + 0.1 * facing + vec3(0.95, 0.88, 0.76) * sun) + 0.15 * gloss * sun;

    float fog = smoothstep(0.25, 1.0, length(to_eye) / fog_distance);
    pixel = vec4(mix(pow(light, vec3(1.0 / 2.2)), background, fog), glass ? mix(v_color.a, 0.6, rim) : 1.0);
}
)";

// The core profile has no wide lines, so each is a strip of four vertices.
inline constexpr const char* stroke_vertex = R"(
layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 color;
layout(location = 3) in float width;
uniform mat4 clip_from_world;
uniform vec2 viewport;  // In the units of `width`.
flat out vec4 v_color;

// Cuts off what is behind the near plane, where z + w = 0.
vec4 in_front(vec4 end, vec4 other) {
    float depth = end.z + end.w;
    float other_depth = other.z + other.w;
    return depth < 0.0 && other_depth > 0.0 ? mix(end, other, depth / (depth - other_depth)) : end;
}

void main() {
    vec4 a = clip_from_world * vec4(from, 1.0);
    vec4 b = clip_from_world * vec4(to, 1.0);
    vec4 ends[2] = vec4[](in_front(a, b), in_front(b, a));
    vec2 run = (ends[1].xy / ends[1].w - ends[0].xy / ends[0].w) * viewport;
    vec2 along = length(run) > 1e-3 ? normalize(run) : vec2(1.0, 0.0);
    vec2 corner = 2.0 * vec2(gl_VertexID / 2, gl_VertexID % 2) - 1.0;
    gl_Position = ends[gl_VertexID / 2];
    gl_Position.xy += (corner.x * along + corner.y * vec2(-along.y, along.x)) * width / viewport * gl_Position.w;
    v_color = color;
}
)";

inline constexpr const char* stroke_fragment = R"(
flat in vec4 v_color;
out vec4 pixel;

void main() { pixel = v_color; }
)";

}  // namespace strobe::viewer::shaders
