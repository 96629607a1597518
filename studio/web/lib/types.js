// The shapes that Studio's API answers with. Each has the name of its Go type.

/** @typedef {any} Json A value of the user's, or a JSON Schema. */
/** @typedef {{ subject: string, owner: string, role: string, actions: string[] }} Caller */
/** @typedef {Record<"run" | "answer" | "edit" | "configure" | "stop" | "signal" | "runs" | "crons" | "schedule", boolean>} May What the caller may do. */
/** @typedef {{ read_only: boolean, store: boolean, graphs: string[], caller?: Caller, may: May }} Info */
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
 * @property {string[]} [retried]
 * @property {number} [cost]
 */

/** @typedef {{ field: string, verb: string, value: Json, overruled?: boolean }} Op */
/** @typedef {{ node: string, ops?: Op[], goto?: string[], duration_ns: number, errors?: string[], calls?: Call[] }} Write */
/** @typedef {{ id: string, node: string, namespace?: string, arg?: Json, done: boolean, result?: Write, error?: string, interrupts?: Question[], earlier?: Task[] }} Task */
/** @typedef {{ question: Question, value: Json, subject?: string, run?: string }} Answer */
/** @typedef {{ node: string, signal?: string, child?: string, deadline?: string }} Wait */

/**
 * @typedef {object} Snapshot
 * @property {string} id
 * @property {string} [parent]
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
 * @property {Answer[]} [answered]
 * @property {Wait[]} [waits]
 * @property {{ name: string, node: string, value: Json, problem?: string }[]} [signals]
 * @property {string} [subject]
 * @property {string} [cancelled_by]
 * @property {string} [error]
 */

/**
 * @typedef {object} State
 * @property {Snapshot} snapshot
 * @property {Record<string, Json>} values
 * @property {string[] | null} writable the fields that an edit may set
 * @property {Record<string, string>} refusals why the caller may not answer a question, by its id
 * @property {Json} [inner] the messages of an unfinished subgraph
 */

/**
 * @typedef {object} Run A run in the server's protocol.
 * @property {string} run_id
 * @property {string} thread_id
 * @property {string} assistant_id
 * @property {string} status
 * @property {string} multitask_strategy
 * @property {string} created_at
 * @property {string} updated_at
 * @property {string} [subject]
 * @property {Json} [metadata]
 * @property {Json} [kwargs]
 * @property {{ error: string, message: string, detail?: string }} [error]
 */

/** @typedef {{ total: number, more: boolean, latest: string }} InboxCount */
/** @typedef {{ field: string, before?: Json, after?: Json, same: number }} Change */
/** @typedef {Call & { depth: number, status: string, attempts?: number, answered_by?: string[], namespace: string, checkpoint: string, task: string, try: number, top: string }} Span */
/** @typedef {{ threads: number, checkpoints: number, unreadable: number, problem?: string, statuses: Record<string, number> }} Sample */

/** @typedef {[number, number]} Point */
/** @typedef {{ name: string, path: string, kind: string, x: number, y: number, width: number, height: number, inner?: Drawing }} DrawnNode */
/** @typedef {{ from: string, to: string, kind: string, taken: number, points: Point[] }} DrawnEdge */
/** @typedef {{ width: number, height: number, nodes: DrawnNode[], edges: DrawnEdge[] }} Drawing */
/** @typedef {{ drawing: Drawing | null, problem?: string, sample: Sample, input?: Json, settings?: Json }} Graph */

export {};
