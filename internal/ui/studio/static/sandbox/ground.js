import { Program } from "../gl.js";
import { SIDE, Tiles } from "../tiles.js";
import { call } from "./session.js";
import * as shaders from "./shaders.js";

/** @import { Painter } from "./painter.js" */
/** @import { Session } from "./session.js" */

/** The field's picture. */
export class Ground {
  /**
   * @param {Painter} painter
   * @param {Session} session
   * @param {() => void} redraw
   */
  constructor(painter, session, redraw) {
    this.painter = painter;
    this.program = new Program(painter.gl, shaders.floorVertex, shaders.patchFragment);
    this.tiles = new Tiles(painter.gl, async ({ x, z, width }, level) => {
      const response = await call(`${session.address}/ground?level=${level}&column=${x / width}&row=${z / width}`);
      return new ImageData(new Uint8ClampedArray(await response.arrayBuffer()), SIDE);
    }, redraw);
  }

  /** @param {[number, number]} size of the map */
  draw(size) {
    const { gl, camera, canvas } = this.painter;
    const [left, , top] = camera.unproject(0, 0, 0);
    const [right, , bottom] = camera.unproject(canvas.clientWidth, canvas.clientHeight, 0);
    const view = { x: left, z: top, width: right - left, height: bottom - top };
    this.painter.use(this.program);
    for (const { texture, area } of this.tiles.show(view, camera.zoom * devicePixelRatio, { x: size[0], z: size[1] })) {
      this.program.sample("picture", 2, texture);
      gl.uniform4f(this.program.uniform("square"), area.x, 0, area.z, area.width);
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    }
  }
}
