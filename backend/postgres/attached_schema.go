package postgres

import "github.com/heddle/heddle/internal/track"

// These functions apply a [track.Change] to the server's tables, and are installed
// with them. Like a step of a schema, they never change once they are released.

// nextInTurn ends a query of the run that the next start on thread i must be.
const nextInTurn = `FROM {p}server_runs WHERE thread = ids[i] AND ended = 0 ` + track.InTurn + ` LIMIT 1`

// nestedLoops keeps a statement on many threads to one lookup in an index for each.
const nestedLoops = byIndex + ` SET enable_hashjoin = off SET enable_mergejoin = off`

// attachedFunction is commitFunction with a change attached to each commit. No two
// may be of one thread. A change without a new run has a null request, and one
// without an end a null status. The clock is the caller's, as for all of a run's times.
//
// To start a statement costs more than to write a row, so each serves the whole
// batch, and only what is rare is done in a loop. Lists such as passed hold positions
// in the batch. It returns the last event id of each commit in numbered.
const attachedFunction = `
CREATE FUNCTION {p}server_commit(
	ids text[], ifs bytea[], nexts bytea[], seqs bigint[],
	graphs text[], phases text[], owners text[], dues bigint[], createds bigint[], updateds bigint[],
	drop_ends int[], froms bytea[], tos bytea[],
	put_ends int[], keys bytea[], datas bytea[],
	label_ends int[], names text[], hashes bigint[], vals text[],
	clock bigint, runs text[], run_owners text[], spares boolean[], replaces boolean[], starts boolean[], removes boolean[],
	requests bytea[], run_graphs text[], aheads bigint[], run_createds bigint[], expiries bigint[], oweds boolean[],
	events bytea[], spans bigint[], statuses text[], failures bytea[], at_rests boolean[], finals boolean[],
	OUT conflicts int[], OUT rollbacks int[], OUT marked int[], OUT numbered int[], OUT last_ids bigint[])
LANGUAGE plpgsql ` + nestedLoops + ` AS $$
DECLARE
	absent CONSTANT bytea := decode('00000000000000000000000000000000', 'hex');
	db_clock CONSTANT bigint := ` + now + `;
	refs bigint[];
	revs bytea[];
	places tid[];
	cancels boolean[];
	passed int[];
	kept int[] := '{}';
	k int;
	target bigint;
BEGIN
` + checkChanges + applyCommits + applyChanges + `
END $$`

// checkChanges locks the threads in the order given, and then sorts the commits. Its second
// statement sees what the holders of those locks have written. For a commit that ends a
// run, cancels is null if no cancel is asked for, and true if a rollback is.
const checkChanges = `
	SELECT array_agg(t.ref ORDER BY i), array_agg(coalesce(t.rev, absent) ORDER BY i), array_agg(t.ctid ORDER BY i) INTO refs, revs, places
	FROM generate_subscripts(ids, 1) i LEFT JOIN LATERAL (SELECT ref, rev, ctid FROM {p}threads WHERE id = ids[i] FOR NO KEY UPDATE) t ON true;

	SELECT array_agg(i ORDER BY i) FILTER (WHERE verdict = 'pass'), array_agg(i) FILTER (WHERE verdict = 'conflict'),
		array_agg(i) FILTER (WHERE verdict = 'rollback'), array_agg(cancel ORDER BY i)
	INTO passed, conflicts, rollbacks, cancels
	FROM (
		SELECT i, cancel, CASE
			WHEN revs[i] = nexts[i] THEN 'resent'
			WHEN revs[i] <> ifs[i] THEN 'conflict'
			WHEN spares[i] AND EXISTS (SELECT FROM {p}server_runs WHERE thread = ids[i] AND (ended = 0 OR owed = 1 AND ended > clock - 86400000000) OFFSET 0) THEN 'conflict'
			WHEN requests[i] IS NOT NULL AND EXISTS (SELECT FROM {p}server_runs WHERE thread = ids[i] AND ended = 0 AND due <= aheads[i] OFFSET 0) THEN 'conflict'
			WHEN requests[i] IS NULL AND starts[i] AND (SELECT id = runs[i] AND status = 'pending' ` + nextInTurn + `) IS NOT TRUE THEN 'conflict'
			WHEN cancel AND NOT removes[i] AND NOT finals[i] THEN 'rollback'
			ELSE 'pass' END AS verdict
		FROM (
			SELECT i, CASE WHEN statuses[i] IS NOT NULL THEN
				(SELECT bool_or(name = '` + track.RollbackLabel + `') FROM {p}labels WHERE thread = refs[i] AND ` + track.CancelLabels + `) END AS cancel
			FROM generate_subscripts(ids, 1) i OFFSET 0
		) asked OFFSET 0
	) sorted;
`

// applyCommits does what commitFunction does, for the commits that have passed. It leaves those whose threads stay in kept.
const applyCommits = `
	FOREACH k IN ARRAY coalesce(passed, '{}') LOOP
		IF nexts[k] = absent THEN
			DELETE FROM {p}threads WHERE id = ids[k];
			DELETE FROM {p}records WHERE thread = refs[k];
			DELETE FROM {p}labels WHERE thread = refs[k];
			CONTINUE;
		ELSIF ifs[k] = absent THEN
			INSERT INTO {p}threads (id, rev, seq, graph, phase, owner, due, created, updated)
			VALUES (ids[k], nexts[k], seqs[k], coalesce(graphs[k], ''), coalesce(phases[k], ''), coalesce(owners[k], ''),
				db_clock + dues[k], coalesce(createds[k], db_clock), coalesce(updateds[k], db_clock))
			ON CONFLICT (id) DO NOTHING RETURNING ref INTO target;
			IF NOT FOUND THEN
				IF (SELECT rev FROM {p}threads WHERE id = ids[k]) IS DISTINCT FROM nexts[k] THEN
					conflicts := conflicts || k;
				END IF;
				CONTINUE;
			END IF;
			refs[k] := target;
		END IF;
		kept := kept || k;
		FOR j IN coalesce(drop_ends[k-1], 0) + 1 .. drop_ends[k] LOOP
			DELETE FROM {p}records WHERE thread = refs[k] AND pos BETWEEN froms[j] AND tos[j];
		END LOOP;
		FOR j IN coalesce(label_ends[k-1], 0) + 1 .. label_ends[k] LOOP
			IF vals[j] = '' THEN
				DELETE FROM {p}labels WHERE thread = refs[k] AND name = names[j];
			END IF;
		END LOOP;
	END LOOP;

	WITH moved AS (
		UPDATE {p}threads t SET rev = nexts[i], seq = seqs[i],
			graph = coalesce(graphs[i], graph), phase = coalesce(phases[i], phase), owner = coalesce(owners[i], owner),
			due = CASE WHEN graphs[i] IS NULL THEN due ELSE db_clock + dues[i] END,
			updated = CASE WHEN graphs[i] IS NULL THEN updated ELSE coalesce(updateds[i], db_clock) END
		FROM (SELECT i, places[i] AS place FROM unnest(kept) i OFFSET 0) c WHERE t.ctid = c.place
	)
	INSERT INTO {p}records (thread, pos, data)
	SELECT refs[i], keys[j], datas[j] FROM (SELECT i, generate_series(coalesce(put_ends[i-1], 0) + 1, put_ends[i]) j FROM unnest(kept) i) puts
	ON CONFLICT (thread, pos) DO UPDATE SET data = excluded.data;

	IF cardinality(names) > 0 THEN
		INSERT INTO {p}labels (thread, name, hash, value)
		SELECT refs[i], names[j], hashes[j], vals[j]
		FROM (SELECT i, generate_series(coalesce(label_ends[i-1], 0) + 1, label_ends[i]) j FROM unnest(kept) i) sets WHERE vals[j] <> ''
		ON CONFLICT (thread, name) DO UPDATE SET hash = excluded.hash, value = excluded.value;
	END IF;
`

// applyChanges changes the server's tables for the commits in kept. A run's row is not found by its
// ctid, since a rekey may move it. The list of ids is then the only way into its index, whatever the table's size.
const applyChanges = `
	FOREACH k IN ARRAY kept LOOP
		IF replaces[k] OR removes[k] THEN
			UPDATE {p}server_threads SET cancelled_seq = -1 WHERE id = ids[k] AND (replaces[k] OR cancelled_seq > seqs[k]);
		END IF;
		IF removes[k] THEN
			DELETE FROM {p}server_events WHERE thread = ids[k] AND run = runs[k];
			DELETE FROM {p}server_runs WHERE id = runs[k] AND thread = ids[k];
		END IF;
	END LOOP;

	WITH started AS (
		INSERT INTO {p}server_threads AS s (id, seq, run, cancelled_seq, temporary, expires)
		SELECT ids[i], spans[i], CASE WHEN statuses[i] IS NULL THEN runs[i] ELSE '' END, CASE WHEN at_rests[i] THEN seqs[i] ELSE -1 END,
			(coalesce(expiries[i], 0) <> 0)::int, coalesce(expiries[i], 0)
		FROM unnest(kept) i WHERE starts[i]
		ON CONFLICT (id) DO UPDATE SET seq = s.seq + excluded.seq, run = excluded.run, cancelled_seq = greatest(s.cancelled_seq, excluded.cancelled_seq)
		RETURNING array_position(ids, id) AS i, seq
	), went_on AS (
		UPDATE {p}server_threads s SET seq = seq + spans[i], run = CASE WHEN statuses[i] IS NULL THEN run ELSE '' END,
			cancelled_seq = CASE WHEN at_rests[i] THEN seqs[i] ELSE cancelled_seq END
		FROM (SELECT i, (SELECT ctid FROM {p}server_threads WHERE id = ids[i]) AS place FROM unnest(kept) i WHERE NOT starts[i] AND runs[i] <> '' OFFSET 0) c
		WHERE s.ctid = c.place AND s.run = runs[i] RETURNING i, seq
	), counted AS (
		SELECT * FROM started UNION ALL SELECT * FROM went_on
	), put AS (
		INSERT INTO {p}server_events (thread, last_seq, first_seq, run, owner, format, ended, data)
		SELECT ids[i], seq, seq - spans[i] + 1, runs[i], run_owners[i], 2, CASE WHEN statuses[i] IS NULL THEN 0 ELSE clock END, events[i] FROM counted
	)
	SELECT array_agg(i), array_agg(seq) INTO numbered, last_ids FROM counted;

	IF cardinality(requests) > 0 THEN
		INSERT INTO {p}server_runs (id, thread, owner, graph, status, first_seq, last_seq, created, updated, due, started, ended, owed, data)
		SELECT runs[i], ids[i], run_owners[i], run_graphs[i], 'running', last_id - spans[i], 0, run_createds[i], clock, run_createds[i], clock, 0, oweds[i]::int, requests[i]
		FROM unnest(numbered, last_ids) c (i, last_id) WHERE requests[i] IS NOT NULL;
	END IF;

	FOR n IN 1 .. coalesce(cardinality(numbered), 0) LOOP
		k := numbered[n];
		IF starts[k] AND requests[k] IS NULL THEN
			UPDATE {p}server_runs SET status = 'running', ring = 0, updated = clock,
				first_seq = CASE WHEN started = 0 THEN last_ids[n] - spans[k] ELSE first_seq END, started = CASE WHEN started = 0 THEN clock ELSE started END
			WHERE id = runs[k];
		END IF;
		IF cancels[k] IS NOT NULL THEN
			DELETE FROM {p}labels WHERE thread = refs[k] AND ` + track.CancelLabels + `;
		END IF;
	END LOOP;

	IF cardinality(statuses) > 0 THEN
		WITH ending AS (
			SELECT i, last_id, (SELECT id FROM {p}server_runs WHERE thread = ids[i] AND ended = 0 AND id <> runs[i] ` + track.InTurn + ` LIMIT 1) AS next_run
			FROM unnest(numbered, last_ids) c (i, last_id) WHERE statuses[i] IS NOT NULL
		), finished AS (
			UPDATE {p}server_runs SET status = statuses[i], failure = failures[i], last_seq = last_id, updated = clock, ended = clock, ring = owed * clock, rung = 0
			FROM ending WHERE id = ANY(ARRAY(SELECT runs[i] FROM ending)) AND id || '' = runs[i] RETURNING i, owed
		), next AS (
			UPDATE {p}server_runs SET ring = due, rung = 0 WHERE id = ANY(ARRAY(SELECT next_run FROM ending)) RETURNING array_position(ids, thread) AS i
		)
		SELECT array_agg(i) INTO marked FROM (SELECT i FROM finished WHERE owed = 1 UNION ALL SELECT i FROM next) m;
	END IF;`

// attachedStepsFunction is stepsFunction for commits with events and at most one
// record. Its second statement sees the server's rows as they are once the first
// has locked their threads. It returns the positions of the commits that it applied,
// and those of the ones whose events it stored, with their last ids.
const attachedStepsFunction = `
CREATE FUNCTION {p}server_steps(ids text[], ifs bytea[], nexts bytea[], seqs bigint[], keys bytea[], datas bytea[],
	runs text[], run_owners text[], events bytea[], spans bigint[], OUT applied int[], OUT numbered int[], OUT last_ids bigint[])
LANGUAGE plpgsql ` + nestedLoops + ` AS $$
BEGIN
	WITH moved AS (
		UPDATE {p}threads t SET rev = nexts[c.i], seq = seqs[c.i]
		FROM (SELECT i, (SELECT ctid FROM {p}threads WHERE id = ids[i]) AS place FROM generate_subscripts(ids, 1) i OFFSET 0) c
		WHERE t.ctid = c.place AND t.rev = ifs[c.i] RETURNING t.ref, c.i
	), put AS (
		INSERT INTO {p}records (thread, pos, data) SELECT ref, keys[i], datas[i] FROM moved WHERE keys[i] IS NOT NULL
		ON CONFLICT (thread, pos) DO UPDATE SET data = excluded.data
	)
	SELECT array_agg(i) INTO applied FROM moved;

	WITH counted AS (
		UPDATE {p}server_threads s SET seq = s.seq + spans[c.i]
		FROM (SELECT i, (SELECT ctid FROM {p}server_threads WHERE id = ids[i]) AS place FROM unnest(applied) i OFFSET 0) c
		WHERE s.ctid = c.place AND s.run = runs[c.i] RETURNING s.seq, c.i
	), put AS (
		INSERT INTO {p}server_events (thread, last_seq, first_seq, run, owner, format, ended, data)
		SELECT ids[i], seq, seq - spans[i] + 1, runs[i], run_owners[i], 2, 0, events[i] FROM counted
	)
	SELECT array_agg(i), array_agg(seq) INTO numbered, last_ids FROM counted;
END $$`
