#version 100
// The backdrop at its best: slow curtains of light over the colours of the mesh.
// The mesh's alpha says how much of that light each place takes.
precision highp float;
varying highp vec2 uv;
varying lowp vec4 ink;
uniform float time;
uniform vec3 near_light;
uniform vec3 far_light;

float curtain(vec2 at, float t) {
    float hem = 0.42 + 0.13 * sin(at.x * 2.1 + t * 0.11) + 0.06 * sin(at.x * 5.3 - t * 0.17);
    float folds = 0.65 + 0.35 * sin(at.x * 19.0 + 3.0 * sin(at.x * 6.0 + t * 0.23) + at.y * 2.0);
    float above = hem - at.y;
    return folds * smoothstep(-0.12, 0.04, above) * exp(-4.5 * max(above, 0.0));
}

void main() {
    vec3 light = near_light * curtain(uv, time) + far_light * curtain(uv * vec2(0.7, 1.0) + vec2(4.0, 0.16), time + 40.0);
    // A grain of noise hides the bands in so dark a gradient.
    float grain = fract(sin(dot(gl_FragCoord.xy, vec2(0.0713, 0.1129))) * 4375.85) - 0.5;
    gl_FragColor = vec4(ink.rgb + light * ink.a * 0.2 + grain / 255.0, 1.0);
}
