// The shapes that Studio's API answers with. Each has the name of its Go type.

/** @typedef {any} Json A value of the user's, or a JSON Schema. */
/** @typedef {{ read_only: boolean, store: boolean, graphs: string[] }} Info */
/** @typedef {{ section: string, id: string, tab: string, params: URLSearchParams }} Route */
/** @typedef {Route & { info: Info, signal: AbortSignal }} Page The signal ends when the page is left. */
/** @typedef {(page: Page) => Node | Promise<Node>} View */

/**
 * @typedef {object} ThreadInfo
 * @property {string} thread
 * @property {string} graph
 * @property {string} status
 * @property {Record<string, Json>} [metadata]
 * @property {Record<string, Json>} [index]
 * @property {string} created
 * @property {string} updated
 * @property {string} [due]
 */

/**
 * @typedef {object} Question
 * @property {string} id
 * @property {string} name
 * @property {string} node
 * @property {Json} value
 * @property {Json} schema
 * @property {string} [deadline]
 * @property {Json} [default]
 * @property {string} [problem]
 */

/**
 * @typedef {object} Call
 * @property {string} kind
 * @property {string} name
 * @property {string} [id]
 * @property {string} started
 * @property {number} duration_ns
 * @property {number} [input_tokens]
 * @property {number} [output_tokens]
 * @property {string} [error]
 */

/** @typedef {{ field: string, verb: string, value: Json, overruled?: boolean }} Op */
/** @typedef {{ node: string, ops?: Op[], goto?: string[], duration_ns: number, errors?: string[], calls?: Call[] }} Write */
/** @typedef {{ id: string, node: string, namespace?: string, arg?: Json, done: boolean, result?: Write, error?: string, interrupts?: Question[] }} Task */

/**
 * @typedef {object} Snapshot
 * @property {string} id
 * @property {string} [namespace]
 * @property {number} step
 * @property {string} source
 * @property {string} created
 * @property {string} run
 * @property {string} status
 * @property {string[]} next
 * @property {string[]} [writers]
 * @property {Task[]} [tasks]
 * @property {Question[]} [interrupts]
 * @property {{ question: Question, value: Json, run?: string, metadata?: Json }[]} [answered]
 * @property {string} [error]
 */

/** @typedef {{ snapshot: Snapshot, values: Record<string, Json>, inner?: Json }} State inner has the messages of an unfinished subgraph. */
/** @typedef {{ field: string, before?: Json, after?: Json, same: number }} Change */
/** @typedef {Call & { depth: number, status: string, attempts?: number, namespace: string, checkpoint: string, task: string }} Span */
/** @typedef {{ threads: number, checkpoints: number, unreadable: number, statuses: Record<string, number> }} Sample */

/** @typedef {[number, number]} Point */
/** @typedef {{ name: string, path: string, kind: string, x: number, y: number, width: number, height: number, inner?: Drawing }} DrawnNode */
/** @typedef {{ from: string, to: string, kind: string, taken: number, points: Point[] }} DrawnEdge */
/** @typedef {{ width: number, height: number, nodes: DrawnNode[], edges: DrawnEdge[] }} Drawing */
/** @typedef {{ drawing: Drawing | null, problem?: string, sample: Sample, input?: Json, settings?: Json }} Graph */

export {};
