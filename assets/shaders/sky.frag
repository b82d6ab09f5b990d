#version 100
// The backdrop at its cheapest: the colours of the mesh, and nothing more.
precision highp float;
varying lowp vec4 ink;

void main() {
    gl_FragColor = ink;
}
