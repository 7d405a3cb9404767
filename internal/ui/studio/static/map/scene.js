/** @import {Feature, State} from "./types.js" */
/** @import {Editor} from "./editor.js" */
import { fit } from "../gl.js";
import { Quads } from "../quads.js";
import { Tiles } from "../tiles.js";
import { paint } from "./api.js";
import { Atlas } from "./atlas.js";
import { covering, overlap, scaled } from "./geometry.js";
import { Relief } from "./relief.js";
import { CELL, SQUARE } from "./types.js";

/** All that WebGL draws. A new one replaces it if the context is lost. */
export class Scene {
  /**
   * @param {Editor} editor
   * @param {WebGL2RenderingContext} gl
   */
  constructor(editor, gl) {
    this.editor = editor;
    this.gl = gl;
    this.quads = new Quads(gl);
    this.atlas = new Atlas(gl);
    this.ground = new Tiles(gl, (area, level) => paint(editor.name, covering(area, SQUARE, editor.model.size), level), () => editor.redraw());
    this.relief = new Relief(gl);
    this.relief.update(editor.model, { whole: true, blocks: [] });
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.clearColor(0.08, 0.09, 0.11, 1);
  }

  /** @param {State} state */
  update(state) {
    if (state.whole) this.ground.clear();
    const changed = state.blocks.filter((block) => block.picture).map((block) => scaled(block.area, CELL));
    this.ground.invalidate((tile) => changed.some((area) => overlap(area, tile)));
    this.relief.update(this.editor.model, state);
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Feature[]} features those in view, from back to front
   * @param {{sea: boolean, contours: number}} shown
   */
  draw(canvas, features, shown) {
    const { gl, quads } = this;
    const { camera, model, art } = this.editor;
    const view = camera.visible;
    fit(gl, canvas);
    gl.clear(gl.COLOR_BUFFER_BIT);
    quads.begin(view);
    for (const { texture, area } of this.ground.show(view, camera.zoom * devicePixelRatio, model.size)) {
      quads.add(texture, area);
    }
    quads.flush();
    this.relief.draw(model, view, shown);
    quads.begin(view);
    for (const { kind, drawn } of features) {
      const picture = art.get(model.state.kinds[kind].name);
      if (!picture) continue;
      const { texture, part } = this.atlas.place(picture.bitmap);
      const { x, z, width, height } = picture.area;
      quads.add(texture, { x: drawn.x + x, z: drawn.z + z, width, height }, part);
    }
    quads.flush();
  }
}
