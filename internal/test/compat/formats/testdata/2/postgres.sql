SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE EXTENSION IF NOT EXISTS vector WITH SCHEMA public;
CREATE TYPE public.river_job_state AS ENUM (
    'available',
    'cancelled',
    'completed',
    'discarded',
    'pending',
    'retryable',
    'running',
    'scheduled'
);
CREATE FUNCTION public.heddle_commit(ids text[], ifs bytea[], nexts bytea[], seqs bigint[], graphs text[], phases text[], owners text[], dues bigint[], createds bigint[], updateds bigint[], drop_ends integer[], froms bytea[], tos bytea[], put_ends integer[], keys bytea[], datas bytea[], label_ends integer[], names text[], hashes bigint[], vals text[]) RETURNS integer[]
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
	absent CONSTANT bytea := decode('00000000000000000000000000000000', 'hex');
	clock CONSTANT bigint := (extract(epoch FROM statement_timestamp()) * 1000000)::bigint;
	conflicts int[] := '{}';
	target bigint;
BEGIN
	FOR i IN 1 .. cardinality(ids) LOOP
		IF ifs[i] = nexts[i] THEN
			target := NULL;
		ELSIF ifs[i] = absent THEN
			INSERT INTO "public".heddle_threads (id, rev, seq, graph, phase, owner, due, created, updated)
			VALUES (ids[i], nexts[i], seqs[i], coalesce(graphs[i], ''), coalesce(phases[i], ''), coalesce(owners[i], ''),
				clock + dues[i], coalesce(createds[i], clock), coalesce(updateds[i], clock))
			ON CONFLICT (id) DO NOTHING RETURNING ref INTO target;
		ELSIF nexts[i] = absent THEN
			DELETE FROM "public".heddle_threads WHERE id = ids[i] AND rev = ifs[i] RETURNING ref INTO target;
			IF FOUND THEN
				DELETE FROM "public".heddle_records WHERE thread = target;
				DELETE FROM "public".heddle_labels WHERE thread = target;
				CONTINUE;
			END IF;
		ELSIF graphs[i] IS NULL THEN
			UPDATE "public".heddle_threads SET rev = nexts[i], seq = seqs[i]
			WHERE id = ids[i] AND rev = ifs[i] RETURNING ref INTO target;
		ELSE
			UPDATE "public".heddle_threads SET rev = nexts[i], seq = seqs[i], graph = graphs[i], phase = phases[i], owner = owners[i],
				due = clock + dues[i], updated = coalesce(updateds[i], clock)
			WHERE id = ids[i] AND rev = ifs[i] RETURNING ref INTO target;
		END IF;
		IF target IS NULL THEN
			-- A new statement, so it sees the commit that the one above waited for.
			IF coalesce((SELECT rev FROM "public".heddle_threads WHERE id = ids[i]), absent) <> nexts[i] THEN
				conflicts := conflicts || i;
			END IF;
			CONTINUE;
		END IF;
		FOR j IN coalesce(drop_ends[i-1], 0) + 1 .. drop_ends[i] LOOP
			DELETE FROM "public".heddle_records WHERE thread = target AND pos BETWEEN froms[j] AND tos[j];
		END LOOP;
		INSERT INTO "public".heddle_records (thread, pos, data)
		SELECT target, keys[j], datas[j] FROM (SELECT generate_series(coalesce(put_ends[i-1], 0) + 1, put_ends[i])) puts (j)
		ON CONFLICT (thread, pos) DO UPDATE SET data = excluded.data;
		IF label_ends[i] > coalesce(label_ends[i-1], 0) THEN
			PERFORM "public".heddle_merge_labels(target, names, hashes, vals, coalesce(label_ends[i-1], 0) + 1, label_ends[i]);
		END IF;
	END LOOP;
	RETURN conflicts;
END $$;
CREATE FUNCTION public.heddle_get(ids text[]) RETURNS TABLE(id text, rev bytea, seq bigint, graph text, phase text, owner text, due_in bigint, created bigint, updated bigint, holder bigint, name text, value text)
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
BEGIN
	RETURN QUERY SELECT t.id, t.rev, t.seq, t.graph, t.phase, t.owner, t.due - (extract(epoch FROM statement_timestamp()) * 1000000)::bigint,
		t.created, t.updated, NULL::bigint, l.name, l.value
	FROM "public".heddle_threads t LEFT JOIN LATERAL (SELECT * FROM "public".heddle_labels WHERE thread = t.ref OFFSET 0) l ON true
	WHERE t.id = ANY(ids);
END $$;
CREATE FUNCTION public.heddle_index_item(item bytea, padded integer, list public.halfvec[]) RETURNS void
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
		BEGIN
			DELETE FROM "public".heddle_item_vectors WHERE path = item;
			INSERT INTO "public".heddle_item_vectors SELECT padded, item, unnest(list);
		END $$;
CREATE FUNCTION public.heddle_label(thread_id text, names text[], hashes bigint[], vals text[]) RETURNS boolean
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
	target bigint;
BEGIN
	UPDATE "public".heddle_threads SET updated = (extract(epoch FROM statement_timestamp()) * 1000000)::bigint WHERE id = thread_id RETURNING ref INTO target;
	IF NOT FOUND THEN
		RETURN false;
	END IF;
	PERFORM "public".heddle_merge_labels(target, names, hashes, vals, 1, coalesce(cardinality(names), 0));
	RETURN true;
END $$;
CREATE FUNCTION public.heddle_merge_labels(target bigint, names text[], hashes bigint[], vals text[], first integer, last integer) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
	FOR j IN first .. last LOOP
		IF vals[j] = '' THEN
			DELETE FROM "public".heddle_labels WHERE thread = target AND name = names[j];
		ELSE
			INSERT INTO "public".heddle_labels (thread, name, hash, value) VALUES (target, names[j], hashes[j], vals[j])
			ON CONFLICT (thread, name) DO UPDATE SET hash = excluded.hash, value = excluded.value;
		END IF;
	END LOOP;
END $$;
CREATE FUNCTION public.heddle_read(thread_id text, low bytea, high bytea, most bigint, descending boolean) RETURNS TABLE(pos bytea, data bytea)
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
	target CONSTANT bigint := (SELECT ref FROM "public".heddle_threads WHERE id = thread_id);
BEGIN
	IF descending THEN
		RETURN QUERY SELECT r.pos, r.data FROM "public".heddle_records r
		WHERE thread = target AND r.pos BETWEEN low AND high ORDER BY r.pos DESC LIMIT most;
	ELSE
		RETURN QUERY SELECT r.pos, r.data FROM "public".heddle_records r
		WHERE thread = target AND r.pos BETWEEN low AND high ORDER BY r.pos LIMIT most;
	END IF;
END $$;
CREATE FUNCTION public.heddle_server_cascade() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$ BEGIN
		DELETE FROM "public".heddle_server_runs WHERE thread = old.id;
		DELETE FROM "public".heddle_server_events WHERE thread = old.id;
		RETURN NULL;
	END $$;
CREATE FUNCTION public.heddle_server_commit(ids text[], ifs bytea[], nexts bytea[], seqs bigint[], graphs text[], phases text[], owners text[], dues bigint[], createds bigint[], updateds bigint[], drop_ends integer[], froms bytea[], tos bytea[], put_ends integer[], keys bytea[], datas bytea[], label_ends integer[], names text[], hashes bigint[], vals text[], clock bigint, runs text[], run_owners text[], spares boolean[], replaces boolean[], starts boolean[], removes boolean[], requests bytea[], run_graphs text[], aheads bigint[], run_createds bigint[], expiries bigint[], oweds boolean[], events bytea[], spans bigint[], statuses text[], failures bytea[], at_rests boolean[], finals boolean[], OUT conflicts integer[], OUT rollbacks integer[], OUT marked integer[], OUT numbered integer[], OUT last_ids bigint[]) RETURNS record
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
DECLARE
	absent CONSTANT bytea := decode('00000000000000000000000000000000', 'hex');
	db_clock CONSTANT bigint := (extract(epoch FROM statement_timestamp()) * 1000000)::bigint;
	refs bigint[];
	revs bytea[];
	places tid[];
	cancels boolean[];
	passed int[];
	kept int[] := '{}';
	k int;
	target bigint;
BEGIN
	SELECT array_agg(t.ref ORDER BY i), array_agg(coalesce(t.rev, absent) ORDER BY i), array_agg(t.ctid ORDER BY i) INTO refs, revs, places
	FROM generate_subscripts(ids, 1) i LEFT JOIN LATERAL (SELECT ref, rev, ctid FROM "public".heddle_threads WHERE id = ids[i] FOR NO KEY UPDATE) t ON true;
	SELECT array_agg(i ORDER BY i) FILTER (WHERE verdict = 'pass'), array_agg(i) FILTER (WHERE verdict = 'conflict'),
		array_agg(i) FILTER (WHERE verdict = 'rollback'), array_agg(cancel ORDER BY i)
	INTO passed, conflicts, rollbacks, cancels
	FROM (
		SELECT i, cancel, CASE
			WHEN revs[i] = nexts[i] THEN 'resent'
			WHEN revs[i] <> ifs[i] THEN 'conflict'
			WHEN spares[i] AND EXISTS (SELECT FROM "public".heddle_server_runs WHERE thread = ids[i] AND (ended = 0 OR owed = 1 AND ended > clock - 86400000000) OFFSET 0) THEN 'conflict'
			WHEN requests[i] IS NOT NULL AND EXISTS (SELECT FROM "public".heddle_server_runs WHERE thread = ids[i] AND ended = 0 AND due <= aheads[i] OFFSET 0) THEN 'conflict'
			WHEN requests[i] IS NULL AND starts[i] AND (SELECT id = runs[i] AND status = 'pending' FROM "public".heddle_server_runs WHERE thread = ids[i] AND ended = 0 ORDER BY started = 0, due, id LIMIT 1) IS NOT TRUE THEN 'conflict'
			WHEN cancel AND NOT removes[i] AND NOT finals[i] THEN 'rollback'
			ELSE 'pass' END AS verdict
		FROM (
			SELECT i, CASE WHEN statuses[i] IS NOT NULL THEN
				(SELECT bool_or(name = 'heddle.cancel.rollback') FROM "public".heddle_labels WHERE thread = refs[i] AND name >= 'heddle.cancel' AND name < 'heddle.cancel/') END AS cancel
			FROM generate_subscripts(ids, 1) i OFFSET 0
		) asked OFFSET 0
	) sorted;
	FOREACH k IN ARRAY coalesce(passed, '{}') LOOP
		IF nexts[k] = absent THEN
			DELETE FROM "public".heddle_threads WHERE id = ids[k];
			DELETE FROM "public".heddle_records WHERE thread = refs[k];
			DELETE FROM "public".heddle_labels WHERE thread = refs[k];
			CONTINUE;
		ELSIF ifs[k] = absent THEN
			INSERT INTO "public".heddle_threads (id, rev, seq, graph, phase, owner, due, created, updated)
			VALUES (ids[k], nexts[k], seqs[k], coalesce(graphs[k], ''), coalesce(phases[k], ''), coalesce(owners[k], ''),
				db_clock + dues[k], coalesce(createds[k], db_clock), coalesce(updateds[k], db_clock))
			ON CONFLICT (id) DO NOTHING RETURNING ref INTO target;
			IF NOT FOUND THEN
				IF (SELECT rev FROM "public".heddle_threads WHERE id = ids[k]) IS DISTINCT FROM nexts[k] THEN
					conflicts := conflicts || k;
				END IF;
				CONTINUE;
			END IF;
			refs[k] := target;
		END IF;
		kept := kept || k;
		FOR j IN coalesce(drop_ends[k-1], 0) + 1 .. drop_ends[k] LOOP
			DELETE FROM "public".heddle_records WHERE thread = refs[k] AND pos BETWEEN froms[j] AND tos[j];
		END LOOP;
		FOR j IN coalesce(label_ends[k-1], 0) + 1 .. label_ends[k] LOOP
			IF vals[j] = '' THEN
				DELETE FROM "public".heddle_labels WHERE thread = refs[k] AND name = names[j];
			END IF;
		END LOOP;
	END LOOP;
	WITH moved AS (
		UPDATE "public".heddle_threads t SET rev = nexts[i], seq = seqs[i],
			graph = coalesce(graphs[i], graph), phase = coalesce(phases[i], phase), owner = coalesce(owners[i], owner),
			due = CASE WHEN graphs[i] IS NULL THEN due ELSE db_clock + dues[i] END,
			updated = CASE WHEN graphs[i] IS NULL THEN updated ELSE coalesce(updateds[i], db_clock) END
		FROM (SELECT i, places[i] AS place FROM unnest(kept) i OFFSET 0) c WHERE t.ctid = c.place
	)
	INSERT INTO "public".heddle_records (thread, pos, data)
	SELECT refs[i], keys[j], datas[j] FROM (SELECT i, generate_series(coalesce(put_ends[i-1], 0) + 1, put_ends[i]) j FROM unnest(kept) i) puts
	ON CONFLICT (thread, pos) DO UPDATE SET data = excluded.data;
	IF cardinality(names) > 0 THEN
		INSERT INTO "public".heddle_labels (thread, name, hash, value)
		SELECT refs[i], names[j], hashes[j], vals[j]
		FROM (SELECT i, generate_series(coalesce(label_ends[i-1], 0) + 1, label_ends[i]) j FROM unnest(kept) i) sets WHERE vals[j] <> ''
		ON CONFLICT (thread, name) DO UPDATE SET hash = excluded.hash, value = excluded.value;
	END IF;
	FOREACH k IN ARRAY kept LOOP
		IF replaces[k] OR removes[k] THEN
			UPDATE "public".heddle_server_threads SET cancelled_seq = -1 WHERE id = ids[k] AND (replaces[k] OR cancelled_seq > seqs[k]);
		END IF;
		IF removes[k] THEN
			DELETE FROM "public".heddle_server_events WHERE thread = ids[k] AND run = runs[k];
			DELETE FROM "public".heddle_server_runs WHERE id = runs[k] AND thread = ids[k];
		END IF;
	END LOOP;
	WITH started AS (
		INSERT INTO "public".heddle_server_threads AS s (id, seq, run, cancelled_seq, temporary, expires)
		SELECT ids[i], spans[i], CASE WHEN statuses[i] IS NULL THEN runs[i] ELSE '' END, CASE WHEN at_rests[i] THEN seqs[i] ELSE -1 END,
			(coalesce(expiries[i], 0) <> 0)::int, coalesce(expiries[i], 0)
		FROM unnest(kept) i WHERE starts[i]
		ON CONFLICT (id) DO UPDATE SET seq = s.seq + excluded.seq, run = excluded.run, cancelled_seq = greatest(s.cancelled_seq, excluded.cancelled_seq)
		RETURNING array_position(ids, id) AS i, seq
	), went_on AS (
		UPDATE "public".heddle_server_threads s SET seq = seq + spans[i], run = CASE WHEN statuses[i] IS NULL THEN run ELSE '' END,
			cancelled_seq = CASE WHEN at_rests[i] THEN seqs[i] ELSE cancelled_seq END
		FROM (SELECT i, (SELECT ctid FROM "public".heddle_server_threads WHERE id = ids[i]) AS place FROM unnest(kept) i WHERE NOT starts[i] AND runs[i] <> '' OFFSET 0) c
		WHERE s.ctid = c.place AND s.run = runs[i] RETURNING i, seq
	), counted AS (
		SELECT * FROM started UNION ALL SELECT * FROM went_on
	), put AS (
		INSERT INTO "public".heddle_server_events (thread, last_seq, first_seq, run, owner, format, ended, data)
		SELECT ids[i], seq, seq - spans[i] + 1, runs[i], run_owners[i], 2, CASE WHEN statuses[i] IS NULL THEN 0 ELSE clock END, events[i] FROM counted
	)
	SELECT array_agg(i), array_agg(seq) INTO numbered, last_ids FROM counted;
	IF cardinality(requests) > 0 THEN
		INSERT INTO "public".heddle_server_runs (id, thread, owner, graph, status, first_seq, last_seq, created, updated, due, started, ended, owed, data)
		SELECT runs[i], ids[i], run_owners[i], run_graphs[i], 'running', last_id - spans[i], 0, run_createds[i], clock, run_createds[i], clock, 0, oweds[i]::int, requests[i]
		FROM unnest(numbered, last_ids) c (i, last_id) WHERE requests[i] IS NOT NULL;
	END IF;
	FOR n IN 1 .. coalesce(cardinality(numbered), 0) LOOP
		k := numbered[n];
		IF starts[k] AND requests[k] IS NULL THEN
			UPDATE "public".heddle_server_runs SET status = 'running', ring = 0, updated = clock,
				first_seq = CASE WHEN started = 0 THEN last_ids[n] - spans[k] ELSE first_seq END, started = CASE WHEN started = 0 THEN clock ELSE started END
			WHERE id = runs[k];
		END IF;
		IF cancels[k] IS NOT NULL THEN
			DELETE FROM "public".heddle_labels WHERE thread = refs[k] AND name >= 'heddle.cancel' AND name < 'heddle.cancel/';
		END IF;
	END LOOP;
	IF cardinality(statuses) > 0 THEN
		WITH ending AS (
			SELECT i, last_id, (SELECT id FROM "public".heddle_server_runs WHERE thread = ids[i] AND ended = 0 AND id <> runs[i] ORDER BY started = 0, due, id LIMIT 1) AS next_run
			FROM unnest(numbered, last_ids) c (i, last_id) WHERE statuses[i] IS NOT NULL
		), finished AS (
			UPDATE "public".heddle_server_runs SET status = statuses[i], failure = failures[i], last_seq = last_id, updated = clock, ended = clock, ring = owed * clock, rung = 0
			FROM ending WHERE id = ANY(ARRAY(SELECT runs[i] FROM ending)) AND id || '' = runs[i] RETURNING i, owed
		), next AS (
			UPDATE "public".heddle_server_runs SET ring = due, rung = 0 WHERE id = ANY(ARRAY(SELECT next_run FROM ending)) RETURNING array_position(ids, thread) AS i
		)
		SELECT array_agg(i) INTO marked FROM (SELECT i FROM finished WHERE owed = 1 UNION ALL SELECT i FROM next) m;
	END IF;
END $$;
CREATE FUNCTION public.heddle_server_steps(ids text[], ifs bytea[], nexts bytea[], seqs bigint[], keys bytea[], datas bytea[], runs text[], run_owners text[], events bytea[], spans bigint[], OUT applied integer[], OUT numbered integer[], OUT last_ids bigint[]) RETURNS record
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
BEGIN
	WITH moved AS (
		UPDATE "public".heddle_threads t SET rev = nexts[c.i], seq = seqs[c.i]
		FROM (SELECT i, (SELECT ctid FROM "public".heddle_threads WHERE id = ids[i]) AS place FROM generate_subscripts(ids, 1) i OFFSET 0) c
		WHERE t.ctid = c.place AND t.rev = ifs[c.i] RETURNING t.ref, c.i
	), put AS (
		INSERT INTO "public".heddle_records (thread, pos, data) SELECT ref, keys[i], datas[i] FROM moved WHERE keys[i] IS NOT NULL
		ON CONFLICT (thread, pos) DO UPDATE SET data = excluded.data
	)
	SELECT array_agg(i) INTO applied FROM moved;
	WITH counted AS (
		UPDATE "public".heddle_server_threads s SET seq = s.seq + spans[c.i]
		FROM (SELECT i, (SELECT ctid FROM "public".heddle_server_threads WHERE id = ids[i]) AS place FROM unnest(applied) i OFFSET 0) c
		WHERE s.ctid = c.place AND s.run = runs[c.i] RETURNING s.seq, c.i
	), put AS (
		INSERT INTO "public".heddle_server_events (thread, last_seq, first_seq, run, owner, format, ended, data)
		SELECT ids[i], seq, seq - spans[i] + 1, runs[i], run_owners[i], 2, 0, events[i] FROM counted
	)
	SELECT array_agg(i), array_agg(seq) INTO numbered, last_ids FROM counted;
END $$;
CREATE FUNCTION public.heddle_step(thread_id text, if_rev bytea, next_rev bytea, next_seq bigint, new_pos bytea, new_data bytea) RETURNS boolean
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
BEGIN
	WITH moved AS (UPDATE "public".heddle_threads SET rev = next_rev, seq = next_seq WHERE id = thread_id AND rev = if_rev RETURNING ref)
	INSERT INTO "public".heddle_records (thread, pos, data) SELECT ref, new_pos, new_data FROM moved
	ON CONFLICT (thread, pos) DO UPDATE SET data = excluded.data;
	RETURN FOUND;
END $$;
CREATE FUNCTION public.heddle_steps(ids text[], ifs bytea[], nexts bytea[], seqs bigint[], keys bytea[], datas bytea[]) RETURNS integer[]
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
DECLARE
	applied int[];
BEGIN
	WITH moved AS (
		UPDATE "public".heddle_threads t SET rev = nexts[c.i], seq = seqs[c.i]
		FROM (SELECT i, (SELECT ctid FROM "public".heddle_threads WHERE id = ids[i]) AS place FROM generate_subscripts(ids, 1) i OFFSET 0) c
		WHERE t.ctid = c.place AND t.rev = ifs[c.i] RETURNING t.ref, c.i
	), put AS (
		INSERT INTO "public".heddle_records (thread, pos, data) SELECT ref, keys[i], datas[i] FROM moved
	)
	SELECT array_agg(i) INTO applied FROM moved;
	RETURN applied;
END $$;
CREATE FUNCTION public.river_job_state_in_bitmask(bitmask bit, state public.river_job_state) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT CASE state
        WHEN 'available' THEN get_bit(bitmask, 7)
        WHEN 'cancelled' THEN get_bit(bitmask, 6)
        WHEN 'completed' THEN get_bit(bitmask, 5)
        WHEN 'discarded' THEN get_bit(bitmask, 4)
        WHEN 'pending'   THEN get_bit(bitmask, 3)
        WHEN 'retryable' THEN get_bit(bitmask, 2)
        WHEN 'running'   THEN get_bit(bitmask, 1)
        WHEN 'scheduled' THEN get_bit(bitmask, 0)
        ELSE 0
    END = 1;
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.heddle_item_vectors (
    width integer NOT NULL,
    path bytea NOT NULL,
    embedding public.halfvec NOT NULL
);
ALTER TABLE ONLY public.heddle_item_vectors REPLICA IDENTITY FULL;
CREATE TABLE public.heddle_items (
    ttl bigint NOT NULL,
    created bigint NOT NULL,
    updated bigint NOT NULL,
    expires bigint,
    indexed_dims integer,
    path bytea NOT NULL,
    rev bytea NOT NULL,
    data bytea NOT NULL,
    vectors bytea
);
ALTER TABLE ONLY public.heddle_items ALTER COLUMN vectors SET STORAGE EXTERNAL;
CREATE TABLE public.heddle_labels (
    thread bigint NOT NULL,
    hash bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.heddle_records (
    thread bigint NOT NULL,
    pos bytea NOT NULL,
    data bytea NOT NULL
);
ALTER TABLE ONLY public.heddle_records ALTER COLUMN data SET STORAGE EXTERNAL;
CREATE TABLE public.heddle_server_assistants (
    id text NOT NULL COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C",
    shared bigint NOT NULL,
    graph text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    created bigint NOT NULL,
    updated bigint NOT NULL
);
CREATE TABLE public.heddle_server_crons (
    id text NOT NULL COLLATE pg_catalog."C",
    thread text COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C",
    assistant text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    next bigint NOT NULL,
    until bigint NOT NULL,
    created bigint NOT NULL,
    updated bigint NOT NULL,
    data bytea NOT NULL
);
CREATE TABLE public.heddle_server_events (
    thread text NOT NULL COLLATE pg_catalog."C",
    last_seq bigint NOT NULL,
    first_seq bigint NOT NULL,
    run text NOT NULL COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C",
    data bytea NOT NULL,
    format bigint DEFAULT 1 NOT NULL,
    ended bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.heddle_server_runs (
    id text NOT NULL COLLATE pg_catalog."C",
    thread text NOT NULL COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C",
    graph text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    first_seq bigint NOT NULL,
    last_seq bigint NOT NULL,
    created bigint NOT NULL,
    updated bigint NOT NULL,
    due bigint NOT NULL,
    started bigint NOT NULL,
    ended bigint NOT NULL,
    owed bigint DEFAULT 0 NOT NULL,
    data bytea NOT NULL,
    ring bigint DEFAULT 0 NOT NULL,
    rung bigint DEFAULT 0 NOT NULL,
    failure bytea
);
CREATE TABLE public.heddle_server_threads (
    id text NOT NULL COLLATE pg_catalog."C",
    seq bigint DEFAULT 0 NOT NULL,
    cancelled_seq bigint DEFAULT '-1'::integer NOT NULL,
    temporary bigint DEFAULT 0 NOT NULL,
    expires bigint DEFAULT 0 NOT NULL,
    run text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.heddle_server_versions (
    assistant text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    data bytea NOT NULL
);
CREATE TABLE public.heddle_threads (
    ref bigint NOT NULL,
    seq bigint NOT NULL,
    created bigint NOT NULL,
    updated bigint NOT NULL,
    due bigint,
    rev bytea NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    graph text NOT NULL COLLATE pg_catalog."C",
    phase text NOT NULL COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C"
)
WITH (fillfactor='80');
ALTER TABLE public.heddle_threads ALTER COLUMN ref ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.heddle_threads_ref_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.heddle_versions (
    component text NOT NULL,
    version integer NOT NULL
);
CREATE TABLE public.river_job (
    id bigint NOT NULL,
    state public.river_job_state DEFAULT 'available'::public.river_job_state NOT NULL,
    attempt smallint DEFAULT 0 NOT NULL,
    max_attempts smallint DEFAULT 25 NOT NULL,
    attempted_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    finalized_at timestamp with time zone,
    scheduled_at timestamp with time zone DEFAULT now() NOT NULL,
    priority smallint DEFAULT 1 NOT NULL,
    args jsonb NOT NULL,
    attempted_by text[],
    errors jsonb[],
    kind text NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    queue text DEFAULT 'default'::text NOT NULL,
    tags character varying(255)[] DEFAULT '{}'::character varying[] NOT NULL,
    unique_key bytea,
    unique_states bit(8),
    CONSTRAINT finalized_or_finalized_at_null CHECK ((((finalized_at IS NULL) AND (state <> ALL (ARRAY['cancelled'::public.river_job_state, 'completed'::public.river_job_state, 'discarded'::public.river_job_state]))) OR ((finalized_at IS NOT NULL) AND (state = ANY (ARRAY['cancelled'::public.river_job_state, 'completed'::public.river_job_state, 'discarded'::public.river_job_state]))))),
    CONSTRAINT kind_length CHECK (((char_length(kind) > 0) AND (char_length(kind) < 128))),
    CONSTRAINT max_attempts_is_positive CHECK ((max_attempts > 0)),
    CONSTRAINT priority_in_range CHECK (((priority >= 1) AND (priority <= 4))),
    CONSTRAINT queue_length CHECK (((char_length(queue) > 0) AND (char_length(queue) < 128)))
);
CREATE SEQUENCE public.river_job_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.river_job_id_seq OWNED BY public.river_job.id;
CREATE UNLOGGED TABLE public.river_leader (
    elected_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    leader_id text NOT NULL,
    name text DEFAULT 'default'::text NOT NULL,
    CONSTRAINT leader_id_length CHECK (((char_length(leader_id) > 0) AND (char_length(leader_id) < 128))),
    CONSTRAINT name_length CHECK ((name = 'default'::text))
);
CREATE TABLE public.river_migration (
    line text NOT NULL,
    version bigint CONSTRAINT river_migration_version_not_null1 NOT NULL,
    created_at timestamp with time zone DEFAULT now() CONSTRAINT river_migration_created_at_not_null1 NOT NULL,
    CONSTRAINT line_length CHECK (((char_length(line) > 0) AND (char_length(line) < 128))),
    CONSTRAINT version_gte_1 CHECK ((version >= 1))
);
CREATE TABLE public.river_notification (
    id bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    payload text NOT NULL,
    topic text NOT NULL,
    CONSTRAINT topic_length CHECK (((length(topic) > 0) AND (length(topic) < 128)))
);
CREATE SEQUENCE public.river_notification_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.river_notification_id_seq OWNED BY public.river_notification.id;
CREATE TABLE public.river_queue (
    name text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    paused_at timestamp with time zone,
    updated_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
ALTER TABLE ONLY public.river_job ALTER COLUMN id SET DEFAULT nextval('public.river_job_id_seq'::regclass);
ALTER TABLE ONLY public.river_notification ALTER COLUMN id SET DEFAULT nextval('public.river_notification_id_seq'::regclass);
INSERT INTO public.heddle_item_vectors VALUES (384, '\x636c65617200616e6e00006672756974', '[1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]');
INSERT INTO public.heddle_item_vectors VALUES (384, '\x636c65617200616e6e000074726565', '[0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]');
INSERT INTO public.heddle_items VALUES (0, 1798285736728078, 1798285736728078, NULL, NULL, '\xfe00626c6f622d6f776e6572730000636c65617220666f726b6564', '\x2768c22f0b414aba03553c0bae9c3aca', '\x014976c5057b7d0a7b2264617461223a225131465255306b7a51553558553149305544637a4e6c424d546b6c515656705857444d3d227d', NULL);
INSERT INTO public.heddle_items VALUES (0, 1798285736728998, 1798285736728998, NULL, NULL, '\xfe00626c6f627300636c65617220666f726b6564000064396463373131386530363531306630356233633561303639616236353130622e362e30', '\xe23a9c0bc24aeea8dc60b40b3c4934aa', '\x01f6a547d57b7d0a7b2264617461223a2241484e6a5957372f227d', NULL);
INSERT INTO public.heddle_items VALUES (0, 1798285736260917, 1798285736260917, NULL, 3, '\x636c65617200616e6e00006672756974', '\x7ee6389535586fbcad01c9e960f81459', '\x013f2665107b7d0a7b2274657874223a2262616e616e61227d', '\x015ec397b1030000000000803f0000000000000000');
INSERT INTO public.heddle_items VALUES (3153596400000000, 1798285736260934, 1798285736260934, 4951882136260000, 3, '\x636c65617200616e6e000074726565', '\x2556a6a76f3580f55f0a1c892676c1b1', '\x01ad0f15d47b226669656c6473223a5b227469746c65225d7d0a7b227469746c65223a226265656368227d', '\x01f9b8683603000000000000000000803f00000000');
INSERT INTO public.heddle_items VALUES (0, 1798285736782179, 1798285736782179, NULL, NULL, '\xfe00626c6f622d6f776e65727300007365616c656420666f726b6564', '\xc55350ca806a32533c9c4309091a44e6', '\x02af8cdc7167383785fe7bb6f11f07ed8bec33c61fa4b03d46cfe6026633b0bface13a92cdb78639108c2bb106143f0bcd5d7c359f03c2c55e290eac0312c5830a6f2a3a7e21cff9d18a6d207a279301178c70b67215fa6c105093427c0c165b428fbc0c02adedbd25e09b110daf7ec2757ce9572ed46529ff0969d0e703a285c83551dda4fbf6c4a5817776b0', NULL);
INSERT INTO public.heddle_items VALUES (0, 1798285736782919, 1798285736782919, NULL, NULL, '\xfe00626c6f6273007365616c656420666f726b6564000033326135376236663534303330656634353965343234633931646163346138302e362e30', '\x59eae1d5740a432b480a27dc2eff8dde', '\x02af8cdc71b1a0ef8794e13ec1d4c41640741fee26d1f2bde82d92a7e0c2108820bb41f126f302047794b6d2e0bee14d488cd04de02c887d39a3003da39eea357c21bb235ffdd9de9e1496f3d6d48d324851b3bdb669a974e41d215db8bc7f9def7814ba403f02c2ab91653da611042172', NULL);
INSERT INTO public.heddle_items VALUES (0, 1798285736277493, 1798285736277493, NULL, 0, '\x7365616c656400616e6e00006672756974', '\x6c5f20895659fca7f301afc6488a5ec5', '\x02af8cdc71935a703ba8195eac777a629b6b6601a3f6d0faf0dad3c9958a09c725088e07327d1685dbca415a6b298328c93cdd3906', '\x02af8cdc71008a7df4a62260bad4ebe5e903a023ed6e89424b12be22ba45dfeaaa1b836c261b02c26bacda98c5489af467');
INSERT INTO public.heddle_items VALUES (3153596400000000, 1798285736277509, 1798285736277509, 4951882136277000, 0, '\x7365616c656400616e6e000074726565', '\xc2bf9166113d249cb9ea4723b4528b0d', '\x02af8cdc71ce0b25b33387f4dbaa217542bdb83006d3a924426adaabeaa2c3d0542c4ccd3522d79589629917eb844d5eb92ecd50f17c5a2756b2edbbbd519821b1a5464e70c1c9', '\x02af8cdc7130ce74c9d5e9d0c2cb1be6ad2b519327b07c7bd716590ab45595c42432e84573289e04e0c56b0b9f8e0f8fa2');
INSERT INTO public.heddle_labels VALUES (1, 5503242138157453892, 'meta.plan', '"served"');
INSERT INTO public.heddle_labels VALUES (1, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (2, 5503242138157453892, 'meta.plan', '"served"');
INSERT INTO public.heddle_labels VALUES (2, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (1, 6206663218561253881, 'meta.graph_id', '"shop"');
INSERT INTO public.heddle_labels VALUES (1, -7854937267096552908, 'meta.assistant_id', '"00000000-0000-4000-8000-000000000001"');
INSERT INTO public.heddle_labels VALUES (1, -5788207115360710377, 'state.mode', '"ask"');
INSERT INTO public.heddle_labels VALUES (2, -7854937267096552908, 'meta.assistant_id', '"00000000-0000-4000-8000-000000000001"');
INSERT INTO public.heddle_labels VALUES (2, 6206663218561253881, 'meta.graph_id', '"shop"');
INSERT INTO public.heddle_labels VALUES (3, -5524955578802838997, 'meta.plan', '"clear"');
INSERT INTO public.heddle_labels VALUES (3, -616840452620039763, 'heddle.ttl', '{"after_ns":3153600000000000000,"keep_latest":true}');
INSERT INTO public.heddle_labels VALUES (3, 4468480349319490080, 'heddle.ttl.class', '32');
INSERT INTO public.heddle_labels VALUES (3, -3421358799448296193, 'state.mode', '""');
INSERT INTO public.heddle_labels VALUES (4, -5788207115360710377, 'state.mode', '"ask"');
INSERT INTO public.heddle_labels VALUES (5, 7883527968160816729, 'state.mode', '"sleep"');
INSERT INTO public.heddle_labels VALUES (7, -3421358799448296193, 'state.mode', '""');
INSERT INTO public.heddle_labels VALUES (7, -616840452620039763, 'heddle.ttl', '{"after_ns":3153600000000000000,"keep_latest":true}');
INSERT INTO public.heddle_labels VALUES (7, 4468480349319490080, 'heddle.ttl.class', '32');
INSERT INTO public.heddle_labels VALUES (7, 2749558637016031802, 'meta.plan', '"sealed"');
INSERT INTO public.heddle_labels VALUES (8, -5788207115360710377, 'state.mode', '"ask"');
INSERT INTO public.heddle_labels VALUES (9, 7883527968160816729, 'state.mode', '"sleep"');
INSERT INTO public.heddle_records VALUES (1, '\x0100eb01', '\x0202000199a94d5baf8cdc71e8e20a8773a4fcfed633ba6c080272ff3eedef6def45576fa72b8d961930ec596e37255f8b23daadc21481cd8a8b3d02810a54fd04701c8ffc987b16d71b913bc720a24c3574068047e983b1b6782bc0b957d61ced3ced6acd55e7995160dc266bb709f0a1694254b4169ce905eedad6c3c33676693a36dcdf7be1a42267bd5c830736d311d22b1d01be3972ced1580566fb123d4f2c0352146908dc081863858f8aa34a2addb2a186442bdd444bf8427c59f9d29e9f0a22bec7b4698d161c1d4ff40ad5b31194f4608380a3fe4c283c7a191e609f7c5257a94b2ee2211be6547ed4bf15884c8345ebe95044b4b3fd7d6804427ba12cb5d8c0eb4bcdc21ecfe76006e5ede326417961fa1a7d35bffc388cb3a43fec97a96132bdce67866a582877d335fc97a447de175ea648f21fd2bd8dc8fc01bf4206a9078aced03114a921031cd0d2c16a15cd636b813601b0590ff6eb42c991b739');
INSERT INTO public.heddle_records VALUES (1, '\x02b064be400941b90dfed1c0a0a70534', '\x01020001f0af8c9baf8cdc716d32cb1888e58a619c5d1c461757a411a17a5f61038cbcbad1858ab07167b6');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb02', '\x010200019673ae5baf8cdc71f8f5eeae7809f04b7a525645972bdac0824fd8d59c5e9d7a99fef7305e2326271b0809cce640ce48f74a0d2e4b9ded1fdf43974035df4bf9d258cb59aade7e4507652850ad32a5ba4b1856811483925674b55d1192b9602e593cd9063672086de431cafb578f0af1b4b84774839c7dea14f250c49da6816fb0b2b8deda98267aa17cb1629b2ea2f890d4b4493052ed4dee661e06e6647aa410a218d3838304b1a95e');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb03', '\x01020001d9dbb7b5af8cdc7165669f0fa3e1fd21519bbacaf76751ee64989cf0a2eeca2628ffa579df19efd059eb08c8270274d93e70ec474d86c8bd17b20dd5416ad881c0f23ddf5c25bd4283b5543803b5412758db5e70305fe78a5f2abe84c3dec8d55691eef51f95c3ad691f19cf9e01a129d746367598f8281843558a89708db852f78731');
INSERT INTO public.heddle_records VALUES (1, '\x03280d44ab1e9f79b5cce2dd4f58f5fe', '\x01020001d5f4e7f8af8cdc715d5963a71bd3c0413e8f2f03feced2af6b88434c1b8f63cc88d1ac3b91cc7c6eb2020013f16c96f6');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb04', '\x01020001c95c8e84af8cdc71ee06fa4f41e66ce4e1a8c11f419eaafa17ac5b8c85fb8d450e73ecc3c2d95a2a1206d2d31b3453bc68401da408ee033d6e01f1fecfec19909f93ac0a2fea5db4d369d374d3e50f0008069259386399f5f68ae60c36a568379d6ea733e85ebe3b421b08f8b8574a1ee7e525db4c13d9606790f879b7bbf0b81f5e4b27eeee38bdac315e87603547a752567e9102737a0ab08061757c1909c257f3a3e1391787c63c8e72118ced46287a0972c65e669acf430b228070003721d0c3ec7bbdce3fd2e43e8417225ad615ef5c6a8c73890211a34cbcbca4cbf732da08cb88830a224067d5d0e4f7a7e61a63d603e6f5eb3eb3915a3abe2e1c5f03f8dd42fcdbbd1c7e18e461e4eed156438db5c361cfe96b8e6b8f64288f31ad2cfd2d8c2546f6b9411bdebf2851d02177a6f35735fadaf186db81b831cbf360e75f521e660583b21a072d83f5d0e523f925f56f849e0fc576d0fa8cbd5c1dfae0ec5b39d315263d556d316bff1443b3eb9d111df56606335baf98908005f726f47f7d3e53a38718d8d612b8858bdb27b9bf5185603c971864cf977fd201623a683f39d12a2826976b0acbe4d5340291a6c2f0e77cd3b2e820e450b05bbd08035514e25f7106b37e0f9e08d7088181d58bc3c904f23be0e30b41b7176d2326642e95758d37590402c01e717b7114e15fb58627b583735e484694f64fa81118e6ddc27178cd18575924773b4c9a45a2f8edb15334f82b1a427160405974a8fcb1b9561a6bc30db2ae3a850cd3ccbc3663afef81496807be8f03401e4d6282acdb285be29f0ec821ea0b2eebcf72993e531ac9c2487cecd0c8ea5b6480f40251501cbe511b03409979986b2ef4c6bea53cdfe546b3abad4c6b7012dd9cef7401cb039a2e12c2ad03e49ebe39b002a0046026870dc629759c9d61f73f08dfb8b5cfd24485977c41ccc24f76cb94144c44da89d78675e8f9c8f08d04b8c569eb310c3e7c0af249c979b204d5ac9112efeda532daf8a492450f654fa6764e97792e68493cdfcfe6435dfd6e83ead265781a370859352a8ac8e83c20055ce24a332e262c9eca6b1a956bf4889d23c03cafe146adb1b7ddac3f079c8b61f8440c0a911ef8132c14b042bb23169ebed91868102213ae5f5c2dacec77df79e9be0527282132b5b1056372f594d967d39df843c1');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb05', '\x0102000110c3750faf8cdc7147949f1625755b40254564811fe0c4a370868060f4840e077fb566e75892bcad3c0f68ab3cbd20ce5ec8ebf80321a4ec6fab57cd26e224866b1b100331a5aae5a0a7951d431748d8b7cdde0837e81e357b1a34e6ddf87eee35e540d2f53b29a3d071369b743b1e505d1a8de217dcf460ceb9e3b83c8c60423b1564823e5427a2534c654dba659ea5841273b28f26ac622346b89136f5a1f72d2a37a08090b5c6dcc28d1c6214b8cbe127bc0b8b9f9679b7c3b7592a9b3dbcb9bfa7fe6a5f62a86f721b276134e5699a57a889399170df13c3713e4ea59bc4b2c25adb1b1d326c83ec8c2896575a6c909d748c8d1ec0dc752f484dcef14cbc197e9df0e0dd3ec07a9c29385b68f1cca6b75594ab412147855ca1eca9d612a7848cd7cf97c15e70f6ec50c13b1450b871498562f7fead4add61349cf41cd2e11691f46564215793846f4d4b600d21075ca4370d4a382e50b3776a3805d03e8072c38853fcb7c98df867bdc5dd4393e9d78d0be35d8a0a520bdba23d332be07375092c5dc857b55583bee678406e1d081a556da45b5f2ba385');
INSERT INTO public.heddle_records VALUES (1, '\x06aff002b198b28f6b928eb66737427700fa06', '\x01020001176aea27af8cdc71b0a36243996e0da9a02f426e6c5551d7d01786ea31bcec21332d6323f0c8d2192bf00a9458a5211ce6d059b32aace0e36d2185de9e36ff1c52f41fc9211afe6a9784f1dbe05bfc7617ff2a58f7575f10b91cbc0e4e348d2c9af87cdebca44d970b9e4832a48f721cd3c53e34159f3a9218a2135d7828a41ad72928839cecc11c047b2e');
INSERT INTO public.heddle_records VALUES (1, '\x06aff002b198b28f6b928eb66737427700fa07', '\x01020001b68c23f6af8cdc715c384a1c57c19038131f4b169efb4b2e4e834510d7c850b092fd618e50743a6ac4008d85a175c6d18408c7b365fcd6577087361b75c7108b0de7d7323b3878b832a9f945edc0852e6eec10df9b4716ad2f57f27f43edaa4227b7ab5a6c3cb8bf5939c69a3924030e1a1297f021f68093e3c69cd189dc831118a0a7d64a91');
INSERT INTO public.heddle_records VALUES (1, '\x0500f80700f308', '\x01020001e9458ff7af8cdc714950a598eec36ff1530e06de7519176648eeafa43b8af44e75e2bfd8afdeea3df716fc21e94eb70386120f6942c6cdf2da28b99c6b58a98d64222bf74ca15bd14380c91917b9562aa3f0ec1770cb6f');
INSERT INTO public.heddle_records VALUES (1, '\x0500f80700f309', '\x0102000102da63d3af8cdc717d5dc1b6ab10c33582cef98d9169bff67624e02f41bdaf82838c5c6b5025053ad9efbe9a0c5ace643ffd845cec51affccaee4b3fd74d07c9961af84216bf8acbc3f647b0066e55a49368164b9d2a8acd9a943e614b2270823c9918c1612aa36d2746573b245e445c0e0b810a769c08090cdeee0064434132c4d801fe2870e0012d2d31ff45ad555fa94485c17376e2a046ef80a6734cb198645845c2906b6a3751d551482d314f45eb1fab336d3e4f410582f9');
INSERT INTO public.heddle_records VALUES (1, '\x0500f80500f30a', '\x010200013dba9087af8cdc71a005e9ca06c4d29cece5af324c23b6601519cd3f8406421ba9cc3eca909ec5da3559d70cf4724eb97199181bf8248efadc5b924af0cf74c38664057521efa390ba7c20c7aba885895e995b9da54ce9e19d4664e63a8bc8eacff85ffb63022d53a9d1da6496bf3b352788cc60fedd820d3b19e07316163b21c922586f338d8da2ff435d680e788b5eab9e418032302bcdb223bd0f9e576abdd40ccd648bb71ee52f99d70750f0357524572bd952d24910ea0704bd');
INSERT INTO public.heddle_records VALUES (3, '\x0100eb01', '\x010000011d50d90ba40165666972737402f503a201a1676368616e6e656c452277656222024c7b2274656e616e74223a377d0601');
INSERT INTO public.heddle_records VALUES (3, '\x0100eb0b', '\x01000001d2254f80a401782466663733343435632d393733382d343738382d383239382d37646363323761306236656303a201a16262794522616e6e22024c7b2274656e616e74223a377d04a3016b696e74657272757074656402a16a73746174652e6d6f6465652261736b2204050602');
INSERT INTO public.heddle_records VALUES (3, '\x0100eb10', '\x01000001b10c9cbba401782437393339653839342d393038612d343439322d383263372d64616236346363376262383903a1024c7b2274656e616e74223a377d04a3016469646c6502a16a73746174652e6d6f6465652261736b22040f0604');
INSERT INTO public.heddle_records VALUES (3, '\x0100eb19', '\x0100000145409b78a401782436633235646161382d356330362d346130632d383737662d34383334613262316533356403a1024c7b2274656e616e74223a377d04a3016469646c6502a16a73746174652e6d6f64656222220418180604');
INSERT INTO public.heddle_records VALUES (3, '\x02a7937b64b8caa58f03721bb6bacf5c', '\x01000001001abc0aa10101');
INSERT INTO public.heddle_records VALUES (3, '\x03280d44ab1e9f79b5cce2dd4f58f5fe', '\x01000001549b2ba5a101492277656c636f6d6522');
INSERT INTO public.heddle_records VALUES (3, '\x0500f80500f30a', '\x01000001a1c9f064a301010381a3020303a30166726576696577051b0006638806839aff061902560881a801782036623934623565343635353535363733316138633539393734313130356463620267617070726f7665036c7265766965772f636865636b0466726576696577054a22536869702069743f2206517b2274797065223a22737472696e67227d071b001197b6be471cf20844226e6f2205a10103');
INSERT INTO public.heddle_records VALUES (3, '\x0500f80500f30c', '\x0100000133d80f82a2010b0281a3017820366239346235653436353535353637333161386335393937343131303564636202452279657322030b');
INSERT INTO public.heddle_records VALUES (3, '\x0500f80700f308', '\x010000014d8ab372a201010481a2017820663935633833313739656230663330643331366539316330336161663939303802482263686172676522');
INSERT INTO public.heddle_records VALUES (3, '\x0500f80700f309', '\x010000019f3773c3a301010381a3020303a30165636865636b051b0006638806839b27061901da0881a801782036623934623565343635353535363733316138633539393734313130356463620267617070726f7665036c7265766965772f636865636b0466726576696577054a22536869702069743f2206517b2274797065223a22737472696e67227d071b001197b6be471cf20844226e6f2205a10103');
INSERT INTO public.heddle_records VALUES (3, '\x0500f81400f315', '\x01000001a0dfe376a201100481a2017820643963623638343565383630663637326336326137633836393639373266353802482263686172676522');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb02', '\x01000001389a1324a7015001a2b22eb93d700080000000081593ba0320040105010a81a201600481826058525b2263656e7473222c226c617267657374222c226c6f67222c226d65737361676573222c226d6f6465222c226e6f7465222c2270726f66696c65222c227363616e222c2273746f636b222c2274616773225d0b81a101695f5f73746172745f5f11f5');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb03', '\x01000001523c6b4aa6015001a2b22eb93d7000800000000edcdcb6025001a2b22eb93d700080000000081593ba050107010981a401695f5f73746172745f5f0282a201646d6f646504818260452261736b22a201647363616e04818260583b7b22686564646c655f626c6f62223a226439646337313138653036353130663035623363356130363961623635313062222c2273697a65223a367d051b000663880683971d06070b81a1016474616b65');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb04', '\x010000016e5a36eba7015001a2b22eb93d70008000000012da7c5f025001a2b22eb93d7000800000000edcdcb60301050107020981a4016474616b650284a401636c6f670201030304818260462274616b6522a2016474616773048182604e5b2267696674222c2261736b225da4016770726f66696c65020403070481826058297b2261646472657373223a7b2263697479223a2254726f6d73c3b8227d2c226f6c64223a6e756c6c7da401686d6573736167657302020303048382782438336663623639642d646132322d343163312d616466632d31373836326633633733353658aa7b2274797065223a2268756d616e222c226964223a2238336663623639642d646132322d343163312d616466632d313738363266336337333536222c22636f6e74656e74223a5b7b2274797065223a2274657874222c2274657874223a2241206c616d702c20706c656173652e227d2c7b2274797065223a22696d616765222c226d696d655f74797065223a22696d6167652f706e67222c22626173653634223a224151493d227d5d7d82782462363864386266312d656536342d343663372d393731622d643463373563663465643834589e7b2274797065223a226169222c226964223a2262363864386266312d656536342d343663372d393731622d643463373563663465643834222c22636f6e74656e74223a22222c22746f6f6c5f63616c6c73223a5b7b226964223a2263616c6c5f31222c226e616d65223a227072696365222c2261726773223a7b226974656d223a226c616d70227d2c2274797065223a22746f6f6c5f63616c6c227d5d7d82782463373763376431622d616361352d343962302d613463622d39346631373933636562663158847b2274797065223a22746f6f6c222c226964223a2263373763376431622d616361352d343962302d613463622d393466313739336365626631222c226e616d65223a227072696365222c22636f6e74656e74223a223435222c22746f6f6c5f63616c6c5f6964223a2263616c6c5f31222c22737461747573223a2273756363657373227d051b0006638806839895061901730b83a101656c6162656ca201647069636b0382604131a201647069636b0382604132');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb05', '\x010000016f33f5dba9015001a2b22eb93e700080000000154ddefc025001a2b22eb93d70008000000012da7c5f0302050107030983a401656c6162656c0281a401636c6f67020103030481826047226c6162656c22051b0006638806839a560612a401647069636b0284a401636c6f67020103030481826047227069636b3122a3016563656e747303020481826043313030a4016573746f636b02030305048182657069636b314131a301676c6172676573740302048182604131051b0006638806839a6a061818a401647069636b0284a401636c6f67020103030481826047227069636b3222a3016563656e747303020481826043323030a4016573746f636b02030305048182657069636b324132a301676c6172676573740302048182604132051b0006638806839a8206140a82a2016563656e74730481826043333030a201676c6172676573740481826041320b81a2016672657669657702020d81a30182656c6162656c667265766965770264736869700381656c6162656c');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb0e', '\x010000012ba175dca8015001a2b22eb93f7000800000003849ce5f025001a2b22eb93e700080000000154ddefc0303050b07040981a401667265766965770281a401636c6f67020103030481826046227965733122051b0006638806839ef6061901f00b81a101647368697013a166726576696577824f98cfeefd95b686c9ac0d09a5e8b2df0d');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb0f', '\x01000001a8dd1663a7015001a2b22eb93f7000800000003c7cd7be025001a2b22eb93f7000800000003849ce5f0304050b07050981a40164736869700281a401636c6f67020103030481826046227368697022051b000663880683a0f9060313a166726576696577824f98cfeefd95b686c9ac0d09a5e8b2df0d');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb11', '\x01000001e304d555a9015001a2b22eb940700080000000451632f8025001a2b22eb93d70008000000012da7c5f03020402051007030981a10281a201646d6f6465048182604222220b83a101656c6162656ca201647069636b0382604131a201647069636b03826041320f81a1016474616b65');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb12', '\x010000011845341fa9015001a2b22eb9407000800000004bc450de025001a2b22eb940700080000000451632f80303051007040983a401656c6162656c0281a401636c6f67020103030481826047226c6162656c22051b000663880683a35f060da401647069636b0284a401636c6f67020103030481826047227069636b3122a3016563656e747303020481826043313030a4016573746f636b02030305048182657069636b314131a301676c6172676573740302048182604131051b000663880683a36d0609a401647069636b0284a401636c6f67020103030481826047227069636b3222a3016563656e747303020481826043323030a4016573746f636b02030305048182657069636b324132a301676c6172676573740302048182604132051b000663880683a37706100a82a2016563656e74730481826043333030a201676c6172676573740481826041320b81a2016672657669657702020d81a30182656c6162656c667265766965770264736869700381656c6162656c');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb17', '\x0100000188da1dbba8015001a2b22eb9407000800000005eb5dd08025001a2b22eb9407000800000004bc450de0304051007050981a401667265766965770281a401636c6f67020103030481826049226368617267653122051b000663880683a3a80618410b81a101647368697013a166726576696577824f55e727fca18e8425a13b110dfc827716');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb18', '\x01000001ebb6d787a7015001a2b22eb94070008000000062d706b6025001a2b22eb9407000800000005eb5dd080305051007060981a40164736869700281a401636c6f67020103030481826046227368697022051b000663880683a405060413a166726576696577824f55e727fca18e8425a13b110dfc827716');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb1a', '\x010000019182cd1ca9015001a2b22eb940700080000000686e4d36025001a2b22eb94070008000000062d706b60306040205181907070981a40164736869700283a4016573746f636b02030306048182657069636b31f6a3016563656e74730301048182604131a401636c6f67020103040505051b000663880683a43306040f81a101647368697013a166726576696577824f55e727fca18e8425a13b110dfc827716');
INSERT INTO public.heddle_records VALUES (3, '\x0655e727fca18e8425a13b110dfc827700fa13', '\x010000011666f510a8015001a2b22eb9407000800000004dd590bc0320040105100882646d6f6465636c6f670a81a2016004818260565b2263616c6c73222c226c6f67222c226d6f6465225d0b81a101695f5f73746172745f5f1282824f0000000000000000000000000000001200');
INSERT INTO public.heddle_records VALUES (3, '\x0655e727fca18e8425a13b110dfc827700fa14', '\x0100000169aecee7a7015001a2b22eb94070008000000050ac71d0025001a2b22eb9407000800000004dd590bc051007010981a301695f5f73746172745f5f051b000663880683a3b106010b81a10165636865636b1282824f0000000000000000000000000000001200');
INSERT INTO public.heddle_records VALUES (3, '\x0655e727fca18e8425a13b110dfc827700fa16', '\x010000012b9e50aba8015001a2b22eb9407000800000005a115572025001a2b22eb94070008000000050ac71d00301051007020981a40165636865636b0282a3016563616c6c730302048182604131a401636c6f67020103030481826049226368617267653122051b000663880683a3c806140a81a2016563616c6c730481826041311282824f0000000000000000000000000000001200');
INSERT INTO public.heddle_records VALUES (3, '\x0698cfeefd95b686c9ac0d09a5e8b2df00fa06', '\x01000001cdce8bd0a8015001a2b22eb93e7000800000001a55e7780320040105010882646d6f6465636c6f670a81a2016004818260565b2263616c6c73222c226c6f67222c226d6f6465225d0b81a101695f5f73746172745f5f1282824f0000000000000000000000000000000500');
INSERT INTO public.heddle_records VALUES (3, '\x0698cfeefd95b686c9ac0d09a5e8b2df00fa07', '\x010000019db5c65ba7015001a2b22eb93e7000800000001f463973025001a2b22eb93e7000800000001a55e778050107010981a301695f5f73746172745f5f051b0006638806839b0b06010b81a10165636865636b1282824f0000000000000000000000000000000500');
INSERT INTO public.heddle_records VALUES (3, '\x0698cfeefd95b686c9ac0d09a5e8b2df00fa0d', '\x0100000176a5bfaba8015001a2b22eb93f7000800000003587eaad025001a2b22eb93e7000800000001f4639730301050b07020981a40165636865636b0282a3016563616c6c730302048182604131a401636c6f67020103030481826046227965733122051b000663880683a0bc06110a81a2016563616c6c730481826041311282824f0000000000000000000000000000000500');
INSERT INTO public.heddle_records VALUES (4, '\x0100eb01', '\x0100000174384b56a201782431366639353231372d643637342d346461622d623130302d6135616239316366643366300601');
INSERT INTO public.heddle_records VALUES (4, '\x0100eb0c', '\x01000001897e7235a301782431373238383833312d316262372d346234322d386166322d35303238393034636139333804a2016469646c65040b0601');
INSERT INTO public.heddle_records VALUES (4, '\x03280d44ab1e9f79b5cce2dd4f58f5fe', '\x01000001330cecf3a101492277656c636f6d6522');
INSERT INTO public.heddle_records VALUES (4, '\x0400eb09', '\x01000001e9154949a10183a30160030104818260565b2263616c6c73222c226c6f67222c226d6f6465225da3016563616c6c730301048182604131a401636c6f670201030104858260462274616b6522826047226c6162656c22826047227069636b3122826047227069636b3222826049226368617267653122');
INSERT INTO public.heddle_records VALUES (4, '\x0400eb10', '\x010100016842774f28b52ffd648d471d1500722e8c35504b9b00ff76d50a9c07101791ae93373c3281c8ee5a8bedfef2f7b7b635e8d8dfb74ff02eb4725b6a19a1f8a7ed3d8b409548c20112a7d0fd7b9d54d42314505b2797911049e14aeb2d4222852badb7ade1188c0585b34adb556030d7b0815e59a5c1a34ba815ff129dd2ae4cd3fe0220d25850aee20e75d211fe8080839a6193cb9c42f7067acaaec9657ab71b87c369a694e08477210449134a2b2160c30c4d26d4b0331f273e8ec48e09e546094eb127ec694e503a567a1ae9b192b3cd244e2d3910ecd92cec1827841622c2073f3d6ddc07cb8639a5cd0c813e3a8550b7d20988792bcb2a85c87ca67e3822433336f0890e04b989133610d0031fd191a463e51fe6dab5d6a35f5dab5fa253aab27f6fae2adaa3f7b5d8dfe384652d5f22a253cb5a9eb0b2acfefdd55e88380d3439e46327cc0de7f478c06ec7840fcb091fcb116a9e7eb06c1809cc0724580079f4e9345de9ef14a609686aaf6aa2afeafa7b537b550ff3004db72dcde169d75a0e9047af96ae7faf96ae11d12bd615cbf8ef8f3e557fc7f68240f1e8ad49a8bf64883cf289b39f292596f08158821de5842b7982cf231dde477ab06c151a8eb15850b88a6b1505fd01c9f6d8546529f80924db65a470a51d8164bbd5d25a4720d9de94ad3f20d92c341cc32da8cc6257212194cb348d5340b24d683806ad5873bb8cc429b5f5ef14ce2afd3bb64cffde5635c92adadfbb66d8df7bcaaebfd3a696d2befe4e65d6df2b6daab2d6df69c59a1fc12022d926341c43e232161c862700c604c2721414d8c0e407cb089880b28f4d9740ca982140a1572420a8ff801472450282ef2148e1572448250202d664d635eeab5b98c878d12b014cf38841bfd2323451c0b5968b8d3518e0365762a7f6d030439f07933f98964709c517bf921335afebab22d4d29ac758359885280426d5d5');
INSERT INTO public.heddle_records VALUES (4, '\x0500f81000f315', '\x01000001974f5a8da3010c0381a3020303a30166726576696577051b000663880683aa3a0618860881a801782061336235623035356166373533363536333632626461373966393830343238390267617070726f7665036c7265766965772f636865636b0466726576696577054a22536869702069743f2206517b2274797065223a22737472696e67227d071b001197b6be472aaa0844226e6f2205a10103');
INSERT INTO public.heddle_records VALUES (4, '\x0500f81200f313', '\x01000001dfe6e999a2010c0481a2017820633232643239366638373765373931663637663065326436646565323962636102482263686172676522');
INSERT INTO public.heddle_records VALUES (4, '\x0500f81200f314', '\x01000001c309bd83a3010c0381a3020303a30165636865636b051b000663880683aa8606182d0881a801782061336235623035356166373533363536333632626461373966393830343238390267617070726f7665036c7265766965772f636865636b0466726576696577054a22536869702069743f2206517b2274797065223a22737472696e67227d071b001197b6be472aaa0844226e6f2205a10103');
INSERT INTO public.heddle_records VALUES (4, '\x0600eb10', '\x01000001bbf840f5a9015001a2b22eb9427000800000004391544e025001a2b22eb9427000800000003f7fcb2f0308050c0983a401656c6162656c0281a401636c6f67020103030481826047226c6162656c22051b000663880683a9fb060aa401647069636b0284a401636c6f67020103030481826047227069636b3122a3016563656e747303020481826043313030a4016573746f636b02030305048182657069636b314131a301676c6172676573740302048182604131051b000663880683aa070606a401647069636b0284a401636c6f67020103030481826047227069636b3222a3016563656e747303020481826043323030a4016573746f636b02030305048182657069636b324132a301676c6172676573740302048182604132051b000663880683aa0e06040a82a2016563656e74730481826043363030a201676c6172676573740481826041320b81a2016672657669657702020d81a30182656c6162656c667265766965770264736869700381656c6162656c13a166726576696577824f0042b8ce8ac085cfb713cb1feb3b8109');
INSERT INTO public.heddle_records VALUES (4, '\x0600fe42b8ce8ac085cfb713cb1feb3b8100fa09', '\x0100000164036f15a7015001a2b22eb941700080000000243798a8025001a2b22eb9417000800000001fc73b42030105010981a40165636865636b0282a3016563616c6c730302048182604131a401636c6f67020103030481826049226368617267653122051b000663880683a86506182c0a81a2016563616c6c730481826041311282824f0000000000000000000000000000000500');
INSERT INTO public.heddle_records VALUES (4, '\x0600fe42b8ce8ac085cfb713cb1feb3b8100fa11', '\x010000011835efa1a9015001a2b22eb94270008000000044b09ce6025001a2b22eb941700080000000243798a803020401050c07030882646d6f6465636c6f670b81a101695f5f73746172745f5f1282824f0000000000000000000000000000001000');
INSERT INTO public.heddle_records VALUES (4, '\x0600fe42b8ce8ac085cfb713cb1feb3b8100fa12', '\x01000001ea3e7486a8015001a2b22eb9427000800000004b341600025001a2b22eb94270008000000044b09ce60303050c07040981a301695f5f73746172745f5f051b000663880683aa62060d0b81a10165636865636b1282824f0000000000000000000000000000001000');
INSERT INTO public.heddle_records VALUES (5, '\x0100eb01', '\x0100000136a6d76ea201782465353736656465312d623463312d343536342d616661352d6166323738353536313264650601');
INSERT INTO public.heddle_records VALUES (5, '\x03280d44ab1e9f79b5cce2dd4f58f5fe', '\x0100000107125c89a101492277656c636f6d6522');
INSERT INTO public.heddle_records VALUES (5, '\x0500f80500f30b', '\x010000016f52a156a301010381a3020103a30166726576696577051b000663880683b34306185c091b0006638806b17a3705a10101');
INSERT INTO public.heddle_records VALUES (5, '\x0500f80700f308', '\x010000016bccdde8a201010481a2017820666535663332326261336334323164373739666266653235626166663462393202482263686172676522');
INSERT INTO public.heddle_records VALUES (5, '\x0500f80700f309', '\x0100000110953c1fa201010481a20178206265333631663130313033373438373961383332636266316535353634386334025031373938323835373339323630343731');
INSERT INTO public.heddle_records VALUES (5, '\x0500f80700f30a', '\x01000001cf7e38c1a301010381a3020103a30165636865636b051b000663880683b36406181f091b0006638806b17a3705a10101');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb02', '\x01000001e2bf18efa7015001a2b22eb94470008000000009899df60320040105010a81a201600481826058525b2263656e7473222c226c617267657374222c226c6f67222c226d65737361676573222c226d6f6465222c226e6f7465222c2270726f66696c65222c227363616e222c2273746f636b222c2274616773225d0b81a101695f5f73746172745f5f11f5');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb03', '\x01000001a1250ea9a6015001a2b22eb9447000800000000dee27f0025001a2b22eb94470008000000009899df6050107010981a401695f5f73746172745f5f0281a201646d6f6465048182604722736c65657022051b000663880683b1e606020b81a1016474616b65');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb04', '\x01000001e979d568a7015001a2b22eb944700080000000129bc465025001a2b22eb9447000800000000dee27f00301050107020981a4016474616b650284a401636c6f670201030304818260462274616b6522a201647461677304818260505b2267696674222c22736c656570225da4016770726f66696c65020403070481826058297b2261646472657373223a7b2263697479223a2254726f6d73c3b8227d2c226f6c64223a6e756c6c7da401686d6573736167657302020303048382782465623032313361362d353066332d343935392d393061302d64653261386234366535326158aa7b2274797065223a2268756d616e222c226964223a2265623032313361362d353066332d343935392d393061302d646532613862343665353261222c22636f6e74656e74223a5b7b2274797065223a2274657874222c2274657874223a2241206c616d702c20706c656173652e227d2c7b2274797065223a22696d616765222c226d696d655f74797065223a22696d6167652f706e67222c22626173653634223a224151493d227d5d7d82782431663135613332372d363263322d343463312d623131382d333261396433396538623838589e7b2274797065223a226169222c226964223a2231663135613332372d363263322d343463312d623131382d333261396433396538623838222c22636f6e74656e74223a22222c22746f6f6c5f63616c6c73223a5b7b226964223a2263616c6c5f31222c226e616d65223a227072696365222c2261726773223a7b226974656d223a226c616d70227d2c2274797065223a22746f6f6c5f63616c6c227d5d7d82782466363166663034622d643931362d343434612d623536632d32353838643264373030343258847b2274797065223a22746f6f6c222c226964223a2266363166663034622d643931362d343434612d623536632d323538386432643730303432222c226e616d65223a227072696365222c22636f6e74656e74223a223435222c22746f6f6c5f63616c6c5f6964223a2263616c6c5f31222c22737461747573223a2273756363657373227d051b000663880683b2400618740b83a101656c6162656ca201647069636b0382604131a201647069636b0382604132');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb05', '\x01000001d575ad2aa9015001a2b22eb94470008000000014c5e5e8025001a2b22eb944700080000000129bc4650302050107030983a401656c6162656c0281a401636c6f67020103030481826047226c6162656c22051b000663880683b2ee060ba401647069636b0284a401636c6f67020103030481826047227069636b3122a3016563656e747303020481826043313030a4016573746f636b02030305048182657069636b314131a301676c6172676573740302048182604131051b000663880683b2fa0607a401647069636b0284a401636c6f67020103030481826047227069636b3222a3016563656e747303020481826043323030a4016573746f636b02030305048182657069636b324132a301676c6172676573740302048182604132051b000663880683b302060c0a82a2016563656e74730481826043333030a201676c6172676573740481826041320b81a2016672657669657702020d81a30182656c6162656c667265766965770264736869700381656c6162656c');
INSERT INTO public.heddle_records VALUES (5, '\x0614af12e95ecb85a08f6357fa69884300fa06', '\x01000001621424d7a8015001a2b22eb9447000800000001afdb7890320040105010882646d6f6465636c6f670a81a2016004818260565b2263616c6c73222c226c6f67222c226d6f6465225d0b81a101695f5f73746172745f5f1282824f0000000000000000000000000000000500');
INSERT INTO public.heddle_records VALUES (5, '\x0614af12e95ecb85a08f6357fa69884300fa07', '\x01000001abbb7414a7015001a2b22eb9447000800000001ee39365025001a2b22eb9447000800000001afdb789050107010981a301695f5f73746172745f5f051b000663880683b34b06010b81a10165636865636b1282824f0000000000000000000000000000000500');
INSERT INTO public.heddle_records VALUES (6, '\x0100eb01', '\x01000001bc2c0365a301782462633332313737392d363064352d343230652d623630652d34316464353864613236303203a104010601');
INSERT INTO public.heddle_records VALUES (6, '\x03280d44ab1e9f79b5cce2dd4f58f5fe', '\x010000018083b4bba101492277656c636f6d6522');
INSERT INTO public.heddle_records VALUES (6, '\x0500f80400f305', '\x0100000194bc6645a301010383a103a401656c6162656c0281a401636c6f67020103030481826047226c6162656c22051b000663880683b4960609a2010103a401647069636b0284a401636c6f67020103030481826047227069636b3122a3016563656e747303020481826043313030a4016573746f636b02030305048182657069636b314131a301676c6172676573740302048182604131051b000663880683b4a10606a30102020503a301647069636b051b000663880683b4a7060c05a10104');
INSERT INTO public.heddle_records VALUES (6, '\x0600eb02', '\x01000001bbd6c326a6015001a2b22eb94470008000000009b8c81d0320040105010a81a201600481826058525b2263656e7473222c226c617267657374222c226c6f67222c226d65737361676573222c226d6f6465222c226e6f7465222c2270726f66696c65222c227363616e222c2273746f636b222c2274616773225d0b81a101695f5f73746172745f5f');
INSERT INTO public.heddle_records VALUES (6, '\x0600eb03', '\x01000001f5f5d3d0a6015001a2b22eb9447000800000000ef2be53025001a2b22eb94470008000000009b8c81d050107010981a301695f5f73746172745f5f051b000663880683b3d806050b81a1016474616b65');
INSERT INTO public.heddle_records VALUES (6, '\x0600eb04', '\x01000001aac26433a7015001a2b22eb94470008000000011773fce025001a2b22eb9447000800000000ef2be530301050107020981a4016474616b650284a401636c6f670201030304818260462274616b6522a2016474616773048182604b5b2267696674222c22225da4016770726f66696c65020403070481826058297b2261646472657373223a7b2263697479223a2254726f6d73c3b8227d2c226f6c64223a6e756c6c7da401686d6573736167657302020303048382782438333062363532362d326636302d346463662d613562392d64633239616230373864303858aa7b2274797065223a2268756d616e222c226964223a2238333062363532362d326636302d346463662d613562392d646332396162303738643038222c22636f6e74656e74223a5b7b2274797065223a2274657874222c2274657874223a2241206c616d702c20706c656173652e227d2c7b2274797065223a22696d616765222c226d696d655f74797065223a22696d6167652f706e67222c22626173653634223a224151493d227d5d7d82782437336165623862372d393066612d346335312d393534362d333362346531333030623131589e7b2274797065223a226169222c226964223a2237336165623862372d393066612d346335312d393534362d333362346531333030623131222c22636f6e74656e74223a22222c22746f6f6c5f63616c6c73223a5b7b226964223a2263616c6c5f31222c226e616d65223a227072696365222c2261726773223a7b226974656d223a226c616d70227d2c2274797065223a22746f6f6c5f63616c6c227d5d7d82782464663030646237612d353966622d346466332d393839632d35373363323939366164353758847b2274797065223a22746f6f6c222c226964223a2264663030646237612d353966622d346466332d393839632d353733633239393661643537222c226e616d65223a227072696365222c22636f6e74656e74223a223435222c22746f6f6c5f63616c6c5f6964223a2263616c6c5f31222c22737461747573223a2273756363657373227d051b000663880683b3f506185c0b83a101656c6162656ca201647069636b0382604131a201647069636b0382604132');
INSERT INTO public.heddle_records VALUES (7, '\x0100eb01', '\x01020001795b5246af8cdc71c13fe51b250b7cf6c491dbd944804d298dfc699c45647d930b0b77c9bf7b114ebd1c54ac4448dc5f5de9bd86c50cf945b8d7965d5408a4e61e26fd2a9eb476a6277ce8ce6db4cc92');
INSERT INTO public.heddle_records VALUES (7, '\x0100eb0c', '\x01020001d24ddd92af8cdc710a66c846e69b2e06e2ef51f15d2c493ac718c6cff84b5f8415ff2401023ae55f8150d5d7b23265a27bf9f684579f7feec123bc5a54e3fd48dee5933778ab47f6058c222b1708c3c15e3f958c5714b16f2fd9128f6b6ef54babe580339b3873daa7bda9d7da9bf2199031b835937d9c9dc296303947f6eb72fa551ac143e70ebd432edf800e');
INSERT INTO public.heddle_records VALUES (7, '\x0100eb11', '\x01020001470b73e3af8cdc71778edba15fc823f9f888c139c6733634656de7adbaa045f6534ac19d0b4c99a49bbf4f228b6d11c579ca2ae13dd479b420dc251b5c5b1463530646f5b8e0277cba17d2fbf898663f1a077e81d0540e9a5a6ab90637ca14a8840845b0ceba77c2e473a4fa83aae663ee3c59cd284afddf736032');
INSERT INTO public.heddle_records VALUES (7, '\x0100eb1b', '\x0102000123c08f12af8cdc715d2cc336fc5986114cc92d82ada239adb82c3e181bde922cc5f9207b9201994163dbab6d2804d434bb8c2cc9e3f3d37c23f50c9f86f61bb92a62b0e91b08f86f523225140189f7fd0aa2b5ee2cf28c5662b288c4e2b50a5df7ebc037261d70b3990ca4095d1e85520a600bcdb8c2cdacd1');
INSERT INTO public.heddle_records VALUES (7, '\x02a7937b64b8caa58f03721bb6bacf5c', '\x01020001f88342e5af8cdc716e53ed5757495ad8622e509d92490327bd9d972ed02a97576cc960814e125d');
INSERT INTO public.heddle_records VALUES (7, '\x03280d44ab1e9f79b5cce2dd4f58f5fe', '\x01020001e1e81084af8cdc7153ed65c5e831e8672b8af2600ca257c16f9c09685bb823f5feda441846f25e59071e221b4c8f7926');
INSERT INTO public.heddle_records VALUES (7, '\x0500f80600f30b', '\x010200013156f738af8cdc712a12055ce3c18eb2aef71c99efe00d598cb8d6b12e56a11360d8d0bc1de19bc270a5bfddb895f2d78f5661c4384121bf28c7d7dd1334c2c5328462f9732840bf088c8390bd0ca2190d84a3ff350a0b049f68f0260afab1c7299c32bb00a22f83d8b3a25ea9c3a42d892d9ce2cb13d9140f764152988a61e8993d75a7f272adda50cac8330f00dbd535d3c7a00390a1e8a9331af8757b3d4cc93abcaa739a746ddd1c904ee5135b255e2b8960ea99071ea7bd36');
INSERT INTO public.heddle_records VALUES (7, '\x0500f80600f30d', '\x010200014f464815af8cdc717eaf2f767970b9f3be4624d63728a308a3ab0b00bd02d69929dedfde7e085d0ab855ac85c01c518f877c52d135011b2badf505851c6d1e156800fb77ee568cb47e6f6d3147211a4e9dc43241d281');
INSERT INTO public.heddle_records VALUES (7, '\x0500f80800f309', '\x010200014840ec09af8cdc71edae7d352788fa3ab86a1bddd52989a71aa29fd2e9feaa470e4105969cc0bafcda632253d1ae2e1554f4cc4a1c2b6ec1bac15fa70bdc29a6507b4060d0d08a4145e3456a4220bb2e265303513d96dd');
INSERT INTO public.heddle_records VALUES (7, '\x0500f80800f30a', '\x010200016d72af0aaf8cdc711febeef1769553e69e3714c4f0b795451f069148bb92cf04281b471d55572c2cb82b83245e98e0c6f1711777df755fd2c247c638b9a8cdf9a49b65a762205a27c1d536d8bd7b8af50a1bc77e685f2bdbbe733fa98423dad9c5d059c4d719befa1e02eb6277537678558664e241cfd317b1c5f505889a0daef1d26e343927dc23626cc63fccd1ccb32d14f286b8cba367c86dee340bf6c5795e00149e600dd3e9cff2489334ee9c60fdac8c5c5b12bacff484');
INSERT INTO public.heddle_records VALUES (7, '\x0500f81600f317', '\x01020001c5280d07af8cdc71180ffc231450921725e79d45add467a3f4090f7e9666ac457f9308128a9dd0545e268332e5cd0be77695d9b0f3e028b40d5777be73ab5edca1a66cae253308e1d0d05b5a8a737526fa6caa2ef43b17');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb02', '\x01020001d1c0100aaf8cdc713ca663f559b279372a39e116369604b6ed240dd8d87e469ce755dc90c5aaa1f19b88be11a2227e7c5d694e73fc1e70ea32f380b5be30c26fd8ca4d2ecbf6936ebbfbf698f93b7b9166ebb7e61c7b7009df2654f526202e9e98d13b9795367d7e70985537f247c1c67bdfd7fb6959cdd64e6038b188dd55a624e13b5281e0a83227eba45d81f3bbd7b740933374b5ae682ff572710a06d233339c08b8ee99202bfd8c');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb03', '\x0102000101723afeaf8cdc71b549a7a4e2f4b0565a2b2ba9ada6455a246453e84ce08878526bb0c396b27a74db2a66da074a2cc37dd89d72f31f82e65e59851ae10868cfaf26a347286a6ea70ddff3dcd95ce843665791a611e404e3fefd9c8d5d882371f7852dd71fd26e415a4b9657933c6bdf53d9199ca887bfad5885bb6437e4f64e9efe05d1964a6ababe94ab3cf424bcd4f182b6308f0c253edc542703cfe76e47a315a3bd563343e5482b20579930f223b64040ae1ef081ed899018b401f74b51cfeaecae0afaa7ee901609');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb04', '\x010200011520be43af8cdc71f0bccba11644ba7117e0ef230916ce02ee7758cecbecd5d9a19ffedb50dcae2eec200d6dd69c3e62626a46eb21f43146bcafe3600066a4200994e6ab2159fb358eddfad63c0bd15802e0dfdfe38ee34a862f00cf0b036b5e480ed6ff256d5f2ac6451e652d340a1ecbec4f6f2a0bc347c0140c083cf8ee1e8e1ea9ccfbd5ad8a548cbd0372a7f804276aa0a696c9b9e61caedd01940e19de702f247324cc8712173570a09b4767736082eb3f34ed30c71ed432ebef991ea0aba277d9fb8d8a0deb7f78421c0b9401a50ded11679891e2272934d8168e70324793c6eddef9039fbac286c0ee0f39067770e0b2ca413cbfccbe90504ce8614c0fa0c7642b6e19ef469ee5e14d5e06a79fe2d186e041c27a2e4dc719d31a136d168fbf80ad626da045d77f3187147844f6e936c8c315239da00ce3994fc773e6a8d34ba8e7578d1c3d27b4cf8e94ec728de9b1ee76159a1da2ccc429b2597d73a2851c9ab81b94ef851bdd2f98847fc68dec584117ed61c8ebf492172818ba486b6ce040b56eaad619e4333e1f6ca7a07b5e1017c1a063e6e083e7f8616a84323b4e5226be2f9d191313b311aef5499d71d7a4dfd0c0911557cb05874c3aef7335afab762a2b311bcab50d2ccf754be0d9b26f6ec5ffd823c74b43c7ea901e063047357993d2ea3307df3d8123afcccff6038387cc1b1e92f28ea00539c70f5bd89ac3631e2572eaeb1b58527aa2bbe305aa76cd7d103a03f0812fd3fb066f6972b0fee1c061f5551c3186ceb90bdb9e25930c318d8cefb3c52f3251a18001fd9cf7cac9124d60e12339e4e333dd25475722f86a0fbdca215bee8162f0ed9d6a15e120a8ac2331a3d0c990a1c5d637f7fcf60f06c404fd8f46e42bb5e54918e48e9e0e066facd85d2abb5724b75b181fc1886ace5587fb476e2a8b53c628ef2198bd920041e861f268c22ff6f3dfe4cbe4f2001b321f82fc9e6f9ad9f4c509ecea2d952e5bc230f4bd8f8471de8a367f1060cc106e7ba4e146d45732b5a0091d5f960d9ed4821503fd94a813c9c9f0f5fef6267376ab50418a7374556a2c3bd9d60abb352bb6d16e19fc1de64d57590e624eb426347fd576aa9a4e8af790c34877a276e41619d812f529d9d6d1c985f601fbea736e794314b351037389de1d1c0ebad123b4ebcb1cf253486d0e');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb06', '\x01020001325b3fb4af8cdc71942031b0928de28da42ec3e3a6aabb32452bf13151b729f6026f2717ebf6c68bf65ce058abf7ef6c0e8bba7d74fd8be39b6c75ee10b6f95202c45951148f48eb8b22ebcac8097f2ac050999e87055d7c022fc5891c8a20075668ae2c607bc614bfb10a21ed92b48f62546f8334d8b06b1f5a9ce7c9f59bddaaeea30928f2b973d12c7c0cd0687384501a9d465453629b6a4350b8ee79856feb71e96017fc86856162074828b184181da82e336d0f532f788075c0c366c2ae0ceafa32e1bc6da30675cba26a2bc6f7d250897ebe6e58af83d05c257dbe77f0174c382bb2a9baf9f12cc92397a836c1ed08e22b67e95fe80b08587471b11e9968e35b3a7a5ab500e4feb146b561c5db60df96a4f754ca60ebe8216996b9bd7c81da1fb09b91ec09badc14c2406ccf5c5d616bbed501fe9f1d0cf10f1e307e2645a6598adf3681e0a794f4c8b0ef4cacee306544d3cb5c8d27375505d6d9f3c0eb3172b1142f486e8a0ae5445b38ad5dab6d97993faa3fb1cf395cd088cbcb5f0ce5eeafa70a3ff0b28312b2fd69f93c81a216950925b0e010');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb0f', '\x0102000195118a80af8cdc71fbd3c0df671f2a5b77082b731f6ac18ecacde4426cf83cff6b3dbcc83bb51b33c4f0a60ded42cd28c65832c3e37f875a5cf522eacc5130b68e96c374f128bd6bf064b748dedfcd1c61d713d078b3e46ef779654f7cd302d7749c6123663af51ecd408314670ffe48c857b259eb4d8f3d257716d572b014e3cf07da0a6fcd28539c7e890406b4a355c3d74b4a79af8d1337d9bfbd30006d73ed38');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb10', '\x01020001fc759c0aaf8cdc71bc21c74ee7d0bbfbece830bc41a8f17c4f6f8a2d1db77601713f58dc232dcd2642937137552e129f95cce1221e0b542e5743f17e5d983f7048c8c9bbe4fd84e4e5af02a72af79512b0f7bf723d72904c6d9f60d249dce4a782857027ec4ae3bdcbac3c599ffc39172daf5e7a7db9d9ae7b5e525871896b2721cadfc741eac400c6aeaebaceb752916ab6040dd1bd');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb12', '\x010200012f31a9f2af8cdc7122b704d92194adeeb7218e394396614fbf1a6f3d1fdaf2a10558c821e5fb6486aab57e5861581871690792b9ec824731bdf61917c6c1b210846c8227fa52d84e6fae8d31c0462783af666c1cfa7e7d3d4b62f3e470e3010a94307ab355d5717776484a77763ee1397e3251775ee24f3bd322db0bd1852aabc07450e9f41d857a8167c03634e934');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb14', '\x01020001e4f2d8f8af8cdc71b821271fb4341f644155cebebb256b9654ed62fff5264701ad5e91b2145bcaccb2aca77dc874b21035008f309e2547b43812a08a531dc79d2c993ea6bb89a774eada53e68e35c1ca5862f080e5466ffb2d0b91e0c454b5374d4351520378c1e5f2018914e0e036742dc59be86d79f48cc89befa2d069c7296eb33bf01805012a33cdf60e884b74a44831c23669124c5a030bd36195c94e8532d042d122d6749c6b1659980dbfdce9a66b00d347bfc1238478a162f26f187ea1b2693faddbcc3fb0e1dbadc0eef16b41cb9fb26b84d5408dddafa1937878ba867462f93b8d9fc3ba05d3b70b03fa17a017f14b668fb938203e545781f1bca3e7283a15b123e32b0151340f1a20facdf4d9105e4de325d6052cc369030d570f64f6c9ac458fa3fe330cf6e6a0b3e4f3075e5942c0455eac922a7469e9986fd7258e424f015059934ce67ae225a85fc9d78d57dfa95285e8def6701f1cb6d401833041a5d3e31ae6787c74a1f2eb41f4dcfc7fd92088bbaf74b83972d2da2e300a5be3a81f2d0c012437603046d2dda490229bb265ddf921');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb19', '\x01020001c5812f8daf8cdc715cf80b4a7514e06c826b1872c1c2ba3f8be029eb407513ab005589d342b29fece8fdf9b628a80d9722b838dbbf8c854c8b77f0f4c62f954d7f87d32b41917f204c140062556021f4a336e0c74328e09bbcdb6249a853d72e89cd9b7f307479d85dd0fd7c425c07afdcb64c7207fd0e62fe9dbddcfd6de8dd8c0bbd535a1fadc799e51b98487e7952b3406813b40406e776a95f63bbc4982684b8fd1ad078');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb1a', '\x010200015809ae3caf8cdc7148e4ee1e4202016a015e57e5366e266b64f72864ba57ddd541fe67686b62242390ce73c8b9c496b5079813f7048558219bbc956679961adc627247dcab53a89fda22f49e6126cf0937423354f8e116d50644c1b78762cb4b67b944a0199aba9abd29bba02a860a5bccfd4a73834d151bada884717866427cdf2d823758781569597f7f7133016edb04829852ebc158');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb1c', '\x0102000178202f15af8cdc714ff93c9b2f456d4c3be4d81153623d9ceb549da0cbe40413afdf12124dacf1da4ce0cad6756f9647499bdf12324260b0a69d976ce9b35a50058df3323c0fe9e45be1d3b3dcce7df28d163d9b153baad82ed73dae9408b83110c5cab45a6eabfad0b90c836e5f570106f95c2f07b952dd0f782e17fe82fd15ad864ade8ca6f28cc0a72fb4c97933349d7cb3d6d9d324b3f96308e67424a6e5e0495f35998079bc1f0781f6b2263d42c756d777f01a53c80cb101f89bcaf519');
INSERT INTO public.heddle_records VALUES (7, '\x06951ba0c21c3286beafe09c29b156b200fa15', '\x010200019f079deeaf8cdc71eda41ca85fa15ace54d2c2a7b8c155b1e3f3cdfb6575c70674892300042e84cf5036e7a5a5c627ff33d252714b7e3a58d61021a12937106deb41409a3dbbdc5399f9902a79fef9e2a9c7cf29626c1c69c3faba7888721bcd442338d8e1008f1ffe3ac742748aeb275fc172d06d7da993d618648ee6131f5e6b2adb32363cfffc600473');
INSERT INTO public.heddle_records VALUES (7, '\x06951ba0c21c3286beafe09c29b156b200fa16', '\x01020001865f1086af8cdc7158d1ea2b5380a3e68e17573169858d539dda7513ba0e22a37d1b96b3975f68e2299914d50d5b3f28f8ff28f3b0f2d9c5d17c855cd3831bfa66596d4c92294c9cb870dc7dcce4d508fc529fdcf7998016b107029e0637ebbe915d8f2700e4b83ac9d8b07344b9fd29c85bb40bc78b04a7fdace7c7045d8540baa039d4bcac');
INSERT INTO public.heddle_records VALUES (7, '\x06951ba0c21c3286beafe09c29b156b200fa18', '\x010200017116a5ecaf8cdc7143927b69b940c22cbf944a766c92084c084e50edadaac6e301fa18949c2b4240e18169b76c8250b1416a0ae75d15a6bd7bbeb83b02d4d731c0116bddb2e39e9bdd66a616b241608cbacbde3a72d06c79bf904a5ce3cc54d51eefe26c50c378716e633e481e8c1fc50f80d96b83f06d98ad6379758c6106ba6766133cd8671d5b6db67fff13f4d8cf7fb845d3b85bf26b0be3b4504354a6ad85629ae773a7d2c690f7a98a0366952beeed664302');
INSERT INTO public.heddle_records VALUES (7, '\x06ebc1cf05569581e68d6b5ee307efa100fa07', '\x010200019910ea0daf8cdc71936d9f329051049ae757145962cda8e99730cdb2256761bddfcaf06e095c2214df3d9aa9a27f1c35ff86cc9d475b4a060b65625b9e401adaaab238eed33849f43659666a02811624cfa33eb63b083ff34f672b716356b6336a544f815b9c830716ea28e8768a2fab7e30d80777970e7cf34f115ed4ca8d80d40805a2ea9eecd049c7c9');
INSERT INTO public.heddle_records VALUES (7, '\x06ebc1cf05569581e68d6b5ee307efa100fa08', '\x010200013855ff2daf8cdc71bfe07878c62431944e19bd2fc338258d168028f32effd6f8af37281ad229958cdf04f4d845453d88b1e36eb75ecd3bd9e3087a7c1948ada92c1d53fac8a58cff878f2d4dfbe0ea1353928b0f283a3df4b973fb92309cbffbee674c62097a132dcb866216c82a8ea0f0c570b45d88c7928ac90b6ea14e1e41982b1c6d7446');
INSERT INTO public.heddle_records VALUES (7, '\x06ebc1cf05569581e68d6b5ee307efa100fa0e', '\x010200012d7aca7daf8cdc719d557edebd37ac6ff96db4c79977b1c448bf7b45ed60c67ecb9248e4640f6e8faf0258ebad60f6b926dd4d6dbc6f4cd2d98515cd56645c04dabf48dc73cfb16af304d659646b363963386b1ec5fdcc8246d2fbd8331f3a273989a8fd9200eddd1a3ace97faf8c25a53ea2b011ce4c60ff6c0bceb5833d06bbedf9bc435f2461d1963d39537d31e34476fa37d0fc25119983b5848f8c4c77eae8208a5ae10efc80438e134321e0fa89a');
INSERT INTO public.heddle_records VALUES (8, '\x0100eb01', '\x01020001dfb93760af8cdc713745995bca8ed511164a5f2d2bc5eda1e4506d8f134e8c41a5460dcf2dbb63843b37951f3d723329402c600a9610f43680ef216f1c993f8ff9e89a0b2ed41eb850a92294e206');
INSERT INTO public.heddle_records VALUES (8, '\x0100eb0c', '\x01020001266ac7e7af8cdc71a2228c55649d47d7dce1fd8561dc7b1c60c9dc0922b197fb6175a58d229c0a023f7d389012ff5920a36d181b90f3ae0df120b8e8f7eddb5c1929748327accdb5660da67d6a9cec803e627fcd263bafdb');
INSERT INTO public.heddle_records VALUES (8, '\x03280d44ab1e9f79b5cce2dd4f58f5fe', '\x01020001a5bce1a9af8cdc71aa9234682a2d6bd7fd17a54dcdcd9505130a0ec0b07efc9890734da1a41e3b09660f14a3654a7fa7');
INSERT INTO public.heddle_records VALUES (8, '\x0400eb09', '\x010200010dc03387af8cdc71e981d236498a205037b1dc2135eba270583b20da848af67c1b4adc03bba7c23c94584a1a74074a96970eb4deda29fabb72644b0b0ce13b8475e55b79911849f05bf01b30ee9a692a02124eef1a911edf93a1fca0a7e7198bd37c722c146099b85089375555deac094788e2d71fe168662e7c59992d24d90a3bcec141130d0909ba34d045e727b7c0dca9bba568f3');
INSERT INTO public.heddle_records VALUES (8, '\x0400eb11', '\x01030001ad600de4af8cdc71d9fb2fb61ca22172f0d9cd9c39649fda5c64130462e4e32eebd86196acee2db23f6cec197a694279469d9cd15346a2fb4c3bb64befd989f4bcc98eb405edf641ffd6a94353144f7de992f6c4786e15f3afdd35022b7e4f5faaa75176b7503f34514d921ae28fb41dcdf9acfc4478bbed3c7e820d5292fb680ef15ab3ad52813d7817165fef9862e499526b3c0f959b4e08afadfe91717975752122194bcdc2e016697d18eb7606cd0a3a1f2eb54a04ffca4e048301d6b57e6e20863a4138a1d286c8480389256c78c15c54d5802527d5146d5610a61f52311170e4e6378e4dbda260ea238b00d45a06b458ab07d8619504b4a80c37a4308a0f81ef58827271f3e9f04f9c611058eaab21f2e40b740cb6766c2a1d5287103fc4b48bfff9108949536e8d6645199fdefdc328252d0c6b6b87077944544a0c99846b45d303e1ee2be32426e13acba5cf7202f232c9d91b4000dfcb7cb158ecf326ae5b1b4777055a7e01f3803a2f37e615ec120c2ace03b574de7859058cdce1a83596ced271b7c60feae0456d230a89ab7949b68b7fa67ac8b6266e27d481c2d9db3a3e82364a8cd0d776c8bceaa131524b11aeca20e69abe6ebde042c692346307154a8d2d1865ac05f52a18004022df1f6f75419a5e8328e9cc29a943eb233e3aa21720d03db2f3895ab3839d8b8ac3ecd5eb9114cb29ca67b0278e2442bb24eed314413b6c8c7611c8fd5a413c0d7485070c5c2eec5e5d4773901abbf3dd8261e3a2296b6faf66b8dc957e90b6507968fbba7c2f9da40c088eeca7c165728171890d1eb06234e4c3d349415b5a39c79778a96dd3c96ef3e075365c32e49b8cc92349be2c85e4517d9c9b20c4d959d0cad2935e10ba8d17f79224231a787cc391091078f3b57a34cf3215a37ff30014ef63a63bbd32f8f7986dc0b8f25cc487a79625a924cc0b1f7b8e79f93139d6274df410902e17acfd82f231e3e0931aabf06eef7b1db3c6bf4f692528f510bb87ee38aa804d37');
INSERT INTO public.heddle_records VALUES (8, '\x0500f81100f316', '\x010200018e6964f6af8cdc71ae67ba092991ad1d2737af2aa799f19b16c32e2a8afd8f65623edc1029c9f3532d05648ea84ca7909d01323f791672820a37af481ca4acbf094d822eee6d6393b084325f994b7cb21d1226cef35da661b6345ff94539c580c6759c4d447d236ca8b9efc013737716a7fcbd84deed21a40bbc8abb26114c8fa76a44e6a7f583baed9daaefb53a8f671b60e8ae73761d4361e53bf592f74b5c2f3ca78685fb9a38e1565693ba8f5b4f48723b0ae1399eded24ec3');
INSERT INTO public.heddle_records VALUES (8, '\x0500f81300f314', '\x01020001278b7a69af8cdc71167899f3f31e0e69fba4455542ffa7df211e85eb4a31dafc914b367cd6ceed58592b22034caffb660dcb68f26a1ae00a83b35570af2d910a4e288bf7aa23f0057049ad8860f6e3f0d51cb51fdaba3b');
INSERT INTO public.heddle_records VALUES (8, '\x0500f81300f315', '\x010200014aef76d8af8cdc714438716d84313d3b9f51148f7455897b5fcde21b6a75e5285201a88639acfc304204dd56fcad6a6a36be8365c958c2fda5878544a8d40f5d17afd5cd9cdc37cbe0af49ad2f0b078b15b113e09db03ff4430adc1d995dd89ee2d35eff9d2735a005f8f8346e94c74852f913448cfc8a5297ed6cb9c387e0e78f240cadff4f5dd86647b38655e43c4d4b641a54ae3512e41fe118016b81f7e3fc10e714d41cd500443e3c64c5925d0f2f229f6643d6e646a2cc');
INSERT INTO public.heddle_records VALUES (8, '\x0600eb11', '\x01020001400be16daf8cdc71849ba42b1477f58c37c92196494dc751d464ea80a4467b19e969c09f59a94f79a29e0e7463a45e7552329ef97e1b279224e726a5f796d891265b6ef8de1d490a49d7c39e1189f0b3389e9c000cd028e9b1655c38436b75d65cdae2873cfcce71f2ebd7eac4ff6864682e4db1c8f21a1d9b6f631286a2d1d7317dadd20f9c6cc2daacbff6427a1240d9e51127947550be09d6f802d7ee4d866659de6e688d3a6ca0944c1a345ce3b4c32e0fe9110ae01944a784ed90996cd34f016f28b2034ce428dac1fba91d94a899e438ba40d01d6a534036ca4f40648bc5c3816b240c296b6b350ac82368c9a20a9417cda30c0533277c17e8120eeac4c9a19d4a992b409dd4cbc88142625c69b4e5ba509c07baa5c505f727f8d0a22e6a4ef20200aa1a3c43280be21a6dc229b8ec55bc7964b11d01f4585d4ff840c7de2da3a54ce4af2960ec8a1f92c74e61ac5207d9727b5fbbe11b02f218c9326c09e9928ce2e43a7b41c7bf172da371e475ed0c0cb86db35070f37bb45a06c90cd32cce4edfc87b1d59158b7b87b2e09b3cab810444fe30194cbe6322d3fc1135de6d1a35cdfd43d5db275bde0fb641bbe7');
INSERT INTO public.heddle_records VALUES (8, '\x0621ab087022a483898aea92e2db4dc200fa09', '\x010200013d511359af8cdc715f602c68161134d3f02e4a987c7727da4e8c2a17921bf8c314d5f2ffbfd2b871eda2074d126013271738bd5e03fbb27011a837b995011b5653c92b0404fb578a2fcd7d5a877e59729c468a0868c2405b2e4f4c637b71282288f6578c6823f5fb3dc2f34562816d881099f6744015be847f897ddd3bec5a1e21e08d35c7bb0cdf6c35b264f2b75a722317dfeb31b55e7396c14122920bf942d2a2628f19b88336f5898557477fa2c493676f');
INSERT INTO public.heddle_records VALUES (8, '\x0621ab087022a483898aea92e2db4dc200fa12', '\x0102000166c2db95af8cdc71a2261d84d1d96128dc254c0f2bfc34bea76356e30ba58238278c4e8c1e0dc656fdf86f84526f1faffdb15d37d401b55ba53afcf9e0c8591b3a46755ff050cea1d47f1eb7d7c3ceca00281d94354be868e8c1361f1799b89358ac6cf1f0fe36d6806d85ed80a8a35c4292ca71f6f92ec05f42c666628af1');
INSERT INTO public.heddle_records VALUES (8, '\x0621ab087022a483898aea92e2db4dc200fa13', '\x01020001d1a7b780af8cdc71a2ac60a9165ab161dc3d45e409fb1094e778daf2294e11bd3abb712c1d2cd96c74a0b137e9aec2f4ee33bad0e6dc37cc0230529e21c4cbdfad891e34c9c12a00028481605748ef7b907c6be0880861a5c267669a42df0c62b65e6c98bf56f05a8d4c03c0189aa1e988bcd8b70af68986744998f547a955f9b6293b8f1876d5a5');
INSERT INTO public.heddle_records VALUES (9, '\x0100eb01', '\x01020001b5d4120eaf8cdc7134fc2a74f3e36083596e9d0825be295bc3b1011e83b2ecc18d486db2d1851322ff99e5016c5cbe224420f470ff2aae0f48cdaf275e5e3f629825ba620e71626d1bdf6846deb2');
INSERT INTO public.heddle_records VALUES (9, '\x03280d44ab1e9f79b5cce2dd4f58f5fe', '\x01020001dafd4812af8cdc71152575859940a616409d31a647829e60f2c7178e27023c14cfe0d2931fa8277b2c24d878840a9aa3');
INSERT INTO public.heddle_records VALUES (9, '\x0500f80500f30b', '\x010200019ece2edeaf8cdc715c82121045f8df009aa5d827bcdf07080c4ac4c3935e6cde20921c18827456b6dfdd06c356f087aec27347fc81b621b3edd87c1a346c03329a0e927cdd98b9834867d3ab0a60e3c0b424');
INSERT INTO public.heddle_records VALUES (9, '\x0500f80700f308', '\x01020001644596e6af8cdc71914f0e6ddbf01f1dea04c93ab9d3d4bb282b7c50f8fe6eff07f18f0d7bba915c5516ed1f366cf5dafea9123d9168ffff59f100559f265faa00f0891b9176a5536f3a18f4c3baef0d85af80f8723968');
INSERT INTO public.heddle_records VALUES (9, '\x0500f80700f309', '\x010200017f4b3222af8cdc71e0c6c971a8f535fc602c39b88ad7d25b8dd7a71cfbc6549cf5e75c2cee0e9a7e8a541ff3332ba499f23f642b92571dad1ccd6d17b9f89e7b3f6ef84c39f1ad1ddeab3958a1f0627418a1428b81bd43dbc761c6cd021459');
INSERT INTO public.heddle_records VALUES (9, '\x0500f80700f30a', '\x010200016dead5adaf8cdc71c9e95faf97a4a2dc0ca38d9500da2275ade3e14b9f20c55046d68b6ebc3481af9bca0d406da170d0dd1e99607ba57e552232fb9b493fb7f2af06993ecd749b04dcd341bc890afdd5');
INSERT INTO public.heddle_records VALUES (9, '\x0600eb02', '\x010200016e0123acaf8cdc71dba67b9dd00c470ff5cff0e4cf4899bce4ba391d4a3b63c4c539d35893f3923291a35ec7488fe67d1861d32a5386dd9cb3e63f24937eb39c81eb0cab9133240ae2fa966b0c89b7f0c948e3fb46fbcbad784cb05ba09f9dbbb5b621ab10771eb567ddad2f2f2e62de2f98623fd98574889b94ca9c8b426b60b649ea53b62d4247ccef0d3295bacef0e7455cbebd7dab8f4aee09e1afd7ff1b20e8ff21c3e5ec8c748d');
INSERT INTO public.heddle_records VALUES (9, '\x0600eb03', '\x010200013cdd5d2caf8cdc7177c03551eb488e13b1ad09a055eab83dc32347791f1e7e6d9eaceb1b7095bc01f1c1f9e76b111f3cfae275fb13c118a64721f829e3628a37b2379a1bc1c5076fee229b03dd23c31130af0e6a4af9f8579e1d22998a06186e539aee7fc2a70b53837f1d291ab40ede91bfb42449e47ade2eacb22b8583062335912da365');
INSERT INTO public.heddle_records VALUES (9, '\x0600eb04', '\x01020001fdee32cdaf8cdc7197bbb01bf3c4c45ea4f977b549d61e425f351a816a36f23b4678c6abce78fe2d1a810ec0bc6df398f94d097c3d3bdf20c35f8d284d05cbe72e8c09dac3e64e3ceea49952f5d63d91aee58c4c46eb4364c1c4f696b4811aaf66fc891a317c010b3ffc8ea7aac41a9e89f5becda2e5527ea0cdefa21d07942f49d2cb292e0a729924f2e2e98544323268edb8923eddc1f29a30ba7fa9ca5545f0b81aa5ca671039fee0f2892af363a6095a9df0b165bf4af34fc2831560a6706089974d3f0362c9d3f21bedf3bd013303dbcc5ab0970da9475b2d9d6b3fe94dcfb74e5cc877f7e15233c72db568317cd5610329f6811eec415a06d4067efc4ba0aeca863e1d8c3af3d57ec254ff21ecf953d47db9f13a7ec21eab09f286a8bcd1e70228511e31cc6efd7ecc9990122f33e6b68bc8e72079a48ce43f134ce89140c9f057fe3f438dcba25d4904fea870c8cda568fdafc53f2bb1f166f99b58d8d11aa73158c13f3cb889fcb6ce177008b41a26a195a333d682b8c29049fcda60036848f57598cfc418705768af815137d8cf8931322bf6e5f019a9c4f045802cb0d1e52f111ff49b80c56c0ace3c14f782179ea01f115fbd0dbcaba72fa9a787d96c0c9a62ca8a681559a412c58c3717bba8257fe0e6cef62f564c320d41dd5dcbb04468c587eda7cc707c99650e0cf562af03215be6b51d4a27ba5795c5339bd61414a9a6be831ff19ab6ba9c107ee718360de80f2aa4b7eff5603cf3838430bed93a75db8a2dc4499bf279e9e9466d5ed7e7951442f462fb0fbb24fbae8eafd281699000f2932038263861df8d18d73822ae1f2a30f63defc1dcc7ef9d934b36e2b6ddc2ab3058921740aad5367feec8034b58d08b9ab3d2d7848e2c74fbd3fd568650cfdcc437ce1d02354aebe91f2a64cb95202d01c92082812934bfccd71d72006b5cef8cd35ba40a48901d2a5254a69fa8a5454867c0cb4150b304faa4781335ec798542308d4f099f303c0e31c3ff0207082883e201c0a3b83185fc5d83f2fe5a965b8ab299ddb5d391707d1ac53663c40a2c64be67954d4d9c8ad9cf713be6c29c3f0efe13caf89083da3a547cfaacfa33d6b1646e20a8255ac4f80688c50be0a10126718d91abb5ffe488e58f08d9f6263fe928b340c9fb19ef0302ac4bf1bc76fd3985d22f04521eeeb1');
INSERT INTO public.heddle_records VALUES (9, '\x0600eb05', '\x01020001d902861faf8cdc71fe359986cd9217b97e8a77936a36cb49767b5151800d11d3681558466e02b717eca8e877fcd6edc8beb589659a35be4f409c342d517d91b3ca3c26c736b8be790d076ff54838b9f4f12a6ea51ff984071b255d014b5053aa836ee65680ca688a65d090e25401c0cce5b07ac9ace5e710c8ad5406c7f5a106ba810ff1c255fa06f2b4d334d420366a314d922cfe52452a1cb80f10a38a2c24c58bf7443d23266d8a40ec476599157d03ef6cd4103bd264a6a782d7fedc6e064580d3611f89f11656dc13b1753ed6d69c8255bf68289f7c450ab8b099e4a0d730fc794d027fd457f631a0ff633c6dddfc25b0c9cb19c93bddee756615daddfbcab2158e0adfbb9933a836013a4937333bc075dcfa637181f55141837abdd8ccb675938266f616e8473cb4ade26fa6480aad2c4fcd8efde7aa02c393941688ebb67d4e02a67fa912bc5d1ef3e722d0da0f79482f00e2b4270a6e09467911e622f26f79131202d2a4b0a93aaaf1f37a5a5672306dd12c10446750d982c19ae0dcf733d33029fd9396de0bdaf48b25022bc86a91e405078b62a5');
INSERT INTO public.heddle_records VALUES (9, '\x06b1bc358485388f428406b6da0eba8900fa06', '\x01020001cd737f59af8cdc71fd1ae39d0ed60e64f691dd2d61210b193c029d9c51311b7903f1910112225c8070f974fa3d5716cdac9d38c79f4dc416d839e81d69054e056da2ccf9591124796f5739b30beb504947ba62dd3a1a007ef8602f4cad98a37dcaaf3b8cad3d398daeadbfa0d098382b32cc1c2a86423bdc2a9383406c889ce4e5b4accfb94070c790aee3');
INSERT INTO public.heddle_records VALUES (9, '\x06b1bc358485388f428406b6da0eba8900fa07', '\x010200019d7846b2af8cdc717d7fc022b63a57cd7758d6ff84346caaabba72d35c97a084634a1e2999fbd1f9ce40bad45fc1855fb48d1e9f23c17482c78d782b90fcd5b1fc804b1da4e6bc5ff0fdff1fa57ecf096cb0bab8b446fe6be15fe25138a389b8c1017c6062a68c163e65967b2c0d7ca69e816721f489ffcdff52cdbba7009f4068e6714b0347');
INSERT INTO public.heddle_records VALUES (10, '\x0100eb01', '\x010200018d27c6d3af8cdc7187d0276405642a5778a27563f2188e850eba77512e3f792c15ca8b6ef3b205b83427b3b15581a9e7bdfb09346adc4a34327a2ad5cb670806463b75d411763227ef6faced6f8108eeb8c3');
INSERT INTO public.heddle_records VALUES (10, '\x03280d44ab1e9f79b5cce2dd4f58f5fe', '\x010200015eee6ad9af8cdc71e2c9a6a555aa5cb7f7bbbe9e656abdb9a4f0703aa4a00a7b11a6851739f10df7e67d5cca4b78a2ef');
INSERT INTO public.heddle_records VALUES (10, '\x0500f80400f305', '\x01020001d7711a1faf8cdc7150f122654a455492cc4b709975ff25539a700bacb6d33cebdaaa60c4b3184e9205a9420013dae5e19006b59d23d730789d6bb04d6e0b5e69c32b543c13c26814eafd5c9d1382b4937317208ee6f57330a01b18187c774e7ad98916135000cdc4e6ead536cbeeca532959e20ffc8da8f0571d850824903c592f9211a7f0e444c0aa0dd4c452e44bccea534462e6b09834633f463e4fbc6af67927dfcd47a69c36580d5c002be3ad98166658efbcc2df42e6d1f3b0117e15f160625b30fa2ec61a3f18173433984dc78a600b58579167a430762028d3a9');
INSERT INTO public.heddle_records VALUES (10, '\x0600eb02', '\x01020001f3bb76b1af8cdc715ce1fd49ab2a014722a5114211dc0e9574944f799c51f09c6d20c06890719521461ce4c2db344b02c66dd2fa7bbd7858a606936a1986c41468ed9f2290d5a7eeb99b35b70297dc4c1346283356c0aee0c2d5372cc02f25137c2ec7361d780daca4530218b0c063e8d91fbd4e30d614cd9747563b55fd605ccdd2ec5150e5a8a54c7d17f4232490a10d4f31f6790aef6471ebe4a7f20609886b26c44bbf3a9f5c');
INSERT INTO public.heddle_records VALUES (10, '\x0600eb03', '\x01020001c30c6cd1af8cdc7173cca1540ca09ed1de3dbcb8ab16282f66f14c85715adf5c269d6cc2a6cc6d49706210c13efa7b5536a87cb43e253ec22e31bd54b9a38e31548714adf3cca6af4f0fa5a1ded4a0ea93a4373dc40b7f1ba585009562811e1750da29bcb590c69204435ee3dff5bb29f4');
INSERT INTO public.heddle_records VALUES (10, '\x0600eb04', '\x01020001560c089eaf8cdc713ae1f8043cfbac1fd7ea40353fad8ea8ca071ec8dd0ad962b1d3ed1824c2af370270d7b3b3adca38e5f5175c103766849c6179757bd82850f3f8ee42248df569346eacdb3c6283df35db526b3b99939664f49fd723ed715296755b618168ed1ff433e9b0ac6919b3e44820c0dcddbc3af2d492be14ab278a35246fff57c7b86021154637f8ded2977a1d9a88b82964079e574466ab8161660ed2d892f0470f3f2535a9099badb681d91af5510a289c10db5e53a373b660be03d408302961b613c5aa1d522458cd8e56e803ce959e8de93292c94be292340e28e5df0afe890baef1cafe3d237b5b3855e7487b6eac6b8fcc694d9e51736a839b41892cc76b2dc75bcfd99437eb10eaa49c3fcfd10c327bc5fa28f0379296970a66d40284b38bb690d1e4227a31c044d910e52efc3f5439dc4f7fa0456889cfe888fd9f23049127acfe052356afb582ce2357c856eef3f1d805256ca0834053a020687c65f84c560462d04f72d869f48a1e683625aa6197602d4941973c28a1f6b2f5ccc7e96ba1157a891e053ba40c6f969e852362151aacc9e52e635538c8cbb6754ee9e496f14dc1692a6d78e82f15077862308a073f9d1fce1f23ccf98401019b88edb47e3d339a63154737a3e4a4120f27e858a53b3fd6010a5fb32cc4e02e2ddde411099e28c364078e5c7df435f14f28303c422999c07d6d306a48a729c4814a9059c150a1c2408720e9167b8d34dd48f23bee6f5370315e6736346612a1121575454adbb8b3275290542d252b1235d05fdb58789b8bfb53a26a7fd89f24fcc5ac9f96eba6050514da6d50d347438f7850953a9d11cf80a335c95bc239a1e8d31e4868c46f5f3c9c0707a32d6b05770a16218fdeabcd5aa8330e0d69ca4f97fb9b3b9f33296e0fc01c0a7a72e2641e5e7b276773d831b53147afc8179179af6872fd3732dada4c9dc4d49c0a49cbcbaba2d1536b49ca3127843d4eec1683db568f36a2c59d193c2b7fb0ffcfc8c0cb358854c5ddf66bff91997de2cbcde98efe4fc1428bbc84b441eae45389e8dbf665958d3ce13950926ab8911f882c9df3b996d0d154e8bcbee8b99918e69ec8cd686972996cc10497b134f53f1c98643534584b53899d7ef97bde17373dd73320fbf6543a6b3d7c423c6e0c0e3eadbd05cdcee813c781a7');
INSERT INTO public.heddle_server_assistants VALUES ('d0519622-ebf6-5f53-8f40-87311efbb70e', '', 1, 'shop', 'shop', 1, 1798285736622599, 1798285736622599);
INSERT INTO public.heddle_server_assistants VALUES ('00000000-0000-4000-8000-000000000001', 'ann', 0, 'shop', 'second', 2, 1798285736666496, 1798285736673488);
INSERT INTO public.heddle_server_crons VALUES ('01a2b22e-baec-7ad1-ac84-fdeec8c633a7', NULL, 'ann', '00000000-0000-4000-8000-000000000001', 0, 0, 0, 1798285736684709, 1798285736684711, '\x01af8cdc71aebf417747924c77db17b606ce1b247fe76ae60982bff4619a2383204d2d193de534e8dc0d4cf9c5b4e4a910e0152acea5270e6c5a05fed42757103350fc28544032a148004bfcfc239d50eeb8d159db7b787cc618a5fad101809f684e12c75f7ecbedc89354e67978206c360a845c90ca43177ff213bd4a0a49e33b76df36e54163553114acf605cc809d3743d23e8ea7ca92db643a2e90f6cb8f52aea6de3c13a181428d330f2dc42db2cf0344564460e04d4e451d885c7f26cd5f50ee7918e560c8ee19a73abeaa4e5d416c6b261a7073fc2856b61767aaa957f5e3cfb900961996e316dd7bc15fdf254df170cede0e04b99d7c3dcbad1c189dd08f7d805e4e7e3badf6cb5d5f962337b17d9a8c588025f33e6ff3bfa1ac2b97d8b96eba5f26fc8d7ff00a0372c181297ba17484dc5fec5492c8323077dd7ed1f94e38a28740d48e3d7f04628ac2ca14d61cce789231838be4512ac92637edb0c6a33fa1b3618d2ce4d8e792f63be8a9aa4403f58cef8fc0343569c284de22c6bd96fdf3a6ee23586b6673d08f82e29b07c6a688e391ca86110430ccf477354708f336e717bc7965640f7a7aafe8b6654d80390834d18992ace1366f353059ddf6cb189c8450c241dbed105de80a6fce2b02a88fa7661717e42b619b38fb3a39c563');
INSERT INTO public.heddle_server_events VALUES ('00000000-0000-4000-8000-000000000002', 4000000, 1, '01a2b22e-baef-7d3c-952e-3b1b239eae5b', 'ann', '\x01af8cdc7160ba60ac15920bf166421d06c22d219d78875e5baae6b871cdb1bfdd4269bf9dc37a5797cb2c4cf4664352914e2771e55040a227f160faa2758a8520f55002aefb58fba695d04224d78c88afebf202fd6ac738aa09e780961e00642898016c00a3887f33d1bd7b313da622f0ba875cf5469050e90978baaf39c1581fa84db62f4d1071709e79eb2b758543d0c1656b273b94ce2822643e7eb280b6fb07c48c3294cf936db16044aec3bd2a67a950c76419cf', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('00000000-0000-4000-8000-000000000002', 5000000, 4000001, '01a2b22e-baef-7d3c-952e-3b1b239eae5b', 'ann', '\x01af8cdc7162694886cd47c82049288952c858933e72f93ac51cdeab98972322b55bb14caf9ac0126db4898aa79783fe652bcdb884d866b4d52e3420bbea0f08e6a90774e9b043ff122de4c6f514e90205d21e8664fae4f7237d9a7c1390ab59d0e2', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('00000000-0000-4000-8000-000000000002', 7000000, 5000001, '01a2b22e-baef-7d3c-952e-3b1b239eae5b', 'ann', '\x01af8cdc71f4b41d7d2b1f4acd8a890c053701a743c51fd828ec6b592798c2bd9a73e91104e6037ea8f83ecce7c204b5ca2075f303ed6c7f6187762ea4f6999fdd4e0b51abbe77b37611e9', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('00000000-0000-4000-8000-000000000002', 14000000, 7000001, '01a2b22e-baef-7d3c-952e-3b1b239eae5b', 'ann', '\x01af8cdc719c0020f6289f02f0f8ebf15caa2e51cc421a4a9a9c163553531b029d1e05475d61553c5570964a538a30b90b9ce26c66c014a247e06210ea5e8d562528ae40ce1e46a418c771bfa019bcce89df013a20fbdfdd3c0402af9da5c42b6526ee1f70c76658fabcde89adbd21ed2268d22bfd6feff932bff9eafebd60c9dbf939bcebc7f4e327f3c29e204e73add2da6a2647cba9805533f61d8b84f2a4a6a4738a9a7740d63501eedbfb0f28de4e174710d882ecdb51b4e9d388cedbe6da0414', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('00000000-0000-4000-8000-000000000002', 18000000, 14000001, '01a2b22e-baef-7d3c-952e-3b1b239eae5b', 'ann', '\x01af8cdc7121c0446cfe30585c050dfda35c9ed2b5c4c86e73aacc0ee39c22ce88db948533c2433db48b460b54cf41047f2e5ecbabd7d7c7328de3b784cdf68fafbe0bb63d2dda7044588752abec911318f5e9312cf80df813f855413cc819fa978eee68fd615ff3715c423f863a2a216df66a42a3a3bcd759a1d82c2c33a074e6c66e4906923de2d3612445406173fd10658aac165cf4dc8ba59230fdc0f44967528590497a1816aab4e297', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('00000000-0000-4000-8000-000000000002', 19000000, 18000001, '01a2b22e-baef-7d3c-952e-3b1b239eae5b', 'ann', '\x01af8cdc7162076fdc269bf41619f57b42d375f479ff7312b15b765dfc52e937646016d1b996d50461826e3cdd41dc591bed04bc3cc508c0930bfed9c478c5e107ca5050489607ab251eb55c26d8221aaefba07a42dfd3fd333ffeda446020ef33ef40ccda9dad20e9d06af9367f880e903fe4a72c343211741be097', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('00000000-0000-4000-8000-000000000002', 20000000, 19000001, '01a2b22e-baef-7d3c-952e-3b1b239eae5b', 'ann', '\x01af8cdc71067233b9993f35dce3163252e684b8998e5516de77a83c67e5c612e444fdb8da7ce28b7bf8c2ff64c153db56c26e79999d02c40a689c9160b4b351b6b1331166aa6768fc27cecea86a90b957a7c96bfb3fe7010f39bf05dafd3fb9db287845549fa7ffaaaef416a845bd8db9cd1d799ccda67a45d1e8f6bc01d31233d966bd1d4d1a398dc955debe3742cbdea0b3e9487465c913533856834df64e85a045735c01b96cac11af3e2ec92b', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('00000000-0000-4000-8000-000000000002', 22000000, 20000001, '01a2b22e-baef-7d3c-952e-3b1b239eae5b', 'ann', '\x01af8cdc7104153dc45b76945a4b5adbff41e6df60f176f1c37a27765651c0a6957b1c7f666ef45c50248cd12aa5398d51a534bbff92b1e37632cdf103284e382481398ac6770aeaa2b4ce0d2620d1c695e78cda85093b12bacf76d75d329ee2c986a2d7379f4b447aaeffbb078c8e2322a1e813f813a2746589c4b89852112d284e99248b721f07f74885573acace46647bbbd060ac4d473025c0d004ad0ada5af13d44abee65985faab8d37d366f588eddd011faf204d798c6b197cd0725897db007bca139f111e189554a43cd91a9661dfa6d85092a445c910c7a9e708b14c3f24757bb090f7e0c9467706be2e5cf47d3ead81fff451ced58e638c57628a40ba69bec896c5f3d5528981dae90927f92b64e530a548aca215af3016cbd3f82a0639045023985f5a76b19d0c80dfc6521360cec0ca3', 2, 1798285736713647);
INSERT INTO public.heddle_server_runs VALUES ('01a2b22e-baef-7d3c-952e-3b1b239eae5b', '00000000-0000-4000-8000-000000000002', 'ann', 'shop', 'success', 0, 22000000, 1798285736687865, 1798285736713647, 1798285736687865, 1798285736693574, 1798285736713647, 0, '\x01af8cdc717d9e8fc709659d220b60f3d3977dcd03a02b3c25ef12b9e2e462c01cc5249a027c796f95103bb519edd6d2e47f4ef910b16235bab0571a9e34a7265c4b6172b8f228bb771a91ad5b6c8b014847cb7b0d425db75f94926969bace06fec8bfdbc78f4cda9f362bfc8688e3b902cf90556e340f15dcc6554fea4099164b4411c694f6fe65064d7d85d66e866d0278ce3bad8d129e61ef5d856bb1806c55fcaf620c5d5716809fb9a6f3014441dabf8c3ac2c383af137d82b0be8ebf71862fb90d7f704e879afaf2cf063c99f5c38897759b31dd26c9893f83da291d5ba3e5d3ac332a188d6ed559f4741c7a50d3b81bff9b08c92c1cd7e7852bc8715d618bda82571a4f5544fe52bb7017ab08a77832efe4cba1f8d0844b010db40e9fa1f94cb5eb8ea26283d1a3913f5dddbc478978ef44ecc47918bb9589c3ff7ef399be22ba4e151a832bfd84eba6af79', 0, 0, NULL);
INSERT INTO public.heddle_server_runs VALUES ('01a2b22e-bb0e-745c-aa98-21c1ac66e069', '00000000-0000-4000-8000-000000000003', 'ann', 'shop', 'pending', 0, 0, 1798285736718282, 1798285736718282, 1798285736718282, 0, 0, 0, '\x01af8cdc7170a38efde6eda2f640fc523cbfadab0614067581bf633a49766a3edba4940820eb8a716e43a278427b0cc95e2f47b07cc2b8478f653f4c8941a71da4286ea55ef9bbcbb5353150407907c618bb27b1a39e1717873af5b1033bc56f802893b1541acae97988a6bf093d2d8822702122916f3c11ea18e7ce7b44cbd6b6e6ea31e561b325dde3d34316eb4ee551f78f1d85463f5c58c001ace68ed61bef9ac58d87284f72f0485c915faffa3506388b2d1620f2055bbf487b65ba51998a52c284075264fe5fc6ed0093eb6f405a5137b0d8fb84b2d76233057fd5e2b12366a5c7668b8380f73eca193a698d0bd95df00e5fba461d1c3510d015f18c5e4101f598fd1097b0050b5b8f972140f9add6777319c57c95d678161656c528d621b52aba0ebfe0f93e5e5013b40994a87f37ce5a289ff1d583b74eb75cf9ecff90248d9787c01a5dc16969eea975a41ddb90', 1798285736721093, 1, NULL);
INSERT INTO public.heddle_server_threads VALUES ('00000000-0000-4000-8000-000000000002', 22000000, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('00000000-0000-4000-8000-000000000003', 0, -1, 0, 0, '');
INSERT INTO public.heddle_server_versions VALUES ('d0519622-ebf6-5f53-8f40-87311efbb70e', 1, '\x01af8cdc710c158ac1d8ef2534ffb158c25373936ef8ea9cb87a888c92291166da06521bca919627abd769984eb6be1b0703f284c51f2f5ee37611931fbe36da673e5f5dd15467a7bf46070b1819f8e52c5498119bb572796bf3a18fa31de5c7a16ba380ca4ae04d2ecc48552dd80eae7bc181b7fe3192509a415c7aa4700b7d30ae7fc004d059b7e285748114a34e638456544e950b05137802efef8659e03cc7769d2de237bbeb3867e0617ba69c2ebaf4e5875f837c1f91345481c6cc1c6e6b516003cb785428c4bceae907093e6e21afde3461c7c5e19d75865f6580e90085e8b6299eabb971c17c544ed0506ec5ff4eb0245d9657ed1eda9f2a7c40bc913cbf2a3261b8f53062332460483010d5edea58b4d29f5bdd1f6fb67253fb3b869641583a86a7ef469d');
INSERT INTO public.heddle_server_versions VALUES ('00000000-0000-4000-8000-000000000001', 1, '\x01af8cdc71c8d7044e5d29039ca0f7df8407160e7ec249b10ecccc1e2357f76801d65e1ef573318ce843f1873e81be243a00287b07df9b05b9b4522fb9361fb6d1457f641ecc9df45f870b5ead3175436f6e6f1b6bb0914c3a1607a627eada159a26856a50c0efe8a6b17e88b5cf73c9d275a054fcae31148180af62794a9f0fe900f2eaa7fbf114d76b9fc6d883fb9dfe2d6790996d5abff57945e8b1efb9a703670e1f91edd2d41017f0ebc27a192c936bc61ba5203125be938f691abcda975fc20884d05c1b1b7b42b1692974f763174709ce35d3469ea67c774ab123a13cf61f6ccbab48d7d2b2fede583c3ad6cc6e2680e32dd9be2aec4cf5602cb8fbb43d5da6e4d1bc33fc2caded2b0a6885f216b8573cdc0e0eb5b8ecde1f40f1a9');
INSERT INTO public.heddle_server_versions VALUES ('00000000-0000-4000-8000-000000000001', 2, '\x01af8cdc71b64793e721005e73002e2330f83354adbc806069f78de79d74b341f3cceccb6fbab470c664dea4a90c8cb06969a248fe2013596baed40aeebd88969df421c7bf6153f96b1f0a5d984b10c99a233fd85740e96d19bcdeb9662b773e3ab27a11aa5779b78549e9732c82d2e359e3e3ab24e7ffc69c7ceac67869b11c2eb2ecc18dae591300c3f7dd95bdca34aaeefc847031f2c269879e19c027a4187291f5ffe8e830b8a751dbde431e66746de7f2c940861327e8c578674a2a87dc57b0c476072a24c11ee9a5de29aa1bf2a444afd47c1832b2315e6188f2d145b5db3f9effd7da062428c014abf14d1f4bbf9cd07ee723248618f5f1b9874422c1852def497f463bd76036359903c7ee1bcff987851cd57172222cd1d1a4d1aa79');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (2, 0, 1798285736682690, 1798285736682690, NULL, '\xc19f0040b21d79938b1bc9be69b191a0', '00000000-0000-4000-8000-000000000003', '', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (1, 10, 1798285736676431, 1798285736713785, 4951885736713112, '\x155d8b64b2e3e0b060bc2e177896e433', '00000000-0000-4000-8000-000000000002', 'shop', 'interrupted', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (3, 26, 1798285736253567, 1798285736256734, NULL, '\xe4dfec2a131143a87fae991f0b67f43b', 'clear forked', 'shop', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (4, 21, 1798285736257386, 1798285736258250, 4951885736258466, '\xa1f5b7dd8a429bbad2937f41b05d5904', 'clear paused', 'shop', 'interrupted', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (5, 11, 1798285736260108, 1798285736260518, 1798285739260622, '\x97781efcfd302fa6f9f28fed4402b307', 'clear sleeping', 'shop', 'sleeping', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (6, 5, 1798285736260593, 1798285736260821, 1798285736260937, '\x3707e6f068635fac5adffcd1f376b667', 'clear stopped', 'shop', 'busy', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (7, 28, 1798285736271466, 1798285736273372, NULL, '\x4d39c204f7706151b0f0882c94b35395', 'sealed forked', 'shop', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (8, 22, 1798285736273588, 1798285736274337, 4951885736275485, '\xa304c1ed9bcb38d96a88695247b014c9', 'sealed paused', 'shop', 'interrupted', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (9, 11, 1798285736275788, 1798285736277030, 1798285739277150, '\xf5a5e2b0d7dc2f03e831dc4642e7a1ef', 'sealed sleeping', 'shop', 'sleeping', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (10, 5, 1798285736277152, 1798285736277439, 1798285736277562, '\x26b21fd3cc69251fefa873c5d8af5df7', 'sealed stopped', 'shop', 'busy', '');
INSERT INTO public.heddle_versions VALUES ('checkpoint', 1);
INSERT INTO public.heddle_versions VALUES ('store', 1);
INSERT INTO public.heddle_versions VALUES ('server', 2);
INSERT INTO public.heddle_versions VALUES ('store_vectors', 1);
INSERT INTO public.river_job VALUES (1, 'available', 0, 25, NULL, '2026-12-26 11:48:56.722311+00', NULL, '2026-12-26 11:48:56.722311+00', 1, '{"thread": "00000000-0000-4000-8000-000000000003"}', NULL, NULL, 'heddle_run', '{}', 'heddle_8d9001d32c6a703d', '{}', NULL, NULL);
INSERT INTO public.river_migration VALUES ('main', 1, '2026-12-26 11:48:56.574643+00');
INSERT INTO public.river_migration VALUES ('main', 2, '2026-12-26 11:48:56.579002+00');
INSERT INTO public.river_migration VALUES ('main', 3, '2026-12-26 11:48:56.590305+00');
INSERT INTO public.river_migration VALUES ('main', 4, '2026-12-26 11:48:56.592548+00');
INSERT INTO public.river_migration VALUES ('main', 5, '2026-12-26 11:48:56.598684+00');
INSERT INTO public.river_migration VALUES ('main', 6, '2026-12-26 11:48:56.611669+00');
INSERT INTO public.river_migration VALUES ('main', 7, '2026-12-26 11:48:56.614723+00');
INSERT INTO public.river_migration VALUES ('main', 8, '2026-12-26 11:48:56.621088+00');
INSERT INTO public.river_queue VALUES ('heddle_8d9001d32c6a703d', '2026-12-26 11:48:56.631793+00', '{}', NULL, '2026-12-26 11:48:56.631793+00');
INSERT INTO public.river_queue VALUES ('heddle_webhooks', '2026-12-26 11:48:56.633416+00', '{}', NULL, '2026-12-26 11:48:56.633416+00');
SELECT pg_catalog.setval('public.heddle_threads_ref_seq', 10, true);
SELECT pg_catalog.setval('public.river_job_id_seq', 1, true);
SELECT pg_catalog.setval('public.river_notification_id_seq', 1, false);
ALTER TABLE ONLY public.heddle_items
    ADD CONSTRAINT heddle_items_pkey PRIMARY KEY (path);
ALTER TABLE ONLY public.heddle_labels
    ADD CONSTRAINT heddle_labels_pkey PRIMARY KEY (thread, name);
ALTER TABLE ONLY public.heddle_records
    ADD CONSTRAINT heddle_records_pkey PRIMARY KEY (thread, pos);
ALTER TABLE ONLY public.heddle_server_assistants
    ADD CONSTRAINT heddle_server_assistants_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.heddle_server_crons
    ADD CONSTRAINT heddle_server_crons_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.heddle_server_events
    ADD CONSTRAINT heddle_server_events_pkey PRIMARY KEY (thread, last_seq);
ALTER TABLE ONLY public.heddle_server_runs
    ADD CONSTRAINT heddle_server_runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.heddle_server_threads
    ADD CONSTRAINT heddle_server_threads_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.heddle_server_versions
    ADD CONSTRAINT heddle_server_versions_pkey PRIMARY KEY (assistant, version);
ALTER TABLE ONLY public.heddle_threads
    ADD CONSTRAINT heddle_threads_id_key UNIQUE (id);
ALTER TABLE ONLY public.heddle_threads
    ADD CONSTRAINT heddle_threads_pkey PRIMARY KEY (ref);
ALTER TABLE ONLY public.heddle_versions
    ADD CONSTRAINT heddle_versions_pkey PRIMARY KEY (component);
ALTER TABLE ONLY public.river_job
    ADD CONSTRAINT river_job_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.river_leader
    ADD CONSTRAINT river_leader_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.river_migration
    ADD CONSTRAINT river_migration_pkey1 PRIMARY KEY (line, version);
ALTER TABLE ONLY public.river_notification
    ADD CONSTRAINT river_notification_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.river_queue
    ADD CONSTRAINT river_queue_pkey PRIMARY KEY (name);
CREATE INDEX heddle_item_vectors_1024 ON public.heddle_item_vectors USING hnsw (((embedding)::public.halfvec(1024)) public.halfvec_ip_ops) WHERE (width = 1024);
CREATE INDEX heddle_item_vectors_1536 ON public.heddle_item_vectors USING hnsw (((embedding)::public.halfvec(1536)) public.halfvec_ip_ops) WHERE (width = 1536);
CREATE INDEX heddle_item_vectors_3072 ON public.heddle_item_vectors USING hnsw (((embedding)::public.halfvec(3072)) public.halfvec_ip_ops) WHERE (width = 3072);
CREATE INDEX heddle_item_vectors_384 ON public.heddle_item_vectors USING hnsw (((embedding)::public.halfvec(384)) public.halfvec_ip_ops) WHERE (width = 384);
CREATE INDEX heddle_item_vectors_4000 ON public.heddle_item_vectors USING hnsw (((embedding)::public.halfvec(4000)) public.halfvec_ip_ops) WHERE (width = 4000);
CREATE INDEX heddle_item_vectors_768 ON public.heddle_item_vectors USING hnsw (((embedding)::public.halfvec(768)) public.halfvec_ip_ops) WHERE (width = 768);
CREATE INDEX heddle_item_vectors_path ON public.heddle_item_vectors USING btree (path);
CREATE INDEX heddle_items_expires ON public.heddle_items USING btree (expires) WHERE (expires IS NOT NULL);
CREATE INDEX heddle_items_indexed ON public.heddle_items USING btree (indexed_dims, path) WHERE (indexed_dims IS NOT NULL);
CREATE INDEX heddle_labels_hash ON public.heddle_labels USING btree (hash);
CREATE INDEX heddle_server_assistants_owner ON public.heddle_server_assistants USING btree (owner);
CREATE INDEX heddle_server_crons_next ON public.heddle_server_crons USING btree (next) WHERE (next <> 0);
CREATE INDEX heddle_server_crons_owner ON public.heddle_server_crons USING btree (owner);
CREATE INDEX heddle_server_crons_thread ON public.heddle_server_crons USING btree (thread) WHERE (thread IS NOT NULL);
CREATE INDEX heddle_server_events_ended ON public.heddle_server_events USING btree (ended) WHERE (ended <> 0);
CREATE INDEX heddle_server_runs_open ON public.heddle_server_runs USING btree (thread) WHERE (ended = 0);
CREATE INDEX heddle_server_runs_owed ON public.heddle_server_runs USING btree (id) WHERE ((ring <> 0) AND (ended <> 0));
CREATE INDEX heddle_server_runs_owner ON public.heddle_server_runs USING btree (owner) WHERE (ended = 0);
CREATE INDEX heddle_server_runs_ring ON public.heddle_server_runs USING btree (graph, rung, ring) WHERE ((ring <> 0) AND (ended = 0));
CREATE INDEX heddle_server_runs_thread ON public.heddle_server_runs USING btree (thread, created);
CREATE INDEX heddle_server_threads_expires ON public.heddle_server_threads USING btree (expires) WHERE (expires <> 0);
CREATE INDEX heddle_threads_created ON public.heddle_threads USING btree (created);
CREATE INDEX heddle_threads_due ON public.heddle_threads USING btree (due) WHERE (due IS NOT NULL);
CREATE INDEX heddle_threads_graph ON public.heddle_threads USING btree (graph, updated);
CREATE INDEX heddle_threads_phase ON public.heddle_threads USING btree (phase, updated) WHERE (phase <> 'idle'::text);
CREATE INDEX heddle_threads_updated ON public.heddle_threads USING btree (updated);
CREATE INDEX river_job_args_index ON public.river_job USING gin (args);
CREATE INDEX river_job_kind ON public.river_job USING btree (kind);
CREATE INDEX river_job_metadata_index ON public.river_job USING gin (metadata);
CREATE INDEX river_job_prioritized_fetching_index ON public.river_job USING btree (state, queue, priority, scheduled_at, id);
CREATE INDEX river_job_state_and_finalized_at_index ON public.river_job USING btree (state, finalized_at) WHERE (finalized_at IS NOT NULL);
CREATE UNIQUE INDEX river_job_unique_idx ON public.river_job USING btree (unique_key) WHERE ((unique_key IS NOT NULL) AND (unique_states IS NOT NULL) AND public.river_job_state_in_bitmask(unique_states, state));
CREATE INDEX river_notification_created_at_idx ON public.river_notification USING btree (created_at);
CREATE INDEX river_notification_topic_id_idx ON public.river_notification USING btree (topic, id);
CREATE TRIGGER heddle_server_cascade AFTER DELETE ON public.heddle_server_threads FOR EACH ROW EXECUTE FUNCTION public.heddle_server_cascade();
ALTER TABLE ONLY public.heddle_item_vectors
    ADD CONSTRAINT heddle_item_vectors_path_fkey FOREIGN KEY (path) REFERENCES public.heddle_items(path) ON DELETE CASCADE;
ALTER TABLE ONLY public.heddle_server_crons
    ADD CONSTRAINT heddle_server_crons_thread_fkey FOREIGN KEY (thread) REFERENCES public.heddle_server_threads(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.heddle_server_threads
    ADD CONSTRAINT heddle_server_threads_id_fkey FOREIGN KEY (id) REFERENCES public.heddle_threads(id) ON DELETE CASCADE;
