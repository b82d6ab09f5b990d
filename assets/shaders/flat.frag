#version 100
// The cheapest pixel there is: no texture and no blending.
precision highp float;
varying lowp vec4 ink;

void main() {
    gl_FragColor = vec4(ink.rgb, 1.0);
}
