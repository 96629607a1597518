package postgres

import "github.com/heddle/heddle/backend/internal/schema"

var checkpointSchema = schema.Component{Name: "checkpoint", Steps: [][]string{{
	// The free space lets a step update its row in place, touching no index.
	`CREATE TABLE {p}threads (
		ref     bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
		seq     bigint NOT NULL,
		created bigint NOT NULL,
		updated bigint NOT NULL,
		due     bigint,
		rev     bytea NOT NULL,
		id      text COLLATE "C" NOT NULL UNIQUE,
		graph   text COLLATE "C" NOT NULL,
		phase   text COLLATE "C" NOT NULL,
		owner   text COLLATE "C" NOT NULL
	) WITH (fillfactor = 80)`,
	`CREATE INDEX heddle_threads_due ON {p}threads (due) WHERE due IS NOT NULL`,
	// Every run adds entries to these, so they leave out the id, and Postgres sorts the ties.
	`CREATE INDEX heddle_threads_created ON {p}threads (created)`,
	`CREATE INDEX heddle_threads_updated ON {p}threads (updated)`,
	`CREATE INDEX heddle_threads_graph ON {p}threads (graph, updated)`,
	`CREATE INDEX heddle_threads_phase ON {p}threads (phase, updated) WHERE phase <> 'idle'`,
	// Column pos holds a packed key, which halves the index.
	`CREATE TABLE {p}records (
		thread bigint NOT NULL,
		pos    bytea NOT NULL,
		data   bytea NOT NULL,
		PRIMARY KEY (thread, pos)
	)`,
	// Large records arrive compressed or encrypted.
	`ALTER TABLE {p}records ALTER data SET STORAGE EXTERNAL`,
	`CREATE TABLE {p}labels (
		thread bigint NOT NULL,
		hash   bigint NOT NULL,
		name   text COLLATE "C" NOT NULL,
		value  text COLLATE "C" NOT NULL,
		PRIMARY KEY (thread, name)
	)`,
	`CREATE INDEX heddle_labels_hash ON {p}labels (hash)`,
	getFunction,
	readFunction,
	mergeLabelsFunction,
	labelFunction,
	commitFunction,
	stepFunction,
	stepsFunction,
}}}

// What a run does is in functions, because a function takes one round trip and
// keeps its plans without a prepared statement. Those plans outlive the time
// when the tables were small, so they must not follow the statistics.
const byIndex = `SET enable_seqscan = off SET enable_bitmapscan = off SET plan_cache_mode = force_generic_plan`

const getFunction = `
CREATE FUNCTION {p}get(ids text[])
RETURNS TABLE (id text, rev bytea, seq bigint, graph text, phase text, owner text,
	due_in bigint, created bigint, updated bigint, holder bigint, name text, value text)
LANGUAGE plpgsql STABLE ` + byIndex + ` AS $$
BEGIN
	RETURN QUERY SELECT t.id, t.rev, t.seq, t.graph, t.phase, t.owner, t.due - ` + now + `,
		t.created, t.updated, NULL::bigint, l.name, l.value
	FROM {p}threads t LEFT JOIN LATERAL (SELECT * FROM {p}labels WHERE thread = t.ref OFFSET 0) l ON true
	WHERE t.id = ANY(ids);
END $$`

const readFunction = `
CREATE FUNCTION {p}read(thread_id text, low bytea, high bytea, most bigint, descending boolean)
RETURNS TABLE (pos bytea, data bytea) LANGUAGE plpgsql STABLE ` + byIndex + ` AS $$
DECLARE
	target CONSTANT bigint := (SELECT ref FROM {p}threads WHERE id = thread_id);
BEGIN
	IF descending THEN
		RETURN QUERY SELECT r.pos, r.data FROM {p}records r
		WHERE thread = target AND r.pos BETWEEN low AND high ORDER BY r.pos DESC LIMIT most;
	ELSE
		RETURN QUERY SELECT r.pos, r.data FROM {p}records r
		WHERE thread = target AND r.pos BETWEEN low AND high ORDER BY r.pos LIMIT most;
	END IF;
END $$`

const mergeLabelsFunction = `
CREATE FUNCTION {p}merge_labels(target bigint, names text[], hashes bigint[], vals text[], first int, last int)
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
	FOR j IN first .. last LOOP
		IF vals[j] = '' THEN
			DELETE FROM {p}labels WHERE thread = target AND name = names[j];
		ELSE
			INSERT INTO {p}labels (thread, name, hash, value) VALUES (target, names[j], hashes[j], vals[j])
			ON CONFLICT (thread, name) DO UPDATE SET hash = excluded.hash, value = excluded.value;
		END IF;
	END LOOP;
END $$`

const labelFunction = `
CREATE FUNCTION {p}label(thread_id text, names text[], hashes bigint[], vals text[])
RETURNS boolean LANGUAGE plpgsql ` + byIndex + ` AS $$
DECLARE
	target bigint;
BEGIN
	UPDATE {p}threads SET updated = ` + now + ` WHERE id = thread_id RETURNING ref INTO target;
	IF NOT FOUND THEN
		RETURN false;
	END IF;
	PERFORM {p}merge_labels(target, names, hashes, vals, 1, coalesce(cardinality(names), 0));
	RETURN true;
END $$`

// commitFunction applies a batch of commits, and returns the positions of
// those that conflict. Commit i owns the drops, puts and labels after
// ends[i-1], up to ends[i]. A commit without a status has a null graph.
const commitFunction = `
CREATE FUNCTION {p}commit(
	ids text[], ifs bytea[], nexts bytea[], seqs bigint[],
	graphs text[], phases text[], owners text[], dues bigint[], createds bigint[], updateds bigint[],
	drop_ends int[], froms bytea[], tos bytea[],
	put_ends int[], keys bytea[], datas bytea[],
	label_ends int[], names text[], hashes bigint[], vals text[])
RETURNS int[] LANGUAGE plpgsql ` + byIndex + ` AS $$
DECLARE
	absent CONSTANT bytea := decode('00000000000000000000000000000000', 'hex');
	clock CONSTANT bigint := ` + now + `;
	conflicts int[] := '{}';
	target bigint;
BEGIN
	FOR i IN 1 .. cardinality(ids) LOOP
		IF ifs[i] = nexts[i] THEN
			target := NULL;
		ELSIF ifs[i] = absent THEN
			INSERT INTO {p}threads (id, rev, seq, graph, phase, owner, due, created, updated)
			VALUES (ids[i], nexts[i], seqs[i], coalesce(graphs[i], ''), coalesce(phases[i], ''), coalesce(owners[i], ''),
				clock + dues[i], coalesce(createds[i], clock), coalesce(updateds[i], clock))
			ON CONFLICT (id) DO NOTHING RETURNING ref INTO target;
		ELSIF nexts[i] = absent THEN
			DELETE FROM {p}threads WHERE id = ids[i] AND rev = ifs[i] RETURNING ref INTO target;
			IF FOUND THEN
				DELETE FROM {p}records WHERE thread = target;
				DELETE FROM {p}labels WHERE thread = target;
				CONTINUE;
			END IF;
		ELSIF graphs[i] IS NULL THEN
			UPDATE {p}threads SET rev = nexts[i], seq = seqs[i]
			WHERE id = ids[i] AND rev = ifs[i] RETURNING ref INTO target;
		ELSE
			UPDATE {p}threads SET rev = nexts[i], seq = seqs[i], graph = graphs[i], phase = phases[i], owner = owners[i],
				due = clock + dues[i], updated = coalesce(updateds[i], clock)
			WHERE id = ids[i] AND rev = ifs[i] RETURNING ref INTO target;
		END IF;

		IF target IS NULL THEN
			-- A new statement, so it sees the commit that the one above waited for.
			IF coalesce((SELECT rev FROM {p}threads WHERE id = ids[i]), absent) <> nexts[i] THEN
				conflicts := conflicts || i;
			END IF;
			CONTINUE;
		END IF;

		FOR j IN coalesce(drop_ends[i-1], 0) + 1 .. drop_ends[i] LOOP
			DELETE FROM {p}records WHERE thread = target AND pos BETWEEN froms[j] AND tos[j];
		END LOOP;
		INSERT INTO {p}records (thread, pos, data)
		SELECT target, keys[j], datas[j] FROM (SELECT generate_series(coalesce(put_ends[i-1], 0) + 1, put_ends[i])) puts (j)
		ON CONFLICT (thread, pos) DO UPDATE SET data = excluded.data;
		IF label_ends[i] > coalesce(label_ends[i-1], 0) THEN
			PERFORM {p}merge_labels(target, names, hashes, vals, coalesce(label_ends[i-1], 0) + 1, label_ends[i]);
		END IF;
	END LOOP;
	RETURN conflicts;
END $$`

// stepFunction and stepsFunction are shortcuts for the commonest commit, which
// puts one record and nothing else. They report what they applied, and leave
// it to commitFunction to say why they did not apply the rest.

const stepFunction = `
CREATE FUNCTION {p}step(thread_id text, if_rev bytea, next_rev bytea, next_seq bigint, new_pos bytea, new_data bytea)
RETURNS boolean LANGUAGE plpgsql SET enable_seqscan = off AS $$
BEGIN
	WITH moved AS (UPDATE {p}threads SET rev = next_rev, seq = next_seq WHERE id = thread_id AND rev = if_rev RETURNING ref)
	INSERT INTO {p}records (thread, pos, data) SELECT ref, new_pos, new_data FROM moved
	ON CONFLICT (thread, pos) DO UPDATE SET data = excluded.data;
	RETURN FOUND;
END $$`

// A nested loop locks the threads in the order given. It joins by ctid, since a
// join by id that was planned for a small table goes on reading the whole table
// for each step. A row that moves meanwhile may be left to commitFunction.
// The rare step that replaces a record fails the batch, whose steps then go to
// stepFunction: ON CONFLICT would search the index twice for every record.
const stepsFunction = `
CREATE FUNCTION {p}steps(ids text[], ifs bytea[], nexts bytea[], seqs bigint[], keys bytea[], datas bytea[])
RETURNS int[] LANGUAGE plpgsql ` + byIndex + ` SET enable_hashjoin = off SET enable_mergejoin = off AS $$
DECLARE
	applied int[];
BEGIN
	WITH moved AS (
		UPDATE {p}threads t SET rev = nexts[c.i], seq = seqs[c.i]
		FROM (SELECT i, (SELECT ctid FROM {p}threads WHERE id = ids[i]) AS place FROM generate_subscripts(ids, 1) i OFFSET 0) c
		WHERE t.ctid = c.place AND t.rev = ifs[c.i] RETURNING t.ref, c.i
	), put AS (
		INSERT INTO {p}records (thread, pos, data) SELECT ref, keys[i], datas[i] FROM moved
	)
	SELECT array_agg(i) INTO applied FROM moved;
	RETURN applied;
END $$`
