#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
uniform mat4 Projection;
varying highp vec2 uv;
varying lowp vec4 ink;

void main() {
    gl_Position = Projection * vec4(position, 1.0);
    uv = texcoord;
    ink = color0 / 255.0;
}
