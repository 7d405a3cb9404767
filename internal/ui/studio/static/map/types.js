// What the server sends. The Go types of the same names say what each field means.

/** @typedef {{x: number, z: number}} Point */
/** @typedef {{x: number, z: number, width: number, height: number}} Area */
/** @typedef {{name: string, width: number, height: number, flat: boolean}} Kind */
/** @typedef {{kind: number, cell: Point, drawn: Point}} Feature */
/** @typedef {{key: string, value: string}} Field */
/** @typedef {{number: number, at: Point}} Start */
/** @typedef {{type: string, player: number, at: Point, size: Point, angle: number, fields: Field[], route?: {verb: string, to: Point}[]}} PlacedUnit */
/** @typedef {{type: string, fields: Field[], starts: Start[], features: Feature[], units: PlacedUnit[] | null}} Schema */
/** @typedef {{key: string, parts: string[]}} Condition */
/** @typedef {{key: string, defeat: boolean, parts: string[] | null, takes_any: boolean, says: string}} ConditionKind */
/** @typedef {{textures: {name: string, colour: string}[], high_from: number}} Style */
/** @typedef {{area: Area, heights: string, voids?: string, features?: Feature[], picture?: boolean}} Block */

/**
 * @typedef {object} State
 * @property {number} revision
 * @property {boolean} whole
 * @property {Block[]} blocks
 * @property {string} name
 * @property {boolean} kingdoms
 * @property {number} width
 * @property {number} height
 * @property {Point} centre
 * @property {Point} playable
 * @property {number} sea_level
 * @property {Kind[]} kinds
 * @property {Field[]} header
 * @property {Schema[]} schemas
 * @property {Condition[]} conditions
 * @property {string} briefing
 * @property {Style | null} style
 * @property {boolean} unsaved
 * @property {string} files
 * @property {string} undo_tab
 * @property {string} undo
 * @property {string} redo
 * @property {string[]} notes
 */

/** @typedef {{name: string, world: string, category: string}} Entry */
/** @typedef {Entry & {path: string}} SectionEntry */
/**
 * @typedef {Entry & {description: string, source: string, base: boolean, width: number, height: number, metal: number, energy: number,
 *   blocking: boolean, indestructible: boolean, geothermal: boolean, deposit: boolean}} FeatureEntry
 */
/** @typedef {{name: string, title: string, building: boolean}} Unit */
/** @typedef {Entry & {title: string, description: string}} UnitEntry */
/**
 * @typedef {{sections: SectionEntry[], features: FeatureEntry[], units: Unit[], placeable: UnitEntry[], conditions: ConditionKind[],
 *   symmetries: Record<string, number[][]>}} Library
 */

/** @typedef {{severity: string, message: string, fix: string, spot: Point | null, cell: Point | null, start: number, mend: string}} Finding */
/** @typedef {{findings: Finding[], mends: Record<string, {label: string, commands: Command[]}>, lost: Point[], foreign: string[], partial: boolean}} Checked */
/** @typedef {{meaning: string, color: string, cells: number}} Shade */
/** @typedef {{unit: string, width: number, height: number, legend: Shade[], notes: string[], cells: string}} Overlay */

/** @typedef {Record<string, object | string | number>} Command */

/**
 * Where the pointer is, in pixels of the map's picture and of the ground that is drawn there.
 * @typedef {{picture: Point, ground: Point, shift: boolean, alt: boolean}} Pointer
 */

/**
 * What the left button does.
 * @typedef {object} Tool
 * @property {() => string} hint
 * @property {(pointer: Pointer) => void} [down]
 * @property {(pointer: Pointer) => void} [drag]
 * @property {(pointer: Pointer) => void} [up]
 * @property {(pointer: Pointer) => void} [hover]
 * @property {(marks: import("./marks.js").Marks, pointer: Pointer | null) => void} [draw]
 * @property {(key: string) => boolean} [press] reports whether it has used the key
 */

export const CELL = 16;
export const SQUARE = 32;
export const BLOCK = 32;
