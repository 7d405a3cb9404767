// What the server and a page say to each other. The Go package sandbox explains each field.

/** @typedef {[number, number, number]} Vector */
/** @typedef {[number, number]} Span */
/** @typedef {{file: string, line: number}} Line */
/** @typedef {{name: string, value: number, degrees?: number}} Named */
/** @typedef {{name: string, text: string, stops: number[]}} SourceFile */

/**
 * @typedef {object} Command
 * @property {string} do
 * @property {number[]} [units]
 * @property {number} [target]
 * @property {string} [type]
 * @property {number} [side]
 * @property {Vector} [at]
 * @property {boolean} [drawn]
 * @property {number} [value]
 * @property {boolean} [on]
 * @property {boolean} [queue]
 */

/**
 * @typedef {object} Wishes
 * @property {number[]} [selected]
 * @property {Command} [preview]
 * @property {boolean} [inspect]
 * @property {Line[]} [breakpoints]
 * @property {boolean} [step_line]
 */

/**
 * @typedef {object} UnitDetail
 * @property {number} number
 * @property {string} name
 * @property {string} title
 * @property {number} health
 * @property {number} max_health
 * @property {number} kills
 * @property {boolean} on
 * @property {boolean} on_off
 * @property {boolean} factory
 * @property {string} doing
 * @property {{slot: number, name: string, why: string, stuck: boolean, shots: number}[]} weapons
 * @property {{name: string, title: string, queued: number, cost: [number, number]}[]} products
 */

/**
 * @typedef {object} ScriptState
 * @property {{name: string, depth: number, scripted: boolean, hidden: boolean, move: Vector, turn: Vector}[]} pieces
 * @property {{state: string, function: string, line: Line, mask: number, locals: Named[] | null}[]} threads
 * @property {Named[]} statics
 * @property {Named[]} ports
 */

/**
 * @typedef {object} StageState
 * @property {UnitDetail} unit
 * @property {Vector} centre
 * @property {number} radius
 * @property {number} floor
 * @property {Vector} point
 * @property {boolean} mobile
 * @property {boolean} builder
 * @property {boolean} moving
 * @property {boolean} aiming
 * @property {boolean} building
 * @property {boolean} water
 * @property {boolean} dead
 * @property {number} held
 * @property {number} stops
 * @property {{line: Line, function: string, cause: string}} [fault]
 * @property {SourceFile[]} [source]
 * @property {ScriptState} [script]
 */

/** @typedef {{number: number, side: number, at: Vector, radius: number, health: number, unfinished?: boolean}} UnitMark */

/**
 * @typedef {object} FieldState
 * @property {string} name
 * @property {[number, number]} size
 * @property {Vector} focus
 * @property {UnitMark[]} units
 * @property {{side: number, units: number, stock: number[], storage: number[], income: number[], demand: number[]}[]} sides
 * @property {boolean} unlimited
 * @property {number} to_come
 * @property {number} last_order
 * @property {number} idle
 * @property {UnitDetail} [selected]
 * @property {string} [refusal]
 */

/**
 * @typedef {object} Frame
 * @property {number} tick
 * @property {number} sea
 * @property {number} [atlas]
 * @property {{area: [number, number, number, number], pixels: Span}[]} [pictures]
 * @property {{id: number, vertices: Span}[]} [meshes]
 * @property {[Span, Span]} [scenery]
 * @property {Span} cells
 * @property {Span} poses
 * @property {{mesh: number, first: number, stride: number, count: number}[]} [batches]
 * @property {Span} sprites
 * @property {Span} strokes
 * @property {string[]} [sounds]
 * @property {string[]} [messages]
 * @property {string[]} [notes]
 * @property {number} reloads
 * @property {string} [fault]
 * @property {string} [scene]
 * @property {StageState} [stage]
 * @property {FieldState} [field]
 */

export {};
