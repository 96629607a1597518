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
	`CREATE INDEX heddle_threads_created ON {p}threads (created, id)`,
	`CREATE INDEX heddle_threads_updated ON {p}threads (updated, id)`,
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
	mergeLabelsFunction,
	labelFunction,
	commitFunction,
}}}

// The writes are functions because a function takes one round trip, and keeps
// its plans without a prepared statement. Those plans outlive the time when the
// tables were small, hence enable_seqscan.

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
RETURNS boolean LANGUAGE plpgsql SET enable_seqscan = off AS $$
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
RETURNS int[] LANGUAGE plpgsql SET enable_seqscan = off SET plan_cache_mode = force_generic_plan AS $$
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
		FOR j IN coalesce(put_ends[i-1], 0) + 1 .. put_ends[i] LOOP
			INSERT INTO {p}records (thread, pos, data) VALUES (target, keys[j], datas[j])
			ON CONFLICT (thread, pos) DO UPDATE SET data = excluded.data;
		END LOOP;
		IF label_ends[i] > coalesce(label_ends[i-1], 0) THEN
			PERFORM {p}merge_labels(target, names, hashes, vals, coalesce(label_ends[i-1], 0) + 1, label_ends[i]);
		END IF;
	END LOOP;
	RETURN conflicts;
END $$`
