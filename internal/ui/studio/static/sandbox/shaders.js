// The layouts of the numbers are those of drawing.go, mesh.go and art.go in the Go package sandbox.

/** Lists of fours are kept in textures of this width. */
export const TABLE_WIDTH = 1024;

const common = `
uniform mat4 camera;
uniform vec2 pixel;
uniform highp sampler2D cells;
vec4 entry(highp sampler2D table, int i) { return texelFetch(table, ivec2(i % ${TABLE_WIDTH}, i / ${TABLE_WIDTH}), 0); }
vec2 quadCorner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1); }
`;

const atlas = `
uniform sampler2D atlas;
flat in vec4 area;
in vec2 uv;
out vec4 colour;
vec4 texel() { return texelFetch(atlas, ivec2(area.xy + clamp(uv * area.zw, vec2(0), area.zw - 0.5)), 0); }
`;

export const modelVertex = `${common}
layout(location = 0) in vec3 place;
layout(location = 1) in vec2 inTexture;
layout(location = 2) in vec3 skin; // the piece, the cell, and 1 if the side is added to that
uniform highp sampler2D poses;
uniform int first, stride, sideShift;
uniform bool shadow;
flat out vec4 area;
flat out vec2 finish; // the height up to which it is built, and 1 if it is shaded
out vec2 uv;
out vec3 world;
void main() {
  int base = first + gl_InstanceID * stride, row = base + 2 + 3 * int(skin.x);
  vec4 look = entry(poses, base), heights = entry(poses, base + 1), p = vec4(place, 1);
  world = vec3(dot(entry(poses, row), p), dot(entry(poses, row + 1), p), dot(entry(poses, row + 2), p));
  area = entry(cells, 2 * int(skin.y + skin.z * (look.x + float(sideShift))));
  finish = vec2(look.y < 1.0 ? mix(heights.x, heights.y, look.y) : 1e9, look.z);
  uv = inTexture;
  if (shadow) {
    float above = max(0.0, world.y - heights.z);
    world = look.w * vec3(world.x + 0.3 * min(above, 60.0), heights.z, world.z + 0.1 * min(above, 60.0));
  }
  gl_Position = camera * vec4(world, 1);
}`;

export const modelFragment = `${atlas}
uniform bool shadow;
uniform float sea, relief;
flat in vec2 finish;
in vec3 world;
void main() {
  vec3 normal = normalize(cross(dFdx(world), dFdy(world)));
  float light = 0.62 + 0.5 * dot(normal, normalize(vec3(-0.5, 0.8, 0.35)));
  colour = vec4(texel().rgb * mix(1.0, max(light, 0.45), max(finish.y, relief)), 1);
  if (world.y > finish.x) {
    if (mod(floor(gl_FragCoord.x) + floor(gl_FragCoord.y), 2.0) < 1.0) discard;
    colour.rgb = vec3(0.25, 0.95, 0.3) * light;
  }
  if (world.y < sea - 0.5) colour.rgb = mix(colour.rgb, vec3(0.1, 0.3, 0.5), 0.45);
  if (shadow) colour = vec4(0, 0, 0, 0.3);
}`;

export const spriteVertex = `${common}
layout(location = 0) in vec3 place;
layout(location = 1) in vec2 look; // the cell and the opacity
flat out vec4 area;
flat out float opacity;
out vec2 uv;
void main() {
  area = entry(cells, 2 * int(look.x));
  uv = quadCorner();
  opacity = look.y;
  gl_Position = camera * vec4(place, 1);
  gl_Position.xy += (uv * area.zw - entry(cells, 2 * int(look.x) + 1).xy) * vec2(pixel.x, -pixel.y);
}`;

export const spriteFragment = `${atlas}
flat in float opacity;
void main() {
  colour = texel() * vec4(1, 1, 1, opacity);
  if (colour.a == 0.0) discard;
}`;

export const strokeVertex = `${common}
layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 ink;
layout(location = 3) in float width;
uniform float thinnest;
flat out vec4 tint;
void main() {
  vec4 a = camera * vec4(from, 1), b = camera * vec4(to, 1);
  vec2 along = normalize((b.xy - a.xy) / pixel + vec2(1e-3, 0)), corner = quadCorner() - 0.5;
  gl_Position = mix(a, b, corner.x + 0.5);
  gl_Position.xy += (along * corner.x + vec2(-along.y, along.x) * corner.y) * max(width, thinnest) * pixel;
  tint = ink;
}`;

export const strokeFragment = `
flat in vec4 tint;
out vec4 colour;
void main() { colour = tint; }`;

/** The level square that is the stage's floor. */
export const floorVertex = `${common}
uniform vec4 square; // x, y and z of its north-west corner, and its side
out vec2 uv;
void main() {
  uv = quadCorner();
  gl_Position = camera * vec4(square.xyz + square.w * vec3(uv.x, 0, uv.y), 1);
}`;

/** Squares of one cell. */
export const boardFragment = `
uniform vec4 square;
uniform vec3 paint;
in vec2 uv;
out vec4 colour;
void main() {
  vec2 cell = floor((square.xz + uv * square.w) / 16.0);
  colour = vec4(paint * (1.0 - 0.06 * mod(cell.x + cell.y, 2.0)), 1);
}`;
