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
INSERT INTO public.heddle_items VALUES (0, 1798702950001476, 1798702950001476, NULL, NULL, '\xfe00626c6f622d6f776e6572730000636c65617220666f726b6564', '\x40fdb03ed4335b055d15e0d3efcddb77', '\x01b8a8a8f07b7d0a7b2264617461223a2254306847516b7847544452614d304a58566b4e564d7a5a4d4e314a53513074455256493d227d', NULL);
INSERT INTO public.heddle_items VALUES (0, 1798702950004231, 1798702950004231, NULL, NULL, '\xfe00626c6f627300636c65617220666f726b6564000066393464313963353266666435343365373034353535646435316536663637392e362e30', '\xc9dbb2f96f5a38555769b24bbce9ce57', '\x01c3edcc4d7b7d0a7b2264617461223a2241484e6a5957372f227d', NULL);
INSERT INTO public.heddle_items VALUES (0, 1798702948200072, 1798702948200072, NULL, 3, '\x636c65617200616e6e00006672756974', '\xa7537ea92f71969a3d1ed888ff2922bf', '\x013f2665107b7d0a7b2274657874223a2262616e616e61227d', '\x015ec397b1030000000000803f0000000000000000');
INSERT INTO public.heddle_items VALUES (3153596400000000, 1798702948200113, 1798702948200113, 4952299348200000, 3, '\x636c65617200616e6e000074726565', '\x0b973f5efa19d56295e79625949d4fe3', '\x01ad0f15d47b226669656c6473223a5b227469746c65225d7d0a7b227469746c65223a226265656368227d', '\x01f9b8683603000000000000000000803f00000000');
INSERT INTO public.heddle_items VALUES (0, 1798702950131210, 1798702950131210, NULL, NULL, '\xfe00626c6f622d6f776e65727300007365616c656420666f726b6564', '\x660088aaaa73deb3d317ca6b3899b00a', '\x02af8cdc71fb9874d07a9c464acbf377d0fe941f86a89361bebd457b8683c8c95b1a82eb9a68ab451ca5aaef6950b1ab88c3e7b3d7a418bf5e95df54d616c601f6496afeb71ee32727702f6fe88faa56b107bf0d818f4636448a45063c6cca7f9599c111ef0723d137f0a822347bb8d1d592683f4414cb2e82e9b23c24a1c1997f8e490eb5a959b7326379584b', NULL);
INSERT INTO public.heddle_items VALUES (0, 1798702950138497, 1798702950138497, NULL, NULL, '\xfe00626c6f6273007365616c656420666f726b6564000035633664633536303961666432343332356161353739346335666539623235622e362e30', '\xb42992cf982ab5194acd0913388bad5d', '\x02af8cdc71dca16d11a5867eaa20a41ab7f4a4929e6da2fdbe4588c0bd61ffbdfdba5eb068db62e6e8cab929901640bf7e7998a14e5d12d38a2b4f302d674ed61961426cfa1b5abbcf1e1212cbc93e92b1f353d72a501e9f1848a312463a5598361fbf8645ff620dfc8d5fef9890c2f9af', NULL);
INSERT INTO public.heddle_items VALUES (0, 1798702948242785, 1798702948242785, NULL, 0, '\x7365616c656400616e6e00006672756974', '\x0fb034aa80ac6cfa199f3e44668f95b3', '\x02af8cdc7161405417f579eeb129d8f6fe0b7451f8af3be4be70adc39ecf479fac439498bf9a6cc583b461cec514f2cb60631deb81', '\x02af8cdc71d059981047e2fc6b7fe91f30f28707b5257546a5d0f0d41692c0cde1689f98016b9d5593995690c440f190e5');
INSERT INTO public.heddle_items VALUES (3153596400000000, 1798702948242805, 1798702948242805, 4952299348242000, 0, '\x7365616c656400616e6e000074726565', '\x6ee37a4c124737cae284f3eb8a46b240', '\x02af8cdc71bd8b33eb3b33d76d4a8dea0b2fa35d2f8ff533c042e3a1bebfcc36f8c3b5d3f0651ef48deb6bc212ebda42133029fead3fbb3a547893a683a8d15f6c529756e4041c', '\x02af8cdc719449dadccc8365a8fa09507ac2abe58a2339d6e23995d1c729dee70b674c8ddc3019d015403237405f6aefe1');
INSERT INTO public.heddle_labels VALUES (1, 5503242138157453892, 'meta.plan', '"served"');
INSERT INTO public.heddle_labels VALUES (1, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (2, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (2, 5503242138157453892, 'meta.plan', '"served"');
INSERT INTO public.heddle_labels VALUES (1, -5788207115360710377, 'state.mode', '"ask"');
INSERT INTO public.heddle_labels VALUES (1, 6206663218561253881, 'meta.graph_id', '"shop"');
INSERT INTO public.heddle_labels VALUES (1, -7854937267096552908, 'meta.assistant_id', '"00000000-0000-4000-8000-000000000001"');
INSERT INTO public.heddle_labels VALUES (1, 4897089232454557486, 'heddle.waits.pause', '"question"');
INSERT INTO public.heddle_labels VALUES (2, 6206663218561253881, 'meta.graph_id', '"shop"');
INSERT INTO public.heddle_labels VALUES (2, -7854937267096552908, 'meta.assistant_id', '"00000000-0000-4000-8000-000000000001"');
INSERT INTO public.heddle_labels VALUES (3, -3421358799448296193, 'state.mode', '""');
INSERT INTO public.heddle_labels VALUES (3, -5524955578802838997, 'meta.plan', '"clear"');
INSERT INTO public.heddle_labels VALUES (3, -616840452620039763, 'heddle.ttl', '{"after_ns":3153600000000000000,"keep_latest":true}');
INSERT INTO public.heddle_labels VALUES (3, 4468480349319490080, 'heddle.ttl.class', '32');
INSERT INTO public.heddle_labels VALUES (4, 4897089232454557486, 'heddle.waits.pause', '"question"');
INSERT INTO public.heddle_labels VALUES (4, -5788207115360710377, 'state.mode', '"ask"');
INSERT INTO public.heddle_labels VALUES (5, 7883527968160816729, 'state.mode', '"sleep"');
INSERT INTO public.heddle_labels VALUES (7, 4468480349319490080, 'heddle.ttl.class', '32');
INSERT INTO public.heddle_labels VALUES (7, -616840452620039763, 'heddle.ttl', '{"after_ns":3153600000000000000,"keep_latest":true}');
INSERT INTO public.heddle_labels VALUES (7, -3421358799448296193, 'state.mode', '""');
INSERT INTO public.heddle_labels VALUES (7, 2749558637016031802, 'meta.plan', '"sealed"');
INSERT INTO public.heddle_labels VALUES (8, -5788207115360710377, 'state.mode', '"ask"');
INSERT INTO public.heddle_labels VALUES (8, 4897089232454557486, 'heddle.waits.pause', '"question"');
INSERT INTO public.heddle_labels VALUES (9, 7883527968160816729, 'state.mode', '"sleep"');
INSERT INTO public.heddle_labels VALUES (11, -4939064972213291843, 'meta.parent_thread_id', '"parent"');
INSERT INTO public.heddle_labels VALUES (11, -6603994720255619304, 'heddle.parent', '"parent"');
INSERT INTO public.heddle_labels VALUES (11, 3211104885367344208, 'heddle.parent.cancels', '"parent"');
INSERT INTO public.heddle_labels VALUES (11, -7837957569524352927, 'meta.parent_run_id', '"af084966-6d38-4767-9176-efc33d16be8b"');
INSERT INTO public.heddle_labels VALUES (12, -4939064972213291843, 'meta.parent_thread_id', '"parent"');
INSERT INTO public.heddle_labels VALUES (12, -7837957569524352927, 'meta.parent_run_id', '"af084966-6d38-4767-9176-efc33d16be8b"');
INSERT INTO public.heddle_labels VALUES (13, 3050753162804704904, 'heddle.waits.post.8244d5d90b92345ffbc60c7ffb1ef30e', 'true');
INSERT INTO public.heddle_labels VALUES (13, -1651124861786827050, 'heddle.children', 'true');
INSERT INTO public.heddle_labels VALUES (14, 4897089232454557486, 'heddle.waits.pause', '"question"');
INSERT INTO public.heddle_labels VALUES (15, 4897089232454557486, 'heddle.waits.pause', '"question"');
INSERT INTO public.heddle_labels VALUES (15, -5854907962712584902, 'heddle.imported', '{"seq":5,"version":"4a7dd4f3bdd6d89e8697e390dc7cbc28"}');
INSERT INTO public.heddle_labels VALUES (15, 7316817291353112077, 'meta.graph_id', '"approval"');
INSERT INTO public.heddle_labels VALUES (15, -2859861912718402587, 'meta.user', '"ann"');
INSERT INTO public.heddle_records VALUES (1, '\x0100eb01', '\x02020001e7b8bbfcaf8cdc71467f27cd209343e326ef8effeff57a5e8178f56669dd901afc577b5f006006bb48de1b67efd8085f129981e69d72f1c8a8e41a4b3494f6c35c1e0718b5fcc71bd2c334cd03dbfb220ae3fd84923012f68b26469f57d346161fe2865672baa19295df91d91a1e27acc5b8d88fbe6a455b7bccf5370a63b1c6765bc45b1f99f08a67a6d40bd07d0155290f4021ba7601670f75d75b52dcced1596f966d1b14e48cd800f53dc82b1304179a5ec6cded9ca1b7128c6001802577e6f4578f909413d37ec09ade6d9174932d2c004fd375a785a9bba25d0014b1e6e9d058e1aea3593d43d26dbfe1be15c3ca4dfd65caaf9420a4e5ae1e9cd87a535fc2208ab1bb4601982093d8473d3a06f957fc90d0ef56d92b4971309d68d585d6a85ca327fbc765e30d9ca7b308c5a8d9f8b616f6765765b8d1efe2182ff77f1f9a33b75ee234b6d42438355420c0d273b0d0ca3494c9ab84a1ec1bdb11561b7bb9c1d66b7c1c9d11fdb2fb1b87f99f760d60');
INSERT INTO public.heddle_records VALUES (1, '\x0287d8e7577663b224b6b1cf752a698f', '\x0102000185ec5540af8cdc719bcaafd0d552ad438a58fbdf00a79d6207a5b3b77e1a85d4b7456b85e58efa');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb02', '\x0102000146a20f76af8cdc71928995cdb936b11d1e2fe2b733e98273344f84de3d2fc68640a4b153522ee7d10f68fcf3a6b4cc5906540a315885f815e2c589263dfc2cf8449d80191bc535a48b1d93ddfb17a26b981765bc917f4682e6faa93d7cf9496b0caa0b68af6fcd286c3603c856001f955f5114e208b2431ea54f52d5278ce6c516a7cc76597f8ffd5a95aaba32b846e7bdb5a98da19e63060e85b836c1c14f6a6c2ac964a869d0a44d6c');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb03', '\x01020001bacef026af8cdc71436db18749ac688a79b11137d0ef34d217645dfd0b3eb617c2307fa7db04966a55948ac9fb5e861ae3b31338bde10c0ef1a4d69bb0fb79b2b4a6faf273ef364af547b0fd513093baaae3c57bb58407367537e3a5571632a0654a2f7f1bce0cb072959a251b84614eaa2a9e572c69e211c9bd49884fd3d4644ebe69fc');
INSERT INTO public.heddle_records VALUES (1, '\x03280d44ab1e9f79b5cce2dd4f58f5fe', '\x010200019fb31cb6af8cdc71b4815cc180a3be2817feddf0c8064171713ddbeed9529a369f1def69129784415141655e476f85a7');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb04', '\x01020001cf188cf7af8cdc71b38b2da2549304e373df03bb099b4afb97c877d24035390046e0660429072ad1d43ba4c320abe3a794c26bdda812991fe6b3f5faaf1663fead7ac9e12bd4240f379179010baf0da0f353214ea42418f9dbb9c9311ad8dbe68bf31a2614d4515b6c2188823b9bb7d112a22eab9c925ba517b86460118bc276e8b740794c515fd56f1f630803acc74f8f4afe2fdef512c03b52332a2a1f1552ae563d8e8d8904eea93b52f0ffa1310d5f3b78cec45e6f7532f78999b121739c2b40a6aafe788d742048fb413f3b8215c5aef434ec7c63edea65695315b08a0e44b2983a6df5417d1a0a697c5111c3fd773e046bfaeb498050260ad231fd4b25ff19bae8344b4ddd874aaf6157fbc09dc6179aab56b8fef258c8584a1117153295b5065bec6fa50de433b23844c4c68534ebcd6bc79415b58cc4acdab06fc27f8ccaf8132d7d943fd48258f4f77d64b3f3a3176b3e14df611bdc729aa96ba6033c8aca42259fc8f4e057f73376340d552ab418845d819ae48a48cc4e3bfae0b2b5720b01e99c6f88e3bd635326777d4a98f4567de304adb014c58eeb631da133cccdfb73f6e22f8cda0f104d0583181af034c0409f2f841fccf2137fd28edf330bb8cec27d662a91bd6fe8d7b2b16e164dfcf51abe89bb62c7ec468dcf3b685c6ba083e72a25a71b148bdfec86f20569cd291747ae465cd0d4d588c47f3a2e7b6ca3c55d8ebcb76cdf8a5f2ac6079ad88710c8900b29cd0dcaf11335f401c1465e9c830e24785691aabd652176b0e75f17ea08f459a5ec24ad59ef26400961fd1ed4c22260ba2caecafede225a8989c96a2d9ada4188aac3f915b93b4dabee3464e3962caa2244100483cb836eb158301695cf86b7eab7d649d09a9d33443e9223d70d486aa3a57b63d1c346886940d85d656983b8d5930e58ade017bf9287eb44cb37a38035da467c3e6a1852aecd3fd933d1aa8daa963c5b54875bb1f24531365fe6785a0ebba217633133aededc27688310e0b4612e431262f8659d1be0f526582682049a5540a2a6230edbc1ce12bc717e1e585578b3d7c8e32b5b3a5f647c2c3920c17d4bc932c1f098edab57e758eab5a5631b524b2609b78fd4437778e0389d5a082e011e1e67c777e65f4107197e54e45bfcf44f61e0d88fd835bd4d24043caf72942c85eca1db2720d4');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb05', '\x0102000163b102b9af8cdc7133d0fdf8ff8425ccbd30161b7fed7929e1ed50fd54ad0a1b488d2c17177ceec9b825dea9b2aafb7210f3ce7539bece49d624e39d70a2a1559bbd6b36df22a687183e97ab71bbbb57e13768964bc84d18c0fecaf34a36e2487ec7f3ef57959c58c613e60810a8d0d8a2292d537f92a726ebae862b2623fd6c8f127b23dd12e1dc2f1b906dfc3006fbaa55868a34c1f1cc270161d932967cac7170c07bf0519a2996a5b0925ce7d31954e467bdf2d2cd3d0ceb16f2d1344d06998d8c95ef5f2deb104a7ce9ec7f084b1a29bb6cecd549f82b7301da892bee01ad1ee966236a8772efadf2d336d92fa2bb223f43395f7fb4c78ba3ec84607b8ae99070a2456f2104dd3a84ac1be0daa239655a223b1dbdbc812b287294fbb1d518afc0cdd7c392bebf979342f042950cb2d66a44a778a8540bd5df806f311779efbd477af23c94ea352ea29f8830ba91b95a3b444b8bed1705146ec9645ff0d3de5b246e2e502d620ecb17ba9b082fa4252be585ed0f5397c71da7872dbc802f830accbd2c5b2da4fa0dafc2b18651720daee53ce642c24760a6e06d973475590c46f70ea34425a87fb1721d2083cb9aa47c5fdf08');
INSERT INTO public.heddle_records VALUES (1, '\x0643f34331609e87d7906500fe60cc960e00fa06', '\x01020001cabd669aaf8cdc71b90e5b98e5512ca9fefd36836f9152e0c4c95013ba54f670c660598f7ec0bd73f31a70d490d1028906a09c3e27aab2f791f08a994b45aebd981376c53a190fd11a396add15cb6366eb8227014882eb8f8b734e2eff471c9e3c00989a583e9b58f2471f721d8d75b339b0e230cc2faf587b3fc907e90018ba99e13faf53c45be89fdfde');
INSERT INTO public.heddle_records VALUES (1, '\x0643f34331609e87d7906500fe60cc960e00fa07', '\x010200019b3ed56baf8cdc71f5584739f3910217dbcd92f86094ad772af7b9c169a82de06dda40e77239a0889f92176fd9c695b97d04e8fc7dadaa4d9488d1138edb3132cc4d40614bd1f8cb44f225781ced6625200808d2af4e965a9f964757208042220666a4b51e5305f4798d9b1675ba9efe843e64fdea382ec6bf17cdee8f7111f26bd2a68f3d32');
INSERT INTO public.heddle_records VALUES (1, '\x0500f80700f308', '\x0102000163f86269af8cdc711137cb0c3ef70431f374518231879ee7b974a6dfc78720e6ba225c3fc56e8be073d1d6d79f69a3862c034b76ecc7b9aea58d6018736df6129aa19d356018080cce89286bacc14247f34566140ea451');
INSERT INTO public.heddle_records VALUES (1, '\x0500f80700f309', '\x010200014c295db3af8cdc71bb72128038652e3993dafaabe56ce7b46305de0c257a87a264c2b869670108ffc1aa1ad66943c1d7026f555c465935f3d6ec47996c7f7ff72f3087b9c3842c44ef7c2bf6bdbcf2bf882b1425541b85c1e623eb5cef19a6966043306bfd42642a8fac8ecf5bc7ebca95c0cc605dc45de47a582f28bbaf6ceb824dbbaff016f69dfab51f1efb3418acb0ecf7bfbd9b06b803b318644d9ff5b55c7dcb89d24b4f70a59a9f2d75854b94e21d1ed06f998709ba512a');
INSERT INTO public.heddle_records VALUES (1, '\x0500f80500f30a', '\x01020001ebdb9dadaf8cdc712df18d52f50139ae5dffd55478163ecfe665b98209498072d960ec76e945f4028fbdc4b013c5233d0fc3e1b96642fad2a00838e3260e5d10aa71db958eb81859cdb50d3ead8ec32a546028935c9f37341adec1b0494b0f52079ad90272b3bbeb3564c802109638e487239629b91ff1d7f73421a023b0a89ae910b46021e75b3eb333441a1e1c4f06243d0ace39eca693ffa8cde6b7031f89fc9cf00cd3c0297c64967ee75a01514c53c5d8aff4b4a0734f7ee2a9');
INSERT INTO public.heddle_records VALUES (3, '\x0100eb01', '\x010000011d50d90ba40165666972737402f503a201a1676368616e6e656c452277656222024c7b2274656e616e74223a377d0601');
INSERT INTO public.heddle_records VALUES (3, '\x0100eb0b', '\x010000018b21137da401782435363330346665322d333638652d346538372d613362352d65623061393737663733613903a201a16262794522616e6e22024c7b2274656e616e74223a377d04a3016b696e74657272757074656402a16a73746174652e6d6f6465652261736b2204050602');
INSERT INTO public.heddle_records VALUES (3, '\x0100eb10', '\x010000016905a9a8a401782461623665666166322d333263622d346330642d383230332d34646438356162643936373503a1024c7b2274656e616e74223a377d04a3016469646c6502a16a73746174652e6d6f6465652261736b22040f0604');
INSERT INTO public.heddle_records VALUES (3, '\x0100eb19', '\x0100000181668bbea401782461633534656136662d616433662d346365332d613965352d39353637623036313365393703a1024c7b2274656e616e74223a377d04a3016469646c6502a16a73746174652e6d6f64656222220418180604');
INSERT INTO public.heddle_records VALUES (3, '\x02a7937b64b8caa58f03721bb6bacf5c', '\x01000001001abc0aa10101');
INSERT INTO public.heddle_records VALUES (3, '\x03280d44ab1e9f79b5cce2dd4f58f5fe', '\x01000001549b2ba5a101492277656c636f6d6522');
INSERT INTO public.heddle_records VALUES (3, '\x0500f80500f30a', '\x0100000144aedf09a301010381a3020303a30166726576696577051b000663e92a485557061902670881a801782066646461393832633831313065323436636433376335303165346430646538350267617070726f7665036c7265766965772f636865636b0466726576696577054a22536869702069743f2206517b2274797065223a22737472696e67227d071b00119817e20bd74b0844226e6f2205a10103');
INSERT INTO public.heddle_records VALUES (3, '\x0500f80500f30c', '\x010000016111d73aa2010b0281a3017820666464613938326338313130653234366364333763353031653464306465383502452279657322030b');
INSERT INTO public.heddle_records VALUES (3, '\x0500f80700f308', '\x01000001eee7643ca201010481a2017820653837656166653336663237623639393131343130646238343732323438306302482263686172676522');
INSERT INTO public.heddle_records VALUES (3, '\x0500f80700f309', '\x010000013a9a693aa301010381a3020303a30165636865636b051b000663e92a48557d061901db0881a801782066646461393832633831313065323436636433376335303165346430646538350267617070726f7665036c7265766965772f636865636b0466726576696577054a22536869702069743f2206517b2274797065223a22737472696e67227d071b00119817e20bd74b0844226e6f2205a10103');
INSERT INTO public.heddle_records VALUES (3, '\x0500f81400f315', '\x0100000172a25f8ea201100481a2017820373335383635613638303930346165366364386638626531386234333436383902482263686172676522');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb02', '\x01000001fb1b4644a7015001a2cb0cdf507000800000000bdf7e670320040105010a81a201600481826058525b2263656e7473222c226c617267657374222c226c6f67222c226d65737361676573222c226d6f6465222c226e6f7465222c2270726f66696c65222c227363616e222c2273746f636b222c2274616773225d0b81a101695f5f73746172745f5f11f5');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb03', '\x01000001448415a2a6015001a2cb0cdf507000800000000fe15368025001a2cb0cdf507000800000000bdf7e67050107010981a401695f5f73746172745f5f0282a201646d6f646504818260452261736b22a201647363616e04818260583b7b22686564646c655f626c6f62223a226639346431396335326666643534336537303435353564643531653666363739222c2273697a65223a367d051b000663e92a4851a4060c0b81a1016474616b65');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb04', '\x01000001703352fda7015001a2cb0cdf51700080000000107670b3025001a2cb0cdf507000800000000fe153680301050107020981a4016474616b650284a401636c6f670201030304818260462274616b6522a2016474616773048182604e5b2267696674222c2261736b225da4016770726f66696c65020403070481826058297b2261646472657373223a7b2263697479223a2254726f6d73c3b8227d2c226f6c64223a6e756c6c7da401686d6573736167657302020303048382782436383765333833322d386366322d343032662d613632662d63303266356462316236313258aa7b2274797065223a2268756d616e222c226964223a2236383765333833322d386366322d343032662d613632662d633032663564623162363132222c22636f6e74656e74223a5b7b2274797065223a2274657874222c2274657874223a2241206c616d702c20706c656173652e227d2c7b2274797065223a22696d616765222c226d696d655f74797065223a22696d6167652f706e67222c22626173653634223a224151493d227d5d7d82782439613634613132332d333436642d346436342d613765302d336363623039393863636163589e7b2274797065223a226169222c226964223a2239613634613132332d333436642d346436342d613765302d336363623039393863636163222c22636f6e74656e74223a22222c22746f6f6c5f63616c6c73223a5b7b226964223a2263616c6c5f31222c226e616d65223a227072696365222c2261726773223a7b226974656d223a226c616d70227d2c2274797065223a22746f6f6c5f63616c6c227d5d7d82782435646633353063662d656161312d343730352d623965312d35346463646139366630323058847b2274797065223a22746f6f6c222c226964223a2235646633353063662d656161312d343730352d623965312d353464636461393666303230222c226e616d65223a227072696365222c22636f6e74656e74223a223435222c22746f6f6c5f63616c6c5f6964223a2263616c6c5f31222c22737461747573223a2273756363657373227d051b000663e92a4853540619016c0b83a101656c6162656ca201647069636b0382604131a201647069636b0382604132');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb05', '\x01000001408b3d4caa015001a2cb0cdf5170008000000017beccfe025001a2cb0cdf51700080000000107670b30302050107030983a401656c6162656c0281a401636c6f67020103030481826047226c6162656c22051b000663e92a4854f8060ca401647069636b0284a401636c6f67020103030481826047227069636b3122a3016563656e747303020481826043313030a4016573746f636b02030305048182657069636b314131a301676c6172676573740302048182604131051b000663e92a485506061821a401647069636b0284a401636c6f67020103030481826047227069636b3222a3016563656e747303020481826043323030a4016573746f636b02030305048182657069636b324132a301676c6172676573740302048182604132051b000663e92a48552806040a82a2016563656e74730481826043333030a201676c6172676573740481826041320b81a2016672657669657702020d81a30182656c6162656c667265766965770264736869700381656c6162656c17a2647069636b8166726576696577656c6162656c816473686970');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb0e', '\x0100000136be519aa8015001a2cb0cdf527000800000003873407f025001a2cb0cdf5170008000000017beccfe0303050b07040981a401667265766965770281a401636c6f67020103030481826046227965733122051b000663e92a485998061901a00b81a101647368697013a166726576696577824f7421d588e4fe8b5dbc9e285bf861a10d');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb0f', '\x01000001135e143ea7015001a2cb0cdf527000800000003f492403025001a2cb0cdf527000800000003873407f0304050b07050981a40164736869700281a401636c6f67020103030481826046227368697022051b000663e92a485b56060213a166726576696577824f7421d588e4fe8b5dbc9e285bf861a10d');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb11', '\x0100000101251ed3a9015001a2cb0cdf5e70008000000047f54d44025001a2cb0cdf51700080000000107670b303020402051007030981a10281a201646d6f6465048182604222220b83a101656c6162656ca201647069636b0382604131a201647069636b03826041320f81a1016474616b65');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb12', '\x010000019419e271aa015001a2cb0cdf5e700080000000492e75a1025001a2cb0cdf5e70008000000047f54d440303051007040983a401656c6162656c0281a401636c6f67020103030481826047226c6162656c22051b000663e92a48883d061818a401647069636b0284a401636c6f67020103030481826047227069636b3122a3016563656e747303020481826043313030a4016573746f636b02030305048182657069636b314131a301676c6172676573740302048182604131051b000663e92a48885706182ca401647069636b0284a401636c6f67020103030481826047227069636b3222a3016563656e747303020481826043323030a4016573746f636b02030305048182657069636b324132a301676c6172676573740302048182604132051b000663e92a48888306030a82a2016563656e74730481826043333030a201676c6172676573740481826041320b81a2016672657669657702020d81a30182656c6162656c667265766965770264736869700381656c6162656c17a2647069636b8166726576696577656c6162656c816473686970');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb17', '\x01000001c5fea6d8a8015001a2cb0cdf5e7000800000005f6e79c2025001a2cb0cdf5e700080000000492e75a10304051007050981a401667265766965770281a401636c6f67020103030481826049226368617267653122051b000663e92a4888ad0618480b81a101647368697013a166726576696577824f23bfa5af0d078085a460229de7e4c316');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb18', '\x010000011add7c94a7015001a2cb0cdf5e700080000000617dbe8c025001a2cb0cdf5e7000800000005f6e79c20305051007060981a40164736869700281a401636c6f67020103030481826046227368697022051b000663e92a488914060213a166726576696577824f23bfa5af0d078085a460229de7e4c316');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb1a', '\x010000015faabfeba9015001a2cb0cdf5e7000800000006b2e0878025001a2cb0cdf5e700080000000617dbe8c0306040205181907070981a40164736869700283a4016573746f636b02030306048182657069636b31f6a3016563656e74730301048182604131a401636c6f67020103040505051b000663e92a48895e06030f81a101647368697013a166726576696577824f23bfa5af0d078085a460229de7e4c316');
INSERT INTO public.heddle_records VALUES (3, '\x0623bfa5af0d078085a460229de7e4c300fa13', '\x01000001baffddb3a8015001a2cb0cdf5e7000800000004ffbfa3c0320040105100882646d6f6465636c6f670a81a2016004818260565b2263616c6c73222c226c6f67222c226d6f6465225d0b81a101695f5f73746172745f5f1282824f0000000000000000000000000000001200');
INSERT INTO public.heddle_records VALUES (3, '\x0623bfa5af0d078085a460229de7e4c300fa14', '\x010000014f2003c0a7015001a2cb0cdf5e700080000000513de19c025001a2cb0cdf5e7000800000004ffbfa3c051007010981a301695f5f73746172745f5f051b000663e92a4888b506010b81a10165636865636b1282824f0000000000000000000000000000001200');
INSERT INTO public.heddle_records VALUES (3, '\x0623bfa5af0d078085a460229de7e4c300fa16', '\x010000017e6c6ddea8015001a2cb0cdf5e7000800000005ad047a6025001a2cb0cdf5e700080000000513de19c0301051007020981a40165636865636b0282a3016563616c6c730302048182604131a401636c6f67020103030481826049226368617267653122051b000663e92a4888c70618200a81a2016563616c6c730481826041311282824f0000000000000000000000000000001200');
INSERT INTO public.heddle_records VALUES (3, '\x067421d588e4fe8b5dbc9e285bf861a100fa06', '\x01000001fa3582c0a8015001a2cb0cdf5170008000000019d5317a0320040105010882646d6f6465636c6f670a81a2016004818260565b2263616c6c73222c226c6f67222c226d6f6465225d0b81a101695f5f73746172745f5f1282824f0000000000000000000000000000000500');
INSERT INTO public.heddle_records VALUES (3, '\x067421d588e4fe8b5dbc9e285bf861a100fa07', '\x01000001afc36457a7015001a2cb0cdf517000800000001ee0a606025001a2cb0cdf5170008000000019d5317a050107010981a301695f5f73746172745f5f051b000663e92a48556606010b81a10165636865636b1282824f0000000000000000000000000000000500');
INSERT INTO public.heddle_records VALUES (3, '\x067421d588e4fe8b5dbc9e285bf861a100fa0d', '\x01000001baff3891a8015001a2cb0cdf5270008000000037f48c5d025001a2cb0cdf517000800000001ee0a6060301050b07020981a40165636865636b0282a3016563616c6c730302048182604131a401636c6f67020103030481826046227965733122051b000663e92a485b15060f0a81a2016563616c6c730481826041311282824f0000000000000000000000000000000500');
INSERT INTO public.heddle_records VALUES (4, '\x0100eb01', '\x0100000191cdc775a201782431656365346666372d376134302d343532392d613965342d6235333862373961353732360601');
INSERT INTO public.heddle_records VALUES (4, '\x0100eb0c', '\x01000001818357e7a301782464303166336335652d386265652d346234642d383430352d63386238636565303363323904a2016469646c65040b0601');
INSERT INTO public.heddle_records VALUES (4, '\x03280d44ab1e9f79b5cce2dd4f58f5fe', '\x01000001330cecf3a101492277656c636f6d6522');
INSERT INTO public.heddle_records VALUES (4, '\x0400eb09', '\x01000001e9154949a10183a30160030104818260565b2263616c6c73222c226c6f67222c226d6f6465225da3016563616c6c730301048182604131a401636c6f670201030104858260462274616b6522826047226c6162656c22826047227069636b3122826047227069636b3222826049226368617267653122');
INSERT INTO public.heddle_records VALUES (4, '\x0400eb10', '\x01010001f9a547a528b52ffd648d4735150062ee8c34304be300400707ad0a6a38e81215068956a512b64b2ad8069117495f8c4279866b34d1acb897d4dc704b9e41c53ee360a00a618b118f58fefbad97750805165fba541c87139917d75de36822f3e2baeb1a0b83b188ccedda5e2a28946bd860b34dd2e0d425dc6b9e82bab52da1944f01e0d158584bc51d6eed087f40c0c1dd34ba541eb17c034db78c2e9586677ce4339baa4a384552821dab083bca08a594a2a432eada3c93c3d4e9990c1fae139cce8c106a1a415a55103b937126da8c54d5582718a3c4b0365184d233276c294ada48f561d2516e6dcf09c19eba8570f95a09281edbb64be1214969921c592bda34b0d2688210ad229c2a7560ed8a1f09c93fcab98cb153cffa5ea7a06e2d09ffbde725e14ebd33d6fede4860184f0a08ea16c3784a60db76fffe8b2f3ca2a451363353570caca44982557d228ca619410931cc339f7e98749408ca072458e038f528db72f5774be304b4c5d925d1d995fdbd2dceae477980b6dc18e7f0b88c3107c7a9df49dfbfdf495f08ea57ebab6df3efa74eafbf6b9c419838f5e624dc53647870539d483a743a2ce1239909d6d91146530341ea4409350df430e92a3416c66231b1549cbb26ec0f40ba376d4978623e01a4bbd344e6c51d01a43bd615634700e9de11be3f00e92c3416c6b2b0366c2e158ec35a2a0c230b40ba098d8561afd6b3974ac4adc5f7ef91b95dfb778da7fd7b6357dd24dcdffb6edadf9b6ed9df6d5b6c6d677fb736ecefd7b62561eceff66a3d0fc1e001e92634160664a9585830042700c604c2721414d8c0e407cb089880b28f4d9740ca982140a1572420a8ff801470458201e52348e1572448250202d664d635eeab5b98c878d12b014cf38841bfd2323451c0b5968b8d3518e0365762a7f6d030439f07933f98964709c517bf921335afebab22d4d29ac75835988528442be769');
INSERT INTO public.heddle_records VALUES (4, '\x0500f81000f315', '\x0100000111d60de6a3010c0381a3020303a30166726576696577051b000663e92a488ce1061902590881a801782033396163623635313132323039653231333163323461303764663533316666350267617070726f7665036c7265766965772f636865636b0466726576696577054a22536869702069743f2206517b2274797065223a22737472696e67227d071b00119817e20c0eff0844226e6f2205a10103');
INSERT INTO public.heddle_records VALUES (4, '\x0500f81200f313', '\x010000016a9611cba2010c0481a2017820326539366339356430376432316431626139356637653062303063646138383602482263686172676522');
INSERT INTO public.heddle_records VALUES (4, '\x0500f81200f314', '\x0100000161bed999a3010c0381a3020303a30165636865636b051b000663e92a488ecf06183e0881a801782033396163623635313132323039653231333163323461303764663533316666350267617070726f7665036c7265766965772f636865636b0466726576696577054a22536869702069743f2206517b2274797065223a22737472696e67227d071b00119817e20c0eff0844226e6f2205a10103');
INSERT INTO public.heddle_records VALUES (4, '\x0600eb10', '\x01000001ee419e9caa015001a2cb0cdf5f7000800000004238f8e3025001a2cb0cdf5f7000800000003e8bb12d0308050c0983a401656c6162656c0281a401636c6f67020103030481826047226c6162656c22051b000663e92a488cc10604a401647069636b0284a401636c6f67020103030481826047227069636b3122a3016563656e747303020481826043313030a4016573746f636b02030305048182657069636b314131a301676c6172676573740302048182604131051b000663e92a488cc60604a401647069636b0284a401636c6f67020103030481826047227069636b3222a3016563656e747303020481826043323030a4016573746f636b02030305048182657069636b324132a301676c6172676573740302048182604132051b000663e92a488ccb06030a82a2016563656e74730481826043363030a201676c6172676573740481826041320b81a2016672657669657702020d81a30182656c6162656c667265766965770264736869700381656c6162656c13a166726576696577824f14e33bb54cc48779b83e7b13984b2d0917a2647069636b8166726576696577656c6162656c816473686970');
INSERT INTO public.heddle_records VALUES (4, '\x0614e33bb54cc48779b83e7b13984b2d00fa09', '\x0100000112de3beaa7015001a2cb0cdf5f70008000000026b77f98025001a2cb0cdf5f7000800000001ff5ad7a030105010981a40165636865636b0282a3016563616c6c730302048182604131a401636c6f67020103030481826049226368617267653122051b000663e92a488c03060f0a81a2016563616c6c730481826041311282824f0000000000000000000000000000000500');
INSERT INTO public.heddle_records VALUES (4, '\x0614e33bb54cc48779b83e7b13984b2d00fa11', '\x01000001f221c60fa9015001a2cb0cdf5f70008000000047d72192025001a2cb0cdf5f70008000000026b77f9803020401050c07030882646d6f6465636c6f670b81a101695f5f73746172745f5f1282824f0000000000000000000000000000001000');
INSERT INTO public.heddle_records VALUES (4, '\x0614e33bb54cc48779b83e7b13984b2d00fa12', '\x01000001a8e9e4e0a8015001a2cb0cdf5f7000800000004baf43f9025001a2cb0cdf5f70008000000047d721920303050c07040981a301695f5f73746172745f5f051b000663e92a488eab06030b81a10165636865636b1282824f0000000000000000000000000000001000');
INSERT INTO public.heddle_records VALUES (5, '\x0100eb01', '\x01000001d553e566a201782435633632353034372d653832642d346635392d393465372d3432373336656535316466360601');
INSERT INTO public.heddle_records VALUES (5, '\x03280d44ab1e9f79b5cce2dd4f58f5fe', '\x0100000107125c89a101492277656c636f6d6522');
INSERT INTO public.heddle_records VALUES (5, '\x0500f80500f30b', '\x01000001c21a9cdda301010381a3020103a30166726576696577051b000663e92a48a178061859091b000663e92a76686305a10101');
INSERT INTO public.heddle_records VALUES (5, '\x0500f80700f308', '\x0100000133d18f0da201010481a2017820323431363631386236356661656535653838306230343065346538643831363502482263686172676522');
INSERT INTO public.heddle_records VALUES (5, '\x0500f80700f309', '\x01000001dfd1faf2a201010481a20178206261386231353363353038333865323638346135623631623833316564666163025031373938373032393531313936373731');
INSERT INTO public.heddle_records VALUES (5, '\x0500f80700f30a', '\x01000001b162d921a301010381a3020103a30165636865636b051b000663e92a48a18e061831091b000663e92a76686305a10101');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb02', '\x01000001f0c09d0ca7015001a2cb0cdf64700080000000087002550320040105010a81a201600481826058525b2263656e7473222c226c617267657374222c226c6f67222c226d65737361676573222c226d6f6465222c226e6f7465222c2270726f66696c65222c227363616e222c2273746f636b222c2274616773225d0b81a101695f5f73746172745f5f11f5');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb03', '\x01000001b159533da6015001a2cb0cdf647000800000000eefed60025001a2cb0cdf6470008000000008700255050107010981a401695f5f73746172745f5f0281a201646d6f6465048182604722736c65657022051b000663e92a489fc706050b81a1016474616b65');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb04', '\x0100000102f95793a7015001a2cb0cdf647000800000001073e0d6025001a2cb0cdf647000800000000eefed600301050107020981a4016474616b650284a401636c6f670201030304818260462274616b6522a201647461677304818260505b2267696674222c22736c656570225da4016770726f66696c65020403070481826058297b2261646472657373223a7b2263697479223a2254726f6d73c3b8227d2c226f6c64223a6e756c6c7da401686d6573736167657302020303048382782432386165353937382d333835372d346237622d396161312d61636464396532616233636658aa7b2274797065223a2268756d616e222c226964223a2232386165353937382d333835372d346237622d396161312d616364643965326162336366222c22636f6e74656e74223a5b7b2274797065223a2274657874222c2274657874223a2241206c616d702c20706c656173652e227d2c7b2274797065223a22696d616765222c226d696d655f74797065223a22696d6167652f706e67222c22626173653634223a224151493d227d5d7d82782438626135653734662d626566322d343332612d386538342d636263313337663364356164589e7b2274797065223a226169222c226964223a2238626135653734662d626566322d343332612d386538342d636263313337663364356164222c22636f6e74656e74223a22222c22746f6f6c5f63616c6c73223a5b7b226964223a2263616c6c5f31222c226e616d65223a227072696365222c2261726773223a7b226974656d223a226c616d70227d2c2274797065223a22746f6f6c5f63616c6c227d5d7d82782464643430653738642d373966372d343937652d613762302d63663764393266343861333058847b2274797065223a22746f6f6c222c226964223a2264643430653738642d373966372d343937652d613762302d636637643932663438613330222c226e616d65223a227072696365222c22636f6e74656e74223a223435222c22746f6f6c5f63616c6c5f6964223a2263616c6c5f31222c22737461747573223a2273756363657373227d051b000663e92a48a0440618a80b83a101656c6162656ca201647069636b0382604131a201647069636b0382604132');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb05', '\x0100000141c42069aa015001a2cb0cdf647000800000001424bea8025001a2cb0cdf647000800000001073e0d60302050107030983a401656c6162656c0281a401636c6f67020103030481826047226c6162656c22051b000663e92a48a1250614a401647069636b0284a401636c6f67020103030481826047227069636b3122a3016563656e747303020481826043313030a4016573746f636b02030305048182657069636b314131a301676c6172676573740302048182604131051b000663e92a48a13a060ca401647069636b0284a401636c6f67020103030481826047227069636b3222a3016563656e747303020481826043323030a4016573746f636b02030305048182657069636b324132a301676c6172676573740302048182604132051b000663e92a48a14706030a82a2016563656e74730481826043333030a201676c6172676573740481826041320b81a2016672657669657702020d81a30182656c6162656c667265766965770264736869700381656c6162656c17a2647069636b8166726576696577656c6162656c816473686970');
INSERT INTO public.heddle_records VALUES (5, '\x06051a6a0c14228699aae66f8673622100fa06', '\x01000001b55081eca8015001a2cb0cdf647000800000001bf2f3d70320040105010882646d6f6465636c6f670a81a2016004818260565b2263616c6c73222c226c6f67222c226d6f6465225d0b81a101695f5f73746172745f5f1282824f0000000000000000000000000000000500');
INSERT INTO public.heddle_records VALUES (5, '\x06051a6a0c14228699aae66f8673622100fa07', '\x01000001f96ec422a7015001a2cb0cdf647000800000001fec000b025001a2cb0cdf647000800000001bf2f3d7050107010981a301695f5f73746172745f5f051b000663e92a48a18006010b81a10165636865636b1282824f0000000000000000000000000000000500');
INSERT INTO public.heddle_records VALUES (6, '\x0100eb01', '\x010000013b328314a301782433653730636365332d303138642d346332642d613164642d63633632333734393966383603a104010601');
INSERT INTO public.heddle_records VALUES (6, '\x03280d44ab1e9f79b5cce2dd4f58f5fe', '\x010000018083b4bba101492277656c636f6d6522');
INSERT INTO public.heddle_records VALUES (6, '\x0500f80400f305', '\x01000001c5d01887a301010383a103a401656c6162656c0281a401636c6f67020103030481826047226c6162656c22051b000663e92a48ad5806181aa2010103a401647069636b0284a401636c6f67020103030481826047227069636b3122a3016563656e747303020481826043313030a4016573746f636b02030305048182657069636b314131a301676c6172676573740302048182604131051b000663e92a48ad7306181ba30102020503a301647069636b051b000663e92a48ad8f060905a10104');
INSERT INTO public.heddle_records VALUES (6, '\x0600eb02', '\x010000011f4dade4a6015001a2cb0cdf647000800000000a6149730320040105010a81a201600481826058525b2263656e7473222c226c617267657374222c226c6f67222c226d65737361676573222c226d6f6465222c226e6f7465222c2270726f66696c65222c227363616e222c2273746f636b222c2274616773225d0b81a101695f5f73746172745f5f');
INSERT INTO public.heddle_records VALUES (6, '\x0600eb03', '\x01000001bb28a349a6015001a2cb0cdf647000800000000f4e09bf025001a2cb0cdf647000800000000a614973050107010981a201695f5f73746172745f5f051b000663e92a48a20a0b81a1016474616b65');
INSERT INTO public.heddle_records VALUES (8, '\x0400eb09', '\x01020001bfdae1c8af8cdc718234ac66a016c2a6652f30ed4a4daaca2d2e7d0c600fae15c295640ac9ffb908549752fe9fc4ec2ab1015e38996bc41d4386c0a88a9727cc9154c7f0894f90bfa2b06c7c1a0db9ae6409fbb26e44b7c8617cbaf0253877a208b14e510669d93d3a18ee4e5d51dec4838e34eb83f53dded4458ec4b7e25678a6978d7a219436e6c5f2771f5db76421b2a9009a9a10');
INSERT INTO public.heddle_records VALUES (12, '\x0600eb03', '\x010200018c60da6daf8cdc713d7a60ede220d70bb81ef2cfb0d4e03a15d571ca0040025da6188c859b9a1077a8513e198dff09ed109d4e6b8c47dadea842eb284f012dc97d1a968065907d09e777a0b7d3ab5befaf1453dcee938df1b1b057cab788f27acb3153a99b46f73d2bcc5c2159ff8d8cd6a0519fe355ee8427a64cb80de547134d1c5321ce6e92cf085af4466f0d76');
INSERT INTO public.heddle_records VALUES (12, '\x0600eb04', '\x01020001e4ff0893af8cdc71837a4570a085557ae3a7428e575a3ef364554a7c16d1f7c1420ce2a684116aa950ccb6382244a3562c9c604d702d1349e299b64b45042319ef7a0eecc8afd69f2b87f11e79b0c91244b99ecb3bf3b5a2267d944fcc6457c87217af87');
INSERT INTO public.heddle_records VALUES (13, '\x0100eb01', '\x0102000177f164e1af8cdc715d0c94fee381a2ffdece48f091311e20bf57d2b87a6234b7983caeb48c1fb0e56e1ac770f9d91efddbe50ed3f7929d121c8ab76b4c662d5a3533536618d78477804172767cf3fb83b820e0f120eb');
INSERT INTO public.heddle_records VALUES (6, '\x0600eb04', '\x0100000190888c30a7015001a2cb0cdf67700080000000138d31f0025001a2cb0cdf647000800000000f4e09bf0301050107020981a4016474616b650284a401636c6f670201030304818260462274616b6522a2016474616773048182604b5b2267696674222c22225da4016770726f66696c65020403070481826058297b2261646472657373223a7b2263697479223a2254726f6d73c3b8227d2c226f6c64223a6e756c6c7da401686d6573736167657302020303048382782436363237313462332d383437632d346363362d386232612d66383130333663386330333958aa7b2274797065223a2268756d616e222c226964223a2236363237313462332d383437632d346363362d386232612d663831303336633863303339222c22636f6e74656e74223a5b7b2274797065223a2274657874222c2274657874223a2241206c616d702c20706c656173652e227d2c7b2274797065223a22696d616765222c226d696d655f74797065223a22696d6167652f706e67222c22626173653634223a224151493d227d5d7d82782462396632313737342d366262612d343862662d383631362d636662633832396538373838589e7b2274797065223a226169222c226964223a2262396632313737342d366262612d343862662d383631362d636662633832396538373838222c22636f6e74656e74223a22222c22746f6f6c5f63616c6c73223a5b7b226964223a2263616c6c5f31222c226e616d65223a227072696365222c2261726773223a7b226974656d223a226c616d70227d2c2274797065223a22746f6f6c5f63616c6c227d5d7d82782461363431383435312d366331312d343065662d613063352d64363861643063343164633658847b2274797065223a22746f6f6c222c226964223a2261363431383435312d366331312d343065662d613063352d643638616430633431646336222c226e616d65223a227072696365222c22636f6e74656e74223a223435222c22746f6f6c5f63616c6c5f6964223a2263616c6c5f31222c22737461747573223a2273756363657373227d051b000663e92a48a21a06190ac30b83a101656c6162656ca201647069636b0382604131a201647069636b0382604132');
INSERT INTO public.heddle_records VALUES (7, '\x0100eb01', '\x01020001131e5514af8cdc718061c8da3c93131ea164badab16e04707aefa22a0db18c65065706e8c32e2172e9bc1965e28e469c96a6a372614992ec44df8443e418ab166c4f75faf316e2d8bc5605aebdcd9a36');
INSERT INTO public.heddle_records VALUES (7, '\x0100eb0b', '\x01020001b4bc9ce1af8cdc71e1fd9f8f8c46ae211b4279adef89ced92e77c84765665ee0ecb148999cf0e7fa8f1592e1a821bc94b1ac4e5e9ff2407acdf3628f8358d452e5afe45af4197c33f9ba389212669c6f18e26797177be802545ed1863d005f67a0a601c6bbedbcb7964ae7e9df4f7fc20fb4bc6a0e1b8515ee387361869221baa165026b81e0f3968a2a9b66af');
INSERT INTO public.heddle_records VALUES (7, '\x0100eb10', '\x0102000123328fe3af8cdc71e0f968d7aeb0ed0e67fd072cb62a814ffe09c1f8d977f37572d2bcee552d3120fdc0712ef5119651be0a9a688a435a03faeffd8dffc102666bba4b3a4f2c97caba0ce89870826a3de2fecebb8ab2ca470baffdaa399d9ae152362ed99d78779ab8f916d10eda7045e1f2f80bdd19f9383c0e82');
INSERT INTO public.heddle_records VALUES (7, '\x0100eb19', '\x010200013e19f9b6af8cdc715e9aea8128f4abdba57bafe5bae945fe52bdeca369dec42833138b0c266cc22620be0afe04fcc2ba197f86fa42208392d466ae10263240fece5c9d7e0c8db50b46f820395fac59949cad1e11ab9129b14989654dc00620c99828ad0e772e4398238bde70ba80056c2d54ab2bb68b4746d7');
INSERT INTO public.heddle_records VALUES (7, '\x02a7937b64b8caa58f03721bb6bacf5c', '\x01020001ac7503d3af8cdc71c82f818ca84fb20a46f5eee7cd3b0dfc184c69ee4d3f6e9cd2da6c719bcc15');
INSERT INTO public.heddle_records VALUES (7, '\x03280d44ab1e9f79b5cce2dd4f58f5fe', '\x0102000126248d63af8cdc71177f7199db305222c9c066ddcf9fc01e9c8bbb1e46e3e913fb9dccca6151d11f389cd9c6ab5dcf80');
INSERT INTO public.heddle_records VALUES (7, '\x0500f80500f30a', '\x01020001cdf6a288af8cdc71521a6db046efa1a522523d9020bbcecb985df201805e529d2362b72de77671347575d5e44b4999ef405f32f19072d83a52b9a58fd045162e5e9d639c16a71d40aef94bb17642f2f5f2601ee7ae88cab96c6552923edfd8b0e2444767dddff78de59c97515e39e47feab0542e6fc8ad1d34422efbbee3b35c5b59a5734898379b35dca2f290b49836ee1ef3dbdf98abb95045619149325a313eeab08425dfbfb7c99a7ee5c17516076efd17381f494143d469bc');
INSERT INTO public.heddle_records VALUES (7, '\x0500f80500f30c', '\x010200015b9dc6abaf8cdc71504cda4efdf135ba1d6e2d6f38d96069c3ebed24a3826fbbf8a057ddf054e7ba5558f3d531af5212e8efb62244204d786438ef772b1d5cd14361bd85eee7107cf79bd82eddc02a0b11d190b42e50');
INSERT INTO public.heddle_records VALUES (7, '\x0500f80700f308', '\x01020001f5e60ee6af8cdc71a73e46585cce646c1d228d00292b83b239529d134e19be3c8c14858b59fbbbaa9d16cd478dd37f2f2082b7f8189dac314f4899c5bdac95f6b1804a5289567818262e9857b4070c8206c9cefa1cf373');
INSERT INTO public.heddle_records VALUES (7, '\x0500f80700f309', '\x010200015bb0c680af8cdc71e5b707608596c5e2eac429b5f9cad27eb3d3c0a0abacb863284aa5abc157761e435f2c38ea5d2c2a2e18373e79c4afe82439c01eb77cae80e1c185ff411513e617dc670cc31aaf5f0cb34725b34c78d992d406eea972e8ce67a9bf173465819d352c28e55d02382f9edc0c92e27ac9b795c5f2dbf796c444bc82419b0dad595496362df5d748cc121115fde1a0e24b61d82f6dad8a9613db682cc8bd783a881b9a9a684c61d4218eb849821aca8c557a2f8a');
INSERT INTO public.heddle_records VALUES (7, '\x0500f81400f315', '\x01020001791c847eaf8cdc7105e4278b3039a0015875869669b963ba3f53931da55154aa35127e746a1b624639c4cfa7f32fcb11d0bad1de52327330bf1cb3e9fee50ceffbeb525b348bfe5af8bb609c1c816a658e2ab7f97ce645');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb02', '\x01020001de5e9ebbaf8cdc71ffa30fe1b7e17d2cd390fe66490befa4dd142291d5c816bf780bd092b879a180b2520b871a48076261de2456d4693b1350e1d3395f0cb5834f3cb0487e8c262a16a608f50cb916049a5d36f86f3fde834c194cabf023e2078ca9c0cde144d9004da163c7f4dd4003baaec2d41bc675993d4e1caf3d506425065a39c54f7d6dc34ff0326f94b471910f25360e4de946a5947c8d5d4c2bae3496eae60499d40654e72c');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb03', '\x01020001639031c6af8cdc71845cf2c99faecd9c545437d35c929d14e66a111d61275d89ede553bbeef9f8e472403d6a2c95009abdac3c580f86e92838957d9c1f164671010511ab928e661585dbd0cd28ecc3724b512b68e351ee7da903d97cf2366d59c1406f6997a129faaf4a5a0707bf5962491e767ba68e32d0dec5af72238413fb41594c017fa1f5ba229d72162d03cdabac790522a9333759e06caff198c7c2bd72e4360307148159852fe67487607baffc75b00643863b3a8af17a59b6c9c9c803ed1e48cf89f6fd6ee1b1');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb04', '\x01020001e84993b5af8cdc7107f30c510f437ec2b977757ab578e9b0b8fd62f4292988129b40e2599861c2ce2406fd631bf5b2026fff30b6b056b335f48ba13f09b3aedf300e39622c51c245c436067e6051fd0b228ca0b8f4b5ed3978b669c2a7070a077c1c2da69f98929a9ad9ffab0b13b56b8546317379c1bc96a78e94335bcd745985be795b4e360cfbd73b93f02f572ced9c14fffb502c29ec62ba63435db35d801cc64622ff22f43112464debd78ecf5ecdf6b730064c046ea515817cda97c705346ea49d2834ca5639e7d745459f505e6e905c08d22692b7ea931a7968ce27691b1438d2e5928338b7329e524ca136279e7aee6fc94c585a532ae1f320cd75c259f58ce2d67da1d95fa74875f774a6622a7fa09f3f15109472d8d99dcfdacc81eff117e9c319c97e4ee614e31e76a9c6c136982b8c434828a0568f7da7fa62a5b7234dafb2539ee17f34e87c29cf47afbc881c1d3a1bc4b01ee72a1d4c2f6b02765f934f4479605b2a5db95ab01306a69384c145747c5423b964767ad83265d266aec0eb9864f22727dae8ad30ce0a38f7b32c9577c8868833a95a75e4101709a9a632183dbe481e398c571f5db779503a2277286b7567e0243086fc248d61134f6d2013a8d15709259e34bb45f3c489bbd6c502891ef55c1d93ea9aac2399843f1379c90d3eda844d10db6acf44497898a4c4ac7f81a7cd46c2973c90b16a46be7ecc5c404ec25b3aa5575bafbe19b7f711830a7fd726796b973a44df8d0ff91f3544b08736ec2ec780a3cba7d837e2d52a891673a51f1cebe288bf74d9ded8f07d415fde2b485788a9c047cc9df4e4dd92a92639dfa44cc516325ada910c18fa0f5246d6414721bcdefffbeda864dc1e2c761c6d1f2935e64c733991aeb137dc1f88639e6c58cb45bbf780a09ea922dac2e2bd9611988112487448753c5944db2768fb2a538482d565af5c007e6ab8b271f4098d2f9925670e6e75219e9371cb0cc3315ceae210975aff5a597827a61d5f803d5e13ce518d0026af37ad6c7720611bf875a81cb8f44ba9fdf03ebd2aad132701df021cf76dd32ea188428a87de7e09464351345f920fca9ab374c83e45639455dd87421e886fa901353ef9d597c1197d8ecf230014d5fd45841886b15b5de5967818fc0b4f6fe2c013af083dd25766badfbe68e99357046be1');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb05', '\x01020001b4ba48f8af8cdc7105680e3970f67392f14d9b3691d14d48094b5b3740aa67290565e76420445d9a198798aea47cab329a408249ab251e6d83b488fa04d5cc754edaf743da284cc8da01e4e8fb085567f1dbb171532439c3e71ce48c4101dd20dc2587a633f3506ee910408c13a071e58cc731886709fd427c032570ceb49e215df2e7f00c5cc979ee2ed7d3ccca37d343e5068749cf1e095a292727b8fa2660838ac21c1ba376a95c9165e1b1a822a87a0ef07e4705edfd5340970eadb7c3aa07c7eb75c2fecacb526010530c3748ba8a7e3fc28c0ca7d619542e78c742e8484f2f26948524144c331f68f8798f34bb1dae63f4cc2ec0dcbe074ff1bbf69777a3c4a5c0867aac2b6e0ba4bc817b5330092a4e48a849da27d300ec96d9d92fd2a9d8382d2639fcd8259dece1985fb3903c490171073bcad18a806314bab2c73d4fd72440c39b06aa9ee2ab8a689724016870d5ac3d6a32e58b32e311571ddc055f592a1100d14bd74fd8123af9d788b15879dec10292b4aaeb2cacb2b7e6d8887105f1101fc46af070e04628c39507ca1a93193044236fe4f00c8b8c936aeb3f0d2af7238b311440eaa1548fa34a6aeed37d3a');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb0e', '\x010200010d435d4caf8cdc714dc6d17ebe41b118aa4bfca78a6a9334974d8998d6631bb8555d7d369b34f2d399639b241b5d0e287f02634933790c2f3745e6050e9191a4b7e938651e859aa5d67b534747913d0beb362f289c2fa53dac768dc781069fccbc9ecf769787eabba290aa7f25dfeb5e03966a5758553705ef4a43159218966f4085fcca29cd6fe90ad06749619b1435fb2e561746793f7c034e20ceaa5663ed275c');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb0f', '\x010200017c345a4aaf8cdc71fa0d1afa17ead492221db31008279f50b7c44f4889f17b25d39d64669a7d29d8000009f1c0a6f2042fcde3990c8224551f99d1d7688aeaf933656cf52a451cd57206071c4a58a2b5a37a1090129af57b75552ea5400f002463977be0c966156185db485f192467696e6fbb6dc4612ea16c5b9b313defa4cc06a55567d9462be59fa17495a9f58c4459c1eb3cbaf4');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb11', '\x01020001063cdd49af8cdc713f456803305f1d92936818b214231b4d99a94b13c076b2a8d51d90939a0a0a7d2413a95266d56db651391c2a5b6e4cd5252f6e94f9ae79672e2d5c2139834881522957c23cbaff29f2bb8d0f76b7465671ad2e4b4cd85a997e95e99a0446ad324ad798c07e34252c968bb243f6b774e317f215b5ade526ecab81adbd641664e95442d09bc1999f');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb12', '\x01020001d0b451abaf8cdc717628892a15094a69f0c513f6067adfc69aee98220b984cfe34f4ecca86fd473ae62f7787ea3ad0a3d120931448fa8c9febafaa9c654d962018b844061632e9726fb99be298ba8bd46188f84ebfaa9474570eec7d0be65a62cdee8cfc2f4b98ce74bdea17b59e9f047e957d4c70444345a5c8238e231869e3a3660577e7b9ce679a6d4a3dc00af0803b72cdd65274c3c0dbf7539b0592c8d7aea0c9035e1232f1e1edcf5aaf49159c1847eb422f5435573acb7b7ec6680a43d6cc7720fb618a0325c8fb8e6ac88fb0aaef0783dda971ec5966b7fc6f5eefec6bab0908e72fddcd52ffa7695213a58b96a765950ff6692882efd60b52191adac7252422e7c15c4fd78c9c2925cd4e1e65886448412b2fb539a72fa732e669e457cf38a13b5b81b6ae8c500b2fcfe87a7e272495a3d655cf2ac6f3cb7709a106434735d207aa2752b3a449842eaaac9c3ad4dd3ba682a1300d332f6f5e969697812e587609788be1aef60757fd07c5ab407e870c7885eacf46c716832080b9138d95be4a3e639b178cc3be52405a1ce08ceb98551d2c660d233e1e123d6ded4e59df456332c0ea7f37e362357db5bd526ea7172ad9');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb17', '\x01020001bb48a1c6af8cdc71bec60be433a979a818e809fdd54c1d26008781d54d2f6c953d2ddb00fbaa759cecb1986f0abd47f24b279dd6f55b4660d98f4aca933639fa29135e9f2486e7f2c6380f1df9d07882a038b9d34c1e66d04be387b2ce0763dcc433b745fece89736cd71d9de8c632a63291adc424ea00cdc186e61f7af2e9052ae206e35e320f30b761d11e75f96026927e499a8b784c57a278014e2d40444d7f2b1ed2e3');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb18', '\x0102000148a1f2f2af8cdc716268710d34f44e209be8c0110e2d64eed3ef108483a0c5e0e29827af77f0835a7271ba1ad49e89821a019f62cf1b35190a6500c00990114e40f145468ee5fce838a099e4ae8d0adee599b10325fdc1fad51929cd08f99005b5bd3eba2ccaffc5486cbf0aabbc541cba7c55af8ef9e271e85373551f6f72608b4e2828d6dcf2474d4b4bc490e4ff4d3c39a2eeed80');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb1a', '\x010200014f2f20d7af8cdc71d4dfaa21e77b0703bfbf92626db539ec021752ec5056910c4e1616ae0f475fb966dbb0bccf5cce4e8488d6437292710644b820e9570b5d0476142e8b7795042150a417a651a577c0517d72fd6e17095865dc0b20bd250e3bc0f2573eae71a74b881b8f98f94525719230b785274b26e2c4ebd3faffeaec6afa7e3cc1dc67d2202c33ff39682635d37df6d4a2b240054f4e03b7e8eae70740132eead14a4db602731c071639e484fa8ed8ae99f5d150e5845c37524d0cb2');
INSERT INTO public.heddle_records VALUES (7, '\x065d058a863d6d8c83acf78d1f030a7900fa13', '\x010200010c4dede9af8cdc7134a5ca9253260a901f2857b7261415b483e858c4ef76e2091aa63b20054f035e1f95efc0f082010db3f45aedd5924271b1c9841efa1cd3c97789bd668decec21d05adcba33db26d6b406e101d78a2567dbf0b841c609b2752a0a96d6aebce34bb22eea3ed5b3eb5111118e080884cd697fe319e3b935508d64c2b32fd69361b4779db6');
INSERT INTO public.heddle_records VALUES (7, '\x065d058a863d6d8c83acf78d1f030a7900fa14', '\x0102000193ceecc5af8cdc71de112ebc9b3e364017f39b42f84be2599b198ac9635e05863b7dc73414ea7035e5ea556d44bf6170cf410a3caa5afa9973b1e812675506cbac9e4fd81046f239591916e5e4d13cd2c0c17d8893b5eb85a926aa5057ddf5bc7fdb0cbae2ce05c3c310c28ff22bd6a12f9881ebebef2430a2073835d7828452080a4497778f');
INSERT INTO public.heddle_records VALUES (7, '\x065d058a863d6d8c83acf78d1f030a7900fa16', '\x01020001476cdde8af8cdc711a2140e305ece60bf39a501c8c9aa835bd5ed2de785586058ff7039dccb8455e9e59b32bac6c0e87f910dc554b3931bb5d316447154e58ec30bdfcec46417b9242032f1e96c946a331624a6210358dc4d4889a44384836e08ce674050e6efd445549b149f53b2ca2cc616d10a4a0a2c83a4440b3023b7d9ddb5105babe402100786eeebbf871991ef1260e793595034b833c6d98a5a8f813d18a1a67f4aae39f87d4f30abd184fc11fcfc4b0');
INSERT INTO public.heddle_records VALUES (7, '\x06844d5bfb9c3b8fd8944cb288a227de00fa06', '\x010200011b5ff066af8cdc715572d6a06c43d375d8d9179f955adf17dff7dba1a5dbd0a0387c43a558e74badc6e411ae76ef994a2163cf98763b6fb58aebe6f0e04f3a8e3d2497b42884488ec65158bd3f4da978a9e2000c1b3d53e7ca1440651c3df7437dc09e9089591f9d98b0e4d2d01cc5b7791602dce565e70084d94b88396f7d41e8a3aab9d902fc3a5aa755');
INSERT INTO public.heddle_records VALUES (7, '\x06844d5bfb9c3b8fd8944cb288a227de00fa07', '\x01020001d222a4ecaf8cdc712309cc030829792ffe347b981d740ef373f2dcc2b7cb0d86be52744a4e118029c52420341df83d6610b6858e1ddeae58bad2e7959961a51a36dc0f71914db486ad17de7b5e72a002d5e00ece7b986ed5ea29855143b31e48fb97f8fbdd6efbcb3da488c8724530342163c9972b906b62a8543eccbe5d61dd94f84cc9568b');
INSERT INTO public.heddle_records VALUES (7, '\x06844d5bfb9c3b8fd8944cb288a227de00fa0d', '\x0102000124aa318eaf8cdc7156060168a883d58a9cdfd07663567d5ec73f077fa7a3ef3e2d256c17bbddbb460e8df60287967d7c096d8e3c8571c7a9f406ed610bae59b770a0df782132ea3f01ca9fc126420e53770b82e1805b608d3b97fde9dd90d33f5b9e20cefb75996eb92066bbd3d3b0381ca5f83c1edd0d1c4d4c63b1f1bfa87cde2f27a8c1a1cacd87fc84e6562d8a542d6279875af75e2edf0d2bc3e8e6050ae6e8bbe9e93355d9d41e9e0e0bc1204b25');
INSERT INTO public.heddle_records VALUES (8, '\x0100eb01', '\x01020001a035b374af8cdc716c4095e360ab2338e79c308259f3152118ce3858a6004777aab849ae6fd14ca25dfb73cb1436d8d32c09fd3b394e3800ab194b22ca7d9f0d44d4f74760044f2e31a7c56d6174');
INSERT INTO public.heddle_records VALUES (8, '\x0100eb0c', '\x01020001f269e82eaf8cdc71675f7d7b36be8a4d954bb519c91872c9135271a7c738ae157889269510fa08f96a245aeacae8b280d36ddda6c5b072a1067fac7941194ecbf5ffef0afb2591e45e40bf0c789f5bc590b13f0e4403fdee');
INSERT INTO public.heddle_records VALUES (8, '\x03280d44ab1e9f79b5cce2dd4f58f5fe', '\x0102000176c447ffaf8cdc71a6dadf6db5e187141c049055ce8e41fc4ef9f3ce15bb78cc0dd31a8312241b6c17ab4a3d1a6e7a34');
INSERT INTO public.heddle_records VALUES (8, '\x0400eb10', '\x01030001f932f245af8cdc71fe33177d7d24c074bd43250a16ea7e2a50edf65916448c7c0b0dd66b6662d60f2283065639e51ddfd74d2591b21238cdbfc8c79058d4d3fe86ec93be373e17eed34c885c0dbab6764b017cdcad61e690a99a7eca4c63dccec98bdae232297bd95af7995ffbc904b974f0f1c4f2278d9d97b7f6d68a4e8a386308604ce55bd4e3e22076bec758332a4d84356dcf24d3366258d7878e31615db666019721e6c098ba56307f48531ebe65d46fed8768717174b932b9ce81b8fc7b701cf2b44b7840aa96b5afdc18e0ffa597aafe1044b3c20224c8c704403c03d4e603994594716c9503466aa253fcc84a66017e8cc7715eb27c757c7efdea5cc121c396768fdbe801046a964348d44196d67a1942ded5330120d960d05a7ae5d8e97228771ff8baa55a151b62e22641bee1270104c982e8b2cb488fb72b226bd326be25d16bfd1a5641f34409bb407c0bcf900c86b10ca4fd3808e0aa5a50cf20078cdbb8977449178b349f2fb139d418e584fb2d8fb5d34e9595d6f4e34992a74b998b9de481144c8c202b099d31f488cb0aa52e78f9bff307efa504600e8b6e5458493b27cd8f63977a03f3e913aa5e74bd07aea4bb9c6fe1a6380bf952ac61ac7c272bf8a88b3c87f807f05d1f77d9464b88e7e74a34b8e2678d46330ef45d0b715c3bf1013d14bbd05f80961722df5b4e7232606481c494a268b32816841a483d3073b79c7d2be684bd42fbf78175a0a847a714ae12e0784e105b188d7d80033898a0997e79496c8bbb1b502da4a047424b3644c7c534a694f332c125cca66e44cc1a8aa90cc6b54ba20e5f98329c775d592ba74706b84f3829663a832f21c087bab5480efc46aea7d8d745af0fb94b22ec0a436f516f1a97190917d88cf630cd5337f5137b78ffc82cd93ebc53050f8ffed8200765fafd7f801a54a5354be47dc9ada0362be1b889c06c8c4d2d8fdeee24e06e1d07542bb91d60c11ac61789635334ba1a28c87328fdb7925570922d21c9e10ffe60fb');
INSERT INTO public.heddle_records VALUES (8, '\x0500f81000f315', '\x01020001cf33afa1af8cdc71b86f5078b588350f7829b8cdf873af1d9122b07ecba7151785c4b3c6a959f9289d433b25190d5617dac90e64741c963f4a53eb22d7b1b700786bb381d45b73ab07496956b58763369ee90962ea12009cf28df95ee5b9683f55f27efcb675a4b61ea3e56fd16423baf6960547da57a3463cc4094dfb35a2ab3c5f732f92d3d3b771bf2b1a79fc497304ed195cd79c8a8889f39822917d94850f47dbfb1275e700fc4ee1704aa889183e80efccaf9511f261b188');
INSERT INTO public.heddle_records VALUES (8, '\x0500f81200f313', '\x01020001fcf2b5dcaf8cdc713211e779fcefe3abaa714249ed0ad3e6aeb29140a291046b1674f4b9dbc5940ed51fce68b04dbffa3468d9ba64679a802af94becbfd32e147ea9fa215f6395efd8640130bd6b290ddc5c8dbf36a431');
INSERT INTO public.heddle_records VALUES (8, '\x0500f81200f314', '\x010200015bc72a61af8cdc710c0abbf63035e06ab462c55f1fd23a6cb2bb76b3668a60f2de01f2117798d3c4ff51970f303efe48eb190e002d4c6947fe080e9cfe64489dc46fba103f4ffe16613943a7935de0592190db171fc917fa9d2fcad96cfb3a7aa1989a5dda1bbff8e15e348186d5bf71caca2c52d5137ec2c1e585fcfde5c5f47ae4e42dcf3d11071cf64323fc24193b4732b6740e020a0922a2877ade5180b8efad38be3da88714ece84769147f2420d90b9c4376a48f7609b2');
INSERT INTO public.heddle_records VALUES (8, '\x0600eb10', '\x01020001237f516eaf8cdc714f5dbd2125fb00e0aaf65c14d5145d76d1eb09c4e9e2d6311ea7743ab6cbc6fab3e7684854a1c5322a12c5dbd3c478581c01c05abb7e62446a73de6d3dc3738b026ee51f2505c21f800ffb1afaa3a70183db734bef60e73f7de6ff3c404db6674b510dec0a4ac40bc656d7353f0b0125b51d66ff2dbc79162a9810c909f4e36169dc2967c6e06e4a5e958c18715f0edbd2ee43eaaec7418fe2fa00300f6b2f65d4a9ff568060a0474a84c270337ca08f65e1a91ebecdcc3c1639f145821cfb502e3331f26c65e74ca52227021ef89b31d30023ee79b7f0760e1506c0c8b2866bd9efcbc67a73cbf4acaaf7f47f77ce01a4b360d089e5630ea803577610538965802612d91aa8fbc68a22d5e831d7ba65028d7829d5ed29e5906cddfb81ee078c04d45b0c6898f87c84c29050409eeb21172b470e117a354591dbc87e30392ba2f8caee7c92d150223b1aa3a769cc473ad1916da0b62275fca8e6c5934a42333a6d6551206150abc891cda5b1d904dd730d12db9bb5645922bf559c62e414bac6b9648176f77ff67942cdfa06c0992a02dd2d7325b5168cc6cd1ff8c15a682663f9cbb701498dc982d287ea2cdbc68c8639830cf03da9296203136c2923ceee2dcbd79cd8');
INSERT INTO public.heddle_records VALUES (8, '\x06397e8676ac028767aae1c8a07e6dca00fa09', '\x010200010019038baf8cdc712aaa2401fbb1d690415b687b967aa1b45f5619faf86659a0f9d52e7e320a0f9e4a3f6959975f1bcf8231aad49276c600b89776cadd61590c9594447a8240a876deb245216b6f9a42e3ca89d868d746fe21016e502b6bf8bb29711e34fd5436622d3c47a2580e0936944a4ee9d96b58449361afd11225497f3d4a3474388d1a86eb251db611791caec3cd8724065d78c3f19a91dd6444fa57837a0991c5f83fbde16aad07fce8db1ecf4d');
INSERT INTO public.heddle_records VALUES (8, '\x06397e8676ac028767aae1c8a07e6dca00fa11', '\x01020001a0e965d4af8cdc71859335d67294a3477af1e8270547578ba458c9158c775e9f8b0f674d107e9d5f37734b6d25f0d3ee123d5eac757671bdae996b5ff727c0a082cf00a152a5ca1afcb96152671316366e77b82514894cc94a8b3a1f2223cebd3a0bf10dd66d33f7586107c15e1f61ab944135008258aa9f758c67c5e6af3d');
INSERT INTO public.heddle_records VALUES (8, '\x06397e8676ac028767aae1c8a07e6dca00fa12', '\x01020001f01cf208af8cdc71894cb6ea94db34c03dab4b86cc9d0691f3985cb6cb079c4a9e46a3be22715f99f2c93e8b0e6988ac8734fe1b91973c01e861f45f2badf8353233884febd7fef74a071531be54367a8cb4f805a7e2ac495dba395df6996f275065d1021ed89a3670b2620a412784c2d6fc6c1d8c4ff5f5e148271a2619409924b12f6c8789');
INSERT INTO public.heddle_records VALUES (9, '\x0100eb01', '\x01020001bf0030dbaf8cdc7110f409bbbc3cd57aad3aabb75907e1dd124cbaef61bc3b959ad689f4f53acfad44d44be3644f13aa34040e82d169a73c6509abe438252d0389053f5ff7ed4bb19bf98eda0443');
INSERT INTO public.heddle_records VALUES (9, '\x03280d44ab1e9f79b5cce2dd4f58f5fe', '\x0102000194498e28af8cdc7191a2884863e11993036669c48f2512566e62ab0fafb1613d402b477f72f69614d0195d0200cdac8c');
INSERT INTO public.heddle_records VALUES (9, '\x0500f80500f30b', '\x010200015933989faf8cdc716205717107dd4a45e186c8b99479c5b5ac18d004dfa3fab9f2955b6e000acb06e7172fca9e60777151229e18a371e81004c0ba38a9505829bb0b0fd4fda3de65650dcda8ef80606214');
INSERT INTO public.heddle_records VALUES (9, '\x0500f80700f308', '\x010200013dd0b7d4af8cdc719b09a26e83acbacf651136caf89ae158529722d01103ad7a3634125e268619f1649dae683aafa7780dc49c21ee54a28388ca6bb643209c21258534cb9e63f3e21a6ba118facf95339576ad9f1cc4bd');
INSERT INTO public.heddle_records VALUES (9, '\x0500f80700f309', '\x0102000113fd56ceaf8cdc7186f9a7a420698c3c5eaec4e8a656798cee6468b89d26db6c08b9396e5afd93e3cd57c3141fdd8657469118423f42741ff32b8356f60160f4951139df7db4111bda77c7fa42775f148e25b88927ab262bf5475a6493f65f');
INSERT INTO public.heddle_records VALUES (9, '\x0500f80700f30a', '\x0102000103db7f62af8cdc71ed6c60cb39275081ed92ea37a33b9b88e173635b2eac958718d42c9b7abaa045e2e30ba908ec84031e82778462d5d6f00e8f101eb17d421caf21fc6f40b0a2ce20059c67356597af');
INSERT INTO public.heddle_records VALUES (9, '\x0600eb02', '\x010200010fba3aedaf8cdc714ef4583b4b9f0f79b06524d985f9871fb5072ca352823fc2ac3e8b8c9cb08ed4f53008338f815ed9d4288745a85d7d23776f47ca93f70ff6c9fd4f030900e4ecd0d16af080900a1a3cf7ab76eba1a4440b248d99c74aa8c6237609792f0ee0cf51de00f46bdf8c60e1938c9f8c9b58bb343da4fedff794645241bfaad3794a3fb1dc89fdd63d159a5db9901072c96ee87bd1e1d0670ae97d9d8fb678b766371916d3');
INSERT INTO public.heddle_records VALUES (9, '\x0600eb03', '\x01020001bf31d81caf8cdc717d2bcb7b76a8822d7ace405e21a5b90c36eefdc99cfed6989d31d7a07d7c1985abec0513bc79c72fcf00d0605128d2f18e89c0f1df9899c679b8c8239cd94c7fc5cfb56bdb3c4d73c165174ac6f9cd717d2bbae16563d69f5deb928213a3875de215315f61485cf468643927aa3e2879df41d7265f41851b61d638f9d1');
INSERT INTO public.heddle_records VALUES (9, '\x0600eb04', '\x0102000151905080af8cdc71227d71456a29505809400c774c760cf05ee6f4227008a325f4268387bdc4dbfaa558a5a15ef9e9955b9358bb228f6b5a7da3cfc2ede6922fad80d13e1740826d8402954e170a773fbe5607ca839291b10f87707af2bcc28cd4613d4f14208f295ad29f3d67269281b224b5d2ee676aa5af1ae60cb0a080e8fa7f42d91ea92f1608f978631d99d6aa3a6faf2a51d72bc7e56b40b5fd049fa2abecca2cded7f52ef4ea5097b82d44161f02ca620b5f62fc836b66bd954ed9d704b6e733e1eef1dfc63d1a599edb0b1f6821702f0fc63206f6035b0ec095b6cd62735877747745d624c6dc1051411c562f6bc8e0b36172f49580a5bf48ec19d926493fb390ee0a0866a43dfbf55176ade06003d257c1bf0fd1a6ba176b759803714a45cb0f4dcf06174d191374ba9fd4f0b1462f4a3ed7f2915a41b684104bf6c3384b9c0e6a4018e3a17514cc4c00ff756dab2799ad6bd454f401856d1e4a9f02721c01d550d80d9011027fc75f55cfef0e25eebec733cc00953254b1ebf0c752fb131f44e93dd2130739018bbe93984f5779fbd3f0cdb6df0575b15e96cd038066bc7b755e5d49f52b2b433b3c4e9b02647718c7fe215edfee6e847d78e67717b1c4ad237f1273a67e530e5f243fb3a2688bd3fe332b2af7aef12d517bf8f501d3165ade94cca4086eaa724ca1112284c0400c764d581bde2434028aa12d468a0ac0127f167cff2e1657966620362efe8e4dd6362eb285868d76a3f69b7edb4d1958db249cf23692488ab42868a6b0dac178ee33556d895fa92d4dfac36299dcd42bf91fba2afd3135432881018174ec4c96dfd9bcbc4321409921e3bb9ad662801def10b02384518da95c8f061cc263c03998c1ebc1e14d2e10114379a7089d5286a55f3e2a937e2d2132af549a6f2622dc0fc8c4f509e6daceb2ef8abfcfc82e0dd0fa1b90c3bce5061a38e75a0617abfb413f8d2e122f38f2ecc03f96b4181c3b9d1d40f5c5d42ef9e8280aa65ea31b324c3b70b6911e45e0f8827b5ee72da62965a7567f908e15dcb749ad13b7d13bfca0f692f7af82b6b1952f99980276c550742ead570a49d94d6754ff33434b277f63bac0ecc7f734211eb6ae120eb138fbafb6f858027d73df8ff02a2e6c289d036d13f2758d0387ed10905e9e561f4bc48adb13e3c43997a9338f4b83');
INSERT INTO public.heddle_records VALUES (9, '\x0600eb05', '\x01020001842dfc9faf8cdc71a2de0678ef4a7879fffb4667bb5df2910c5cc8b4e439229862b60319f162968bf06c7a1a68f5b20ea244587625451a12436b1abffc0fa5954f8c108ed3fcef4a91d92b847b10e787711c6b09680b307f21c64e14155c56f56b37807e6919e4ea8ba9fd68832b1bc59f70b44df743cf93a834add05d2854a8696987544aa2073bf3e4bcd242b40c297624e7e412350cd0b2cc21bb40e6cf402d6a5076eaefd7660be411001ac3b0533baa32524ed29bf8ba2ec1360020665ccc3a9246472ff35762ebb21cca5e279d0d616e7e5ffd1c9bd0d71920a0709d873b05a028b12d766f992e2b095dd5641b35cbbf744148df098bfb9eb6a2f302c055c3b9e175e20ab9f53f16c085e9ad0ea34066e89d68b823cb6c241ddda03ce198002e16319e48b3d8ad4dacf8f585638a858f67f373df7b5d526e9ae395a227b08b1598422954fc81d4ac0a610886cf53b30158c00ce4b29b1cb1e4b282304fcd8a69e62872b5a2a8f98e232fff3c07afacc3ebe721ca6128a418e74761c1d198c2983f7b9dc35c06ecec68f73321df9c44fd25c58cc977922ca60dedd98bf52bfc6f1b883420bbc4598c041e743450d86683');
INSERT INTO public.heddle_records VALUES (9, '\x0644d70d6ebda78f38a3aed77a98dec700fa06', '\x01020001494ba875af8cdc718be1e9e8c2c4d1a32340b524ba32f80020796bbd3f40a0e9f6fc48ad0dd8d96c67ae7f6ecf06648f828ca0a1f3f62bb18201cab23fc86e266e9ea9e4a390dbc6c7093018cb2f9cbe5d87680996922d34c00aed2871a549fdb7d42cda7cb5ede3cdeaf6490ad5d3d69aa827ab2608792b239f8977e6a4dcff7cef25fdf8633e3817f10e');
INSERT INTO public.heddle_records VALUES (9, '\x0644d70d6ebda78f38a3aed77a98dec700fa07', '\x01020001de77e748af8cdc71650217eadc0076f259eaebb03686af8aef352452bf5bbae976d81ed464b3190baa400d854f2c251e356f5808388ffcbfe461d61c4d6bf85ab77ad9edb921f0bf314ca27e3af689c4633f8e655052fa30b19eb45e81572e3f98ad362e28baa737996353fbccc33af2967ca55e62c0615bacefa543f2a7411258074a78cfd1');
INSERT INTO public.heddle_records VALUES (10, '\x0100eb01', '\x01020001a7141428af8cdc712426ed89e62f3db34e87cfdfd4fd9945329c5af54ce24fad3b69074ed1463d4039639622c3d681639d66b27a0851aa0a5e3c296646f3bcd61d38510bf6134e64a2528dd076a44bd75a1f');
INSERT INTO public.heddle_records VALUES (10, '\x03280d44ab1e9f79b5cce2dd4f58f5fe', '\x01020001847c6aa9af8cdc716200b3c2727635a60532e34284d25496ff338bdb3876f552eb6989390d2677f1191f355c500ce94f');
INSERT INTO public.heddle_records VALUES (10, '\x0500f80400f305', '\x01020001d217786faf8cdc71d53bece4f7fa786f3b62c8530314bf8f0cfab798f7385e4b064f5010ab469569a40d2bc4ddc77d02c4d87d791850dc00b0385cd04bf69e548d8cd9e6d8520057f42f3f0f93fe2a0a0e9bd4d6fddf96baf58079aaa087caf713cdc78d8a8e45d517017e5a79a6c09dbb33a83643d718babb20560f46f14182a0d1c0288be4ae1919704625c9b2971d40a5c0281a7e0e9667fa86759ae19c8866b0685ac4fcf3d92b2e819d8b0d9eb95233fc2e41bf81d28d6f8ece386dbc77b2b5577b3c890d61c4ded58c0ee451fe2236452a5f9fba6280d32b2af711');
INSERT INTO public.heddle_records VALUES (10, '\x0600eb02', '\x01020001ab7eb123af8cdc7196a58ff0770f8dd4b123f1bb544e54899f16a2682bae5c708314059a95522045460492c8edefb41890214b87a395a0273dd8bbc573e5ccc3a827e989c40ecdac74a6118444d23a34a373d8d2bfdb40c58fbe959cf5beb951d069622f5e83dc73c88f7564c0cde5093650a042b05d54b56644557f710204d3eb1b76ff2449b6f9d760ecf5405e6615a63528ded9f711dc5e54e49e669d5bbed032722c84a21a5f');
INSERT INTO public.heddle_records VALUES (10, '\x0600eb03', '\x010200019bfa4f6daf8cdc71ed293c0950ca2009bd54ee0f3c37cf09ef2bc58644779c672022ab5beb257b1c83da3cdc7ada6e19eb9482582aeb899f644a89f7f69851a7675484ffab1a7e5bc2e7a614e0a1ef2b59fcc1916432aa758fda3b820d23fce6190b598849e201642fe16de10b795e92');
INSERT INTO public.heddle_records VALUES (10, '\x0600eb04', '\x01020001f0875bd1af8cdc7160c8867909a096389d888bea07a5766c1169bf9717e056a3b9e740511485854dc78f1f77865164b0ecce41abdbe2808f0fa74127c651afb7239007a53b412c720c032a2498f2f22afa8f26c4dd2f4eba1ca48c3dd079c032d4a399a3a7d9611f98c8c00695dfcb1588a300953e3ee00a16b280bc8789bd414df42dd42321e9d6f185c9a72da93d7f616a730bb235b2c66b7ad8a535f171a34329261b78afef3842cd15e4992764f5296826ecf454d119ea966d464e6c7cbbd15470ce9caa0842663d88d1fc0d86d790562245aff6aaa47b68492bccbf29f89159a3872e11b3f7512ca5b0741c66a2f4fa43098aab9c11ffeebd3c1d1352d1a2baac9dc40f06d3008e3de2bddd6dff4e7a8d55c264d77c4c815f4abcdd2b97e00e0c33c55ea4ef9f1d7733c38860a8af54d165821093e80c3a0f586322faa3bf2b61136267368f8748adc8cbf9f7cd1967325c426318c52c82937fa26763061665a9d6fa9f46e134212d33284861ce0db19f9bf49565ea1d105ecab056c6a9f0f1b1f19244699c8352af74d3fc7b2455bf438233942faa701fd701880027493a79efedc29374627d0fc0ae53304eddd55dc2c3acbd5901d61e4aaa433060c5a148712cc416bf51df46bf148bf593f4f2298b2451cf70ec7f2852f65da1b310b181caa60821c8105c90a82d61d2cda4ae06ea3b05f7fb32000f04146afec83233de3777ed800f0968b7bf3dc0a3c85741ff6383c46999dcff9fad277bcfcd5898d128a5b44c56ca0157e9a7ba0b2467497b95dd53d60778a182c61d2ddf24ec6a1b2ebe60748c12ce58ae7b10bb0210d63ede75e86146b49a61c39273527deb461bc487a41417ae2349e92b9c886d600fdd01fb1b4547d922773be964fcb214eaa425b3878143dfd3c7a3bfa5ab0eb1ec4716f5090ba698208f85e5a5ed78ac93e75ab8ba235ce9e4eb84fe4ea47a4a6aed31bf9d60985a0dae8e1b0d0f842d5dc9df6366f07e1d3d3dc441facb598f840f0cec5bc9117546dd6dfaee84cc9f5b31b84b4e9832ec751ec7f86ea0d746a57c60a23ae48f2f0eb85190acd7397996e734e96c05ecf942b62b4fcb58bc85caf6b0029ee0ea913bd1b5c9f6dc8fb111ddc4b825fac3e57d17e4d33bbba074b662e099a0edab2f41aa43a653af93a4c09edc8488d747a05dfb');
INSERT INTO public.heddle_records VALUES (11, '\x09e3b0c44298fc1c149afbf4c8996fb9', '\x02020001e422e89faf8cdc71c609fe4ea068133233fbd9026bd2602b323a6c8b53b59d3301ff8e65f51a89a29f136adf2c3026a8c7a67aeda7ac03f374d90086a0956b2a9c7438abed92dbbaafec1fa70dc3876586e1bc0a8ea5cbbbd1f7e0eaca0390fe60b34f8ae217875d9298e05312947583596223c4264ca32b2397cbd86908dd5673dc2721471f53de06a2fb03de2df999115c4474045c993daf4a8ed746df35cdc5ddd4d67fd1f39342afee117194f067b9d2d60fe957f1be35a4716512205eef720b2fcb95263fec7b1f');
INSERT INTO public.heddle_records VALUES (12, '\x0100eb01', '\x010200018418176eaf8cdc71add74a969543bbf9c2bae9bf9d1000705b7bb3d25b142985907cee13e6cb2ad175f445dd5ea1e238ebe2ab229e9539028a76f1a45fd958b875806324ccb4b7f373f1e171b858761c8c89e61e3db90a3f6aafa5bfaa526c80b312980141eb763ae5fd71a942d676d52e86f587f7720c02fc0efb63f46346741f40f2b63a232e8e782dcd9926c6994c86e11efdbd5de5c1328e7641fc92302ad8e2a2d4ec159179881235ba');
INSERT INTO public.heddle_records VALUES (12, '\x0279307bca1ac8fbd72e4aeb7d40a5b5', '\x01020001dcbdf82baf8cdc7161157f674ed31437d0d50bd2fa7106ebfa34a4e8be63d83c7f995d34662484');
INSERT INTO public.heddle_records VALUES (12, '\x0600eb02', '\x01020001df40d064af8cdc7177d8430ad6b425283e93db205f4465ebc1572ebaab0b4e343e86ec56bcab31e92fb77801626525b8f71b2c006ad8c0cf6481819335b846a76c8cada6691bf4fd0e8f24634fff0f650e949e28e6f147c505c3e56ee2488fc8a7aa1bfe06');
INSERT INTO public.heddle_records VALUES (13, '\x0500f80300f304', '\x02020001d074bfd7af8cdc7128c68b610244c0a36e21956be3691384591ce68775ca010c3a495c8f316b2670ab192b34efbff7386eaeb9ae9a328c323ee9c968af98cc52e7fe5913ae2957977ae7c7979fc3d7b32a430ff9ad0a37ec6efcf3e661fc7c35f0331bddabe0f5a5081cc7a297d4a0c50ee0f144f38e5594b7184305f3e5fee7a1be2b5016ff16c8');
INSERT INTO public.heddle_records VALUES (13, '\x0500f80300f305', '\x020200014b0895e5af8cdc7100ccbbf21e8eb5d799a8027335b5ab176d02179efcdb6085607e4382a4bd9a1a5de6d4186ce2a67cb977d77e3f71695d3cff55a8370cda1d86f805ae3734da4c6b49efb98bacbf5f2fa5f4d3fc960f3434e3e228c93ccac4a71f1b550b59e1e8d669d4f89293eabe2e58931857c7500626f2');
INSERT INTO public.heddle_records VALUES (13, '\x0500f80300f306', '\x01020001f6941f5eaf8cdc71d75aea6f1d4951f3a076433e7bca069a040995c704da85409e7f459b71c232576127be18d6679fa0c6b25b1153daeaccbe73bde95b1ea8220fb5fc8ba63a7cbab10ed14c50a6bf8dbcb27d');
INSERT INTO public.heddle_records VALUES (13, '\x0500f80300f307', '\x01020001d90a1c98af8cdc71cf774ce3a797c3bd8c354b7c8a0f722747446ff3c3e5c13404db7730330f90c7a04881cca658f8cc0a0d0d15083a9247de36c776c04815474b2e130905655298a5a808661db2ff2017cc83');
INSERT INTO public.heddle_records VALUES (13, '\x0500f80300f308', '\x02020001b0736a9baf8cdc7168fb41c3884d3638d2cb8dffeeecd75f53b828ca69456aa3785f92d251c0803d5c70ed66a805178e4819312d402587e5599ddb9540c1e86ae171f1fd3cc34af19d5c585bed330c19850a01ec33aaf17f7d849c25fa5c5a656f362391df966acfb5cfd9525774a19568240c0a0c345f29d8c6386874cdada6b207622d8669882c9e5a9c5fc53178b7dfbcf7f3f92268f927d16a6d607a1c721b5e4be73822d5ed9d15df800e1c91bc7375258c4294dffd0a9e4ba6847afff6e8fb906b3f89e366273a2938f41edc8fd9c6a5e16889b1fe6e30e39a0b677f13c3');
INSERT INTO public.heddle_records VALUES (13, '\x0600eb02', '\x010200017b291954af8cdc7100d6f834f86d1fe899b4ca62a768596b965dd369a2a0247225542010f4fe88f029aaf9f0e06532dbae3a8b54ec82fce9c2b0fd8165026f963f87c418ecf79c620657a3777179dcc84d06f03076c99fe181b44169a520acc1b71bd7');
INSERT INTO public.heddle_records VALUES (13, '\x0600eb03', '\x0102000188747724af8cdc718df04fdeb4fc9945bc7485778f49a8144ee6373872c298266a5a6f6353a85f545e3730c7cc01c44e0ef2cc91cacc391508374a82ba3f1cb440ce40ed27188ad90eea0ccc92b00228d0d85f8ed651cbc1807d1bfa647a48a5c34169e9ad24e6eb14c37ffc819b2c62f5ef');
INSERT INTO public.heddle_records VALUES (13, '\x07b3ea8e4d50ac519c7b1c40aaeedbde', '\x0202000197648380af8cdc71de9b99ab1a2deca0db45a4202a18326bf9970abb85af7f25ca75e9c25c');
INSERT INTO public.heddle_records VALUES (13, '\x07e33dfa1b95511b4c4533c0891161a2', '\x02020001225315d5af8cdc719cfc4da171229e97923a281105c60e851bd89187d2f329be03f7f7bddb');
INSERT INTO public.heddle_records VALUES (13, '\x0800eb01', '\x0202000125ba33daaf8cdc710d31fefcba7379cabee555f6bb41d526bb47d68ead61e533517c82fefa664797f3c48b3c80d9bb5c210c96d7c915cdc83b98771f7f1e184b5495d2fceca2ff');
INSERT INTO public.heddle_records VALUES (13, '\x0800eb02', '\x020200012554e28aaf8cdc71120b18d2050d8372bc9b847f371ca545e7374515a4f92422031428576d7ee757062dd64d36ba0523b6a8b1a16176012a1747f2764d347c7272a40541489d71');
INSERT INTO public.heddle_records VALUES (13, '\x0800eb03', '\x020200016a50a43caf8cdc714e619aacf21a1427541d52104c532b7a984fb71207cb8622f216fa81f902d020d31f1dc362877138fb78eb190ca98d5161fc5a830633fe914a7bc47f7ca9c6');
INSERT INTO public.heddle_records VALUES (13, '\x0800eb04', '\x02020001b46c12a5af8cdc71d21edf709450627d5ad3aa8147f51068b04d816ac18d6a12be51963cf67356a46ddd6bb4ea92e8fb5f1be98fc8d3f0d5def12674d71d0c80de757fae71cde490');
INSERT INTO public.heddle_records VALUES (13, '\x09a7937b64b8caa58f03721bb6bacf5c00fa03', '\x020200018f237fa9af8cdc7164de4ebaf37458b01d7f6e4818152debaea77d85a6eecaaa22177d8345512d1c160c6245c9e9263a222c7bb7f7b2ca6b0a41802d3da5c7a6305977');
INSERT INTO public.heddle_records VALUES (13, '\x09e3b0c44298fc1c149afbf4c8996fb900fa04', '\x020200015507d2a1af8cdc71bfcc46cd81ac87775fe21ab0119447790b05e85597b6e4df92f95ff56d61f698842a1cdcddb7941c63f2808d12e148f4f4a89e51978c47920d0129e9adb5feb84ab1c0298c0facc71ebc9b85da91923481f81cdfb9f8a2f7f51dc70322088384927e9e82f89b74e32a1b51');
INSERT INTO public.heddle_records VALUES (13, '\x0a7493c6fa5f645ded572b465ee15e54', '\x02020001f4069ddbaf8cdc71ea7d55ac62acd9b07efd1cd06d136d3d23c63d33e2cf5752e9ef4c964dd62c4d10f5ed97515043ce8f3f039a8fc72e05f23860f3b9d8de68b924dc76f6fb492f7caaebef88275b20711389119076c6073deb1a47533409eb3d53eaaf450d1dcc7ee7bc96b6b9084628e8');
INSERT INTO public.heddle_records VALUES (14, '\x0100eb01', '\x010200011e24d531af8cdc71dfa5a5233ea60f7cb33a4e40875163ea5b0dd6b52593a549b95eafe8fb85a6f586d745375bdea1ad3e5586c6a09945429553554f5f113987e92e5523cb415147442fff9f113105f6fc676f2445bb039500cf92ee329943743a799fa41e06626b34de3a6b');
INSERT INTO public.heddle_records VALUES (14, '\x0100eb05', '\x01020001c98f3630af8cdc7173f60cd23cafb37e28776de3c6742377c44b6af3d705b5a2f78174887ec71bbb0977961e90164d995057c1fa328b9abc9ceb73066cd3e1a26a7f41bc5c163600d47eb94cdb82e02627940ec4bdf6e879ea81a15b9d0c21bb3ae2');
INSERT INTO public.heddle_records VALUES (14, '\x0100eb07', '\x0102000155eddaecaf8cdc71bbe3fbb4a88a3b17b0db218acd09c1554b79449d4d648ba6acc5270234e83d477ca51995ba01b75ca7a167e251f3a1973a22c9cb6466b807679a448ddb851d11d66d6a51dbaa94b3972d329e62d892094a0a17f7c7ec9275acbd345583b87e5e');
INSERT INTO public.heddle_records VALUES (14, '\x0100eb0a', '\x01020001ca916463af8cdc71b2fc14fa013658ce4c4e8a8e4423d5ea2ef0db78e385d6aadd9cb330faf2fc58a6a2c58d4a7db3b7524da4f6e6518685f06a0a7ad98a847d5a7c43e65906518aff7ba9eeb1f5d80e936ad154db348a194dff33c3d397ae706138534eec5a211c9eed97f58d7074ac79aceae397eab9566f8d43fe94738ebf856b');
INSERT INTO public.heddle_records VALUES (14, '\x0500f80300f304', '\x01020001cf81785daf8cdc713321280392278b7adcf8a50e5432d24735743c34de311f8ed97e943acc4da278747cb7e1603ddc814e78db1cf9bf8225ac040b1876b192af728cc8efb9d399af9def8a6faf831848d554113ac8a977e473370776a7f33b8cb3baeb449c9e511acf4f4933095f3cd23d38838b160537465d96d81dd20acedf00c9f56951');
INSERT INTO public.heddle_records VALUES (14, '\x0500f80300f306', '\x01020001b14899c2af8cdc7100d349e1b0b4c209464a98807dd9f8846b9cb04fdef9c47a2079468a597517b46f3da518079af24a845b7f5cbdce27768c905ffc1539b3d2f0b4965146bc2fb27ab4efb189e091fffee6b323');
INSERT INTO public.heddle_records VALUES (14, '\x0500f80800f309', '\x0202000178936c95af8cdc71ce08e216caf7229a54080d420b50f364e4c67f74d5c6b3c3da7077727ff71fd9bae728aa8516b804f15131487397a83a1b7987c7c2e2b870e12c1a0d970ca73d284989a94292be26a18eae05a430cb85e0e7efafaa8c9d766fccea46c405633e964e5b9bd10d04de282efb4c81a02e7a7512a3d83d123045a4d1938974ce7231f3b1c074e4fedf62d890185e219321c1a3880eb3729a87676c08fe93958619c91354ed12bcd0');
INSERT INTO public.heddle_records VALUES (14, '\x0500f80800f30b', '\x010200010da31ab9af8cdc71c8c6f689a0e6785a128433571a158ec5c44b2bcbc8fb749f8630e1180e09f5685c424c9f61622992ea4c65fcd7b5613a33939c1eca02f32238482e4ed24ae9f528507ebd48a7fe52899a11acc72a7ed99734effc44f231bd585d80e51f47b0aaeba190c45f81');
INSERT INTO public.heddle_records VALUES (14, '\x0500f80800f30c', '\x02020001317ed66daf8cdc71a8bd08ad87c046742884c955e3ac6f7ba25a63190c62bdb88821f03daf6e3907cd7524a6b25a9af2ff739be80c379bb826c4d4c8cc459d2250c357d7021fbec7e51428d41729369fcdf9c2bf934e7f230f7c7622ff39922865eb6ce030dd5c22d5c5520c92d487505b725b2a8f2a960818dbbbdf4b3a2bb6cd7c477693e7c6d65a5aef86c4e6c3cd31b6e4ad6907939cbc84f694b18be534bb97498cc28f9ff7b78f7008bfa2');
INSERT INTO public.heddle_records VALUES (14, '\x0600eb02', '\x010200012f157ddcaf8cdc71946abafa973d0b248008d659435f35966d43d0cc69df38dc6e942d7f1b3129e6fb304b2d8064cab148291fc64e1d7bc6bd0ee10b520096a2381aea6ef6414fa770580c1c041020de61b0b375724446750eabf9b7adbba57102af046adb');
INSERT INTO public.heddle_records VALUES (14, '\x0600eb03', '\x0102000113de0258af8cdc71924d811f6b6c55f9ad5f6e5130f65948e62756c2be92c5dcce40d165296e70a9e4ab2a3ca7f96f0b2d129676fdcfae3436676eb90e4c98478a4d9103179861a25d87ba7f0ffe60d53301f9f161b60fe0dd4448e37afa6de002d4004e91128258ed848354037923f45b50362b94b324b612972d74f6cf38593884373e78775954');
INSERT INTO public.heddle_records VALUES (14, '\x0600eb08', '\x01020001dffdebf2af8cdc710ef332782b6f79ac8d3357635772d024f4917d6c94d060de7d70687eb00f107a5ff944239c1b3a855bb63971f321eeef942283d942cb349f056fc095884b68ba3cd4e7665317e5add1463900356448078c63ab969aea5a71b8eecbbc985be6e0f5a14022a728e65f0c2129d5de645af117c641191e60f9d9c166f4e0691885cd9a5adbc2');
INSERT INTO public.heddle_records VALUES (15, '\x0100eb01', '\x010200019e6a958faf8cdc7194dc5e4d8cc947b65d63f5d36f1963a33bda0aca40e54512591ca560501bb71a798cbad45fc80157e238907e513dab19927ade1d1c76f1c97834491a613183a0fb81643af41476134a433b14ac1db947d2d559');
INSERT INTO public.heddle_records VALUES (15, '\x0500f80400f305', '\x0102000176e87c7aaf8cdc71d4aece5677872774453530f2cd5d17273aa6593a35307eb9d2d1ca2e9712636415f8937d5598582693361e88ea791938e7c6a2ba71c229acda0654dacb84cbd40de493c53b1bc2f93a909031b59c058127e3511f4fa76e485ef374ff8eb329b9a85c4c832126a895cd35354c01c73d462fa60aa04354095ed07d4f9eeeb0bd2337338013ec01a53df159d3c4d003b6de18d834b848d2c24d3a0b87688018ff84d5e0f2ce94f5f02ea554b4a373ddbf6af7e9d28ea907f25da0ef1894dd73576e1653782ed149787bb430833de5f733b8afe908d0b7f7ec2027bf31141ef407b05f');
INSERT INTO public.heddle_records VALUES (15, '\x0600eb02', '\x01020001bc6b094aaf8cdc7128ccd7ba827a14d2f1d4c050135ee3fdd942e832976d41653d9b7abedfd4b742c7c2fedc50d569c5c259f08af5496ca2fcb9bf43777db6e43aa4ede09ccfdfb11144bcfd293f6c94684dd0106ea69a28bade4190dacbaab32cbb358668579453889334a2969d9b83a1934f2f1f245a');
INSERT INTO public.heddle_records VALUES (15, '\x0600eb03', '\x01020001f1e996aeaf8cdc71abe4caddb0ce032a716dbc58fa325e253d89a06a873eccd41c6967362a50efe86bb117f1c1c9ced8aae23fd43d84cb1a23b1e8335dae1a216b591452c3ae88923ec5e7c9afb5253443e38ebf8caf116b6930c73802e3f033a6ae6683c6549f85a4cca43b7207bd5d8cd568f2acb57ae48f85cc5480df0b25b7f3d7bd7c4ac1a11d860dd96408b7');
INSERT INTO public.heddle_records VALUES (15, '\x0600eb04', '\x01020001a2f56618af8cdc711b708d68c7ca0c0d0638b72efad3ae517cb601772bb8d5ab16a9aaf28b521540ff38e9cf89398155e9bd840a65327e50805fc1f2568e1195b9e12361d01ada0dd80bdc8003aada23fce143a53f30e94a6427b0f171b796aada01d539fdb67ef3922c7a67a4e4a86dc365676be652f5982c1913b1ff8bd876f2f717786fe281bb71d6669c84a04631f623');
INSERT INTO public.heddle_server_assistants VALUES ('d0519622-ebf6-5f53-8f40-87311efbb70e', '', 1, 'shop', 'shop', 1, 1798702949634447, 1798702949634447);
INSERT INTO public.heddle_server_assistants VALUES ('00000000-0000-4000-8000-000000000001', 'ann', 0, 'shop', 'second', 2, 1798702949692141, 1798702949775688);
INSERT INTO public.heddle_server_crons VALUES ('01a2cb0c-e5dd-7461-aa69-b9206d585894', NULL, 'ann', '00000000-0000-4000-8000-000000000001', 0, 0, 0, 1798702949853288, 1798702949853291, '\x01af8cdc71e2322518247f375ea1ab2b3596acb699c34ecd13b9c89a8f85acc6c7da19eeed379e3dd9a828d4d14afda5014896f0dff75881ee434c99e670ba346ac13c3d3590ce75e96beac1b15d47c6f61832860e764c087e08af875b36f43c10e420344322deaa8190453508abb0d622fa02ed996b635fe69f1d687200ee6bac7bab411ad9221d5d80c4c799f46876a9357fc0a05c79f97fde13306ab7d794f7b8b12671ab98e45c896702a1b7d01d62674348f74294698580dd3c2babfc39ad2179f21f138aa01467951689492b61c6d12fd54f3575460152bae6c2a94e75e4d858f94c9a6480b170873888c84761d8c549c383847cd19e3380fff5267a13f34a6daa6c7c7885c7c12e455225f13bbc86bb94be454c8dbcf510f956c6919aa637111a860bbf0bc839aa24841f7ca946914d6fc178a04edac5afcf7496b798681b5a7d8c3381e73ea7a9e5c90f26c02bb799062adbf9538930769f9f2d9cc40ba9d023e16821ad10bcfdb6462f8439914fdd1402fe0b78d561d96e40b80004daa3dccf71e205c26eb71dd7ca6d50df2e8b2b88727466ede7912fe43006984b365afe0738ef0fa9f38fc3cc1ee7308ee21c4547f54d39430cfa0ec7c510b5ae0d1772475844880110c5fd9045f63b2366d5e97c38f732bb7d1f29240722ea17fc542d8f0d6907ff6c5ef6df1a72f6fe2765');
INSERT INTO public.heddle_server_events VALUES ('00000000-0000-4000-8000-000000000002', 4000000, 1, '01a2cb0c-e5ee-719a-89df-d82fc98d833f', 'ann', '\x01af8cdc71565b962d8e9559793bf5da1d66f325f0f74408721f4e3a7282c5366e4f7789062eb449072ed3dc0fbde5f9e8d0abff3edbf22e859e8c1fe9e2843be6f6bd127b64a02a99cb09e1410021a1fed086926a8fcbb9f166be3b388fc131e1587c70b9f689c298bab81de5cc8f69fe6e18891195d69605965b182eb131070d9b75a654d05f1f06f5caef00d4bfecd260db1eaebe0e19b4a60b0fa9a8d75887ebe8d7fe2e3bee57842697821fd35129c6563d38062b', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('00000000-0000-4000-8000-000000000002', 5000000, 4000001, '01a2cb0c-e5ee-719a-89df-d82fc98d833f', 'ann', '\x01af8cdc71cee3c840ac9874b98b60aa64b2d98f528cdddade1abb7026f0ab911b6791e9fe57edf23bb5ae4acb9ad4cf217777aa2c8a9132adca83dd1de98a3d3563f7b7087563c0a1ca4402597b7867353335a8401aa7af8d7189811ce39639806f', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('00000000-0000-4000-8000-000000000002', 7000000, 5000001, '01a2cb0c-e5ee-719a-89df-d82fc98d833f', 'ann', '\x01af8cdc715323e0dc2d5f52023a73c54dbdaa4eb4b632f3fb3f3da620b99d8e08e896765dffaec5a4c2a9afd177469907b75771802a314df7653004644865208437764ef28726d8a8e220', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('00000000-0000-4000-8000-000000000002', 14000000, 7000001, '01a2cb0c-e5ee-719a-89df-d82fc98d833f', 'ann', '\x01af8cdc71c17c9dceb066c5c4e674ad870aa4834b350d501b97bcf03f88584eea0be4bf4191608ad3e561d6ae3ef5d9faf9dee0e27319461c21baa803060a82d4a81676ccf40046642e75030526ed29fccb7320a3470740c6cc86bc87d2fb1a6f11df4555707cd837ee8ebcac65bde4b0faf438b9371e43afa1be314a345abde2ecfbad536123ea86329e586698542b88c9b96e65d78a8113d935f6500ac7515e855b411649177ccada3954fb01d636dc0d86ed6a57f0120fec783809d5fcae897079', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('00000000-0000-4000-8000-000000000002', 18000000, 14000001, '01a2cb0c-e5ee-719a-89df-d82fc98d833f', 'ann', '\x01af8cdc7193580a326d43acf2ae9cc3a037eb0387d0aa38bc3d1472930d7d98012fb46412c0a3a2f4c467bec6ec0d81ca3ae855fbfce50d96969f82b134ba4a39eb3b077ad23147108e6746bdea45d9b2cff75cea9c97283120dc9222595578bd2f2fa7c67d5d57b8106d987d1913cf1219fa0c09c319965600d867003a7c9f22127f1d8268869e78eddc250ba9f49f9eea47372d292dd5c2268a0054bd5678e4b9e23519618446684b8b75', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('00000000-0000-4000-8000-000000000002', 19000000, 18000001, '01a2cb0c-e5ee-719a-89df-d82fc98d833f', 'ann', '\x01af8cdc71779850057014401d45ed47eb0f2e559df1227045dc9983988006e9f5206e59ce0bb1332a381822ce4e477e14fd7c7ea98d1040e17e2a178dcd70f3c282e124feaacbf651937b13e402a756b34ef0e5aca9b9c1a873879ff6ceda2a57aa95c0ed7e29bb72688a857ccdb33543703b4a08202b27f67c4b3d', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('00000000-0000-4000-8000-000000000002', 20000000, 19000001, '01a2cb0c-e5ee-719a-89df-d82fc98d833f', 'ann', '\x01af8cdc7144c2e3c35c45a217fb8bc322c301dbe2306d8010123ce4aeb4f0cab312ca0869f36827df3409b855d446e1634db52e8596af8aba8385bcd4a4d23a4cd2fae8ae49403bf1446033efdb93ba295a4f04850f6aa0d9d9811957628a27818d8aca8c2b8e9f112475fd72680e90e7c3dbd2d9019230de5648d5ebdd9a80d84db55325bc256d811f3e9740f9ce37f1994049bbfb258494dad6aa0f6a830d5989efed32cb97a25b39818f193568', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('00000000-0000-4000-8000-000000000002', 22000000, 20000001, '01a2cb0c-e5ee-719a-89df-d82fc98d833f', 'ann', '\x01af8cdc71cd2b9b3defffcb5ac2dd7b02f73a2436e621cf8a63b2716ac4e5b7ed79237f8adfae1727c43bf30af2a11076ccdaa102797e1bd58874847c9ef2c20799dbbf28a20dbf31fa926504e8fb145805fabd9f12ec573cd35f7d7c0db7656390ad171e44f98beef8a59c1c3133c8b6de6e7b16b5ebd1fec0161dece08142266a85bf337836627c779a31983277b37566589331f7978499f32443681c45c6c871a5d3afe03d24158779f7023fa33bfec7f12c3112ad833d5ff0cc2981c5cf2daa8acae2091ea88bc2f6f7f87c619d053b0066ac9edd12222456fe00a96a2b4e775daa971fc8aa021d4ec3bd899e04c10e7f39737911a89605970375740098688cd471e674edfbec8b35c8111ed81881b6f98fe90cb3612b57a10250802eb237c324d91dea36d8a1dbb984e0d9b9bb7216648cb067', 2, 1798702949957860);
INSERT INTO public.heddle_server_runs VALUES ('01a2cb0c-e5ee-719a-89df-d82fc98d833f', '00000000-0000-4000-8000-000000000002', 'ann', 'shop', 'success', 0, 22000000, 1798702949870099, 1798702949957860, 1798702949870099, 1798702949877951, 1798702949957860, 0, '\x01af8cdc71fd75b087c3b5c05393b45cbd1e1bfbfcdd59dfc84070a83c5c1a9cb6bc9a174608f6bfacc901a7ca0b2d5c0b72aed0be4d5f8f80d69d20bb90335390005cabbe921c92f492e82ec69a8e693a7cf8d9bdb7887876bf8dc3ca5bfc1fbcaaa1fc6918829d73d075f20bf4459a287b7335262250e6acfa183bf509640d5bbd55ca82f761648b2fd051c8750466923d9eb77773ad68ac6ea5401166ed7989eb07b00ed95d378f05cbd0d1694d739acfbce4bc00767127d2586cf4d0d3bf9ee7c5d7c4d5007395345da31c38ed6d5d5cc321324c6d7c97a3d38952dd2f67cdd77acff720731aebf135050b2e554b8e794f648e1d0ed0a6137fa9cb8fd023ad27c3b76599824ae54d2bee204a39cb2848dc08a634f2d10af84e7e5bb3095e879e873074263684b081ab456319f536e2a92c1f09ea105eeee9a057cb981d1268e60b58e97bc41e807ebad454122273c80b912c8776ad00e565a7290046789c6a8d08c2daa7540e3de2d87217bd53', 0, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2cb0c-e657-79d0-ab95-a5cfb85f3977', '00000000-0000-4000-8000-000000000003', 'ann', 'shop', 'pending', 0, 0, 1798702949975639, 1798702949975639, 1798702949975639, 0, 0, 0, '\x01af8cdc71356715c1b4db0b08b72f9b5c6e9309d1366576da36531d3d80cea179f4e1cd582fb8d0f71c5bfc313f9b3294f3595d92ca6079d19ec5f36cda84ab853df656718912cdcfb58886083b3728aa258e374602648a2e2de81b6d079f427fa3b6c8bcd11a76802f5503c3f48ad85b464177954c396b58f5c4826a8174e551728a13027d454942830df18de2021eb14778506c76044d184baca6ca7759794b690216fea3a0496d378b7829fefc024cded494f2c93f89d71682bcc20c45e1235c54e1ddbec2d9831c7462d2b90a6cedea55aaad367a9e8ae02016c48a1b6103e87098e127cc5bccdb869070f25f7ba2db79fa7643d1cbc3c2c5566cf21cabf7ceea5687c25844c9f4e189e0e3aa14b419ff8dc6d77acf99516b39177a886150d2d9e280bf298b80f07fd3488425df77c62fd2aca2148f3e2ef8d810802de5a89d038876a407e8b0adfbe525ac54f56daae305eea8e26b19dc430a127f2e15e2e04dec6f9eb3886e35d27d453381b7c809', 1798702949978219, 1, NULL, 0, 0);
INSERT INTO public.heddle_server_threads VALUES ('00000000-0000-4000-8000-000000000002', 22000000, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('00000000-0000-4000-8000-000000000003', 0, -1, 0, 0, '');
INSERT INTO public.heddle_server_versions VALUES ('d0519622-ebf6-5f53-8f40-87311efbb70e', 1, '\x01af8cdc717625b0144c9b941715d51076a66c61109b23c2c726d9fd4fdf1584ae20af7a43c9d305e8404604c80a106c1b4006b2b036c8459e830a3536152e195852e2eb3eb17ca98786ee9c66228924e155d358e130b821ac333297b7b2594f2fd63393aca570d3cfb7ea1806e11008fb68f2d58a2d6a4501de615d17bcaaddbe74a9bd8eceeaa952f909bd8a0da32d5ae99e5b25eedd843060dd6ca36967249dd0ee155f53edd1950509c555574f5617c9c884365eab120c435adaddc1c2256be0fdc5b7fad55a39909b1a05c375a8980ed3f310d6f955b7565e321110b02897bf0e4bee1c1d5e18e7957fb182fe4158c2501214a456906d9330503858ef2e79225719416bab3305647210e5bf59f3d8ea56eb29985aab791686c453920e31dcfc8480654d0cd858');
INSERT INTO public.heddle_server_versions VALUES ('00000000-0000-4000-8000-000000000001', 1, '\x01af8cdc7100b6ea111cf5574844c3b8463255a7437b4495a1646978871a19d3566e1bbec816b60783ce89101fb9b057bd0f544bd61acd7db2c1734c49121e65fc1a00ef7aa5fef56bd5f4ac1203b2964219e232c08aabf2184990df1b936ba394111f1cfa81b2728fb9cc37de1a19d6e1b8d93b3a2444c002c86e824da97cb874097efd5358bbc45649475fc5028033da3b3ea5109897c87855a20e31f78c94e14ff0ca038e676e421025c15d8415e90253846b827a5d9648dc862c4a242e8c03e62b0b0b70d3955dd0e100aa5d8e78b20aa05ed7c4605470ff37e4fa9ad1668d96e94b3fe65042e6fce321eadee48187aac44f946ddbc93dbfe63f329c125c5a7f40f5bab47e5efda814b84d195bec65a5b41c5a15f683a31a3d95b365c2fe89a28541dba4541c788b88d2b02006');
INSERT INTO public.heddle_server_versions VALUES ('00000000-0000-4000-8000-000000000001', 2, '\x01af8cdc715c5654eafa9d387ce2d07a24251a54b3735dbcc1890bf3edd2fba2e8602dc86b927cbc186ae261220fd799e546fec5fae0eafb3b0a9afb391bd9f9427916dd29b4e86f0824f5ae7ab37a1adbccbc55450ae482b475ff33653a851d3782733f39ab19025ea12edb8e38b77ee9128201d480325f1cecac2ba816bddb7e070ab6ba589a0fe44aa53f349983bbf7e29b5fcab6ac2024c16373f97a89bceadd9953bdeb1d5e1ae9e1e12a8633d9a184dda12a34e55ed09af01a124ef129486bb297ab8a5a464868c467d40fd2014ef4bdc47f30f6114f1ad3ac77529cd57ce8e1244b127ecc799a0fabd2718a241206487907142bf85b1c10b6850631a077b71c2016b61b8da89f655f7d40e03f0e4c9beb79535f5596f7343cab6dc0317d337dc0b0d95e6dbab935b03514353a');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (2, 0, 1798702949842838, 1798702949842838, NULL, '\x2060506dac7e5e016bfe673afcfa392a', '00000000-0000-4000-8000-000000000003', '', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (1, 10, 1798702949823129, 1798702949959792, 4952302949957297, '\x9b8852a220e7d82870ca40b6a21ee25d', '00000000-0000-4000-8000-000000000002', 'shop', 'interrupted', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (3, 26, 1798702948176698, 1798702948190643, NULL, '\xb6ac750718d135e8e9c6b6657615b577', 'clear forked', 'shop', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (4, 21, 1798702948190976, 1798702948192076, 4952302948196476, '\xbae21b50a8135751dfe7a8fa33eb7906', 'clear paused', 'shop', 'interrupted', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (5, 11, 1798702948196400, 1798702948196828, 1798702951197019, '\x3a6f483d4b93c364b18e57215bc29302', 'clear sleeping', 'shop', 'sleeping', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (6, 5, 1798702948196888, 1798702948199903, 1798702948200100, '\xae4eb1e45fe2a2e42a8c99200d9c1164', 'clear stopped', 'shop', 'busy', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (7, 26, 1798702948232810, 1798702948236235, NULL, '\x6c7b863a3171aca3d23190dfcd516340', 'sealed forked', 'shop', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (8, 21, 1798702948236400, 1798702948236915, 4952302948237167, '\x64fa53f6f76b9f937f391d678f421139', 'sealed paused', 'shop', 'interrupted', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (9, 11, 1798702948239970, 1798702948242444, 1798702951242545, '\xda174ceb231862009b290d0d76c52806', 'sealed sleeping', 'shop', 'sleeping', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (10, 5, 1798702948242530, 1798702948242716, 1798702948242871, '\xbc7ba65d5678d04368f2a331f545f46e', 'sealed stopped', 'shop', 'busy', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (11, 0, 1798702948263328, 1798702948263328, 1798702948263616, '\xc890e137e73de8e75f780f6cffffffff', '46e6289a-52b7-5101-8728-b4bbcf231049', 'late child', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (12, 4, 1798702948263300, 1798702948266172, NULL, '\xdce9c923f0944be2ae31e19bb2f26811', '8c62af62-c0c9-5b48-9fca-8e68a881ef18', 'child', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (13, 8, 1798702948263025, 1798702948266164, NULL, '\x55d30814193765559334b457ffffffff', 'parent', 'parent', 'sleeping', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (14, 12, 1798702948273168, 1798702948279082, NULL, '\xed1a980746de57d97359a88b43091411', 'gated', 'approval', 'interrupted', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (15, 5, 1798693675520694, 1798693675572309, NULL, '\xf68009c2651f671cef9ef56998072306', 'interrupt', 'approval', 'interrupted', '');
INSERT INTO public.heddle_versions VALUES ('checkpoint', 1);
INSERT INTO public.heddle_versions VALUES ('store', 1);
INSERT INTO public.heddle_versions VALUES ('server', 3);
INSERT INTO public.heddle_versions VALUES ('store_vectors', 1);
INSERT INTO public.river_job VALUES (1, 'available', 0, 25, NULL, '2026-12-31 07:42:29.98847+00', NULL, '2026-12-31 07:42:29.98847+00', 1, '{"thread": "00000000-0000-4000-8000-000000000003"}', NULL, NULL, 'heddle_run', '{}', 'heddle_8d9001d32c6a703d', '{}', NULL, NULL);
INSERT INTO public.river_migration VALUES ('main', 1, '2026-12-31 07:42:29.470779+00');
INSERT INTO public.river_migration VALUES ('main', 2, '2026-12-31 07:42:29.49045+00');
INSERT INTO public.river_migration VALUES ('main', 3, '2026-12-31 07:42:29.518842+00');
INSERT INTO public.river_migration VALUES ('main', 4, '2026-12-31 07:42:29.534339+00');
INSERT INTO public.river_migration VALUES ('main', 5, '2026-12-31 07:42:29.555542+00');
INSERT INTO public.river_migration VALUES ('main', 6, '2026-12-31 07:42:29.592535+00');
INSERT INTO public.river_migration VALUES ('main', 7, '2026-12-31 07:42:29.600003+00');
INSERT INTO public.river_migration VALUES ('main', 8, '2026-12-31 07:42:29.629018+00');
INSERT INTO public.river_queue VALUES ('heddle_webhooks', '2026-12-31 07:42:29.667537+00', '{}', NULL, '2026-12-31 07:42:29.667537+00');
INSERT INTO public.river_queue VALUES ('heddle_8d9001d32c6a703d', '2026-12-31 07:42:29.674932+00', '{}', NULL, '2026-12-31 07:42:29.674932+00');
SELECT pg_catalog.setval('public.heddle_threads_ref_seq', 15, true);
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
