// Draws any number of pictures in one instanced call.
//
// An instance is a batch of sprites, which reads its row of a texture. With one sprite to an instance,
// most of a graphics card would idle, and a software renderer would pay for a whole draw each time.

import { atlas, COLUMNS, NAMES, REACH } from "./art.js";

const BATCH = 512;
const FLOATS = 8;

const VERTEX = `#version 300 es
uniform highp sampler2D sprites;
uniform vec4 view;
out vec2 uv;
out vec2 look;
void main() {
  ivec2 texel = ivec2(gl_VertexID / 4 * 2, gl_InstanceID);
  vec4 place = texelFetch(sprites, texel, 0), rest = texelFetch(sprites, texel + ivec2(1, 0), 0);
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
  vec2 at = place.xy + mat2(place.zw, -place.w, place.z) * (corner - 0.5) * ${REACH};
  gl_Position = vec4((at - view.xy) * view.zw, 0, 1);
  uv = (corner + rest.xy) / ${COLUMNS}.0;
  look = rest.zw;
}`;

const FRAGMENT = `#version 300 es
precision mediump float;
uniform sampler2D art;
in vec2 uv;
in vec2 look;
out vec4 colour;
void main() {
  colour = texture(art, uv, -0.3);
  colour = mix(colour, colour.aaaa, look.y) * look.x;
}`;

/** Each picture's place in the atlas. */
export const PICTURES = Object.fromEntries(NAMES.map((name, index) => [name, index]));

export class Sprites {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
    if (!gl) throw new Error("this browser has WebGL 2 turned off");
    this.gl = gl;
    this.data = new Float32Array(BATCH * FLOATS);
    this.count = 0;
    this.isTurned = false;
    this.view = this.prepare();
    // A phone takes the context away from a page that is out of sight, and gives it back if asked.
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => (this.view = this.prepare()));
  }

  prepare() {
    const { gl } = this;
    const program = gl.createProgram();
    for (const [kind, source] of /** @type {const} */ ([[gl.VERTEX_SHADER, VERTEX], [gl.FRAGMENT_SHADER, FRAGMENT]])) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`the shaders were refused: ${gl.getProgramInfoLog(program)}`);
    gl.useProgram(program);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    const corners = Uint16Array.from({ length: 6 * BATCH }, (_, index) => 4 * Math.floor(index / 6) + [0, 1, 2, 2, 1, 3][index % 6]);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, corners, gl.STATIC_DRAW);

    gl.activeTexture(gl.TEXTURE1);
    gl.uniform1i(gl.getUniformLocation(program, "art"), 1);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, atlas());
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST);

    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    return gl.getUniformLocation(program, "view");
  }

  /** @param {import("./view.js").View} view */
  begin(view) {
    [this.count, this.isTurned] = [0, view.isTurned];
  }

  /**
   * Adds a picture over those before it. Without a heading it stands upright on the screen.
   * @param {number} picture
   * @param {number} x On the map.
   * @param {number} y
   * @param {number} size In cells.
   * @param {number} opacity
   * @param {number} flash How far it is turned to white.
   * @param {number} [headingX] Of a unit vector on the map.
   * @param {number} [headingY]
   */
  add(picture, x, y, size = 1, opacity = 1, flash = 0, headingX = this.isTurned ? 0 : 1, headingY = 1 - headingX) {
    if (this.count * FLOATS === this.data.length) {
      const larger = new Float32Array(2 * this.data.length);
      larger.set(this.data);
      this.data = larger;
    }
    const { data } = this;
    const at = FLOATS * this.count++;
    const across = this.isTurned ? 1 : 0;
    data[at + across] = x;
    data[at + 1 - across] = y;
    data[at + 2 + across] = headingX * size;
    data[at + 3 - across] = headingY * size;
    data[at + 4] = picture % COLUMNS;
    data[at + 5] = Math.floor(picture / COLUMNS);
    data[at + 6] = opacity;
    data[at + 7] = flash;
  }

  /** @param {import("./view.js").View} view */
  draw({ camera }) {
    const { gl, data, count } = this;
    const [width, height] = [camera.width, camera.height].map((it) => Math.round(it * devicePixelRatio));
    if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
    const batches = Math.ceil(count / BATCH);
    data.fill(0, FLOATS * count, FLOATS * BATCH * batches);
    gl.viewport(0, 0, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.uniform4f(this.view, camera.x, camera.y, (2 * camera.scale) / camera.width, (-2 * camera.scale) / camera.height);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, 2 * BATCH, batches, 0, gl.RGBA, gl.FLOAT, data);
    gl.drawElementsInstanced(gl.TRIANGLES, 6 * BATCH, gl.UNSIGNED_SHORT, 0, batches);
  }
}
