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
CREATE TABLE public.heddle_server_run_labels (
    run text NOT NULL COLLATE pg_catalog."C",
    hash bigint NOT NULL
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
    failure bytea,
    priority bigint DEFAULT 0 NOT NULL,
    filed bigint DEFAULT 0 NOT NULL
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
INSERT INTO public.heddle_items VALUES (0, 1798679542337179, 1798679542337179, NULL, NULL, '\xfe00626c6f622d6f776e6572730000636c65617220666f726b6564', '\x8bac56d70456c05d80caa01da7c5e715', '\x012f1782487b7d0a7b2264617461223a225245564e567a49315745564c543064564e544e5354466379556c6c534e5664495345383d227d', NULL);
INSERT INTO public.heddle_items VALUES (0, 1798679542339640, 1798679542339640, NULL, NULL, '\xfe00626c6f627300636c65617220666f726b6564000031626537323337386431306665346439306332663464633838303237326161312e362e30', '\x80b3158bf0d4fd42390c81e6d231744c', '\x01329ddf8d7b7d0a7b2264617461223a2241484e6a5957372f227d', NULL);
INSERT INTO public.heddle_items VALUES (0, 1798679541087384, 1798679541087384, NULL, 3, '\x636c65617200616e6e00006672756974', '\x6f54aa401ef370bceb4525e7e7148f57', '\x013f2665107b7d0a7b2274657874223a2262616e616e61227d', '\x015ec397b1030000000000803f0000000000000000');
INSERT INTO public.heddle_items VALUES (3153596400000000, 1798679541087605, 1798679541087605, 4952275941087000, 3, '\x636c65617200616e6e000074726565', '\x65e0457e4f181f08756bbb5ef4f3abb5', '\x01ad0f15d47b226669656c6473223a5b227469746c65225d7d0a7b227469746c65223a226265656368227d', '\x01f9b8683603000000000000000000803f00000000');
INSERT INTO public.heddle_items VALUES (0, 1798679542429743, 1798679542429743, NULL, NULL, '\xfe00626c6f622d6f776e65727300007365616c656420666f726b6564', '\x5a2ec3e6a553098ff01928a20499630c', '\x02af8cdc7141c5c8a1ec205a0b70d75ad90916d49c8d18460ca4c2361ee911402c2fa4476beca22620eb6a84778b8c4d710d319f97b339216cc60602f07370c5c2af413e921b5c7fcf59589f0ef6244fd578aec001744e7856fa266351b6a73614420554074af16ed6171f1a7e5b465e2991324e9837a6ecc104d1d473037b4831d6b3d5335a66b479ec64f6b3', NULL);
INSERT INTO public.heddle_items VALUES (0, 1798679542431605, 1798679542431605, NULL, NULL, '\xfe00626c6f6273007365616c656420666f726b6564000062326464643262326531363363343531373364656663363932333364373733362e362e30', '\x836ca7e4bde022eab68912a9ee6cacf6', '\x02af8cdc71506913ca3e5976143509b5a54f196d9e4a46a53118c59d4eaf0bc55c7b4306b78da32eb20a4f8d2f64d2108aebf99dd7a9992a2de642615a1e0b0d347d7d57199040476010576d99076c609208dc182b8a1128d2bc93183ee3ed0a26cab31c7ba43058111f8fd2fbbcaf0195', NULL);
INSERT INTO public.heddle_items VALUES (0, 1798679541157598, 1798679541157598, NULL, 0, '\x7365616c656400616e6e00006672756974', '\x33cf630a198eacb520cad9eb39bc1a9b', '\x02af8cdc71d8ffd37b9621f9937811cb967a010e27960bc4430dab60b4ad9414aaa397f38ddc5125cfa7e5858cbe675b3aa63a4d2a', '\x02af8cdc719551ca981803f7a12956b345586c845ac3892e6441db7b1032f5e8ee2b81af7c95bd4b62f3986e2bd1f198ea');
INSERT INTO public.heddle_items VALUES (3153596400000000, 1798679541157724, 1798679541157724, 4952275941157000, 0, '\x7365616c656400616e6e000074726565', '\x75917cf15e79266a69229564327fdd0b', '\x02af8cdc716074d097ddf80e9c7de086f01cc0cb4f28eb0288ff6ce5bcdcf719267df9a1a2ea9aeebcb0e1b08f4f6938df03b94363c6c620742bbe9b70f277c304840397081da9', '\x02af8cdc71e91bd3cdfd1219f231c5759263a82ad586ae31b99c85dc8002ac5d8bab6563dbae6a4750c8cf1301b581c3e8');
INSERT INTO public.heddle_labels VALUES (1, 5503242138157453892, 'meta.plan', '"served"');
INSERT INTO public.heddle_labels VALUES (1, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (2, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (2, 5503242138157453892, 'meta.plan', '"served"');
INSERT INTO public.heddle_labels VALUES (1, 6206663218561253881, 'meta.graph_id', '"shop"');
INSERT INTO public.heddle_labels VALUES (1, -7854937267096552908, 'meta.assistant_id', '"00000000-0000-4000-8000-000000000001"');
INSERT INTO public.heddle_labels VALUES (1, -5788207115360710377, 'state.mode', '"ask"');
INSERT INTO public.heddle_labels VALUES (1, 4897089232454557486, 'heddle.waits.pause', '"question"');
INSERT INTO public.heddle_labels VALUES (2, -7854937267096552908, 'meta.assistant_id', '"00000000-0000-4000-8000-000000000001"');
INSERT INTO public.heddle_labels VALUES (2, 6206663218561253881, 'meta.graph_id', '"shop"');
INSERT INTO public.heddle_labels VALUES (3, -616840452620039763, 'heddle.ttl', '{"after_ns":3153600000000000000,"keep_latest":true}');
INSERT INTO public.heddle_labels VALUES (3, 4468480349319490080, 'heddle.ttl.class', '32');
INSERT INTO public.heddle_labels VALUES (3, -5524955578802838997, 'meta.plan', '"clear"');
INSERT INTO public.heddle_labels VALUES (3, -3421358799448296193, 'state.mode', '""');
INSERT INTO public.heddle_labels VALUES (4, -5788207115360710377, 'state.mode', '"ask"');
INSERT INTO public.heddle_labels VALUES (4, 4897089232454557486, 'heddle.waits.pause', '"question"');
INSERT INTO public.heddle_labels VALUES (5, 7883527968160816729, 'state.mode', '"sleep"');
INSERT INTO public.heddle_labels VALUES (7, 4468480349319490080, 'heddle.ttl.class', '32');
INSERT INTO public.heddle_labels VALUES (7, -3421358799448296193, 'state.mode', '""');
INSERT INTO public.heddle_labels VALUES (7, 2749558637016031802, 'meta.plan', '"sealed"');
INSERT INTO public.heddle_labels VALUES (7, -616840452620039763, 'heddle.ttl', '{"after_ns":3153600000000000000,"keep_latest":true}');
INSERT INTO public.heddle_labels VALUES (8, -5788207115360710377, 'state.mode', '"ask"');
INSERT INTO public.heddle_labels VALUES (8, 4897089232454557486, 'heddle.waits.pause', '"question"');
INSERT INTO public.heddle_labels VALUES (9, 7883527968160816729, 'state.mode', '"sleep"');
INSERT INTO public.heddle_labels VALUES (11, 3211104885367344208, 'heddle.parent.cancels', '"parent"');
INSERT INTO public.heddle_labels VALUES (11, -4939064972213291843, 'meta.parent_thread_id', '"parent"');
INSERT INTO public.heddle_labels VALUES (11, 4503469996501194552, 'meta.parent_run_id', '"bf43b3fc-3027-4ad8-ad29-1bd17beb3adc"');
INSERT INTO public.heddle_labels VALUES (11, -6603994720255619304, 'heddle.parent', '"parent"');
INSERT INTO public.heddle_labels VALUES (12, -4939064972213291843, 'meta.parent_thread_id', '"parent"');
INSERT INTO public.heddle_labels VALUES (12, 4503469996501194552, 'meta.parent_run_id', '"bf43b3fc-3027-4ad8-ad29-1bd17beb3adc"');
INSERT INTO public.heddle_labels VALUES (13, -1651124861786827050, 'heddle.children', 'true');
INSERT INTO public.heddle_labels VALUES (13, 3050753162804704904, 'heddle.waits.post.8244d5d90b92345ffbc60c7ffb1ef30e', 'true');
INSERT INTO public.heddle_records VALUES (1, '\x0100eb01', '\x02020001071efbb8af8cdc7183cd1ad4756d63ddecc4749c05253749e4d08b5048ba5488f13dc22197eea890670edec3134a00a672f8b1d5cb5c7eedef5d0443454e2289f9ca13865a174c7399ab72d6d11091c355cb75463dcd84a63985600c1bca995655ea4accb7bd070a415133d977d2cefcbf7891d0f20d2c545338ca6ec8c7aa3b313e5f5328d73580117e5565dd8d3f2435bd2450e54a24b7270516303acab227cd5e8d46cbf110b1cb7c6123bbe9c776ce720c7fcccfff4b1d4e3f727a4d7f8fa6effde3401cba30991abcc248c5e213f22671f0ae0f66510dc855ef02df7cd1c64600720f9eaa09ed8470f3a1e4f50d70db33eb8b7f6088e409756876317cea3509ed78685ae3d7623e7853d00e5e41793beaabb7124970d84753d95a8d90fd12ec69968ba02fc8d59b4c63a39e664a16606f10c908dd3a1674a1d36a7d97c2d03a3e59e9dd512aef23bce939e0ebe160ce72c818b825e37df92ed424b4b8');
INSERT INTO public.heddle_records VALUES (1, '\x023cc180a461db6adf90c5451002797e', '\x01020001822590abaf8cdc7169abfbcab344bd7be422402c6c3df593225eaf12b826e8d3bfcf1ecdbbce7c');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb02', '\x010200012569a85eaf8cdc7186b304a4e87818d444d70f1fa0052158e7ed55007bd311aecad21129c7e26c1366df4a6790d236124ab8eb5b94585a9987f707b2e4f222ea8d2342d828b340ebff9a8ae2fedde11a896ec1e23d9bde2904b5728e7496139ecc08f673bce3d2b4d83a3e15d07a06aab3d02cb4abfa0dc1130e3e8f4bc792d5682aeda6f9ee8b983a25af965d419fee863f1f8eab9ef79d0525e0a17a24bbef73403a727ad8ea14bc4c');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb03', '\x01020001f898e0cfaf8cdc71f1d1ffa31715b44a50043a3d7728dcbfd1a84257b75f34a19ef81ca6968bba2b4a88e37573ca90898977a0d5541d9fc102f42f7f709c8aab833cc22973ffe61d8cc7e39e6dffadff4211f0f05bb4efcea7e427576f8650b79cf3e929a9692aae8575b164b85043fb13a6c3490075d6b228467b2d5ec770408cf4c13e');
INSERT INTO public.heddle_records VALUES (1, '\x03280d44ab1e9f79b5cce2dd4f58f5fe', '\x01020001e40cb5efaf8cdc71f78ae1c263bb70deecb08f5f40285183a6cc2c6bc2100ee8f31b268c6159a8675f94bb4e4f748313');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb04', '\x01020001baad822baf8cdc712512b268d36524ce1562d68447b04e6d895124dbe15d9e8fb44b04873baada6c223224ad2ecd89c7b0a0fad5c976c849832bf2a7d3696f09751b674384507c487f1ab89cad0c465710e76c03422462135db007b52aceebf8adbaedfb2a424c6cdc29d59655f34bba6fa343692b29bfdc75205eb49940f42836e0bac7ff6a56ecbd6dfbaad86d1defb55878a56c7c741f791e2d51bf4f9970e39e473f6c004bff1bbf7fe81e476f6330e5e80bb96b2a062297c0529a28481a761ae78c09849215a42758060f8844f72f8ca872915f945721b0c3d3920a90d45f6ba9a0e6a3469786e33d2c11b1e338785bc5f3f48d7c24b808bb0a4832ccd468e37c919c68ea4d5d2fb48b40cb6da03441b8c8732411d241dfd29b7ed0d71f925b1a1bb994291c8498ba277564927c0ce24f7558642e00c4458505e8e58fb9af5e3724092927ecbb43b0e4f8f63e6a5fcd9378654bd982018fabf8122279b5d0f41815640ceaddbc71641c7601b39aa8c67a4d791c5e925489004d3f3edf6c4d259385c773cc98cb1c2c189ef5d9306a06e8161cd70fe07db3e717f109c8f090555e242a62843aceccdaf2a43e9c9fb579abaf71bd57953d88889242c124f66d03a6e2d119240c268532dfe8ccaff6ab43a14b9c73c5a519a6806d672ba519eb365e84b12e5b3cf71e84d8f81602fa668e9dbdea31651932b5ebe361484ead49a2dd77b81e5f9e344cc848970760d6efabbb4c3b7b0b474a1697fffca138fa2e318070f888b18308d94bf8b0d56086636a47f4f98cef7a35906ed131b3cc57776339420233efccc6e413d9aeee1763857042d91b0fc6aea2a786f553a86f91b4d94de68e0b469e2adce310732e8445696eceb280d720adbe1701bede82c1fd2351b25cdb86f1fab69dd5290f2c4bd7fa8950e9585cd3ff9d3c79e5d81c6100cb8db83c3c2b301b8c2636f748a3cec123be8e20d2ace4fccd52eeb004bc81059994b0b9140645fc38c4b6e8046dc9ac563cc527fa7a671069823203aa07d3f19e0c8c0f91f3ce51085795772a93db9270097094d8cc8e18fd68e7497df2771a86f6b2a0e20a6d4f6e48bb84045268419c031645f2439662765718e34f96dfcf7b996aa083665817701dfaefd853f935f7f339fc3dfcfce5405b97e9202a62ceb9c8031c3b98f063ec9bc4d390de');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb05', '\x01020001dc04ad8baf8cdc71b8bd4d311a69a5d5562d700f8fa3fc0f1914dc3f7bee52e9823ebf39a710a5d390effd1887d182b1a688790dc95ee04ef845d7a6ac55ff45314c7df9a02a35d34018c07cde8896852772f88e13e4cb022240678cd5e73b07c251b2174628ad1fa4663d3d6e5a398518ad7ce3fbe1e00368da4e3d7ddecd1e89c4b72018a1acc4e12e079fbf0ca084c849eed7e5d670c81850a2b6cf31a45ce89dcbd08f6184768118553d49ad3ac7af1e06124bd2f5925d72bbd678276a694dda56b48d8899b7e357e49466d90c3d19fc8c0a04ae80bc07f2c20aa049ee28b753b4cd2b52425d1d359b8319da1f7ebe718fee7c797c7af9256d4662bf362161666e0ea90b6ec2d29e4e934048da27996f0b07004153d15d52cbdb2c97de995fa07541c6e0df5bf40eaa0cf1bd9ddc0b0cebcafe47777319257cb1c145a383063a02322bfdaa317c7798441b3ab56ed0a81853afe64b48ed5a3cbf5b4ba70ea14854760ab3d65a6da6235e3ee2223efe506b270a04ab44c8654ab90a002e644ffa93b4ee3a0044dfe772049553693598427aa3796dbe52ac9c11');
INSERT INTO public.heddle_records VALUES (1, '\x0697f55e00fe5f968a56ad81279cee335800fa06', '\x01020001b88eb882af8cdc71b27cbe48f9af2c2d689c700551846ebfece2259b9368fe1198dbfccd31cb9eee37c88dd80c0fb2cf4c0d272f1243810f6d852cf5fef01b841cc1adce997005d1a34997e1d6dfbc37c53ced63139961f94f7c3ddce9179de1090db4350b46d0e584dbb74cb14191f4ec52efe4e9099704f426e60ac22a1d3e97ceee73debd96fefaa3be');
INSERT INTO public.heddle_records VALUES (1, '\x0697f55e00fe5f968a56ad81279cee335800fa07', '\x010200014bbb2f66af8cdc719458424b58a5af763b93ed835d56cac0822a3c28c34c49d7a6ba1c99723964af5f1183ae2424b7778da3201a2d8bee52ccf2431c55121746ee5034e58a0de8633f52aafd18f831d0c46a75cda5d55bd55bcac7071ec2343a69df6ed7c955884820c9f21e0ee52aeb981033f26f832eb199e5eb8cf603708b09e3e8746ca397');
INSERT INTO public.heddle_records VALUES (1, '\x0500f80700f308', '\x0102000162b5e2e9af8cdc719d1e21fc3fccf6025bb35918bf593e5f063712fd5197b08e15432f7f9d49fef375e9cf53f8e9f254b3fb1b41642df6fad2034ef9274223f2202ac1e9ae27b53368306de326dce7c357e46e67cfb7ec');
INSERT INTO public.heddle_records VALUES (1, '\x0500f80700f309', '\x01020001a3fdaa39af8cdc71986bb54f22eb633fb9ff0eee2db0682623775eba5da2c2049f1594b3e763319d8cb49c892af11b016dd3c01e321e9c6f2f6f88c1b64aeab4e9ad5ea0dfc6036b491d55ef7d117a6f5d0eae6eb14d98d5c5b04ce49ee2f3d175e812551ba411d471b5dc557bfbe5b255265e51a17fe2aa0aa4fa0cceca9ec531925f4acbb06b0060b6ee510a58820e628b828de8ec239de67a6de2416ddbfe89cc479292efc65288d7c1dc046aef1c620ac3aa1fde9707a527e6');
INSERT INTO public.heddle_records VALUES (1, '\x0500f80500f30a', '\x010200015f467dcdaf8cdc713d96aa524a906c62cf6daa0b46b0506b6c3dce2d8fe65d3071b1ab2052e5a6a85c249d704405233dd626fda480ba0ae7c8031054bcaa299321a78de15c5f0436a45b65113cef0918d336f7ef9fb0f80b31efbc00354b60b2ed3caa2e226610209e632d3ead023e521b2818af40326a28855db0eec7239ac662ddfa26acee206d2c0ae14495714bbddb843e17dda96cd0287627f978b387341dd54a6ebb8c4144c38477db687ec6b4f5dc011bceadb1f1a7e36f77');
INSERT INTO public.heddle_records VALUES (3, '\x0100eb01', '\x010000011d50d90ba40165666972737402f503a201a1676368616e6e656c452277656222024c7b2274656e616e74223a377d0601');
INSERT INTO public.heddle_records VALUES (3, '\x0100eb0c', '\x01000001a9b8c4b9a401782438323066356363382d623530342d343039632d623131612d30396663383633313965396503a201a16262794522616e6e22024c7b2274656e616e74223a377d04a3016b696e74657272757074656402a16a73746174652e6d6f6465652261736b2204060602');
INSERT INTO public.heddle_records VALUES (3, '\x0100eb11', '\x01000001a0bbe0e6a401782465323063353333662d336633332d343965642d393738362d35633462656339366339373103a1024c7b2274656e616e74223a377d04a3016469646c6502a16a73746174652e6d6f6465652261736b2204100604');
INSERT INTO public.heddle_records VALUES (3, '\x0100eb1b', '\x010000011e9192c1a401782464373862616161622d323266332d346332612d383631312d65646635656163626537363903a1024c7b2274656e616e74223a377d04a3016469646c6502a16a73746174652e6d6f646562222204181a0604');
INSERT INTO public.heddle_records VALUES (3, '\x02a7937b64b8caa58f03721bb6bacf5c', '\x01000001001abc0aa10101');
INSERT INTO public.heddle_records VALUES (3, '\x03280d44ab1e9f79b5cce2dd4f58f5fe', '\x01000001549b2ba5a101492277656c636f6d6522');
INSERT INTO public.heddle_records VALUES (3, '\x0500f80600f30b', '\x01000001c4a28e5aa301010381a3020303a30166726576696577051b000663e3b71bbb2b06190cb50881a801782030326433643638373136313635363435383333636561306361383837343462370267617070726f7665036c7265766965772f636865636b0466726576696577054a22536869702069743f2206517b2274797065223a22737472696e67227d071b001198126edf45cb0844226e6f2205a10103');
INSERT INTO public.heddle_records VALUES (3, '\x0500f80600f30d', '\x0100000105b0e21ea2010c0281a3017820303264336436383731363136353634353833336365613063613838373434623702452279657322030c');
INSERT INTO public.heddle_records VALUES (3, '\x0500f80800f309', '\x0100000171ab3055a201010481a2017820373633616237306363656537373266386532646566313735376637636335666302482263686172676522');
INSERT INTO public.heddle_records VALUES (3, '\x0500f80800f30a', '\x01000001d9972ebda301010381a3020303a30165636865636b051b000663e3b71bbd2c061908fc0881a801782030326433643638373136313635363435383333636561306361383837343462370267617070726f7665036c7265766965772f636865636b0466726576696577054a22536869702069743f2206517b2274797065223a22737472696e67227d071b001198126edf45cb0844226e6f2205a10103');
INSERT INTO public.heddle_records VALUES (3, '\x0500f81600f317', '\x01000001f55ee9daa201110481a2017820643766373064613632666336613166613564656364386661323231316633356502482263686172676522');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb02', '\x0100000187fef6dda7015001a2c9a7b527700080000000081eece40320040105010a81a201600481826058525b2263656e7473222c226c617267657374222c226c6f67222c226d65737361676573222c226d6f6465222c226e6f7465222c2270726f66696c65222c227363616e222c2273746f636b222c2274616773225d0b81a101695f5f73746172745f5f11f5');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb03', '\x0100000120f6c8d8a6015001a2c9a7b5277000800000000ffc56b8025001a2c9a7b527700080000000081eece4050107010981a401695f5f73746172745f5f0282a201646d6f646504818260452261736b22a201647363616e04818260583b7b22686564646c655f626c6f62223a223162653732333738643130666534643930633266346463383830323732616131222c2273697a65223a367d051b000663e3b71ba2d90618350b81a1016474616b65');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb04', '\x0100000195493a10a7015001a2c9a7b52b7000800000001249ca75025001a2c9a7b5277000800000000ffc56b80301050107020981a4016474616b650284a401636c6f670201030304818260462274616b6522a2016474616773048182604e5b2267696674222c2261736b225da4016770726f66696c65020403070481826058297b2261646472657373223a7b2263697479223a2254726f6d73c3b8227d2c226f6c64223a6e756c6c7da401686d6573736167657302020303048382782438356538663765302d343630332d343433372d396137392d62613863643466393431306458aa7b2274797065223a2268756d616e222c226964223a2238356538663765302d343630332d343433372d396137392d626138636434663934313064222c22636f6e74656e74223a5b7b2274797065223a2274657874222c2274657874223a2241206c616d702c20706c656173652e227d2c7b2274797065223a22696d616765222c226d696d655f74797065223a22696d6167652f706e67222c22626173653634223a224151493d227d5d7d82782461343232333834642d336232342d343638642d626464622d353137313262393233616162589e7b2274797065223a226169222c226964223a2261343232333834642d336232342d343638642d626464622d353137313262393233616162222c22636f6e74656e74223a22222c22746f6f6c5f63616c6c73223a5b7b226964223a2263616c6c5f31222c226e616d65223a227072696365222c2261726773223a7b226974656d223a226c616d70227d2c2274797065223a22746f6f6c5f63616c6c227d5d7d82782465373934306232632d326666662d346438632d626138352d33633630326237613636313758847b2274797065223a22746f6f6c222c226964223a2265373934306232632d326666662d346438632d626138352d336336303262376136363137222c226e616d65223a227072696365222c22636f6e74656e74223a223435222c22746f6f6c5f63616c6c5f6964223a2263616c6c5f31222c22737461747573223a2273756363657373227d051b000663e3b71baa350619080d0b83a101656c6162656ca201647069636b0382604131a201647069636b0382604132');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb06', '\x010000018d075845a9015001a2c9a7b52d7000800000001889b4ba025001a2c9a7b52b7000800000001249ca750302050107030983a401656c6162656c0281a401636c6f67020103030481826047226c6162656c22051b000663e3b71bb454061875a401647069636b0284a401636c6f67020103030481826047227069636b3122a3016563656e747303020481826043313030a4016573746f636b02030305048182657069636b314131a301676c6172676573740302048182604131051b000663e3b71bb4db061880a401647069636b0284a401636c6f67020103030481826047227069636b3222a3016563656e747303020481826043323030a4016573746f636b02030305048182657069636b324132a301676c6172676573740302048182604132051b000663e3b71bb5080618e50a82a2016563656e74730481826043333030a201676c6172676573740481826041320b81a2016672657669657702020d81a30182656c6162656c667265766965770264736869700381656c6162656c');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb0f', '\x01000001c517275ea8015001a2c9a7b5367000800000003f78b946025001a2c9a7b52d7000800000001889b4ba0303050c07040981a401667265766965770281a401636c6f67020103030481826046227965733122051b000663e3b71bd0d706190c720b81a101647368697013a166726576696577824f1d7afbc136e68ebda1ba23a0e35ac90e');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb10', '\x01000001234bdcbfa7015001a2c9a7b53670008000000043bc8c4f025001a2c9a7b5367000800000003f78b9460304050c07050981a40164736869700281a401636c6f67020103030481826046227368697022051b000663e3b71bde2d06183813a166726576696577824f1d7afbc136e68ebda1ba23a0e35ac90e');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb12', '\x01000001462028e2a9015001a2c9a7b53b70008000000049e034a6025001a2c9a7b52b7000800000001249ca7503020402051107030981a10281a201646d6f6465048182604222220b83a101656c6162656ca201647069636b0382604131a201647069636b03826041320f81a1016474616b65');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb14', '\x010000015de8660fa9015001a2c9a7b53c70008000000051790de8025001a2c9a7b53b70008000000049e034a60303051107040983a401656c6162656c0281a401636c6f67020103030481826047226c6162656c22051b000663e3b71bf21606185ea401647069636b0284a401636c6f67020103030481826047227069636b3122a3016563656e747303020481826043313030a4016573746f636b02030305048182657069636b314131a301676c6172676573740302048182604131051b000663e3b71bf2670618dda401647069636b0284a401636c6f67020103030481826047227069636b3222a3016563656e747303020481826043323030a4016573746f636b02030305048182657069636b324132a301676c6172676573740302048182604132051b000663e3b71bf28806187b0a82a2016563656e74730481826043333030a201676c6172676573740481826041320b81a2016672657669657702020d81a30182656c6162656c667265766965770264736869700381656c6162656c');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb19', '\x01000001980389c8a8015001a2c9a7b53e70008000000064beb34f025001a2c9a7b53c70008000000051790de80304051107050981a401667265766965770281a401636c6f67020103030481826049226368617267653122051b000663e3b71bf60f0619041e0b81a101647368697013a166726576696577824fae501038b7228f5a8f1ce6c5e71c8e1818');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb1a', '\x01000001de48b677a7015001a2c9a7b53e7000800000006a4e4009025001a2c9a7b53e70008000000064beb34f0305051107060981a40164736869700281a401636c6f67020103030481826046227368697022051b000663e3b71bfb1906183813a166726576696577824fae501038b7228f5a8f1ce6c5e71c8e1818');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb1c', '\x010000011156f2c9a9015001a2c9a7b53e700080000000732a4912025001a2c9a7b53e7000800000006a4e40090306040205181b07070981a40164736869700283a4016573746f636b02030306048182657069636b31f6a3016563656e74730301048182604131a401636c6f67020103040505051b000663e3b71bfd3106183b0f81a101647368697013a166726576696577824fae501038b7228f5a8f1ce6c5e71c8e1818');
INSERT INTO public.heddle_records VALUES (3, '\x061d7afbc136e68ebda1ba23a0e35ac900fa07', '\x010000014847a83aa8015001a2c9a7b52d7000800000001f5cc42d0320040105010882646d6f6465636c6f670a81a2016004818260565b2263616c6c73222c226c6f67222c226d6f6465225d0b81a101695f5f73746172745f5f1282824f0000000000000000000000000000000600');
INSERT INTO public.heddle_records VALUES (3, '\x061d7afbc136e68ebda1ba23a0e35ac900fa08', '\x0100000142a30c91a7015001a2c9a7b52e700080000000231fe1ca025001a2c9a7b52d7000800000001f5cc42d050107010981a301695f5f73746172745f5f051b000663e3b71bbbaa06160b81a10165636865636b1282824f0000000000000000000000000000000600');
INSERT INTO public.heddle_records VALUES (3, '\x061d7afbc136e68ebda1ba23a0e35ac900fa0e', '\x010000017aac0934a8015001a2c9a7b5367000800000003b81d238025001a2c9a7b52e700080000000231fe1ca0301050c07020981a40165636865636b0282a3016563616c6c730302048182604131a401636c6f67020103030481826046227965733122051b000663e3b71bdb570618b10a81a2016563616c6c730481826041311282824f0000000000000000000000000000000600');
INSERT INTO public.heddle_records VALUES (3, '\x06ae501038b7228f5a8f1ce6c5e71c8e00fa15', '\x01000001297aaddfa8015001a2c9a7b53d70008000000054317a030320040105110882646d6f6465636c6f670a81a2016004818260565b2263616c6c73222c226c6f67222c226d6f6465225d0b81a101695f5f73746172745f5f1282824f0000000000000000000000000000001400');
INSERT INTO public.heddle_records VALUES (3, '\x06ae501038b7228f5a8f1ce6c5e71c8e00fa16', '\x01000001e0e1d099a7015001a2c9a7b53d7000800000005bab2b24025001a2c9a7b53d70008000000054317a03051107010981a301695f5f73746172745f5f051b000663e3b71bf6a00618180b81a10165636865636b1282824f0000000000000000000000000000001400');
INSERT INTO public.heddle_records VALUES (3, '\x06ae501038b7228f5a8f1ce6c5e71c8e00fa18', '\x01000001ccaae192a8015001a2c9a7b53d70008000000063190056025001a2c9a7b53d7000800000005bab2b240301051107020981a40165636865636b0282a3016563616c6c730302048182604131a401636c6f67020103030481826049226368617267653122051b000663e3b71bf813061901400a81a2016563616c6c730481826041311282824f0000000000000000000000000000001400');
INSERT INTO public.heddle_records VALUES (4, '\x0100eb01', '\x01000001b8c9786da201782465303665303833352d376531612d346664332d383034302d3633616361623430306163340601');
INSERT INTO public.heddle_records VALUES (4, '\x0100eb0d', '\x010000010f6e8b7ea301782437343535636563642d366230662d343135662d396361342d34666637383038333666613904a2016469646c65040c0601');
INSERT INTO public.heddle_records VALUES (4, '\x03280d44ab1e9f79b5cce2dd4f58f5fe', '\x01000001330cecf3a101492277656c636f6d6522');
INSERT INTO public.heddle_records VALUES (4, '\x0400eb0a', '\x010000012c3eb1e8a10183a30160030104818260565b2263616c6c73222c226c6f67222c226d6f6465225da3016563616c6c730301048182604131a401636c6f670201030104858260462274616b6522826047226c6162656c22826047227069636b3122826047227069636b3222826049226368617267653122');
INSERT INTO public.heddle_records VALUES (4, '\x0400eb12', '\x01010001d49a29ca28b52ffd648d47451500726e8d35206bc601002000e11e4e00928319a210e0a622e1bb46c46c107ee53eadb5a96d4845fa0755e84e7689e9ae7a13391902101610a512118f583efcb5b0eb10092ebed5bb48878c548cebae7134918a71dd758dc7602c2275bbb65f85c5720c19acb64d187c3a848bd557a65bdb93aae257003c1a8beb55bce15afde00e0834b89ba47a97472cdf40579b56bd0b44ad496b7528331ca554718c28e68990d451647a4e0a9a128a2625518892cd84a2b41e8e94d22752497284b89b27e5a7a1aaa7d961247d622439547ca4f9c4467213ab29ad1ac9ca81d2596e6dd74a613fdd525cbe56027a9e6ddb95f0602069520f65285333cae8912263f113e96341d191285451c73ab49cd338fb74ad2ff6ca747b4df8f05db109f7e9adb1e4f08d449671ad404cb759c65522dbb67bf8635ce14121674a4d331b66646486a9d85d9f382549a33423aad2c938503a4b84e5031028707cfa13b565eaf0978413d0176b98446b9876f8be58c3a0e501da72675c03e434ce1a1c9f7e297d0f7f297d21a65f495fc9560fffe9157678096b14139fde1c84fbca850775a2d9d49116349be85410152b863e5162188e4e05cde934e440e926341e63b1987815e7b009fb0748f7a6af094fd4238074974da462dc0f40ba674d71f60390ee1de1fb074847a1f1186f716d597d15d271bd0bc34405205d84c663d82be9daef12717bf13d7ca46ed71e5ec2d51ebe33ccda26dce1fb6e92c377b56987b77db1b5ad1dfedab2c35fdbd784b3c3db2be97a88050f4817a1f1189077a1f02c042700c604c2721414d8c0e407cb089880b28f4d9740ca982140a1572420a8ff801472450282ef2148e1572448250202d664d635eeab5b98c878d12b014cf38841bfd2323451c0b5968b8d3518e0365762a7f6d030439f07933f98964709c517bf921335afebab22d4d29ac75835988528cd93a517');
INSERT INTO public.heddle_records VALUES (4, '\x0500f81200f317', '\x01000001444cea3ba3010d0381a3020303a30166726576696577051b000663e3b71c27fd061903e40881a801782036353964663237356239353430636530356664323834383138363365363564650267617070726f7665036c7265766965772f636865636b0466726576696577054a22536869702069743f2206517b2274797065223a22737472696e67227d071b001198126edfaace0844226e6f2205a10103');
INSERT INTO public.heddle_records VALUES (4, '\x0500f81400f315', '\x010000014f655c0ca2010d0481a2017820343739343265353238346461366430666135363239663035653632623564373402482263686172676522');
INSERT INTO public.heddle_records VALUES (4, '\x0500f81400f316', '\x01000001cfe105d2a3010d0381a3020303a30165636865636b051b000663e3b71c295e061901b90881a801782036353964663237356239353430636530356664323834383138363365363564650267617070726f7665036c7265766965772f636865636b0466726576696577054a22536869702069743f2206517b2274797065223a22737472696e67227d071b001198126edfaace0844226e6f2205a10103');
INSERT INTO public.heddle_records VALUES (4, '\x0600eb12', '\x01000001ebe8b35fa9015001a2c9a7b5497000800000004ab236b1025001a2c9a7b548700080000000421922440308050d0983a401656c6162656c0281a401636c6f67020103030481826047226c6162656c22051b000663e3b71c2442061855a401647069636b0284a401636c6f67020103030481826047227069636b3122a3016563656e747303020481826043313030a4016573746f636b02030305048182657069636b314131a301676c6172676573740302048182604131051b000663e3b71c249d06185da401647069636b0284a401636c6f67020103030481826047227069636b3222a3016563656e747303020481826043323030a4016573746f636b02030305048182657069636b324132a301676c6172676573740302048182604132051b000663e3b71c24e10618a70a82a2016563656e74730481826043363030a201676c6172676573740481826041320b81a2016672657669657702020d81a30182656c6162656c667265766965770264736869700381656c6162656c13a166726576696577824f4ab579a55bff80649f3fbe1c39f0de0a');
INSERT INTO public.heddle_records VALUES (4, '\x064ab579a55bff80649f3fbe1c39f0de00fa0a', '\x01000001e01e6df6a7015001a2c9a7b5457000800000002ba8f222025001a2c9a7b54470008000000021ff5d1b030105010981a40165636865636b0282a3016563616c6c730302048182604131a401636c6f67020103030481826049226368617267653122051b000663e3b71c160f061901420a81a2016563616c6c730481826041311282824f0000000000000000000000000000000600');
INSERT INTO public.heddle_records VALUES (4, '\x064ab579a55bff80649f3fbe1c39f0de00fa13', '\x010000016bb93669a9015001a2c9a7b5497000800000004c060ba6025001a2c9a7b5457000800000002ba8f22203020401050d07030882646d6f6465636c6f670b81a101695f5f73746172745f5f1282824f0000000000000000000000000000001200');
INSERT INTO public.heddle_records VALUES (4, '\x064ab579a55bff80649f3fbe1c39f0de00fa14', '\x01000001123b2470a8015001a2c9a7b549700080000000501cf6ee025001a2c9a7b5497000800000004c060ba60303050d07040981a301695f5f73746172745f5f051b000663e3b71c285e0618180b81a10165636865636b1282824f0000000000000000000000000000001200');
INSERT INTO public.heddle_records VALUES (5, '\x0100eb01', '\x0100000117da5dd2a201782439306335343832622d356434392d343036392d623762642d6433616631626339326236380601');
INSERT INTO public.heddle_records VALUES (5, '\x03280d44ab1e9f79b5cce2dd4f58f5fe', '\x0100000107125c89a101492277656c636f6d6522');
INSERT INTO public.heddle_records VALUES (5, '\x0500f80600f30c', '\x01000001955c6a96a301010381a3020103a30166726576696577051b000663e3b71c6bad061903e7091b000663e3b74a353805a10101');
INSERT INTO public.heddle_records VALUES (5, '\x0500f80800f309', '\x01000001d46fdae1a201010481a2017820653364333262636461383836306536623230306364666163633565356431376502482263686172676522');
INSERT INTO public.heddle_records VALUES (5, '\x0500f80800f30a', '\x010000011a87e5f8a201010481a20178203130393339636437333066386366333932623864326461343834323730393138025031373938363739353434303833373638');
INSERT INTO public.heddle_records VALUES (5, '\x0500f80800f30b', '\x010000019509faffa301010381a3020103a30165636865636b051b000663e3b71c6d7d06190189091b000663e3b74a353805a10101');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb02', '\x010000010f0bc7eca7015001a2c9a7b5547000800000000a39e7890320040105010a81a201600481826058525b2263656e7473222c226c617267657374222c226c6f67222c226d65737361676573222c226d6f6465222c226e6f7465222c2270726f66696c65222c227363616e222c2273746f636b222c2274616773225d0b81a101695f5f73746172745f5f11f5');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb03', '\x010000015547ed0fa6015001a2c9a7b5557000800000000f8e75ad025001a2c9a7b5547000800000000a39e789050107010981a401695f5f73746172745f5f0281a201646d6f6465048182604722736c65657022051b000663e3b71c53e40618250b81a1016474616b65');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb04', '\x0100000142646cb0a7015001a2c9a7b5567000800000001225c13c025001a2c9a7b5557000800000000f8e75ad0301050107020981a4016474616b650284a401636c6f670201030304818260462274616b6522a201647461677304818260505b2267696674222c22736c656570225da4016770726f66696c65020403070481826058297b2261646472657373223a7b2263697479223a2254726f6d73c3b8227d2c226f6c64223a6e756c6c7da401686d6573736167657302020303048382782432663763353832332d353639652d343861322d393739362d35323666616632616135313258aa7b2274797065223a2268756d616e222c226964223a2232663763353832332d353639652d343861322d393739362d353236666166326161353132222c22636f6e74656e74223a5b7b2274797065223a2274657874222c2274657874223a2241206c616d702c20706c656173652e227d2c7b2274797065223a22696d616765222c226d696d655f74797065223a22696d6167652f706e67222c22626173653634223a224151493d227d5d7d82782435643566346635302d363735372d343566322d393034662d626263323430373935333163589e7b2274797065223a226169222c226964223a2235643566346635302d363735372d343566322d393034662d626263323430373935333163222c22636f6e74656e74223a22222c22746f6f6c5f63616c6c73223a5b7b226964223a2263616c6c5f31222c226e616d65223a227072696365222c2261726773223a7b226974656d223a226c616d70227d2c2274797065223a22746f6f6c5f63616c6c227d5d7d82782433313137643866312d636166322d343830302d623639612d39636365363361336562316658847b2274797065223a22746f6f6c222c226964223a2233313137643866312d636166322d343830302d623639612d396363653633613365623166222c226e616d65223a227072696365222c22636f6e74656e74223a223435222c22746f6f6c5f63616c6c5f6964223a2263616c6c5f31222c22737461747573223a2273756363657373227d051b000663e3b71c55980619044d0b83a101656c6162656ca201647069636b0382604131a201647069636b0382604132');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb06', '\x010000016736a1cba9015001a2c9a7b5597000800000001a8dfe26025001a2c9a7b5567000800000001225c13c0302050107030983a401656c6162656c0281a401636c6f67020103030481826047226c6162656c22051b000663e3b71c60e50619010da401647069636b0284a401636c6f67020103030481826047227069636b3122a3016563656e747303020481826043313030a4016573746f636b02030305048182657069636b314131a301676c6172676573740302048182604131051b000663e3b71c61570618daa401647069636b0284a401636c6f67020103030481826047227069636b3222a3016563656e747303020481826043323030a4016573746f636b02030305048182657069636b324132a301676c6172676573740302048182604132051b000663e3b71c62120619012e0a82a2016563656e74730481826043333030a201676c6172676573740481826041320b81a2016672657669657702020d81a30182656c6162656c667265766965770264736869700381656c6162656c');
INSERT INTO public.heddle_records VALUES (5, '\x0678d5b59a98078f2faaa3de97f37ea200fa07', '\x01000001a659c4eaa8015001a2c9a7b55b7000800000001d9cdd530320040105010882646d6f6465636c6f670a81a2016004818260565b2263616c6c73222c226c6f67222c226d6f6465225d0b81a101695f5f73746172745f5f1282824f0000000000000000000000000000000600');
INSERT INTO public.heddle_records VALUES (5, '\x0678d5b59a98078f2faaa3de97f37ea200fa08', '\x01000001ee382fb2a7015001a2c9a7b55b70008000000020368d92025001a2c9a7b55b7000800000001d9cdd53050107010981a301695f5f73746172745f5f051b000663e3b71c6c2906170b81a10165636865636b1282824f0000000000000000000000000000000600');
INSERT INTO public.heddle_records VALUES (6, '\x0100eb01', '\x010000015fb4b9aca301782435356434666331612d646231362d346236622d393764312d34303330373033386666633403a104010601');
INSERT INTO public.heddle_records VALUES (6, '\x03280d44ab1e9f79b5cce2dd4f58f5fe', '\x010000018083b4bba101492277656c636f6d6522');
INSERT INTO public.heddle_records VALUES (6, '\x0500f80400f306', '\x010000015e647a7ba301010382a2010103a401647069636b0284a401636c6f67020103030481826047227069636b3122a3016563656e747303020481826043313030a4016573746f636b02030305048182657069636b314131a301676c6172676573740302048182604131051b000663e3b71c7980061856a30102020503a301647069636b051b000663e3b71c79da06183005a10104');
INSERT INTO public.heddle_records VALUES (6, '\x0500f8040100f405', '\x01000001bdd25885a201010381a103a401656c6162656c0281a401636c6f67020103030481826047226c6162656c22051b000663e3b71c7904061866');
INSERT INTO public.heddle_records VALUES (6, '\x0600eb02', '\x0100000177e5c67ba6015001a2c9a7b55c7000800000000bbd1fb30320040105010a81a201600481826058525b2263656e7473222c226c617267657374222c226c6f67222c226d65737361676573222c226d6f6465222c226e6f7465222c2270726f66696c65222c227363616e222c2273746f636b222c2274616773225d0b81a101695f5f73746172745f5f');
INSERT INTO public.heddle_records VALUES (6, '\x0600eb03', '\x01000001c8bfc10da6015001a2c9a7b55c7000800000000d74bffd025001a2c9a7b55c7000800000000bbd1fb3050107010981a301695f5f73746172745f5f051b000663e3b71c717b0618200b81a1016474616b65');
INSERT INTO public.heddle_records VALUES (6, '\x0600eb04', '\x01000001f5af92b1a7015001a2c9a7b55e70008000000011b90c42025001a2c9a7b55c7000800000000d74bffd0301050107020981a4016474616b650284a401636c6f670201030304818260462274616b6522a2016474616773048182604b5b2267696674222c22225da4016770726f66696c65020403070481826058297b2261646472657373223a7b2263697479223a2254726f6d73c3b8227d2c226f6c64223a6e756c6c7da401686d6573736167657302020303048382782431626633663133612d323132352d346631302d623163392d66643134643133396533626558aa7b2274797065223a2268756d616e222c226964223a2231626633663133612d323132352d346631302d623163392d666431346431333965336265222c22636f6e74656e74223a5b7b2274797065223a2274657874222c2274657874223a2241206c616d702c20706c656173652e227d2c7b2274797065223a22696d616765222c226d696d655f74797065223a22696d6167652f706e67222c22626173653634223a224151493d227d5d7d82782431643132323138332d383231342d343836312d616164622d386162643434303730623737589e7b2274797065223a226169222c226964223a2231643132323138332d383231342d343836312d616164622d386162643434303730623737222c22636f6e74656e74223a22222c22746f6f6c5f63616c6c73223a5b7b226964223a2263616c6c5f31222c226e616d65223a227072696365222c2261726773223a7b226974656d223a226c616d70227d2c2274797065223a22746f6f6c5f63616c6c227d5d7d82782432663533323530642d393039622d343232322d386330622d38653238653065363436353958847b2274797065223a22746f6f6c222c226964223a2232663533323530642d393039622d343232322d386330622d386532386530653634363539222c226e616d65223a227072696365222c22636f6e74656e74223a223435222c22746f6f6c5f63616c6c5f6964223a2263616c6c5f31222c22737461747573223a2273756363657373227d051b000663e3b71c72b9061904a30b83a101656c6162656ca201647069636b0382604131a201647069636b0382604132');
INSERT INTO public.heddle_records VALUES (7, '\x0100eb01', '\x0102000164afb224af8cdc714953dfa6796c661a6fce9dd48873d7162b85806b498bb4443a577bbf0d28f0acc1287d8d3104114191d0e32ef5f18d53743021b128a65c5d8bfd956dcfd4a24ca196c136535fc921');
INSERT INTO public.heddle_records VALUES (7, '\x0100eb0b', '\x010200019e99a987af8cdc71d32379fd57dfe77c82b897caabed0da1d98dd06f189b37410290f1e82df4038d06754300dabee4f1730722efbbe88d37f107bd8fbe0f854cb81154114686bec52d9abe88ec9f87a5dab778f61d1a5309f358949a43acb8e071b2749c7092f58fd1552da33e5651390130e7f66655bea8901d586b7ca1af0bcfbade01ec7e8b16f4564118fd');
INSERT INTO public.heddle_records VALUES (7, '\x0100eb10', '\x0102000193d5af76af8cdc71757716b7ac40a08d910f65ebb328c8915e5f01591409236930d5f0c66e15fe235ba7d36ae658e322019220d8cc17ac3981ade78eff65c8dd9a130d05d1151f51b59045df6c2ad8fddc7dd9f1d9f4095fe44fd41fbbd3d80f66ac67a566d2c78375d18f1fbb28f452501455e8c725627b3f0c57');
INSERT INTO public.heddle_records VALUES (7, '\x0100eb19', '\x0102000151000a10af8cdc71f2af93e709cde97b317601abf87252ccb163ec70250a5f84ad8ba4414e4734443fe547aadcd93b081541b3e007f58715e1d2d405fc94893a41762c13c1062bfd046efcddddd777e367f81baef8805425240d562e4bf386a4fadd67114c927fc853200c35937d2aaaecdfac7badbccf28c5');
INSERT INTO public.heddle_records VALUES (7, '\x02a7937b64b8caa58f03721bb6bacf5c', '\x01020001a3270465af8cdc71e3de08bb07775044e1666cef9e3d7501853a1ad320028dd3be1b463bfc16b8');
INSERT INTO public.heddle_records VALUES (7, '\x03280d44ab1e9f79b5cce2dd4f58f5fe', '\x01020001cb743d9faf8cdc710087e70886eb39aab36beb59901ede79eea88604414712a69352df58f622af76dc18dc4b9e7405b8');
INSERT INTO public.heddle_records VALUES (7, '\x0500f80500f30a', '\x01020001f81e10fbaf8cdc717d744191857b90b660cbb451571b1576e675c8c1b9709ec5ab7eba6dc2adf6f001d27405a8d599121415494aafc3a392fc91308a4f1925c368d6e8de67777b4ee81e9d424d9cb88e0a020347f240d75b14110ee36609ad8ab6ff96f2d7fadf57096a16e701b6b1befb051bc769685b35181538b3e8523dbbcf96719f4cd2448404b4670e773c36b43c322f63b5d2dbae2b1319f51217df6af1677d946bbfe39f91197ce9809f6c285a6b16943c62a6df3e569811');
INSERT INTO public.heddle_records VALUES (7, '\x0500f80500f30c', '\x0102000169fbd06baf8cdc71eefaa82dc03abb0bc591dd2d2cebc0064cadca2cbc2f2e48930eb723c50c40c2442a5a04f00695c0d882ca81a58f671b54b23cc8ac8cb3806244fb94e8cf4f0e266c74ff0489711a1cbc87887b82');
INSERT INTO public.heddle_records VALUES (7, '\x0500f80700f308', '\x01020001ffec2a3caf8cdc71c476f79eb389f5d98bcfb4b606b75ccd6d0a3bda15862f6087a95c2796ef76a46f03bcc32fcd135bdd1bf25ea08db22004505a9fcb56934020f7e1d01bccf9d53beb9a913d2ddd8d2ccd06434c5acf');
INSERT INTO public.heddle_records VALUES (7, '\x0500f80700f309', '\x01020001b10cb8a3af8cdc71fea146c1e49669c33019e581ef99c0d09ad2cdc637aa4a13c275e59c720b1863768099ed280bbde99b08a61094cfcf152039fd4b629687142b935329fe87216ffedc7626b632fce6cefaff4cb75e88458155caa120f38964cc32f51807c08a5227bac2311d5d0ad06c2f52d2bb20e974ecbb2ab43eb693a82c428eb496cb956bc44fe1c6221113b412ace87cac79bdd9b6a9e27e00b4733253b2fc0a0e609d96daaeefd6fb0d2012d3ffee3693a52a54ab62');
INSERT INTO public.heddle_records VALUES (7, '\x0500f81400f315', '\x010200011a695c0caf8cdc718fe77b2096ec340e113dd6a84a67ec47698d16faf803b58001813b652764f1ced928210de0398ebae39b5912f73c354cc9a08040e8f4543cbcae7b21b2fc50f3cecf48e2332c4955ecc22a75982799');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb02', '\x01020001f2e24db4af8cdc71478917c5cb1cf2e4817c12a747742eda396ebb810bad63e1aeaf6ab1d1804ca3118a0067e6385327cfd102b6a208e3857aae3c50ed7cf991f0dd9ae578925d104e6cefcba87750c89eee5d403590880f0649731d05ce77daeeaf89c1ff565a7ceca26be0a0afbba7e6e4559174935d05d8ec5b7367f02447fffddf2af45346d99ab450e36162148ec25f827714d9099d65f156fcf7094be02ccd64b4094ddbbab6ef');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb03', '\x01020001b3d47c97af8cdc712bd22d5bb7f10abe8206a58b7175aa8b25fb51638dd18c7fd4d0df4a71b29871d5e8d5b8a1ba62c6fe3f725167ca7d63c7986cc4b975d05814627d8bdfc9bf82811ad2c55b98f6e4d9600c39afa0a67cf45ee3e73922b3e46e056ce9769a919796a7578ce5702c87f9cb545eeed0bf0f435c1d6d5cb5a2fccff7f039f9c5ba3e1a3f3e4b4f5cdf76e5b8139e517747897792f62814b2ebb08b55d79e1dd10145734cf7fee1e2fc6ce7806ee3ce876045c3be057c2035655163a3db8bfe323552525e5962');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb04', '\x01020001d2024eaeaf8cdc7173cb069e6af27f53992ed81058f3875ca313c552d54b55977744b590ca25006f4a06d623bf95384beccce95bc6db87bb46531ee73defa3a94415e0f28dfa5c7844f5ff546364d9deb0bb323272108c6248cf39b15c4c435bd7ab48658e8f5ab7577dc494cca04c9d38a8ecfe10912fd07ca8295906c85b6c68302efb9e7611950b1ce93ed2a666c562e92d3eeede4496e32a13a5fc836358e2a8d835e1b4a4ac2ecfcb76aeb06de4f1e9b356a1f366a62218c186a6a542c6f0d6fe9a74365e9b97f1a340d60301b6c69148d1c61ed8b8802908e2f683176aa12bb3f6b8831a00bc073b54cad9dab6b2b58bd6027599f5a6837ee77aeee4c5bcb177ad2c2060d30cc298b70a9f43fc8fd2467f8570b098761dea47f6bb88fe7536996ae8f8ff0e9a2883530cbd7f101fbed5b43208c0ec9c1e25f6eae8d149777a8b90a03616e5f8481ebb3760bae1c30908741a99d8eaa1f07662f399d0380cead7bf0ec99fbf135ee70eba06b5bd0b4a3a5fa6fb56cb187b036b4b229ff652eb1b943bbb5bcdb8c6f2a1fbc016a9087ef8dcabc086723c1139533d526b99620a24d3f16e3331b8a9ad54dc79cdf8608b84c7869af1189caec073ec1ab1c8b58d821fa4b97e1fb726fa7441f1f11be9b3d81399de7fbc991353714c7d7135c28cd580a7c8676bd214a620433fe8493bdb655e8c98074cdfc0151d6e4832ddc33bc20b7bdfbb6521eecf82043b991bb382b04b8335221141f6b3ed11a9461f1a919ec4496118eac0b1492e8d2bb1cd0cf7c5b1fc2b86fbc2f9fbaabb9b2d8ac1c6c14597920febd43e239d9f0d0fe87fba1996eca9cb3b31b7a872103e2d02e8115b9be559ef4d7b3b4d5743766e372ea46585fb26184671b8b989d17931c45d0ae6a791941603242cb58368fa409f7202d9946dc1499add50a7d9a6483ae34ca4619370ad4199075497af4e2ef0e0fdd6a1dfa140becb3e903e470dfdb7943495c7a7e63d5be49353a7aec63d1b72eba936eb0337b3e494ca5faa03767fb02e600e9a310031504c4f3c18c36fffa888732f2aaff318f414285b1fd672f4ff74aad06c1404f536668b17cbf17a8fe6dbebe206200fd852b4234df4aa7c61ff3684a6a955b4d7ff4a01f753224261523669514afd88ae9dcb31ffd68450ee5be441d1d346d24f2b29aea4254107');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb05', '\x010200017567a779af8cdc7105f0a0b192acc29f2f6a1096bba74200e5f60279cabb70be2ec17f1b0c6b09f656b4a852b25c5588f4b8d646877e86184345c9cbbbe503063155f3bd9da458dcc3d18d8732d2b2622e0ccbd42c99fd3471a71f87cdc9ad17d5ef133b328b90465e73fc11ed4ec29da63732503204dd05e44abc70fad9dcc970b4a3f750c482aa0e3c3665c032f7f907e985db3d946683f6787059043de7479ab2bfe0e6e1408291a1407003e2ba1b03daf84d9d765563ef1daa1b8e6ba60cf86e7ad73e47131d55766ce2a9c1d99c1c9775468921b9b181d217f67ce652d6b1d213aa9569c7580a5c6188bd4b61b234ebb23fc0bda3f2ac74ac2e69a2f36e843e9e37fa69b897f2d2280c63c6ed9b2fbdc3f30da4a52ea4aa5ddc4313cf38e9546d9d83be2e5b12979957e4e9f442efaa8d01c0b54d63fa1fc0f36410828eacde2174f7273b3a4fee3c8fae42f4d3f7b8f32132d683db226b3f303478f540759bebd7e0ff974f4ec58649ac6b720f9ed884404391fc681332a55fd97b427743b64d18fac93be2e2ba5b6769bbd6727a765f28f71108a3becc29');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb0e', '\x010200010f22ba02af8cdc71f71e8518384ebab3c7670dee34f1511f89ef91a2ff0833833ad2c8e17751065e81863ee0c1f60728300083fa9063e4c8dd8063d145c46f88820d69081a9522cde38b92eb183079211de68047193eef5880e9e689f5ee8d10194510306e7afce4844d4a2715baeb9f261938042f1c857af5ff1054ccec2c79bad6d2f6cdb35e3ce0f75c116daeb2c3d1c854a5441dfc632be5f80bfb21b4f735b2b9');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb0f', '\x01020001dc32d88daf8cdc715a2d8f499b0debce70e1e769f9de9931a9984da0a5fc4ee6b7ab2b950287188a92d8b352d8126c53a9e0cdc7e82dc2457b604aff6044ed2f7615f96ef1b5772d73c9b6032c29847ec50c30804a8a318302df906984620cf33fa9e48047ff649c250eee713d0c9d76f248b7a8bf3cfba5929fd8e0c141658adcdb505019bf352cc079db215eb44ebbbc9dfb324f7574');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb11', '\x01020001d21f3bd5af8cdc71c3c57bd491ac36ae7b97245a7d1b8c7901c7aa0644de1f4e143207f91a736b382642bb0604438bf8493e576c4573ce765c7fa1b73e837d64efc2d454dbd1d70824fcc7c27d05fcbcb65a72c15533d9f153562f5f3a444651046c11de42bef6eedbfee102bdab64cd33bc1f12e7b6e6c7e0e0570f9c2871776e38f586566bf5501ddb6b760c434b');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb12', '\x0102000177a90884af8cdc71746e0f0147b0bfa9010ccb1bb641efc095fc37e3625ebf6c31ed7f6df0a4cfeb3cd50434a03b395dd40b1af1ee89dec3b9d178d4005b6af0f86021fc2856f562c19d9aad77638c39ddc0e1dd6e78a2bf083398288399fb01d4e581523806cb3643250b6001e6ff383ee6f263120e11fcbefe06ee111a4a1a12e67f17872fa85ce9f28852929957a9bdeaddd13f50cbc7ca939ff839d47ce0f6c977d6aff251ba55c1de6224cc2c9d0aa02fd4003c267d8425611c1a5f2c58b3e85be24c5bae06f79241754dd602b9ea800904c20f6719de45a89eeeee82b2b0e6651b90cf10a5f1e164a2a49b969dda1c552736ea4b962e4f7f3919c0ef6d2c89143b27c4ba96eae26ff990db5f848cbe1e524c752db8bc8a0f255d160d3fdfef12dce81591be4ffa7185b19d3c47123ece682fb1364ac9040221437b70acbd6f3b01dfce441955e68b0d174425fb7a933590209c522c41b1775fb25f12f55190deda8834b9597f04e83584f245884159e7281a2801103b5856f885264202ea1a1c1edd185e523cfc587c25605b4b620b3dd1d741015a016e32');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb17', '\x01020001f5bec195af8cdc71bddbe917a480f0f8d8f678b55ca177c0569fbb17eed7161d8eef6f371fbe4112602a775ee469fbe09f6eaa757a68eea7a088238b9458867dc4885bb25eb3cac66f54a7d863f496e13efcb52b5c704f81bb3ba108f5772821a2cbfd684125cf4bde90579118e430e646656f800f94b26b6c2dcb289c53d98393fb3ae2a4482f06447501968a267e84d4211bcdc3f9e4c2c4fe0a72c0dd24e3fa602896263a');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb18', '\x0102000120ba7b7daf8cdc711af22e474648fd802ca7713ef02ef9fc0a64067a6e08b79c3c61a6fd6a442e4109f3955afd5d4559341830c7b9faec3a01ad1a954ef12d2349e8b9a4c447626d3b3b3d16224bd880924a91202fe35e3fc8e0aaeedd68fc3c5d98c69a8524911cd01dafe00d214ce7cdf3b91b9d4e604a689184d0c8409c43b3453bb3308cc9b2cab762a8f9d63bb460d97b82cf8eb2');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb1a', '\x010200014d52f3c5af8cdc713c502d39af397d2595f9a6bddff3d8a046d3d108af193e982a60a076f3f40d906a34dc961c40903e9bbe2d40837f005f9f73547af484f4bd55792baad13ff8312976cd964223ecea4b07752816c3501eaa4cd7edee2e83cf42035071594ba6f62a40a5f7ff22892a1fb15efdaaad5cc591e53d29d590a9a6f6cb35b54f9cb1d1d0a9d4ba1a451799482d7aa2102166a380a6cf4b9968ba4dfc135d382060c4155b163c5387e250e611c14f4ae16572aa2ab38b551524e54a');
INSERT INTO public.heddle_records VALUES (7, '\x06b7538b191e2e806fbe5f7debfbe0ba00fa06', '\x0102000166d39b4eaf8cdc7114b1a67a742ace396356ff7fe9ab426e77a15cb7c363cb57863ac77973ab2cb4599303cd4244e010ba20becbe0a50acd67c7e0025ad8f59fd5fcedc0e288734522fb8e1a1ee04da3382366a162e58a1d1e5b649b367ad51f60174b1b15f3d7699178d7e17616656a5d650f42d92771d674a85e13b488d80a6d7d4b2045555443f5312c');
INSERT INTO public.heddle_records VALUES (7, '\x06b7538b191e2e806fbe5f7debfbe0ba00fa07', '\x01020001fe5b7649af8cdc716d757e9d632b7f633cc5c877e5c54809b4fb2ce7aa4846db5a3e11450723b9b0d1fb19e1d88fca851c996d8548a673cc3be44f3d9bcbae068dce6766df4667c935a1b555343509b2b82458a8b10368fe5ccbe6dde4e1f8a09a64a4874052684379ffc8e240cd8530ce18b09801463ea36688314350a587d09bca88a92fa6');
INSERT INTO public.heddle_records VALUES (7, '\x06b7538b191e2e806fbe5f7debfbe0ba00fa0d', '\x010200011ac1c476af8cdc71b6bce499594629ba9c29c3d16318ecdeb8d8f68cf367a639bbe1ede1fc98fac9f3ddac05fd622645a5bc90a29b0047d60b0053387fff0b9d7c7d357d34553cbe41201c4f9995a6d559c4cb8afa68d4f1b6c798f871528f3572ed413600bb0b27c0bdb333f7f832ff2669f1736c333b35dfef4e84d10950c4790b5234edda16d0741f582e08372bf8ba203dd76f4434ddde9017e1eb6af9b51e67907211f4f1473ef639ace7d3ea20fae4');
INSERT INTO public.heddle_records VALUES (7, '\x06c43d192c6ee08d5f94c93f4db875cb00fa13', '\x01020001701e3267af8cdc71bd1f3cee74fc598ae9897dbc7cc5bb1331863b63386af8d45f82531d917d1b084e6c6f7ad0707c63d928cc6855b6265e6decfc0905748402e3e6488aaa464c9cade32054d6cfb83fff4a0e0341e773c785a594fc200bbde407a4720905c11546fd0f0c27d981da5c1dea93da0dbbfd901ed0d8aa49b9c98f8fbfc281a5c4128c80e89d');
INSERT INTO public.heddle_records VALUES (7, '\x06c43d192c6ee08d5f94c93f4db875cb00fa14', '\x0102000178072bb0af8cdc71a407e7ca33127d9b32fe888317a5aa2c3e1f766cec6c76d8074188756fc7aa0ac74c3d314f7c6407b04dc7bcfbf77d6fb78ece9dac86bc26677751e7fa27cf28177401151c3d19353ebe09c8a2bf10f110c6df61d490bff8acd6dc5e10417a608a0b8edf5084c6c6b0f0976346781d170cc4a1ac18d75a90b15c2e8ee02d');
INSERT INTO public.heddle_records VALUES (7, '\x06c43d192c6ee08d5f94c93f4db875cb00fa16', '\x010200011354f4e7af8cdc7152574957851addc701337c02b783b0e72768db09093604d39357e14d48c6d7a0ec552714cbeeb3f6f2549b3fc1f07342cd1eba6aa1b5444f6539f98d644d1cd6b38f2969f0a22b58d79a3050a0a52e7d7a15072cbf95a7ee5f8bdcc78708a0288cc12620b672537a0ad46975e8583793c435a1f26bc5909f9ac1d949dace3f648d2e1f1faa7a4dc4302f63a36ac8e542888aaa459c0440711d1c4bfd426772ecf4f57a1c639cca3fdd7ca32d38');
INSERT INTO public.heddle_records VALUES (8, '\x0100eb01', '\x0102000159cea8e0af8cdc71a7113f151c62a9a2388230490ee5e77fa57ae6928a64924e98e668cabf7822ccabf160385bb054c84d454f463c4187cfbd2b248b90fe307725417f58d715097b46b9a0b642c3');
INSERT INTO public.heddle_records VALUES (8, '\x0100eb0c', '\x01020001b0fd8f19af8cdc7162c5cf0ad5e6878788e43b68278525617412470b03892b5c051e1514426479e453f2832bdc35ecab6f0ef00ad349c2b8039ceffbb7dfc6809d6e391165887126e58ef7236865e3c6db877115827fdeed');
INSERT INTO public.heddle_records VALUES (8, '\x03280d44ab1e9f79b5cce2dd4f58f5fe', '\x010200019b3cfd90af8cdc7154d64305e5deae33e943202d37150ea877b914215929ff7f6cad95a82cb7d46c028af9afa2290f56');
INSERT INTO public.heddle_records VALUES (8, '\x0400eb09', '\x01020001dd8a7164af8cdc716edab5526c0688b7121a896386e1f97376f644caf60edee9865a17b1509326210755632647be28910981cf1a8606937cd4742063a2fb505a00f29d55ca95edff028f218c378c5b30892c6a7be69fc77f7e94fb2d1573048658688931d0ecb33c48a8db5a423d9ecb9c912b793eb20e76489417769cb0fc4efd4242932e2ed052b7efbe14e854fa3338d35df1153f');
INSERT INTO public.heddle_records VALUES (8, '\x0400eb11', '\x01030001d638e447af8cdc71ac8552b376795f17ae265a6beef06c165c628669f3fd1efb8f57623379625f010d4a809b3537df15265c265cdff047fb13f5df358345834ffef29a228523b6214c8ae386287b5c765e493012bd95bbfc959d630135c9adea34d27ee69dea00edb51c14de1338a09950ffb8c5cdc6952be548047d2405561eb1a2b4c295ea8d2b0352560ea15376500c94ee70ede9035668fadd161120145d4b3299b87a2ec4da780f9b4a97da76882cd9c6ec12baa7c6e6bcdc7013cf179c49283e8d2bb7a4fc1bca4d81736afb03c90a256cb451e712968abec974a016e74c92d4928dd297a7a3a21436d0ac472fbb0bc93e1c5768d9893b7a99e34849d562dd0ef1ae9b311e5ee52746abed9c5a219992eb2799827ee6d41d8ef9ad7d9992c76bc49eae055b524c3aefbd094c2297a75343e24813e01e7f2d8514972495cef1f346b8f2000d04871f4e9fbdcca869476d13ecb27319f4d499a5694a6a5ea2a342dd57d75913c94411f768beee8fd644fda137d1b9336f1985ebe35f80f91ed7531a5503ccb99bbfb4a28a1f0dc420e6aae6f31bf3dc524dea7ae13f48fa0e991e062228c571403b63a865a5f85afa769ae9e40a4df767cbbc937dc276bb86185a49b258f7b88156b961f836612774cf0feba229baf0c1ade3604d6bec7851ed2c47654e430b55b1454734537d26e7368c7b8d356fe60ea22abe549ad4ffbd1ee70c914316106d4a2791fcd6ef87b18936fef3d1b6ac5db0f0fe02e63479ee6c4feb3f853ca790190b1b6528b3cf0ef7389f11071bb851639e72b2f4712c39b68ac95b91caa2ce11e621d57f806ed7f91ae35046c21887080299fc70118485e628303db9937669558c2637346c801d4bc0475248591e776c27a3ad65fd12487f62a905a5bf3f39ba97a8a1d1c6d6039503c640e5e47d90b7d0dcfb1e7cfc3560584344bd834776b0f4c0492b5d7df90a0facbe13dc31a2c408b547be815fa179928c9316f744e81306674f4a8ef393cdd518398882');
INSERT INTO public.heddle_records VALUES (8, '\x0500f81100f316', '\x01020001cdab1e36af8cdc71b0a57c1825d82600bc73853ca19702c60bf4440a9cc2b80f1c4c0ac910166859335bfe33cd591cf51a193af19a56eaabd6c5e9109d0675a5b9419c18059587112713ba5adcd6be96eadd8267901f99faaba8a87998b753821908a1a2df93765b027b563af9b72bc870c6b207a2bb347c239cb835548a7d5775cb066b365f000a48e64a149621f7c6de28179ba9ff1552c9cee0497a007edf9a88d73474abe37e808f42ca1e558abb39cc0519a01cec8486370451');
INSERT INTO public.heddle_records VALUES (8, '\x0500f81300f314', '\x010200013ef9268faf8cdc7173dda01163a73aea32df5c803c0ca5fa573c61961220ac22fa843fa4be59d32c40d3ae3a52727f9d2608cdce6d91cc98da58974c8d307ac99032d0589384a065f20b5db68cd11bfa91c23dadce7ad6');
INSERT INTO public.heddle_records VALUES (8, '\x0500f81300f315', '\x01020001fa275109af8cdc71d1165e3a034c59b74b96140a2539823daa73a2d132c9232bfcc7006b00093f00f81ed23d221729ef5e671717297e26ad52c1f12e2b769fcbec9777dd9561b54937910f0b08019a31b953d225725bf358073a1be065a649a334186bea66bb51575861e053031acb3eb7d9dc345ff0e24ca2808aba23421248df70c18e9df7dad4b30f9706715ff65dd25559dd9f22a04079f053db2e662c5f1cd933bfd13d0f2fc37d5f12e21ef044822020b447722264e34105');
INSERT INTO public.heddle_records VALUES (8, '\x0600eb11', '\x0102000125286b41af8cdc718f3e7511b9dea7ffb2b31ed407eb30c148ca5e54ef1af5fe0c4dfe6585db368f690dc5f548def813e022200ac677a8e7af05d234a8594e1c75139b0615c57a7c6ccb5a893279b384bd22a4594d8c8eb754c2ee2c7c7a4327394a5a77b5e00ad161e10520783f45abf50aafd9a66fd09139a49cc98df84cbf0bb7d4bb18ac6ec8fd409b311a3f09e6b68499cc10ff05ceb1a8d060cd6afe3fc08c84ef90cca1e4743e43f07ab16cca0d0aaacfed3f91f4d7cc4ca950295d5cc55a8734ffb4668af4c8cdfaba01950776c816a3342e09d52694812d1e7433b47543d19a90cb31639d3eee76ed3e2447181ac566cdab5d0a9346c77d5ee2e1d16a184133892af03c92cdd4967a8ce7bca25c4ae1a726dd4dddf7fd0c914883d807fff8c121a26c08e26683756193231f3b00790679cbcf8f15c0c0431647c1581a868d94f7e2ac8ade77da516701f65bfd7ecf1377850a76d5df7f606964f7ddc788971a603a3efa9da782bbe71ca99567d9a8dc0d9957d47c5dda3e1193b1eba7d33366a435664e0df155fcd8193326482020126e94cd0deb89e830643d918536d5612d0201d12a7ead53bbbf868958ad25e71b');
INSERT INTO public.heddle_records VALUES (8, '\x06585424a6319b84d8a731bce3567a1100fa09', '\x010200010341bea8af8cdc719bcff03a31199517401eb703d6846a54d85765086e392effa12ec37ca4dd49b6b3a068e7d6da4c2e188e47b5d1a10281002e9a9f14f4a7f9c1f4c4dbf8651a3716a70b838436bd88a9e0d516b9eb07b2e25c41bc224dd851c33a6b1912359f7ef2168b37a1c2bec75e2437e2ded7ed91f4101d34897b2d08a23b80584febc8a4d23364c1eacfc1ed415abc465b28fd22a2655f3656956d407b3d55994709ae14b7692fcb77fa4b6042e2bb');
INSERT INTO public.heddle_records VALUES (8, '\x06585424a6319b84d8a731bce3567a1100fa12', '\x01020001ad61266daf8cdc7194e2788ebbadd2130b3dbe0d80a3df954a5290d8783953b6ea0cf0d6bc62eb8d4ad0f3d63109840ca579c01841c92cf245d53c34c5aa9e8b99c3ba068d8ff8fd9db090881ccee05fea7b7f1bdc1386cc07969a9d5cdc3f9d31f8aa514b8d630a26930e836b4899a842b87206b64bd0a4995ddb2735e24e');
INSERT INTO public.heddle_records VALUES (8, '\x06585424a6319b84d8a731bce3567a1100fa13', '\x010200010e9b51b2af8cdc71992bb8661efae35990cf89976f16ec231e218719527956001189521e7d92b2706447e84a5447768be6bfa0bda76784d15db6f9bfe25a9890458a69ec67b226205fe33d4dc5e8c797661f01338a64976836b4be2675e046c57b039d4366f7eb0d95befb763e8eca39c382e43f2d10cab4de6fc5b0c818a16d568e0d01a2ba05685c');
INSERT INTO public.heddle_records VALUES (9, '\x0100eb01', '\x01020001f5f76fabaf8cdc71f6d135f658ba0590c9fcb3b22306dfbde980dd0ec4e53cf31e725faa48515f86b0deca6460257d3a6da94f995964dea320ced3e3218c72f5f5d36c81404b4429ded25ded2cff');
INSERT INTO public.heddle_records VALUES (9, '\x03280d44ab1e9f79b5cce2dd4f58f5fe', '\x0102000175209815af8cdc712b26fad23b938c02a70346dcb0898683f7c4f860dd5d57ac4b9bdc33e70bf6b7b53269a80e9d2225');
INSERT INTO public.heddle_records VALUES (9, '\x0500f80600f30c', '\x01020001a582d4dcaf8cdc716a97e0dc436580ce8ec32d368aa93c66b58aee5d929d1f25c24598986190ce81fd466fb9ef74b781194a6897fd13c9bec11829b41c4356d2774efd47f590762a25971056f2f8f5f87af7');
INSERT INTO public.heddle_records VALUES (9, '\x0500f80800f309', '\x01020001e43b45e7af8cdc711ff99c25c426797cd137cfb240be1d15fe581845ad56ecbd633dcd71c7623145c783253546d29c631079338f4620474ee1d756242564b53b4b84b16cfa83e244903c2aed6b551001f99a6d578f9d2f');
INSERT INTO public.heddle_records VALUES (9, '\x0500f80800f30a', '\x01020001e318856eaf8cdc71066a48e32396f4c0036fd28f2c7154e71f237020da3cb077368c6d586755a3e300ecf2550f79944607be4600724fb206c666a36b2465cb0ee18ab76235ed10e807ebd142c97313c2ab663649752f8e154ff3939f2f5b38');
INSERT INTO public.heddle_records VALUES (9, '\x0500f80800f30b', '\x01020001627ec536af8cdc71799aeb88b1b4525fbc9ee2dfbd9ceb93883a5119490980d6c27586cbf89fb719604c8339ae73730036c95e59cdd5505b7838c6d0f643c7f94570043148e8fcb5c1c41072d2bf69b66f');
INSERT INTO public.heddle_records VALUES (9, '\x0600eb02', '\x0102000104d98703af8cdc71253a9f2211ccfacc09bc57688d9ad2f2fb4bfe9288cdec33fd791f5bbec431e091483f602c9ba2bc51c0ce37d87ab5b6802a389ec4a3fc7970a309030e3986939b672ae20988d456176b03f0ccdaf42795f408431db207baae0ba5e3c14a0e63a256ad1fc11fac4330b05f4d6f29b48ae993a06a3fe5f1c390665dd22b26a0ad6edc0f0d50ebd40a89630a77573c2e68a8f64919bd9b7bbd4aac0fe34d8a288ba57f');
INSERT INTO public.heddle_records VALUES (9, '\x0600eb03', '\x010200011cdacfbeaf8cdc7191c6189a88758343544064ae478ae1369e47f4ad4098857dd5b3622a9cb2e6f7e95b4d1672e457c5ae2e790aa8c4d42f49346aa1d09b866617e14d7b19780cd23df4705a9d79f059ec80f41311625e64903733694565f15356051054c9c0faedcc861dc7d54a26802cb8d005096cb82988b0a5351736c1411ef758b19fb3');
INSERT INTO public.heddle_records VALUES (9, '\x0600eb04', '\x01020001e1070fe2af8cdc719a375dbf5162dceee823df6302f2b3786c4fd6a6ea5d14d1aed0280ff4e9523b8e727ff095a27cd7dbe7c28b9be5fa85eba6f24de911bae2930dee8461fc5f4444a2a814fadeeb10a117957f6eebad8175924f08cfb63148fc75e955676c583beeaeffbe75e2b8ed6d39b086cac64019d00bfb1e5e6c169bd9d40c0cb785f39fcdd0b14dc73bd07c84f576434a91960784853ea16ee744cecd96ab6995f7c9dfcf8a7206cc6e4b0e79bf8646034ef7b2fd3420b794c25fcb311c73532b56ca693de0473ae97a6583d611bddeaae5aa861cdfb2b88d73e18d7f08406d97cdf82899371d9baee6d4fed5307954c897bf32dd05fbee4fb5eabb5998097980da1599752481f18f7f5ac7946285ff0e5d7405459bde60f724f182ed7197c0521b5362e083386c18e85f782801709a4ccfec5d762873c282a011ac7eada87629afe5dc14139467cd07cfdecd83bb99562c1adce47123a3090c698d20c01256d70f20ed8094cc58a2d4748113ecc444d8adee516af76634523ecd91f2f270a33aa516b3ef06d8c530da4cbad1b76dc161ddbc9ab56ce5714c721d1ea041cc37d2172ab207539135039b5ab771772d57edf4cb50576aaf5395d9c4393b8efc1cb791fc678ac66079c962677e9181ee74df91b292033c4770fb0e82c4dc2cfd21b18ceaf839d3ae932a1e50428ddcfa0a26e0f5f4bf7fc6e5f469891106a36f9c315a5b0e2a2a7f9b41a890b70d8f594cdee2088121e47cb6b3da4cd9a172f884676aeb628a10444108c1cbe5ebeac34d5ebae11987ab7958a16cd9a7535ec3002e9fea1082d09b563e443650bd670e0602611f07d74e9595a743903be8ea3be3ba337d8c7b8cea417ff793d6153917b0d61f2917b4d6f256dc0b06187cd966857ac934b523d8828d9568be987ba60501b784729f9332fdad7a92116ff8a0a6889e0963dd8c9f7c01ad8bf5ac49b692b190012b197401cc10e612052408e56ba6a7e1e959569a5c2336377a37284c93165cedc111cd3a8a769ecaf04d0ccc901506f27ab30d35f2d74a76446aee079e4a51b0088c1b57df1101b6e09c807de037bad77acc8d622f5b566654c4cce30d7541386a1341d34cd36a9e4fe9a2a2f2f5120a8fdbbf1ba4447b5ae4527e370e7e525943f10be370b976b055e95b964e88e777aa807d400cd07e8f8816');
INSERT INTO public.heddle_records VALUES (9, '\x0600eb06', '\x01020001b38d1d59af8cdc718f0468e6847b80cb6ce74eca8cf1ba2707f0af76a9e3c26d316d1350d40c11cf2df075537eaa26e9f7946b1f77c552e38dea3a05eca1c319f1f0e748ca76845d4bab3affec8cf026afe1c9c76de6a32b18920c8705db553ea41c468a9ba96b415bfd1b15142cf5d38091574b1a179e2c0e83248fd1c6f43aee52d8aa6537c7feaa5d61bc41da427930d481fb7f9211fe1406ef7de06e136864b73179fd6166c683e05359339d8e5e40eeb4635dab00f63840d91c594ef63ba862798b8c355cf0e6d93888ff915a0c5f1fe81ab9b8cd51ed17fda5c4a61a834c905121e49d413acd349d4744c263597c1ab5b65fcd62fb6cd37d5582e6321e9d3f59ab615a79394608502b88cb67ae8594e113debf8f18be4f26eca433e7551913c8cc478aba4196906c54e22155f837d92f3cb8d08148f5d9c29860a2c40695eeab8e1711f3d5214ae09dff01f801adfe343d0930f931a201d83ed27c48d28a6e67307f920402b1b1f0fba1dc78073a33911c1d254156afbc1cbf2c1dfd31255387616927b85566c53ce0a033c384c9f9384b7818d477823ac5');
INSERT INTO public.heddle_records VALUES (9, '\x06a21cfa16a4038cfeba24ada491900d00fa07', '\x01020001d39678bfaf8cdc716aa66789883029805e8f7eeab1f38e9f9bc587cebc2b6ad09002559f1727f19671ccc18b1fc4efb02ce53d95329e8eba5e70885439ac3849a24d07e3b9d56944a9e0f531500fa49c1a0b1a83c8a140a6bfbd4870ddb263a832b39ab5adf2926e834d061ecf8f1645b4eb7e41ee800d36f9677e8991b5cfe7d290b71bcf4b70a5bdbf8e');
INSERT INTO public.heddle_records VALUES (9, '\x06a21cfa16a4038cfeba24ada491900d00fa08', '\x01020001dd929501af8cdc71bb96cc01ea8f9c7ac13d3cdbd219b9ed279891cb17cfafcbb84fcac647e5c7904a1e7055285cd8707ead5103496d71ab8e1a5c25134a8e62ea09560cace8cfff52c4d38863e8b74ca6020a22208c38aa887930e920d1e33c30f5c3c6cbecb5b774418a718e1f7dfca312752f3017e97c8baa6e569a9d295231b6844a3f0e00');
INSERT INTO public.heddle_records VALUES (10, '\x0100eb01', '\x010200016d9a95f6af8cdc71ea7047027c33cb5f064928f38c4d108ab8436560f5c5bd80a078a9be49645cdbc2dc2513c88e0ffb1acc3d6d4ad211e78504f2c19bb81bb44b4c01f83dc2f37e47b855765ece4e65a85f');
INSERT INTO public.heddle_records VALUES (10, '\x03280d44ab1e9f79b5cce2dd4f58f5fe', '\x010200010b34bc8daf8cdc71ac6f063ed4f77af67148a7a5a76d5335637ec75dc9fad5323546d9f1d72e6c5f4f1dc380e278be1a');
INSERT INTO public.heddle_records VALUES (10, '\x0500f80400f306', '\x010200012fb3c050af8cdc710652e59bf85984c5f1ebdb8da8a8dc5d8261586973e7bff755b4722a33c75bfa71a7a3d0d49ffe4ab4efc974cebd4eb1b24513e8b02e26bec5d178fdd6bc237ec14cad7021026965c8e36502b24e5ca3b562a8c7959a411b6917fee1c6fea51547ee022306791f9a99b87fb98cb79e0533abac0025a0455ee01c7c05addb2bb0cef0d2563c27dbd8ad45b1e3b0f586a089d9ac40e427387dcb205d58ef9086aae639fbfd7b042a6d0950');
INSERT INTO public.heddle_records VALUES (10, '\x0500f8040100f405', '\x01020001d65b6a07af8cdc716edeea969bcb87d00d90a4ea5edfd092f08816f7b6d1784f1660202bfbf22e3fbf8f361e1e25ec705e73cccd01d7ffd4aec8e4ad143785c019707f03f2ea3b9aa62f5989bab6d0b3c46a05e964dce0e2');
INSERT INTO public.heddle_records VALUES (10, '\x0600eb02', '\x0102000140f2d9f6af8cdc716bcc699fa4b5e546029457038b1fb4af163c50532a22149fe40c7f3987a6ccbaab05c9adb834fb503e223d088efc37c9296f4e9af58496dd074d6b6ecc1b8fedee71a5143208956a8304d76e6561fed46ce6c7e693d762bbdc135b7d9c88fe466905cb4de4878669a1dfcf7148adb9dbf8041d961063f7a0f9ecaaa3675aa2fdf29cc5e6d5a249daf14e113d6c5dc75e07f5b5fac9784bd91d40155e2d018c0d');
INSERT INTO public.heddle_records VALUES (10, '\x0600eb03', '\x01020001d87d9ef3af8cdc71eacf73227b27f8bfe7123a48a77100f9d5684f05688f32dc1ac8b5aded769f7239eacc0f43df4cccb9dadb076b51d38b0d971eff8d6d4f575014cb9ecd163e3f6cd9ae1678720cf994ac00da23f2ab3dcc943a5504bddc22dd1b8dfdbe777851bf036427abceeb0d73');
INSERT INTO public.heddle_records VALUES (10, '\x0600eb04', '\x01020001d8244b71af8cdc7127546058753d3c0a7693782c89f365d9beeee2a4ea632abe7a96f42712d8b38e15e2dbb14361f0566913dc7f784fd10f824f2aa90d620c156f0cd3feaec3f7f632803c8b7558c5261af128b3ad70220c9cd0359f6de37b46968182d94f560d6d43fc2d20bc29aefb660825397f5a16c4e0b99d08b69a93e8b6a2386a4c236ed39cc371c4734148d3ce62a584bfe7433bb9e3e87a2902bbc4e014aa09deae9e289983e74e419280cd517d4370a6a8334bb09c5f916865f8cca0e67457ff602582038700a7980b76d0b255364d7508739cf4f5973e6d96498591f6875b609a245e1a27bda84c6cbb12b9a955743a8c4a9fe9aa55b796379eb2b8c3c5d59c2797c42620479dd50a0f8596eec8d4b1d47df0f570297c9a1998582571f302680225db695d4e29ccd7a35c896611f48b08d7be44103aa61dc81ccc5c4f9134b9b454a5c4a4e57f01b463f6fa4b81da5b9f3d2ea6a6ed884a85875b2d4bf9ac206ae4bf3a1783ccb13a984f45e6e9150df4a650e6710a9f15bf1b406974a9dc2d180d4f89417d7f16dfc7e3430530bbac3b936437b5a698d440f121b6e849eb1c35dac6cad952e3ab49d682897a213763f8fcdf6bce5e6fdb286229f9bdade5d69daf5781dcafca756f177f87024a87272e7149a220e86359bf643dd3c91b58c7334f7780d14c265b97956de7427cf0450c38ff61f59f1e80f9a247d063f44b189097074bab96b990a4dccc4d6aaa4891d9149a86e51e4b3b6aeaaeb5229431e7999a9c8c678e3e6810bc85039643f0620060fc15f4ac532274649b69d4c9378885a225e778fb3d5cd95ff782778c7c3851a1dd0c36cd82e6d0289c1fa7a6b76e6f9953b3bd4f26e7f7dadfda7146a8f6a34994a381e4bd8499da26bcd9a026944f1259554b62a87c71b2a7a90ce5521f74e00983f4c492d526f358779a839afafa7c0ee9318b2a4e5f0eef9c1004434a9447aa073e18e12d5093514e5b598e6303a0acc890b6381c64ad67de239fa4ef6c6c89a56909e452e8dfadc546f3c56dfc031b4702d1bb26c67eb274751e30772a90aeb93745e82f23ee30982dce0795b0ee027b70ea3cddf84c19f89f1f48beb63a030613868479879a367dba9b8a3ce22d4037ef3dd0bb34909803ca4e953e8f86e0e2a3bc593e6c1fdc5a8377f0da1460521b1300');
INSERT INTO public.heddle_records VALUES (11, '\x09e3b0c44298fc1c149afbf4c8996fb9', '\x020200011ba533d1af8cdc71e229551247232886377cd1365a567b21c94c0f9c8a9d99d69528035eea098e5a08d62b4afbd69fd214781b2e33dcbc12b3e311c1299ede99d9234d05a1494466e24b8b9f115856669f4725faaae5f18394983ad5e3343668b45e397185469acc60af99adc5f5ab9172186ae1f72191ec46c18d9e6dccc4dff45506933e5dee222ec1faf19b0b5fc57746c3889caec47cba490b3b82070c244e67e121d56bb1c1c817713176fd641384074ecf7eda69615a9fab98c05ba17edc62223c7c96a8926963');
INSERT INTO public.heddle_records VALUES (12, '\x0100eb01', '\x010200013f7a9a21af8cdc71121f2721b325a0ceab7140f07d740f19b4662e9187c38a5788c69c68106fd8aa9247791ccd2d56ee9156fe2b16eb0fa6550993765dde713f585a92374504a0dd0a6975be9ebb93440f1e9c5e644712880f7c65468a0ad73d58fd63208032cf624e9f92ddabac3661097e4fda57c981674ec5f6d4cda73486fc9a30c48932a980b6a9d37491d3eb9851f4d66dc2c1324a318571f00944a3da42745cecc6c6ca7e67dddd20');
INSERT INTO public.heddle_records VALUES (12, '\x02ad1df616018fcb812fbf3260fc0a48', '\x010200013032859baf8cdc714f1d19b6722f4b3dcb79dcfea8da4c1a603ecd9e8268099bcc18c52c999179');
INSERT INTO public.heddle_records VALUES (12, '\x0600eb02', '\x01020001d7d7f8b0af8cdc719d5351bf154eb2cc6f36cf41b614118b63d9d516c28088eb6d3874e5cd812ab547f5c88bcf8a2e315ecd525a9b2369d8bc7b77ea48d1957ddc766286446df5e6c7df1a3a2e2d2c6270201a78ceb2e84c91e801708e31a8174963264011');
INSERT INTO public.heddle_records VALUES (12, '\x0600eb03', '\x0102000110195c18af8cdc7181787338218532ae21052063ceebfabb0530f4c35323bec2281fe9c9508bf2ad136b2081d366cc37c16c0a7a579679c9d80c1fc97e0d19c0ab56879a55c20141d24992cba98f3f429dd4aa03acccc14b71babb181f1cea96edfb0fdc1caf80b400032f5b697fce4263e20d93eb0e3c7df648ca653bfb5bf44e180a4acd3b09c6befbbcf94a074399');
INSERT INTO public.heddle_records VALUES (12, '\x0600eb04', '\x01020001a0f92b44af8cdc71288505cac743c27e0de713b3265376e57d47d11ae2490f40bbb8c5275c7fc1f247926fced2bb592f5e0386c0221ae41faeae45a5ab82821c692936b165d5571efc1b3ccfce93a3fe9e6c9abd8fad7b339aadbecb22bc5e6f97f02c1b');
INSERT INTO public.heddle_records VALUES (13, '\x0100eb01', '\x01020001095bdb5baf8cdc71720ce6673886b81b395e886b14b047cf9acd99c4323305b224e4afe6acac024b6c4edf294ebfd0e88798f3542debb9e52a03105a7ccc38fa054b94b07c6eb7e38c1aa8a47d4650759862656d3f8c');
INSERT INTO public.heddle_records VALUES (13, '\x0500f80300f304', '\x02020001651a7d8baf8cdc71ab9783b7b7b2005b58463254cfb8e0b60dd6e684e62ca48ce81614838025252644b3c322f29e3f4f0d262bef99d521c8e1010e96a774e4561875ad8fa78340f8a2fa7ccdfb5167ee885642d5dcd36ccd7bd27ce2af9bf838d413fed7d0381cc5c419cf04a5b67d5ef43b8b6569027a11ae6a4af470df859d709a932ecbce4e19');
INSERT INTO public.heddle_records VALUES (13, '\x0500f80300f305', '\x020200015e2127cbaf8cdc71c6dcd00268743023c5010a132469563b0e34f55d4531c26c9a02327e6899d7283bb9a2be52b5729d4126cf36c675ac2d599dee6d76ef7669ec61e915df64d188560824826d4e28800ed05e4f0a5038d7ad58d32aaeadca97daafa8b3387da4edfcd19995a901eff4cdf4ccf13d1015f0db8d');
INSERT INTO public.heddle_records VALUES (13, '\x0500f80300f306', '\x010200016f9ac875af8cdc716824d1443ea3326467df9802fc36ae312dda2e7f8a0188f9d818d77b8e0e0234ad7e28088c04ea87ce820b670a7f8b1513c667525879a0f4dbc328aa78beab14c1fe7b1c2ff39e0a85adc3');
INSERT INTO public.heddle_records VALUES (13, '\x0500f80300f307', '\x010200013a840db0af8cdc7186068bae9bc96787dd2a89326024910a0189e9d474f855e156a016279c4ae9a0c8345dc7ea8d44ddcf44d204c16a98ead30aa1e992697f742acb40275e144e8ad8748cf838431df64677df');
INSERT INTO public.heddle_records VALUES (13, '\x0500f80300f308', '\x02020001925e36c1af8cdc71e591e41f88d8413a2a5c564b579eab95cb8fb349767b848770ec47df3d4d6125637e6aedbafd8b2f85da57f32a382e104f002461b0f6f47015b86f4b892f60a89d67c87e895c8a7224247179971dd355b1f64aa419a211e3ff9fe57aa474fbc8e43889107416e11cc149208f7fbd6d19fe26f78741c0178600608d55175abd1ae83f1f8eb617289f2ecf6525202d747606f685f27193b0aed0adbb8c5e0332acae5227257bc9668c8ca21631e1f3e7a23dc02ca2ef5b07a101c137956ad0eafbaa330089d6ade625aeed41761077d3938922f86efc6e47a2ddf6');
INSERT INTO public.heddle_records VALUES (13, '\x0600eb02', '\x01020001d35135feaf8cdc71a328703a4e1037b767570c233d1bb92872dd9ec10b3c412acf1796cf0f5f5d703e4934e7ab6d5df2d3ed9175fd0b2c700fb2705792abd466344eda8efa3247fe3fdcf5df7fe3fc5d69b249a628be03f67033dc185458c1929f1cd2');
INSERT INTO public.heddle_records VALUES (13, '\x0600eb03', '\x010200018be354ecaf8cdc717b25df5cc58b17146fb8a62f5414eba0cf8a9a5632e54c211b2e3011dff0b5b1a81cd8faf99ba1d388e44df8fb2793d75f59383945f919b98bf777aa724f925716ec58a51ca0bb238223cb34d47112c86d9444ba1e92f76b5eca6036dca131efb4301847ede72f7bbc47f7');
INSERT INTO public.heddle_records VALUES (13, '\x076438b59165be7b3b0b5cc516c34189', '\x020200015cc7fcfeaf8cdc7166fedd2cc25da984fb1f6c83b3caf6a67427cff427390897db613ca9d7');
INSERT INTO public.heddle_records VALUES (13, '\x07b3ea8e4d50ac519c7b1c40aaeedbde', '\x02020001f054040eaf8cdc7149f68899349abd07330bbaeacd051500d0231067b25ca847246323a746');
INSERT INTO public.heddle_records VALUES (13, '\x0800eb01', '\x02020001db8cd77caf8cdc718e2bb1c507b391027089cea0c39346b17817caf477bbb95c64379fa62ddf0c1e828f6c3508b855f87e991f028cd1d17d6710ac67ac362d9970cdd6f1dbdc11');
INSERT INTO public.heddle_records VALUES (13, '\x0800eb02', '\x0202000138837689af8cdc718151db1beb23722dc920688d9827d656427054d492f6b446cc31ba286e2a442db034108e3ca6c49a33e59f2389d615bdf35efc6d5640eaaa258b80b3c6c36b');
INSERT INTO public.heddle_records VALUES (13, '\x0800eb03', '\x0202000191087f42af8cdc717fef77ad14b9d397c0ffad71ddde33dad0bcbc6257abc8d36e2d6b61084df3b3caa8761ec1cb21db3a949c14fcf6fb7f509fd0f5c366b776ee066937d0671b');
INSERT INTO public.heddle_records VALUES (13, '\x0800eb04', '\x02020001399a8919af8cdc716d6e0886d197aafd509c7a4e2f1cbfd2b95be43183828c2d1d7073401dc4ab0545d14db893ef1d03441257c5e59c697b676cd8b853f9d138f0ecfd6df42bf48d');
INSERT INTO public.heddle_records VALUES (13, '\x09a7937b64b8caa58f03721bb6bacf5c00fa03', '\x02020001c7631eddaf8cdc71d50b1367893f68fc5dde3c7d0feb2cd586618a675d80fadedbeb2de20edf7fdb50656cb25466e2cb8ecf8635d015a35dde7db1fd89bf7eb9c9a7bb');
INSERT INTO public.heddle_records VALUES (13, '\x09e3b0c44298fc1c149afbf4c8996fb900fa04', '\x02020001811ac81aaf8cdc710cabed0e8bf1822a91967bd2374927d803ae2adeafae2a65562f115a17521ea8ad634dd8ddc0c95ce9267740d76e08fa3c99206c68ef6643acfd3733091b3c4a98daf1c3f731692117238b982ea5d31ea4e1f479b092d300700328f6c701d4d6111b4debe1e3c9e3bdff51');
INSERT INTO public.heddle_records VALUES (13, '\x0ad0395df82503f49b015c3acb337654', '\x02020001fdbf9e79af8cdc7114f2729fb6413aed586ef3ba49891e79900507a5d352852c6463e12908340d4cf3e483862cc3c09a7a2b0f0ce470dc564d5cf45b31a247c259d19426f1fa43e0a6eba53ca8cedf6a323ccdb00030240247e422c475278558273907e5fa9e339daaefcdba8dab10432bfb');
INSERT INTO public.heddle_server_assistants VALUES ('d0519622-ebf6-5f53-8f40-87311efbb70e', '', 1, 'shop', 'shop', 1, 1798679542063949, 1798679542063949);
INSERT INTO public.heddle_server_assistants VALUES ('00000000-0000-4000-8000-000000000001', 'ann', 0, 'shop', 'second', 2, 1798679542179333, 1798679542206491);
INSERT INTO public.heddle_server_crons VALUES ('01a2c9a7-b9db-7ec1-968a-9e30626628e0', NULL, 'ann', '00000000-0000-4000-8000-000000000001', 0, 0, 0, 1798679542235973, 1798679542235984, '\x01af8cdc7131b0093e5de06c4cbf44251ae70df6b0be7ec0b3f638cbad529579cc5fecc09a1896ca0e015d9b370bd92772f7e22693c3370c3b9751a7b072776e62a22e82283f96297da450f4bbc82882ae57422899b700060ae0f3820dc254ed56c413b89d9798283296719b0af395686d146abb92444fdc1dd8e4c99159d726a4689b4b2424ca4d44aa6e932aeec8f555e62c6fc4ae73e5342a9359e1fad4b059043be616af43bdb226c87f59a813157e581610c651e5af9b7762b92e3d85864b0e8a5ece75ba30a4e51f1283ac30302f7ffcb9fd3ab26bf7694ca5a3bb1fd7beba0bb0e66e13c301e9333fc5b6bf857ae3f94dcb6ecb044ecb93dcbc8ccee3a1e0b9b73b20ac85f3eefc802c4b6d56a355c01ca3b7620cdcefdbcecc8f565ec0142bd7f84ab610848facb0f38ebffefeca63c57698a7ce91d294529c3fdf2c4f333c07e971efc095c58494079c26ac0b20119770cfcb200e1373d4f95a45aeb44dc3d068349364fd2e1edf302328ee453ddfbf47b183561746b6005a285aa89b16d5fdbf11e7f2441fe66bb0110ee81cbbbbc85a3584ef9ba6a9d48093d272173b9147a35d132581a76961736c35fb5900dafe862ef35e31053985af20716c39d40a0ae25da5a13b0740b7d8c2623b159573bf26b9ab730736bfcacef3a81e285a');
INSERT INTO public.heddle_server_events VALUES ('00000000-0000-4000-8000-000000000002', 4000000, 1, '01a2c9a7-b9e6-7ce1-acf9-6576188f5cda', 'ann', '\x01af8cdc71f9108012dcb4dd20f8ced96d96487a4ff5e7cde46c4ce7e6676492013bff069dfc712397ee31e9d47c57fe8439e62852e67c071ddb59301fbc7f9d445bd0f21d428a46799bddbacc9c1bb6d47aeba76ad0807c0658b845f2f474c77e513d7e1e3696f9b05d2dfd83a76ba3c93115509afb9a54ed2b1b0c0c059291d815cba78a48e2bef2dcc4b9b9024f9d72cbeba60725c58729162dbf482a90a3b1b21b4e742109c5765957a81c0d44d011a347d8662f1cda72785e23f709a3326f3614a4d2a4de', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('00000000-0000-4000-8000-000000000002', 5000000, 4000001, '01a2c9a7-b9e6-7ce1-acf9-6576188f5cda', 'ann', '\x01af8cdc71b408a15cbefeac970291313bd0ed7bac0e2465b9487ff6ee1380c580c8489468be569241fc6680099bc3602a629e7f05451967aebe3459c90e57b4c14e0f35010f9f20cdc5e8b90e26680eca15f835a55507852cc12e2ea679c42d93ca', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('00000000-0000-4000-8000-000000000002', 7000000, 5000001, '01a2c9a7-b9e6-7ce1-acf9-6576188f5cda', 'ann', '\x01af8cdc71d7b34d85b69a88a3391b7c7e344af68020354cffc5044f1076b06e82125616b38ee49f52213703e18f420d6ff096ac93ba00682b83a39379ec5d58f954771cbd43f772a2e83d', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('00000000-0000-4000-8000-000000000002', 14000000, 7000001, '01a2c9a7-b9e6-7ce1-acf9-6576188f5cda', 'ann', '\x01af8cdc71f68f74cda1cfabe80cea049b8355a041c536405cd8966ed524e67ba560c53cbf2f8141552fa7769accc3db6fa2a8201d2e2bcce48e9d1caf7c23068f8542ddce6e49f1b8a2f4751fc3d8306a26ff6600725638375ba2a6d79f29558dacbec81876d3a0f3c8c0e39587028b12a8b5fd8581c4c026a1d19b21d702e27830e9764d77f808cd3ed31d657c7f8ba2f60d85d6047d716a59a49d383edbeb23e5cf1bf7b58fd0d79b81c4de5f08b759ab8895e8bd34b42f8c5aabc3a5b3af809ba4b2d31aee0f1db7b64885', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('00000000-0000-4000-8000-000000000002', 18000000, 14000001, '01a2c9a7-b9e6-7ce1-acf9-6576188f5cda', 'ann', '\x01af8cdc71ffd41c38dcd082de81fd0d7f210fd3ed1e8aa505abd6508e3d3b219436d4aab55e420b3f5dad720f307c0e8bcd272451efb6b61359cfc751db430b3a348a8a2923bdee1fc2fa743330528dbba239e43b8eeb372393716434079ed1d2ef16874324c7ed24790bdfd42d621c0bc95b8c10fff554ffef455f73c5e35780369747e5491be7048b6912f39dc185afcaacf3c6e17a3dc5f88be9f89606cbcdc01516c83ebad194697e25', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('00000000-0000-4000-8000-000000000002', 19000000, 18000001, '01a2c9a7-b9e6-7ce1-acf9-6576188f5cda', 'ann', '\x01af8cdc712e47b2383a635e3effa9a9b06486af200b5ca20406f18bbee247922fb93abdfa4643d285b26c3b761bae53342b5b03c579f402e1b0ed4b40268c1a6f9aef92f302073dd638d472274e906975a64ee3796ae1d897103081a80a9e7bad9cb4907ce71d9e90657a0e1f62fc304b8974e01025fd8ef6cb7a4b', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('00000000-0000-4000-8000-000000000002', 20000000, 19000001, '01a2c9a7-b9e6-7ce1-acf9-6576188f5cda', 'ann', '\x01af8cdc710932f6489eb85616513b58df743cf918a6ecd4d98f2a7de2705249dd6d69016e41ce5ea09546269646fd109caa4376920a09090fc574664b27938fcb7357c454b561e91c7eaf8cd0637c23122d2a79e1031631aef832f49399fe043ca078dabdcd5043e53615b79e5efa1e250b9f5b6d5487d7e793c430237c8c980c190efb1fea8ad73125a1ce50ee5db6f8766f6293b09073de7850893b5e879dc9b0a6c082c831486d353f712cca71', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('00000000-0000-4000-8000-000000000002', 22000000, 20000001, '01a2c9a7-b9e6-7ce1-acf9-6576188f5cda', 'ann', '\x01af8cdc71b61123782174d8713f37cf072e43cbf51880712e8252d7ccfbb225b9f94f9ef1d895936b6bd3323b982e575230e43fd76a518902e296b7a8f2c4d5ddacad8165596a30cbb68c05f80d329b9aeff7f7a47f2837918b3888c70eb58de56ae4ff0fc1eae303095e119c54804f62f7615edcc28a7c94a1a050a38ed43facde004ca8d3d54090c87e523456e14c94161f41c7cf41d8bc97438df49df5d8e1cca82035a4f1fdb55f3f26194e5666256ce3201a3d458d24652e9a151c1020963d2bc8fd2449fee6d71f99ffa667f2ad8cbbbc31ee8142ac17272ccb04965bd37295ac3ff2a0f06b02744e4bfd22c3f7b8458b97ee42c9386cd6ddf1672f1e1bb4e8a74c51f0b7387231896478d435fa60165b3287b179b317af1bf5d4aafc98995dd5c4dd09c49a0aae6fd91831ee904349cbdb81', 2, 1798679542308583);
INSERT INTO public.heddle_server_runs VALUES ('01a2c9a7-b9e6-7ce1-acf9-6576188f5cda', '00000000-0000-4000-8000-000000000002', 'ann', 'shop', 'success', 0, 22000000, 1798679542246829, 1798679542308583, 1798679542246829, 1798679542262336, 1798679542308583, 0, '\x01af8cdc71b5bc39e16b6b522faa01b656330f333686b8c7e298bd2bf748aed9632a853b9d01ee986e3829c05cf61acfaef26c8d3dddbea51b38931d279a28f37bfb0f245ba921c49160c688704f39f03461aec87be501479b493bd7b04e4f44a3bbd9292e5f62f6cb97e648db944e3053fdc0cca27951c2bebbf455b462c7e019551686a0267219d989f49c0e2c01cde3adac082ed87c271ac453df31c481b61b03071cf92e0d72ea05ad53974b5671e2843f324e21b22bd463f9841ce176ff34972407190a78b70227b4318011cd0a8172c45280a312675ba2a19d66f76256b2e65aab930cd19908d1d525b68eecca9aa1742742511855cb1d0c05e6c34a4493c098ab2145ec7d907515706ddbbe71ef284c0030f8dc98de27c091b1a53f37bc0811831f52fa3dd73a9c1b20c70a9ca50fe9b0396c4dfd296cd9b25fc52c4f9745b42058e6426063ed9a8a4e2f72', 0, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2c9a7-ba2d-74a8-bab8-26a4ab504c6d', '00000000-0000-4000-8000-000000000003', 'ann', 'shop', 'pending', 0, 0, 1798679542317295, 1798679542317295, 1798679542317295, 0, 0, 0, '\x01af8cdc714e5bd0f23c7e44b2d6d74501d057e1e627d892028d8e3fd156e790bca43d7350e0471cf9b5799a09660ecb78d5d504e93ee622c840e6b602289e16885f2e8aab952b5ba4bb4b6b572dcab548d386b45edfdd99ba64d74940d14ccde8448f298c2d3847ac45dd180e5dc30e9b50646321f90d49032f0f938b60d77ca17bcf8734c7cc810d6f54c2096d819507b3954f4de473b91d95765107433cc9e49c3405af2ef3ca20601a764a56e3b4364af764b534a6121ec7cebe4e05444ecc968080ef0c489590013675ffaedbe773ac96a99efb5cccd731f370e3f83a67a5812c62040da40a406f53b9df8d8d5b548abe2aae316680ee95a78abf6abbc0819830bf3fd718a00d67dfcaa7d6ecd973c941ba9adea06bba6a4755153ba4ca4549f6688a6dc27de56d445cc6e68b3c396c14eba190b37e2bfd54b4bc0bc8c6142e91595fc9a3f1bc80575c1ce80cefcd6f', 1798679542323660, 1, NULL, 0, 0);
INSERT INTO public.heddle_server_threads VALUES ('00000000-0000-4000-8000-000000000002', 22000000, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('00000000-0000-4000-8000-000000000003', 0, -1, 0, 0, '');
INSERT INTO public.heddle_server_versions VALUES ('d0519622-ebf6-5f53-8f40-87311efbb70e', 1, '\x01af8cdc71ecda8f694b3f7d43e2759e6497d4769fe0ec71f59593117449ab431af5cb347a69ef117e51ef034329a819e0e1fa674449977814acb71e307ee26f21ef19da1402a0c64ca0cdd49baa19028aee5e7e222c386063ef25174c6997a36bf6c600cbd01b874311c932d80a105f8c30797618302bb7ff67be3b4355e69017ded37838622ab0e26caf3da0a73042a2e00616ac2af17a23766df9cfb1d8d433e249345adbbb1450f59babf0f537e47454594c2e874ae2890e7c1a37c71b960bcb18f979436b8968438b72438cf8dddbea386470ece3a37ea3b4e150fa13994dafdc15318441fed5a52596228950060b7faf10c3a8542511ef60f2d78be6dc66cc4d4cca3a6438979bf70b6bc0f9deaef2924584f9fdb1d40a6d058ca0278ff9a848ddb3dfb86c55');
INSERT INTO public.heddle_server_versions VALUES ('00000000-0000-4000-8000-000000000001', 1, '\x01af8cdc712df7196ab0a7fd9b3198169256db414739fa0f2c0ddd152751dc06c2ab42acff054cf66b19680aeb3aefb9b5f2dc907d1959d22ba12d76dae1f97849c1061f8e1e7a3c2b95921cd7e003dcea4688fa1c884fe635527639e5ee8dad276da66df0383748cb039cbde950506fe41802ae5a8cd9e05d4b9f1586337a3d1ced4a5c93a02b3eb5ab7ae877a1145c559f114ad3d8e91af78419aac6f814d0d21df7f901bae17f3c917cfd281f316430cd3e1f5e56d26109d7e3f66901676248fb5b1f25cfe17a0eb128ef0f8f60936790fa9cf7a262ec96ce4bc5474c5ca47d91744288b84de6b48373652612adf5f837782afe516f55e7dea53097384fd71afb09ae9657f2fad44e99ce2d87c2fdd1ca5c6a218d0c7e6a5ee96bf02ad4');
INSERT INTO public.heddle_server_versions VALUES ('00000000-0000-4000-8000-000000000001', 2, '\x01af8cdc71231cb8ea577a36f67b56c7e1e7c7749ac4f9233bf3778821b730179b92edaa9f77e191db83e95b47b1f0565e8bf90153d224052f9e64c2b8c6a3cbc841a4e2985e09bbd38e93086b69fdbff3803642fbcd62f96d0fce4acb94186ac23047e3b14847c7ba35bedbbdca1f55041e8c0dc24fbadf730f65a38a5299dab54b6e417e37ccfe2ebfb94547ed14b7353369c9dd2571cbdc33e5adede90174d238f8e0a6ba88ea991f71c8c44bfea3397cdac25ccffcb385fc3626464cbf1055a25aaba32fc5e38ab9030cada344572bca2a3028af884a925e8c6ea9d180bf49f2d181d70399045170f8f0257a0639c803d0f63b723f52f01a04dd969690cdf501eb10fdca452b77c8f1ff601c906d0b042e47187984bfaa173a6595678e50');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (2, 0, 1798679542231296, 1798679542231296, NULL, '\x9f26227bb2f80283518c72590251c861', '00000000-0000-4000-8000-000000000003', '', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (1, 10, 1798679542220726, 1798679542309007, 4952279542307346, '\xe38f9ba0f1d4df77e231ce90089bee6a', '00000000-0000-4000-8000-000000000002', 'shop', 'interrupted', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (3, 28, 1798679541033413, 1798679541055657, NULL, '\x85d1c3110aacf5e679c1806e2883a014', 'clear forked', 'shop', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (4, 23, 1798679541057841, 1798679541066972, 4952279541067798, '\xbdd094a516a5d66c3a3574753dd2ae65', 'clear paused', 'shop', 'interrupted', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (5, 12, 1798679541077348, 1798679541084145, 1798679544086007, '\x37a146ee19b7be31ff224bfd45f64115', 'clear sleeping', 'shop', 'sleeping', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (6, 6, 1798679541084806, 1798679541086965, 1798679541087570, '\xe44b4c3ae99511d75d32b5e9bf293e2f', 'clear stopped', 'shop', 'busy', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (7, 26, 1798679541124772, 1798679541133128, NULL, '\x2372251a76f44ab65c8036fce16de845', 'sealed forked', 'shop', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (8, 22, 1798679541134296, 1798679541140271, 4952279541141158, '\xe87356d6b2427cb9a91c8a1271236a61', 'sealed paused', 'shop', 'interrupted', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (9, 12, 1798679541150328, 1798679541153961, 1798679544154466, '\x402753d4dda3a854fe5b84027de3db58', 'sealed sleeping', 'shop', 'sleeping', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (10, 6, 1798679541154898, 1798679541157162, 1798679541157643, '\x51fd0cdf258ffcfff63c6a1f1c380d51', 'sealed stopped', 'shop', 'busy', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (11, 0, 1798679541218149, 1798679541218149, 1798679541218785, '\x32c3b6fc88f256e9956ffa87ffffffff', 'c6c62b67-5e9e-5879-a416-e66d6c4451e5', 'late child', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (12, 4, 1798679541217776, 1798679541220568, NULL, '\xfc9f403557e8168d1d1e0e2483168a68', 'f9fd5928-c715-56d2-a51b-69561ed90fbe', 'child', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (13, 8, 1798679541215499, 1798679541220528, NULL, '\x4e8c1c2ab40e3ca75de82e7bffffffff', 'parent', 'parent', 'sleeping', '');
INSERT INTO public.heddle_versions VALUES ('checkpoint', 1);
INSERT INTO public.heddle_versions VALUES ('store', 1);
INSERT INTO public.heddle_versions VALUES ('server', 3);
INSERT INTO public.heddle_versions VALUES ('store_vectors', 1);
INSERT INTO public.river_job VALUES (1, 'available', 0, 25, NULL, '2026-12-31 01:12:22.326094+00', NULL, '2026-12-31 01:12:22.326094+00', 1, '{"thread": "00000000-0000-4000-8000-000000000003"}', NULL, NULL, 'heddle_run', '{}', 'heddle_8d9001d32c6a703d', '{}', NULL, NULL);
INSERT INTO public.river_migration VALUES ('main', 1, '2026-12-31 01:12:21.996502+00');
INSERT INTO public.river_migration VALUES ('main', 2, '2026-12-31 01:12:22.004646+00');
INSERT INTO public.river_migration VALUES ('main', 3, '2026-12-31 01:12:22.015239+00');
INSERT INTO public.river_migration VALUES ('main', 4, '2026-12-31 01:12:22.020824+00');
INSERT INTO public.river_migration VALUES ('main', 5, '2026-12-31 01:12:22.02978+00');
INSERT INTO public.river_migration VALUES ('main', 6, '2026-12-31 01:12:22.044889+00');
INSERT INTO public.river_migration VALUES ('main', 7, '2026-12-31 01:12:22.050432+00');
INSERT INTO public.river_migration VALUES ('main', 8, '2026-12-31 01:12:22.057892+00');
INSERT INTO public.river_queue VALUES ('heddle_8d9001d32c6a703d', '2026-12-31 01:12:22.09851+00', '{}', NULL, '2026-12-31 01:12:22.09851+00');
INSERT INTO public.river_queue VALUES ('heddle_webhooks', '2026-12-31 01:12:22.101219+00', '{}', NULL, '2026-12-31 01:12:22.101219+00');
SELECT pg_catalog.setval('public.heddle_threads_ref_seq', 13, true);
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
CREATE INDEX heddle_server_run_labels_hash ON public.heddle_server_run_labels USING btree (hash, run);
CREATE INDEX heddle_server_run_labels_run ON public.heddle_server_run_labels USING btree (run);
CREATE INDEX heddle_server_runs_by_graph ON public.heddle_server_runs USING btree (graph, created) WHERE (filed = 1);
CREATE INDEX heddle_server_runs_by_owner ON public.heddle_server_runs USING btree (owner, created) WHERE (filed = 1);
CREATE INDEX heddle_server_runs_by_status ON public.heddle_server_runs USING btree (status, created) WHERE (filed = 1);
CREATE INDEX heddle_server_runs_by_time ON public.heddle_server_runs USING btree (created) WHERE (filed = 1);
CREATE INDEX heddle_server_runs_open ON public.heddle_server_runs USING btree (thread) WHERE (ended = 0);
CREATE INDEX heddle_server_runs_owed ON public.heddle_server_runs USING btree (id) WHERE ((ring <> 0) AND (ended <> 0));
CREATE INDEX heddle_server_runs_owner ON public.heddle_server_runs USING btree (owner) WHERE (ended = 0);
CREATE INDEX heddle_server_runs_ring ON public.heddle_server_runs USING btree (graph, rung, ring) WHERE ((ring <> 0) AND (ended = 0));
CREATE INDEX heddle_server_runs_thread ON public.heddle_server_runs USING btree (thread, created);
CREATE INDEX heddle_server_runs_turn ON public.heddle_server_runs USING btree (graph, owner, priority, due) WHERE ((ring <> 0) AND (ended = 0) AND (rung = 1));
CREATE INDEX heddle_server_runs_unfiled ON public.heddle_server_runs USING btree (id) WHERE (filed = 0);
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
ALTER TABLE ONLY public.heddle_server_run_labels
    ADD CONSTRAINT heddle_server_run_labels_run_fkey FOREIGN KEY (run) REFERENCES public.heddle_server_runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.heddle_server_threads
    ADD CONSTRAINT heddle_server_threads_id_fkey FOREIGN KEY (id) REFERENCES public.heddle_threads(id) ON DELETE CASCADE;
