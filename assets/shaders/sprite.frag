#version 100
precision highp float;
varying highp vec2 uv;
varying lowp vec4 ink;
uniform sampler2D Texture;

void main() {
    gl_FragColor = texture2D(Texture, uv) * ink;
}
