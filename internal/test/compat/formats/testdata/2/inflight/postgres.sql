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
INSERT INTO public.heddle_items VALUES (0, 1798702961834540, 1798702961834540, NULL, NULL, '\x616e6e0070726f66696c6500006d65', '\xb5797058de402bad98a53850085827e1', '\x02af8cdc7180ad316514292c3c37e36a0d24b0b3fc5aec7149e42a62e57d86c63d9ae6a7f67580618e65c070e78e546376bd', NULL);
INSERT INTO public.heddle_items VALUES (0, 1798702961841806, 1798702961841806, NULL, NULL, '\x626f620070726f66696c6500006d65', '\xc4d5a6341a5491474fcd2b579d91e960', '\x02af8cdc712c009b8dc2ab4bada46a587fa3fc8b2012c20048e0ef69964a1f95306e23bef93e8f1819f79f2173688e99303c', NULL);
INSERT INTO public.heddle_labels VALUES (1, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (1, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (1, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (2, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (2, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (2, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (3, 5665657235613180298, 'meta.__owner__', '"bob"');
INSERT INTO public.heddle_labels VALUES (3, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (3, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (4, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (4, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (4, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (5, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (5, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (5, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (6, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (6, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (6, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (6, 4897089232454557486, 'heddle.waits.pause', '"question"');
INSERT INTO public.heddle_labels VALUES (7, 5665657235613180298, 'meta.__owner__', '"bob"');
INSERT INTO public.heddle_labels VALUES (7, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (7, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (7, 4897089232454557486, 'heddle.waits.pause', '"question"');
INSERT INTO public.heddle_labels VALUES (8, 5665657235613180298, 'meta.__owner__', '"bob"');
INSERT INTO public.heddle_labels VALUES (8, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (8, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (9, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (9, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (9, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (10, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (10, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (10, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (11, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (11, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (11, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (12, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (12, 5665657235613180298, 'meta.__owner__', '"bob"');
INSERT INTO public.heddle_labels VALUES (12, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (13, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (13, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (13, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (14, 5665657235613180298, 'meta.__owner__', '"bob"');
INSERT INTO public.heddle_labels VALUES (14, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (14, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (15, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (15, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (15, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (16, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (2, 3987417183896465158, 'heddle.cancel.open', 'true');
INSERT INTO public.heddle_labels VALUES (2, -7119698452379880528, 'heddle.cancel.run', '"01a2cb0d-1565-7649-9238-88df4a2536b5"');
INSERT INTO public.heddle_labels VALUES (2, 9059478750400881709, 'heddle.canceller', '{"run":"01a2cb0d-1565-7649-9238-88df4a2536b5","subject":"ann"}');
INSERT INTO public.heddle_labels VALUES (2, -2032720258265342843, 'heddle.cancel', '"4e9b07c9-e3ad-4109-896a-88c052754f87"');
INSERT INTO public.heddle_labels VALUES (1, 3987417183896465158, 'heddle.cancel.open', 'true');
INSERT INTO public.heddle_labels VALUES (1, 3037524789736088140, 'heddle.cancel.run', '"01a2cb0d-1524-7b84-b907-e398db2ae2ec"');
INSERT INTO public.heddle_labels VALUES (1, 6671491858317657719, 'heddle.canceller', '{"run":"01a2cb0d-1524-7b84-b907-e398db2ae2ec","subject":"ann"}');
INSERT INTO public.heddle_labels VALUES (1, 7928825818396973404, 'heddle.cancel.rollback', 'true');
INSERT INTO public.heddle_labels VALUES (1, -2032720258265342843, 'heddle.cancel', '"4e9b07c9-e3ad-4109-896a-88c052754f87"');
INSERT INTO public.heddle_records VALUES (1, '\x0100eb01', '\x02020001c0b73d77af8cdc712191905fb9f2d79d9f3f0ed7310e966cf038978380c9cf4c2fb0277d38fef9ce09bc990bfc3b16acdc22ee88e47625ffd384621c653a3523e9b68f3b6b65ce7bd4ec1ef0001a12bab2360ad4c2501bd6aab20758075bd0fe5096d61a148ec5d1e6d73a16c1e1df0315dec9fa2b5e3e6de20f9f678eb30bc9ce91493e394ad843b97182b904116a68b1fc42d295a7f9a47c9ca803ee1ce3841758f9356b999667e1818b7c59851cbab2e0831d91a62e998fa5643921b2728072f4f3e6684d97e4853d1bde3aeef6cbf4979b6ee1d21e88d2ce8ee4ebff7b524d677f4f129eeff94e8a8f0f45de24e23cc149c9b1046e8bc1dde36bf98c996a140b7c536dccfc016c6b8fd60e4f95efe02098334a1529648e89c588e973e07b6885357215fefec2a3e0212742d512aa9c094f93a24b523b4c57d239fdd976f6131265662e27ea00930ebbc833a6f4195745fe4ad4cf2ee32874084e8201c3f6b5fecc94f5eab1f459108f12e1b5e0b63afdb95bc4bbf0c5885228a12eb760d0');
INSERT INTO public.heddle_records VALUES (1, '\x02d218efb936c0948e748be3eb3787ea', '\x010200016b7555c4af8cdc718f234553dd89d3fddf6585c94c5f2b402b25f56a54e07342a22cc27fa7e7e2');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb02', '\x0102000176827054af8cdc719d1ea81a33ca53dfae8ad23d4ff3c6123c342acfa3ab0f85c504d3a7ba85e9afcee11ea0ecd8fb0460609d59d46129049672a66a67166f23d72ddac62c95b12dbb00d4a5af0c6c92388a663589a8a9328f0282cdbe210b74fef63bb5ffad95ec3d2d0bc91200d1f56d6905e3e8eb09db3bfbeb15378846b8');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb03', '\x01020001622eb97faf8cdc717c609b9f49249fcd60fa02e2712e2d311813c95e2813d971432724753faa37d573d77915914ecdd8197b0ba8d33c68ccf789b1cdd348daf08db24bc55da3a38a3ad575c2d1e7151c4f99a088dabe1c78aa6f0c1a47651d38bf34e00de3a82fa3b16a2e28d56cdf53997472322dad9e7912d1d0576e2d459971a6606f4630952faf46cfd30eeba4904a4a9627b5feb9c364a58681de77726bb8f5');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb04', '\x01020001895355d1af8cdc7135a6d0f3c145a8a69a95792bd5783026b9c811ecbdd39a9ab7b7fb51fc9e114cbf1d5f10ffbd3fe8faa0529e3267331ae383a7636dde60db2c9304b0fa55057a234223fe935876742287fad9e218e9a69b3e9473c07325511b9c300f25dd05ce5cc2827f835e712aa4fcfcdd589db7e66c9d91ad6de54715b5af1680ffbcfdaff485b09d660b4da909fdbd152341bdd18813de33b0902c4812385763f8456f8cc2e4060c8861a684377bc5e72424ae25cacdcb2960bea27e2120d1fff6374bd1df2a794a01cede3bf1986e5e2d4461eaadef3170de15c5b2b0c02cd03a4c79b8d772915088044631bf6fb614439d342f86deb3a9bda389deef34efe1206af98d77c6dfb0cb1f7d60b8eddee803a4132f2fe8422407e766149391d4b02ab31ae6f5bd5cd3c9d1274a64a9');
INSERT INTO public.heddle_records VALUES (1, '\x0500f80400f305', '\x01020001afed7f74af8cdc71b7c519ddf290ae940374317720f6d063ac7fbfb06bfbc79679160e9bd92bac1c6584859698eb424cfa3b8e8517125e04685e77b2cfa81f35c72bfecf5c938ef0e7ce8b1e070cccaed229cc6dcf');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb06', '\x01020001e286fb53af8cdc71d6ad9d4460e18dfed656ed7dd86f1dbc5a1a9d959484635cedc828bd423301a3d1a80b2faf949e7668f2c2943f64c1e3ea7bafda6f14b949d0b0d71fbc820519fc8a7147665d6b2d50dcc52dc2a35c347467bbe8f64596ae14230741d6270c7194bfd715118579bb2fb7c4b636e34109dd1702e9860d588043e0a42a1cfa');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb07', '\x010200010f7877b3af8cdc71c99bf7471b65ece335a4e3fe99e8bb2f80be71b017820c608cf3740e418fc7bd52d5ffb929fc18124230c3d30291c3fee388246e57223cc3014b3c4d733bb4896cb7a1ab8b7efa32452fde3083ef1b10755d11ac7dbb4ae61044b7cb3b34930cdd5977a955fe30996bfb1c30cc284148cdfe03c291');
INSERT INTO public.heddle_records VALUES (1, '\x0100eb08', '\x02020001484c9efbaf8cdc71185687f7dc34a8a8fbc16154beb0c77e2df3ab7bc5d45410895fa195579bd3592ab5657658b636fedd5178c3c8c058c228861ac571bb1db652b4b4c3e626cc76df3c563f4a0193dbf1f0f9615ba74ca7eae07c849be711864f07b8748bf602ebb14690b0befa31b0d37c19c40c9a6d0689714ab570a673618d9e3aed83cb308181ab42fcc2a9f5a387bf1be3910aba56e0564a6c66866b1c8bd2bad28f45b93c3e6fb794095e1f1b23f8df7cba82b2724aaa49f6ab39732b21beb6225d804d791da0e3121ad6d5e40f1219218958ee458f84d062b2adea081c47f428654f9d7920a94b0d928523293bf4205ead5e0df1628ad05b49c562bb11412aaa2137038f7da46723f54bf7f9bb85a8ea915029590b8d27d542c29992d0336f68f64e082a44f90708570bca3703317873444b451735cc7210217e29382e8f90fe6464abb9095549d2090b4eb3eb7cc5e13bb1bdc1b2a27da614cbd075ab4b253d6297560a4f21698e37e9c2c7347793f6e2a15b059115b05c2d808cf1');
INSERT INTO public.heddle_records VALUES (1, '\x0280d5f19d82aa4fa8edaaa7a95e706e', '\x01020001ef81d4a1af8cdc7151d70b4866b9ed4ba50a444bffda9dbb967bec2892d9e88d0e078e997e1269');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb09', '\x01020001d60f2ae2af8cdc710bb3b5ba4ba71ae8d16cd203630d46f98121224f94ba8444054b7fc9ad3d5826f5720341e3ab2a7a29f6fac04aa1ab644c712cb3a7aa5b9020acc03a274a019f36859aee8e288dded87b34613b561fafd671b7d3b198cacc3f');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb0a', '\x010200016fad40f2af8cdc71dfb2540e055f2f3db1033d08fbe05547a963cbaa502fda1be2c905ec9622ab119802b160c9c434c6b5ce16cdbb077968cd477634e915ab81794ae42378e5fdabec4d925c9d7ec9c2f51f317f93f2883d1769c064d63d389ca57134cd2af3789051e4e42c864eed0d639c5ef8459356e1afd8c7193c363756fbdc4fa41e14da43cb54982b86aab24220ad5ca2f154ea6942eb829a7ea7ee4b');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb0b', '\x01020001b03568feaf8cdc71e4a891508dcc186eff3fab6abc470d10ff4ab3abe26ae2d6294bf4bb51a579926ff0564012187cf4a6592c1fa82e1947123073d7eee9323aac9caf3432aefa3de3f41a0068aaea6f7a456da2cc949652336d0b4e5072dd26bc90700a7081bad74c77d184f5f7872994a9852ebc8d34abe22f993068edc4b5101dc3545c83d5ae2d5b024f919e9adc92f2e86751cb2445dcc42923653a39a2a5676a3952a8770ceeb69082ed169ad0344b1ca188164aeed8732ae93d1bca7e06daaf8cea23f4e7ddcf7afdc08e3f5bfa93269a52ddc80412bfd6ec69c8b2f870e21853c2254e5f61f036c22a3ce4bf0cb1efae0e9c79b02d963f2df6c647116c57094ee9ee60279dc1591a3167ae8a89bcb6ea7aa8f7b9');
INSERT INTO public.heddle_records VALUES (1, '\x0500f80b00f30c', '\x010200011080d11daf8cdc71122dbcfda23cd5e75662f8c5c390d7a6a2354c98510d5cea2b0ea23e7f13c4126d747d63b10af09b5c3bf73106913d43115f3c2e56e424568081dbb356247fe7a1ee47b2af58aae21c32cdab10');
INSERT INTO public.heddle_records VALUES (2, '\x0100eb01', '\x02020001247e8600af8cdc715b5d8bccd41bd9c3f53e913f6ac428bbe9dffd69d0324f7b252b85a00d20423092c4885094ae2a4c5280f30758ae131144d40b46eaef897324f0fafb548248d708c6169039ed644e0f35a68faf9d5cd56915702e5088fbf9c82a74dabc7a70fe03d8a54eab01ce2e0a52f75ccb7e09e740355d71434a9cf37c5a64f92fa814769651aa79712ab35fb0296077b4913f7bc3692f87956a130719314d0dd9d72336eb49841cdff20c14fffbd1bf3caf2838ee86b4c541d309c27f28d1de2319ad70187ced1b2499895cc22b5e8010170279e42730ee65d7492f8f7cdeaddaf648e01b67772d31c114202530d1618e467f54dedfed4e35b40bb5c7c3741c21d3d53d3be41a14eae6e1d2f6dba56e3e5ee5bbf4403d500e9cde5b92e046ce26a6ad8eb14e9c79284c54edb4438483b06fbca460c64c3652da0cd0ce774112598ebf3652b3225f6c529b63aa0ffc8c2d3c85cf28fb7957c253f9e829b231678563aa8ef51c692fbb05fe8e374f130dba9f03443e16979ac5f598d7');
INSERT INTO public.heddle_records VALUES (2, '\x0262c96890a2a95c76bf8e3b2f200d44', '\x0102000135cfd12faf8cdc71bfee88a1a84e927317d8bab6d409a5137edfc2632a6a8b2e97c0503a90d739');
INSERT INTO public.heddle_records VALUES (2, '\x0600eb02', '\x01020001709fef34af8cdc71392e3c1191e5c513a136cda70ebab587b3f8d282b677f7ca03eaaad39b8870cb39af5533c8736f86f0e0b2ad100dfb491b03e65c767c89be5272e4c489fe139ce4721e19a5966b4b9ccb01fb116439761bd73e10b2e146b3bcdfe23eb46e14e9b9add4b3d5a2dcc7fd094297adac0f7b14efb91a81fddfd4');
INSERT INTO public.heddle_records VALUES (2, '\x0600eb03', '\x01020001d1ab953baf8cdc7185a945bfbb5fb65b492868aa0b648d845fd7cbfc28c2512bfad872b2d8cee18a8ffcfce46ce12108ecaf30927d547f5b8b422ea399e1b8b442b4bba81eddfd1775d871c469c311ed9f11cf0e6acdc05273a22196214d5692e40747e7e18ed9ee6f891797fdea7c1074161ebe9a9ddf55263fb54e5954dc97b02b0aec6d51c6aa5a4f0c4d1b311e17997a5802cdb9aac1f0500840');
INSERT INTO public.heddle_records VALUES (2, '\x0600eb04', '\x0102000178eb95daaf8cdc716465481dd12f977d85db677255172b81068b8cf935a6f5018d24edf5b53ea4c478bcf1f37ffe1bba80169fc052a900b9b013f98262eacf34185a9958e9e9273a1e40501cae14f4834ce5caa6d97d09d35de40a3ecb2a5709d013b19d41375c8d230cac353539d0d085f3872c9acdc79c3fa70fbb714c9a5568f90ff4b70c35cbe9a16e0a8bd7ee2b1079f89972f33a80a078a44d2b3a7a6747e533e76fa147b4d96aeeb5d3d43497efaeed2aaf17d107de9a60990686979dc3896d192c50d3d345aa93f2ddf7327d9e7e890f4041e51745604d5568433552b81f7fab6a2a745e5043c35f19fa80a0b8d5139f67a37d4b23c7d4b18bebfd13f5e22499d575bfe77f9152a80703fed0fe0b1284b3ea58b198529d9cefa426b483371caee05c2706');
INSERT INTO public.heddle_records VALUES (2, '\x0500f80400f305', '\x01020001db9fc89eaf8cdc71eed4f3167f1b3bf236ac5999aa32ebed1e858abe8cd9a4acd78502544b88d6a881741971a077d557cb0b46dc6c420421c7a5f9a14595cf1097e031a85d4ddde5fc650db63f1214934fcb16bc43');
INSERT INTO public.heddle_records VALUES (3, '\x0100eb01', '\x0202000140dc4b16af8cdc71082a44fecbbc5ec7bf62d0f046dbf67e4bd70bdd5fe55487a49a93509500fdae29eb50b4eb85d053067f708b52ad412ece94844cca41abdc29a81a6d5827b49416b1cab46f3f0bf5eff5a4471c41adc625b35e745c8345d6eddd9e102447726e08fe844e2223b0703e91c1c036a1aa15db45e1dd532b35233271345e551bd4c04f33ea346c881f51a4094b1519fc3ee9b1a9b4911c6e00cc0af0dc17a0acbe8170bd2f670fcfbfb275c77bef4b92cb876229f50ead061a4716d94f881631da5c27875edf6a57cb3657efd5861d6fb8a1dd405c0043c49d19c3835c8630a28829a12cb408571781dca768e96ef96b03084c2ba7d31066a5ea9bab42fd1347dccd0151b5abe46b812f5c4cd8001dd26d97e858fdae5e768188c431f448cbb061288f76a14ce4b67e285efba935ce5f408e60c857750a2f47a3d0758935f249f497b3bde18eb95492a9a1f475c8a3a283c93c8d2da352d5881f3118e95f202589ce6e8e7e7461fa9ef7cc00ef09b9091ab1bec4e131c82aefb5');
INSERT INTO public.heddle_records VALUES (3, '\x0275e5aee86fe7bc0426e3a1f6542248', '\x0102000146ed7d09af8cdc7105581a87523f87f439aac7f7e3a5ecbacc11263097627af781a5ecc94d412e');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb02', '\x01020001b533829baf8cdc71c46964f47663fc6374f5b825b89e0793bfc08ac25bbe2d2a15afad657169903ef515de413c6b2aad5963aedb903d00762fa34b1b5a2c3dadf47b8da7020027a8836899ab3fbf6ee512cd6bd392a58bae6306752f9a22de19a43ea32760804fd87160ddaadcbd63ce2a0a0f8af36bd741425a97dce38fed36');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb03', '\x01020001e7b12ea2af8cdc71bd84f1f59ff634d9866910afa39d594e27100c75125c8901c948304a109c3dd2e1425d1bb7c388d4f79eb2c8070852570e1db5bf737ed8426cf2b2c32832d1616bc42a57a9fbabc61116f903439af40a9d83369c108a8111c0e16eb22ff3213435cb9ba4acc26b3cdb2763b460f4e99f77d1bcb6529fd287ec94d5ec5827e3cf8955035a8d4cb9e498d7b8229e4d202b15');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb04', '\x01020001bb3ba520af8cdc71f74728024ff68ac1147c217e771059664d4a4da70bf74bc8fb8f409500f6f8502ea46416198d8a52b3603546bdd1e5c141424c6ff2f1b00dae9604600c03d8c9a19cd2b33a64d054669afee6cdea9182e4518bf4d024ad0631e16a617315e5ac426f25b9849c663889544dc75f90174af22ac38ec1b38588e95693e50f4118e302091e3312410c8cff20080845c02a1a668b272fd01f25d281af3fd7d49268d9d1fd3418c849bcf90ac2863b406c5991197439934c29a83004a06dd19a272edad904931e367d09c69dae1c7c697317519acdbfc4bc5d75829cb26cf0e7e15563b2576ca68cee1e7130209a64f80518b4c5f7432fac08084ec0cab25c6f3b142a148cd45604be2a472d7bddb0b71a5711bda952979bfbb834fbc6341b54');
INSERT INTO public.heddle_records VALUES (3, '\x0500f80400f305', '\x010200010c1fad08af8cdc71627cc70bfa8d4c9f8cd41d1e4e43379cbea1f2f456542dd781b89a23a19a4c00695472274226de7a47ffe3fcec851a0cd8bd01491812a28cf18ea5563c1a1d947d6529b18f079a7fbe7e05c255');
INSERT INTO public.heddle_records VALUES (4, '\x0100eb01', '\x0202000138bff18baf8cdc71c39e4d9d3385fbb4b1bccbf84624d6b94382ce67f454ff5df34643e42618a21e2e3929642f4fc1728529255d6db7112b692829bc9b22f88dc57b2cce7449ea9fbb47ebbe22136bdaa43db68165df79032dd7fa76972443ce165c9f1e1af41c0c013644b4bca4c6e5a0addeda090ddaed94c84674bdb9134bd21a1f6a2fe3a202774ab210b48bed98553b4b613bfc47021ebb60577952c40b01686a4396e95ef2699e9476a362e1704d61823aa248b1433fd54ed320dba83754790a1fc6fcd6daec30fe89a25e566b8dc916a7d33a64ab5f45a1ebebeb88d757b8b3c7eef8cefc2ec58579c37adb668268ed57a40fa564e08e68f6a1cc206751e131cafe9cea283943b469af70d95ddea717c8ab0953fb08c37a748fd8531d0375b4a58cb6b891c532622edf67c904c00814ccad78ae8151f04c3ccd38fc2a1a0600aca63b5867c7ca74a9480e413cc730e343001fd2e66ccb47e39cda2f01f2b22697640a4fd34e0844865df2dc64844f7eecaa37f6f619abcba1506c2046');
INSERT INTO public.heddle_records VALUES (4, '\x0215adfdf22b6ca8e5877584bf92db2d', '\x01020001e8b4a2b0af8cdc714bef11973356551698c704ebbd61b9b381a4f2c6e1ea157a40bdfbcca48aa4');
INSERT INTO public.heddle_records VALUES (4, '\x0600eb02', '\x010200010efbbd83af8cdc710fb4d47002c339522de124170507f7750f6d738717b48a737b7d98ed415523e9e70d5ff7a39488eb14bdbad88effb2d9948a71546a765ce7a2e64e1f122a7da40ae54d7cafcf842ce9e05c6c8f581a9d70256dd6333c14fa730fd49f7d29fe843c94571f3627f28fcbc95393d648a1f827b66193cf4d39d5');
INSERT INTO public.heddle_records VALUES (4, '\x0600eb03', '\x01020001b113411eaf8cdc719982359ebb3a25f2eafa3e870528e0de397da798bb56de8883a29ed7a07b955b1d8a3649e567075d344d07e519b70179eb85e13e1eb04e5df7b637e087c6f2f436980c17e18bdd9224df6390a1047b419a49f5114591e549facb55af11578c9ddd1acdc00d85d41f1efa0dbfce26f314edcee0328a20b2eb9291d6cccab3cfcfb5d7bd6c213d2d5792670bc773f8f2d093a01bb19e15710809d7ca121341256636');
INSERT INTO public.heddle_records VALUES (4, '\x0600eb04', '\x010200012d74b54caf8cdc71dbe534ee5f4dbfdb8c341d0a04aabd7dc32fc498ae2cf0e695ae8c8d355dddca1490540d5a567d44e00f6ca62bd3686be4a60f7e10f16bf010a84b5e6f3d08a71817f13785fd508e2f35addf75ba7c3f24a37e974e91013509c4c446351922d1495a8ad55e3b5f7bd2a2d87c9f40ac211e83f29a12be780b62121d2418b4972790a5c34b565b4e395b49c6a8a55347d74cb79db06dd9f41916b02a9bbff22af3d3c70befb167b8b6711e4d35e20831eac9826be3f03d8e884d8c7203cbe3752302d2000dc953500e39ac95427cb4436d1632c92c61a2583ba5ab4120a7c12d76caf116879809d32a0bea806e225db043adbcd04e7dc72b9e73b4ec24d4bcf7330972f73883c23acacfab924e63e83f5c1258c93e956fab3414fd9b7899f6d010c374e6876c53b303cdd3135b');
INSERT INTO public.heddle_records VALUES (4, '\x0500f80400f305', '\x01020001ab4635b7af8cdc711c0e195aac1fb0f861b146252cce56b6edfe96f9fc033dfe3ceb7e25a7b37d4147e07c82fb810b68bb025c6cd3a3fbcc515262013d232276ffe06a25990acf084b16bce34bf4bdec442f986f5b');
INSERT INTO public.heddle_records VALUES (5, '\x0100eb01', '\x02020001ba974321af8cdc71c8177f5d85f277d6c312637e1b932039633871777afada123adadec81ededbc4696892c71b355df82e847777d60f42b1f235c37cb1a2504137b2ac26f810b5e5fa412bf567fc936546a6ea25e411b5100331fb73605b886b65c14866a013774aca623470f84e2716a8466c9f0eef27dffa6158f31669c08bf2bf6af5c837b0c5db231d80802327f9aa57b8fca272755947e2eb7df0a67d4d058adb4d3f3247c5c06d460b247201148eb571a7632285755002dd43cef2744b21e77d37cac74dff831d24616d127ffa33b35ce88f2a8dcc9af08a885b929dfaa9c9b3ec4c98da345f476e480d636a93f8571c7d12d6b6c5a27438a96c783fd17be347f6f2abaf7e44294dd7ec72132e41bb47f02abc1aac1c02c9a424978c39867ffcc082e886ef460ae8886abc2ee442883ad2c893121d0e6f50fd9ae42b99b3dd2e38a4a99d6856c6b9a0273148966152113e3dc56d32b765c3c8771561e80603251f6f5814bb63bfbf111156b40c45b20ce1468c8530d4e1b0ece8af1fdd');
INSERT INTO public.heddle_records VALUES (5, '\x0273a7f15775c15929f18f561afa7592', '\x01020001f881005faf8cdc71a3092ce0f37a1e02e0bc356792557a3308e4bfba110e6a50f24b1bc61b29e2');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb02', '\x01020001435d9406af8cdc7128f380de674efc769ed54c3e312b22d7e02770663b917eb3ae1ea73d726781d22ee679023429e4d0af4167f30fb88ed7176ec4829b4f865f2fbdba59f809dac1f679f331b627c1581ad315099621c119c63a0c3fcfb005076f75460d4b421f1a677eee1445dcbd058d167aa2c75e5472c3b446f3cd3dc59c');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb03', '\x010200015d3257d2af8cdc71c845c4bb27ba95af9298fec4583b4b45b6c0f1f831ad86348e43cf0ec2db796f133a22ef338b38a311054b6f67a8cd0724061584e3d2a3887ab18d9591bb3da858ced7b00d3f15044240ef2a70ac6cc74e2afeac50998f6e57628eff205949becc0dea41fd27be8414a9a827fc35e1844fe38f73f3b0f0622addd0ae82e83f8f64c0c5762aaa8c3a8f2b4328');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb04', '\x01020001efbe726faf8cdc71cc867997eb70e990b724a94805cbf9fd53a811ace45cf366bbeb0b04fb3b42bc777ffa2915269c6853e3090e02d40a71ad9c4099d7fda11f7bbb94dcf343d1ec6138744a855e44bf1d4e44f00c2dd948a91bd81be9a8abc3622febf02f6b7812da0e405e74c060d52b3cc74330fe1cf897d6f30c50ae26b70e899f1829320016f79c3c74e2931942cf2ea6c2d8bad02273c53358dcf81025e6fd091ed063d6ac9cbd6e98a14a913ce1f2f3152b83e430a1d9ea2f4886ce774f4e08f1c0751558e990e9ac8ae2abad71625d170ad91fb12eb2a3a168480014532711b12765e80e58f7dbe8c6f2fd5cc9d3b95c4bdf77e3c9071128980d86df20a24d65d914a5e3fa83abe9d2a113c7a2737709e124d97000bfc74ffe122b0b4f99f53c');
INSERT INTO public.heddle_records VALUES (5, '\x0500f80400f305', '\x01020001553f252daf8cdc7117092edecf27d3724d7360edf6c009106d21ff60c9a79e72259badce279d575a3eaa35c250cf8f9a6933beda93076ba3ee570ee6cbe88167906f6c1529033d3facb149304274f4c2294f4b6c41');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb06', '\x0102000109ab0b88af8cdc71e06c470f7b03e85c4b975934b1d8792f01df882395666bd9a82839ccbd4112e8ae6dbca377534b770d03a6dc1972319e548947dd16475a09022cbed3ed8287c4980875938b7b65261ecdb3c2a40beba9537c2ddd2003ffb6449691f77f7fd079e81ae8f0829412dc5ec4d9a1947f3a173324c5e533920d8cd7deedd363e0');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb07', '\x0102000185a7a9d1af8cdc7123b73bc09c5bcd2090de62c7de27d15173c1c62ae91ca813e6f75cd4e19b9d728b8299f8ce25793807161d04e89e8a36a5d5618bd19e2b12427e78254909b0dd5523b9f3579866c454fb14f6b7816ac2ad3fc28723dbc6f7846d60641f933ae5c4d4699ba634a5f23bf7b648abb0609f3e8a9bf70f');
INSERT INTO public.heddle_records VALUES (6, '\x0100eb01', '\x0202000104cc0e08af8cdc71ba09a042291b7ce33c00a77fd25087a6a4a8b0b439df2fbcd3c66c1506f54f0141c855266d4db686a9f5cce4a3eb97545fbb16e2f6aa1c55e7364ab3e70c9ace87110070f63ab8e766ee5ddcd1a9d07ea0928e84adcf9764e23b4dbf6cc166b0f4ff4ae8824c7db38093da62e6f91a89e7330c3cd35bb6e3f0b23be4d41a8306de719aa51bd903b4a3681ccbb1e247fd7f9036fdedc51d0c19f439157b5e7afa373f2d09f0a2ed05642e165afe5a417702693c4ffa4f0ece04619eb3f7cc169915a6ff4d677e522c280769c2e0b0ba44037f188b4922c88cc8ee80336c0059f7306fb6f44c632a6d8eceb764e9ecfb9639105fec97fabe59d9526201bac51cf9f13ff5fcd744812324e01c08757e3594670a31d76c65eb7c8ae9faf4416b53ffc1b921d75c8fa31a7ff896b0f29547fef3f9487dde8a6252bba7e6ca9f08a77c9d7b3c8ada79cdad73569f5f9c022d3d545aa262d585ce64a31230631b6beb592d8d3c8690e91047447ff4664d38ba02dbf90f7bd2c646d9');
INSERT INTO public.heddle_records VALUES (6, '\x02b3d7deea7c2e87dde312b96d166cfd', '\x010200016f9c6de3af8cdc71e5c52cbd60504ea4f3e24940e51d9f559faf084c10560eb6bff4b8a6401997');
INSERT INTO public.heddle_records VALUES (6, '\x0600eb02', '\x01020001bd1b70cdaf8cdc71c59d8acbdabddaa489595b0e7fdc78dd9f36f6fa081159533bdb0fb0641de9cfb3104cc7ecb531eff6f23a8eee6fca5a3d1ba4311f6e8436e8c3ee1f202a8868c44eb48805f5b7a71790558b9f63a27d549c2f5fc8b4b8eb1c9264747751e8751f700c0962ea71559c10bb525b222e458e051e845dd1087a');
INSERT INTO public.heddle_records VALUES (6, '\x0600eb03', '\x01020001cf72f1beaf8cdc71dfbc23e26edf918efb96e57bf504a7e7fab12a03ae48dc4637af014dee2f526ed0241e2eac925a227572d2200954491f6befde89b78b8445bbbadce65b046064ca37766408c9fd9620a7c4cfa77fb60521a3eff97881abcaafdd95faaac3d82bce21006bb8d09ecd9c1300e2637f9e4b1c2628eafb75969b136c2393bcdf53c17cd86a4f4eae6b4aaa99e46b9ce5cb60');
INSERT INTO public.heddle_records VALUES (6, '\x0600eb04', '\x01020001bf0d88e0af8cdc71449c661c617e9e8f8334660c0e72206a458d64e27ead1ae2d9a27d1afb3c94f0056a68388841b62567397ea50d1c4d075833c2b3d36a58e43eca51b2de509247c813ba46fdc0c3358439a2b9826ebad8c2d305798f4ce317028c0d2d2890011ff1eec86691e892ece5e756afe416d415a40affd62ffc47febc249315e32564a550f140f22938f677d6cf1567f969787a0f43f47a0dd45dd17bc978c9a5b4bf0c34ba81fdbb28df488abcbb968c7062fd08859f5ff69afd92e2fe23a69120b0f99884252dac25176ac1de2f46001a6134bf1363d89b745889a850f5c9cacd108f3e30f59e5aaa1da484d27bb30f5dfe2d3f9ffba3bfe418669033246586d92d3cb47e1908bd66932235eb80484d6eeea6d1a9db57b22e7546c5ca06943d');
INSERT INTO public.heddle_records VALUES (6, '\x0500f80400f305', '\x010200013a27b70caf8cdc714edb194d9738c7078279176c43517c66660e44d684a40a298dd62033882fde794cb7cc460253b09cac05e40af841b3d6edf0adc52ad14cdb2258a042886528860a53b8b06f9a27e80fd9ab9669');
INSERT INTO public.heddle_records VALUES (6, '\x0500f80400f306', '\x01020001f8c9359baf8cdc7136eeddfa311214f37a1b2ad33eedc748a22cb8f58c14d59c928144edb023dbea66c8daef8326848306b0d607f40651efc3a9b6b41bfe03e0261841caead7f5f03bc5a6d0e99e56eef12eead099115b905d3be24422fb36182eb6c09843575500230f0e9325d6051f624fa536b80de97693e1ccb1d19cadac769211a4084cc42c73670e174598043e4d47b58ce0470da4');
INSERT INTO public.heddle_records VALUES (7, '\x0100eb01', '\x02020001bedb78f7af8cdc7191627e21698181acb835f399b256698c4b650ce0b4ec986af1b7beffc429d2265d30799d6b5847fa49102f3d51dee08ac81416a44e9c2e8fdf84d64c0398b47de47f33eceac59e183a9896de8dd17e35a17ced8a1ba30fe0da441a8569667a393b6180d5740f9b95bc3b6296730fdbbbf9dc308b84f7fd6f933c4290b79407057043220c4f1b5428852b9df840cb07a0123833e314d9c0a0008f1d68e751dee3cad5cff9944d2b54747a67adb3e02b9b110ca117360a1469a78a8d8ce8bd04eac700c4671fe307c3947785c419d2598b9741580582a5a27530e5dd99626a759313ea5448c5ef9180f049f25315a962be79aaf5b27e842991f7fca6fc5b90329be5cbc69efbb9f4f6e36e4379937db5a660e6c5242e343a8b04b8e99577e93dc3c000a7d27cde9581303da591369f9d8fdaabc671eed53dd6a56874f90e0f19c064af2b4d1580b34a544217ac8411176f94828735f1f617235538e314fbe2aa4b9d1548d6aaf7c743d9a0d1e3c6016a946a4979fac34bdb55');
INSERT INTO public.heddle_records VALUES (7, '\x02aa24b09d83c400fe6ea5a98d59ac8505', '\x010200016025072aaf8cdc714fae79ef019c2e7af077b4be130d997ce5b9735539842141a26bb4a19b18cd');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb02', '\x010200018eb12202af8cdc7147514a5b7ff1d2243c8d72e009ed6233e6939f24aa7a524dc64dacd84ad9c8367737a66f2ad3bc81b7e0c9a2750b70a13c44152c1427e015329275ea6555b644afb7d6e1cf2716374a9e92b972d21415f728565f5e9fd85914b073edb14941e00c9d788c410f6981ecf94453aa93d79659e8d41417da737e');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb03', '\x010200010b87bc22af8cdc711080f9239c4e1378e92f1c966965f51c1bbcc5f26ceacdf1f1d3914e9dc60094b39539bad5af2bdd3f1b790bd405be424bb8b25cb138fed68309409aa0f1ab74d4e7c940bff301c37078dded32e73829fd029fe390515cb25965bc7dd4c3840895ca67b1d3d137ff5e9edce0b4eebf3115c87088f64e237ac27234bb1935b217664d0d6439008cf9db36a6321fee092610b9a5ac76fc2903d285694a73a27f1e85dc');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb04', '\x010200011831f627af8cdc7197ff77c197b099ac749cd20c8426d33108cbd4bff8710dc95e9e6f0bcd79056a1fca7a667835a49530a32db6248b12d2d73b0ceb5d849cfe6de927487e48ffca7ebcb9e112ddcda9bddb7b7ed6d44555ca2f8ad0b2da99060d30ce55a181a16d5e241ddca9bcab920ea4d7fccbbd01e46d0c45efb8df581111210e74ef23733dc0c8330a55d3874a5f529633857380cd514a21b0f7078bb650cb5dfd8b6e844e38dc0b7ee0fb694d350c93122c68ace83aa67d55d7214f40b9e4de10ce7e72dbb24a7bcc40be6c0e485e2153179bb4dfbc895ebbeed9a6a9654d20e06cc32b0d7eb890ff0ffc7b6a495c9f508808139f3d4d5fee94a91891c17687355a1723d2c2a100c8c56c90b07c939e60512d9adf545cce8391270232d5e585da38faf9d5bf149ba36e6a799c');
INSERT INTO public.heddle_records VALUES (7, '\x0500f80400f305', '\x0102000123df9af4af8cdc717b71b6204357de0b2eaaf37d81c59fc86bc51bfa8f153a786d2d759c6e203e8f6df4b2aafdf269e94047177d4f509e5da9acdaf8a5bcb2d81348e1e05cb781aff5757a34882ea26a95127d9311');
INSERT INTO public.heddle_records VALUES (7, '\x0500f80400f306', '\x01020001989e60ceaf8cdc710a348dcb11b1827302869ebbbf376e006c1646ea3bec06b94c45b366257a0d0ecec2ec13ada7a9e8e1f67a2574ec0185139a4085f1e2f1eb18490cbc9b956da4f38c28812db598cb14761f72f77cc763ce9f1ee2effadc40c1579958f8095a5a829672f1337d6c7bbcdafd4c4c8bf7852dd616d9a53199fae6df22e1c73f634d2c6a1ca984a5b36a5788254afa67600e1a928d3ae3d29b8a86fbae3cacda115b9980c77c49d1');
INSERT INTO public.heddle_records VALUES (8, '\x0100eb01', '\x020200015a915e3aaf8cdc718db65131dce9e4713b630c76b56727a45dfca2f25631f4b757aaa630693a8729e6a27c17600aac726000cd4373c2ae35114284cda3b279ef8b3898f66f401df021e24987f24a48cc7a12701cfd5a390de428cce1afd403a2e86c241acce9b2c569b3e2b929514fec2f701090e997198189b650c9e80f28deadef4b08ededca4c59d321964046c2ba6fa66fbbd68dbd9f90d134530f436c75e8c6308a681e82a671d4fe55b6fe9a52c17147f01cc893554a117960f30b8e4acc2f2d29d89b8287b14da0b65f26f938075ebe398d4753420c04639029af816664e937c7de8a13100d4b6c35eb3ad6b98f5a6e029e63dfa497d65ed49eb1971583618bbaa8bd41d14a15eeaa5d8b5d59f28cfd239d97d56dbe913885c6ed294a567f330e60e3e05e79e9452c34136003f3ad9c94609a24b94ab2157ab5fc0db9904c67023f89be63761fa452932cab8a87586453765b297eaf8ec6dc10c3d171bd486304e816bc28f0993bed5f74bfc38990a039c5a8552d28ac9d5b76ebfd8f');
INSERT INTO public.heddle_records VALUES (8, '\x0249669fc72058618598f5b696059f6f', '\x01020001dceb410daf8cdc71be00fa145ad0a3b2d8f25ad8cebeec2a73ae011ff4ed29f8b58490bc3706f2');
INSERT INTO public.heddle_records VALUES (8, '\x0600eb02', '\x01020001ba73bcbbaf8cdc71f6301cf9c99c69f1d12c4c153b15ddb94b0937ab463a0e0e6f727d0352fea9577cfe277fc13369d8f5950c5c7d37aff39bbecfaffa95c269969172e2d458a2d8d53466e2404b7e5990c08e8701b4b09f8cba8471c9573a2fc6475034c4d00d2578a99ebb49e57c9b686e832574aa1469cb4cc8614ff99543');
INSERT INTO public.heddle_records VALUES (8, '\x0600eb03', '\x01020001bf23a974af8cdc714593ca830ac099acfaf3ceb7e1515d3feb185741cc8c39fdd66dc292a133100d908efaf042bbb87188f9c72550fb7af2b3fd815caec0ca6938c5957dd7a7ce32dafec3eac36b0259ef5c0d8505ef9a1c84935ff821a4087a92070fc263d03e61e6526d04c6469c1144116bbd65fbf84107276fd4610d627a768023cee887ff9d4b0ef6e3b807a5a0e0227f10b24187ed901b4308');
INSERT INTO public.heddle_records VALUES (8, '\x0600eb04', '\x01020001b08f2afbaf8cdc71d18cce5ec13c19bcc2e0da5a26d1788f0113057e044b8f260b0b4321e2c229f2c35cba511c8ef528e8e043f42c50da99100829d66eb23febd54e84bce1abe7b8fad8249b92962b148436c8520447d26aba96dbada2838eb4c3b94ef2ce5a9b6dbf06ec9ae4a19c39d14a5fd60ad4bcc31e7daf61837dde84847a4e5877dbb38c0971dddc8c7bc275edea612dbc9eaf05c23f570180ccfeed32ecf3089b0ada35649f3e11f5ffda96f016cb2d6cad670fd443af7df3df414078f40d88e56540412c9b83b5962a03b4a7d3865b74e587b8b43d6c408b61d92c3f8ae7879dde130196c401e4928a424bdba80d32a38858de1478ec95cda602538364ba990ec9982e14a47e5511f68fe581ddf6780c35ff68d3c71f912ec31a506215e942e5650f');
INSERT INTO public.heddle_records VALUES (8, '\x0500f80400f305', '\x01020001db4b9695af8cdc711de9ccb6c85dfb326d68f65999012130117b30348054e13348608ce154283e91467454ff3b2855028439328bdcb951117b5494981bddb4aa6013f47d02b09024ef14352584618264b3ddc4efca');
INSERT INTO public.heddle_records VALUES (8, '\x0500f80400f306', '\x010200015eeba591af8cdc710065333eb95ee577bca945573298bc7e2e288502898ae78fa7cae1385ae3bbfee3ce65a93217d06e137a0c8c93624fa4ce1c734d21303960f16e4fefaf32710abc8eddfbfb4f3c10a59183737a36dd6ac7a564598c20ad');
INSERT INTO public.heddle_records VALUES (8, '\x0500f80400f307', '\x01020001e2fea703af8cdc71e7c6323ce13bdb6fee274b701ced13043cb46801c5c5aed5f324ead04dcde4eee213a8b242db8292ce5d16e3ece8c608d79aec0f99d8f84c03d1fe517464591eae07279d981c184d');
INSERT INTO public.heddle_records VALUES (9, '\x0100eb01', '\x02020001ad56ecf1af8cdc71dc140ce0652661761c7b8172d0c8ad1c532545ea54aaf0577f65197dd7e067ef05d1865ad0ce8d5ba729bb92e3d12379a05f1bb54c780463a0d52981f8abb29f98d50fa6db7cabeee4c883339e6cea868230f236074d65e6669113de37ba136310c24eae099b4e1daa57bb5b89cbc872829011db06cabf01b121d22b53dd0280f422c948777f3ba162775a621a569e0bd505fe7873a1246ccb71649fbd01371829729c3e25ae6f8d368643da897254df9d78ae8b9e6600f918facb04af1c1cd69950f847cfcdc6ebcfee6bed95c4fc77347cbcc3979c3126c3ddae6481f48a52dade8b542efdadf5bfb1d42e76bc7952a3c11069c5a02a991f4c3af17269288dfa75846508627a0729248d434030edb967fe5645c2dc4882c5c6552a1edd6ebff0ea20d8a09c978915e6eb3ca734bcd3024459b8a5def337adbe04ff0fbcbd797a69789a05777aceffcd41ad48fad07a1c761502acb016be9d5da36f8995a5268fc58aad60ba20848a5b9ea9e12153f9be02813e24395c9e');
INSERT INTO public.heddle_records VALUES (9, '\x02cfd052b43043541bfbf1dd8248b31c', '\x01020001e207e58baf8cdc710daf0597a3cd6d089e134bdc0d91c70c883b5312318c6923a6cf5ffd98225a');
INSERT INTO public.heddle_records VALUES (9, '\x0600eb02', '\x0102000167776acdaf8cdc71db5c17bf3dd4f9ce9fce3828a8cf93946ae760217bc5f1bc363f35cf0e81d14f95f188c15eed7ae6cab22744e2234c551e3e661055f7ae70fa46009e0e2358c565e939b9c24ccecc332ee55cf4affbcbd3bd60b970be2ed200d579ce760b1ca937f9ed23140bd9fdd90d42c562227cf78f968d92d6db5bb0');
INSERT INTO public.heddle_records VALUES (9, '\x0600eb03', '\x0102000193b92055af8cdc71226f6b5dbc03fd4f4996e9e10ede4311e332cb0e3faa4bbb509340d4d2a15137008e973420a906c6b4a11876179608ac61ad69dcf4d97aa079daff82013465982ac326bcc032a445e7bfe20e352715e43f411ee1e143c38ef2f4de46bfa116840f238d773bf1c92c45844b8132f07fea8769f54c2b0103361afee81183036b43f838abd9c9b1b4f7b22eb02413bb53c1b5268edf1aec1cd482fc1d9b63dc7aec50dad7');
INSERT INTO public.heddle_records VALUES (9, '\x0600eb04', '\x010200012b1b3f8daf8cdc71247e1df838cb4af2d0bdb65da007941f7cdeba31265fb8564bde229653903fcaf4ef51b11315c5a27ea371c4b185afbd3f83352dc41879bff9b9dde341f5621fe4f6b351a74c1402879288b4043b642fad689ccc769c575926a4ca47bfd80a8588dda931e5006c865553a819bf197037346de683cc2aa99c418ad8254b94d5411a256288d6b5ea65e829273e594d9cd0fba93e3d560bbcbf99c3afa39f22d1ab18fc966829e5c7c49832152b6fc284814b4c64a751ec968669f3649f706bdfdc64d8ec17419bea2b0ab68f2425ecf49e74d0642006c1118d9e480d2b4eb76bd2ba7b5ec62b8d56e4cde4e55806d1fb1433407ddb874cddfe8a3c32e178c021532fba2e3ea77c476ab2af2f97c4d1318f1d831dd3df9b86f955befbcf334f2837fe0a1cdb38f4db3955');
INSERT INTO public.heddle_records VALUES (9, '\x0500f80400f305', '\x01020001a1a4c4f4af8cdc71a4ba931cba36fa049496d12ef8af427f095017a25cda78e5a4df4aa65912f646123422a7a3ea38fcc47e17538ac7c09b21c4fb176314aa0021ea9c922e5baa6428e390caf001a0b1006aef6a19');
INSERT INTO public.heddle_records VALUES (9, '\x0500f80400f306', '\x01020001c826956faf8cdc71f676dc55aa03ddab77ee0c36f4a62675465fed1a672660a7bd67b7d7eb5cbe7872526a5220ae48543a6133113e6b515bd8c166ec070775d35e7c08289208d5ae0b83d1dc2cddf6cfb59a8f6d3e33a20628b6d4171a53d3');
INSERT INTO public.heddle_records VALUES (9, '\x0500f80400f307', '\x010200019f3421ecaf8cdc71031e1e23e8473a5e8237c3a7b435dff0b86572a2abf73f8594d985bc1eab2d513eddb0c6c185fea900cd595db1946dded8c3660cbc68e1a51365305b07fc2ec9deee82a375cc5146');
INSERT INTO public.heddle_records VALUES (10, '\x0100eb01', '\x02020001fb99d98faf8cdc712760c1af8277721f3e6fa4aae5f32be18232aff2f93ecb8f77f50b6e63df13a6935d3a59ab28de5041107e110ee5d784e18c5b215e0acabc01111f5b7a8aa0ced027fd744bede8ea3b27b749296f3639244f35660eca66a67a187020a4aa7cf071c7e21a9e097b3e3d9ffc880f20aaf13d40b1856ce86a66d2825294b396e1464d49b1e9ca661c300f06ef268d054a1f53dfc15a21e3e77f7e42058581572309ad791a6242a2bb19b3ff01a205014288fb314dd82b1d41eab71bffda896fa4003660ab5f6238e25e701a2b83b60d6395ce24e13330bac871a7c3c078a9385adc0bf9b91bedf2b879fc01471cec64d8445413358cd3402d7a125920922dc69434e550c91aad0a9004826423a976854908cf763d56635bf30643e0f3c142b5854ab4e3dde3b832b0469fe54416490b0dc01fdb640437b025cd3d58fae7652acc2773198ceba2bfa40abf2cdaad2a20671f3eda56e66eb8861d54da4055f45bec0159bc92d73c462f51b14c930834db28a8466e3915bb0417d2');
INSERT INTO public.heddle_records VALUES (10, '\x02798c20449b53a3715cf375bf4ca1a1', '\x010200019547556aaf8cdc7127f23834790f740c227a5dc31b69e5161ee20695ab21461b3e6c5fc0bf36c6');
INSERT INTO public.heddle_records VALUES (10, '\x0600eb02', '\x010200017f9bf8a3af8cdc710a6a3384eb2c5cdef4d084cd5d9cd8708a36d06413cdff935f4a2fc5869960e1617f9360877c68b7c7349f7dd27e99e2c99df6cf24de8240fc7ab1ace61fcc94a9d0471cedca4b78574fe93db8be7d4bdd65a7e975b897c69209238c1e7d1619288f99fed86d353b0ba1d6258bc0b4fb8da00459b82ffca0');
INSERT INTO public.heddle_records VALUES (10, '\x0600eb03', '\x01020001fb2c6f50af8cdc7125e1295a955e4e9d8227f7c6f4ad9a3ea90356174ad3c3fb43ee9172670d4f0f9854a635b5a6c9884fafae4c0711a0d4c6180dc7a6b78121e173b6ea3a99a70e0a9e5aad0672f78de3213553f3895ecd2ee6cba8836e8acf4d4e4f59be5199f6725f64eeaf1437d8cf0bcf6981c429cd8ef6625e58e7a4867cbc56eab06e6ecbd1925ae72a8cc49bcb985c6f81dc19eeba301658f182');
INSERT INTO public.heddle_records VALUES (10, '\x0600eb04', '\x010200011afdd5a2af8cdc7170d33e25118cbd1f2e44aacb4785894309d74d17de3fd5fb86a6e060b1de1d31696ff181bb338b42c4ab621217c77a5191d0c9e9f3d62578b94d566ccb1defca38f98773c26b24a943d5a71d9ef04f70c4d19abd24573219d695ed63adec8c0d2b7641b513da9245a751486af41115c490fd77b534136e1f7c23ab15aeb8733c515a55d64a5baf563e72c8aea997eed048c0e03672ecfd9faa2a27bd4743f621e3225b4a5929fc3271fa281588149026e3aac8414c11bec6fdd73e48465da0ba28aaa7970f4b68d992c328dbf8991add8f427a15ee3aa237efaf2a0b016ef4296d486534f57f754446f8b9f8d1263d739c4ac2bd31966b1dd63a1155a53bf83c7590802ef419d2921ee075c7f9e4b7488e9c8b915c1acf96438e33f5a32f648c9dd1');
INSERT INTO public.heddle_records VALUES (10, '\x0500f80400f305', '\x0102000113b30275af8cdc71e60e387e221c8623ecadf454c944b33ef88246517437cbfe59a8dfc689528f27b08edfc3924364705af30c42eff7582d4c825a85433980f7da5d15c1122b993407d0c4e20d6634c7c47124c3b7');
INSERT INTO public.heddle_records VALUES (10, '\x0600eb06', '\x0102000185f7aceeaf8cdc71a83a717c5d37ac1a43462b28b348b58c439f25f00360c682694c3d218a5667bada86a9df583641473ff84414c502dd283cbb20f9e77ca047a2636d7c82ddcbe73062512625a0149347ceee2cc19aa11547a2620817aca4e112c21776c09416d9c95db08b775f34648f3716b50309fe3217a589265c5122c6ce02e30b68660df0');
INSERT INTO public.heddle_records VALUES (10, '\x0500f80600f307', '\x01020001106f5f88af8cdc7130f89a77cf4ad8876baea7bd4f1c70e3c088b0bd27391c58a4147b234fb2ceaafbdeb6');
INSERT INTO public.heddle_server_assistants VALUES ('ae32d86d-3cae-5058-9a14-d13749618cb5', '', 1, 'errand', 'errand', 1, 1798702961720968, 1798702961720968);
INSERT INTO public.heddle_server_crons VALUES ('01a2cb0d-1bff-7a31-a8ed-77027a174b29', '01a2cb0d-1bef-76b4-99d5-d62cca58847c', 'ann', 'ae32d86d-3cae-5058-9a14-d13749618cb5', 0, 1798702973000000, 0, 1798702963711669, 1798702963712863, '\x01af8cdc715a2dae5a9a596b60e1e1c6d0737cda4f8aa50e45baeba0dabb73928793e2e6676de5629b21896138e854a7104d8adbe30ab0b2a36fb208cbec1200d8e3ef93abd0453d89b272bbfb7b46faaca9d6fc9510d8355be06139deb5272152066a152941939ffa71d54a054f9e2b4de5b74893892620cd82c51b7a644e5f3777faecdca8c50488cec42418172afcc6006ebfe4d4ecd23a4d8dcfc8d9435e4383da9f5e1f304b37a862b75560672ab9d017882328b23221aec5e0781a5777446fd84fe6d28c0e66d90f5dfb778072b36a4f559c9fab49da00695a73f6fcba5252a4adf65f62425a5090f110ea3a1c2c67ba8770f1871c5852cf7d8f3fa371924f650728e46b740783c57a74cefdd15bcfe6d584b6888da170b9e048e1cd6d088998d37ff594aef73dcae48658fdfe63c58d32ff59869f640e537b0d60164ac5644026dbc0156e04b1d0acdd175adafaf6f4928aceaba827cfd80afa565b317926d9ec980a12d8d59a99fa5f1418530f961b74dcc8359b939f1d0fb6da5e8f982f5577068bf5d760e56987faccf4cc792254d775810407350ad9356ff377388f805328afa628e54195f8ff0acac62e9c1a97a3340b709edc447f5f480270268d2bb67d8670e947d7c57feb3c8062b42950df5192148863e8a1a3e99ce0ac7327ba43e618485a88f2f2a0a0b6b169c2af993bfb5f7e052fae7f0f4b781236cab7495b5eafdc4de49ef39d56d2c3efc434c04d024aa4dfa02e2eb3fce90b0e647d69f6192b5267587248231b76249772eedf4b1466849f5a9bac6c155acf01a9adfb7ffa442cbb9b6ba6b4d4aa2baa7f3d95db5ce498da3d27bc1c4d17f8bb4bd7fd5adf4e3b4901a73ec1585645f7b5bb122ebbd53ec4a62fd4313c');
INSERT INTO public.heddle_server_crons VALUES ('01a2cb0d-1c0b-79fc-a33b-a8fee6c3e400', NULL, 'bob', 'ae32d86d-3cae-5058-9a14-d13749618cb5', 0, 1798702973000000, 0, 1798702963723656, 1798702963723659, '\x01af8cdc7112699a5ef5f3cf430453610277eb6cb98c875422bc4aaa738fa6762db67b92ee27678c67d0077d95b393e53d1a6128aff995a17b85e1ca1bd4e4f4b24823330c50adab371b2ea34cfd8499a7bb9101d1f5206eda96bb714eb02c1f19cdb36adad4e73887b0569d56b6b374c9701582d0d8ec6891429cbc7f3d4087d99801a6e196c1e536aa1cb727e2d30732fa1d41328dc0c06f0adbba9e9b6bb01fdc4d08224530ce59c1e0def1fd67067633fde76bfb3788042c851d762a4a002066d0a90a394099700d0c6fa714c71e432c6fe450a4ac21c4fa03fdf6f0b4f6775a5b322c0f2ec8e6d3df55912dbd9e327fa78e93fc2d0e23ab0fb0b32c6973561aeb72c355fa893920774e60883f0839a6dd2570adfd6e71412b442df119c35012cc32b9f6173a681fab726b926643b7974a89e490dd44366adb4c61fc3e41bb3703a63a410518162b58955b0c7783aa0a9eb3041d3708fecc197d24fbc98de801a339ff6d32d0138cef1c0a7a520c6e4a053858b4ad868772ec13f7aaf0747af332f8c4cf007e83a1e5181e8302f8a3b728c1c7f2b243cd1866e992c78f17875955d64d99fad200a332299762e2accdf34bfe7546b8d91cf472a3cd27661f44cb23c449f2178c7ec6c0dca0a9c92d104da316ade2d502f3b489bc8a6509904eb6471e63bf0dd9823505cc8c3446897653192d36a38059de4243c8358753947725f0260cf31ed66d9741f7cc91caca1b29eeb018afb79ff871d2d1a4b506851da5a4c2b647a4ae36c31d5ca08e4781dfe4fe3445a80908db37dcc76e5ebfff02d2eaa85f078262014cb10c76ed2c247043686d9e7e89a3');
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-14b8-7b23-93ac-a49cfc00e476', 4000000, 1, '01a2cb0d-14cb-765f-9e41-5e34271aabe5', 'ann', '\x01af8cdc71a0b6356994703c6c6f3bce324045ecaa4f9165343dff5f34dae976335a532cbe136e825a68fda6e11cf6883795418ed28d8cfb9280a73a10cb68f853736179753a1aff8d9a4ce98648c254ed88c127b5dea64e5ed4bf1d2b8463ea07c99d9cc632b17e2a8c766e4c77b955b7d9d7d0961a828d29943db4561e71f5069db1505d3ab60905262222b4df02d9', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-14b8-7b23-93ac-a49cfc00e476', 7000000, 4000001, '01a2cb0d-14cb-765f-9e41-5e34271aabe5', 'ann', '\x01af8cdc714acc162d827af91d2a05d21a812874e8859fce4615a560f9bfa135349defe6ab794e037284615f165ff6fc91f6f4c2b0300eab8752cf52e72e099e6743e1b4c298be31331101dd703de58afc9c259d976a534751e9ee5e7351ef816d4a74847c0e9e7afe05b4b861146bd8f9d4d51fd226f32dc2b4e0fae3032c7f', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-14b8-7b23-93ac-a49cfc00e476', 8000000, 7000001, '01a2cb0d-14cb-765f-9e41-5e34271aabe5', 'ann', '\x01af8cdc714cb2341a3e25d5b5f2aa4f2b06df3b7422abd9ef81f877ebe9e3a2797ab5c8be8f1d087001ba36dbfd9030a137cfcbb8bd8ee2dd0da021734428f17a48461e653d2d792c4b9a1974d66886ff405d1b0e5a81b82ae197c6eefa3b6e9693', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-14b8-7b23-93ac-a49cfc00e476', 11000000, 8000001, '01a2cb0d-14cb-765f-9e41-5e34271aabe5', 'ann', '\x01af8cdc71e1ba30d4725d65127309d0aaa367dd149801a2653092588b69f727983eb4aa36f9235daafc57834762f68ac92e785b9713400acc92f41b0de44bb6596d79965ec400e9617e12ab3dfa7f8651a2667f3a18722194e0087d36ccf588191fde74b56706cbf7029108fbc0a1439365a0b231ce23a3', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-14b8-7b23-93ac-a49cfc00e476', 15000000, 11000001, '01a2cb0d-14cb-765f-9e41-5e34271aabe5', 'ann', '\x01af8cdc714c2922769b1ae7c19c8f5ac6ea97f1959ab76b47418c4e64d030719d1d5b819a058c64ee81ef41f746e4f270dea79f4b8b0aed20b01e33984abc4c0d7bd75b8497f06b8b5c972d9998fa9628bc4a9a6265ab643af698d47bf3c66ecba0cbc36aeed534cb0882be7f632a52e768882e1b0215ee297f05102fc0f46d2ffed9716ad489671bef746a27357cf8d0d319b30b93716a19a049cb337309fb381b9d22d5359e5f6cacce399f4481acb2d04b20c5cdb34efc167aea5c1cbbb4d3b573341e', 2, 1798702961945329);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-14b8-7b23-93ac-a49cfc00e476', 19000000, 15000001, '01a2cb0d-1524-7b84-b907-e398db2ae2ec', 'ann', '\x01af8cdc716e83a4d18d71e2cedaeda0d193867a660bb502d3496ba01b5fa1c64698477477d55c86122ac646e0de2c21dcb95c7677fb4e132bdb58bfe1255400d40ca98064c43aee4b7eeb612a7e15fa44d4760d4ea889e6c94929145a9dd932c1dde4a15a93f2d71fdf27bad4453ba2a8fcfb297cd8e0b8cb22c188ce73e85bdd93b511c7f61a3f3bb300c736684dc7', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-14b8-7b23-93ac-a49cfc00e476', 22000000, 19000001, '01a2cb0d-1524-7b84-b907-e398db2ae2ec', 'ann', '\x01af8cdc71b17c7d01628242518abcf786298ef135a6fe3f04f2bd72cf44658dc1fcd3743d3e7ca4c52ac54f7fb1ad5a891bdd7370ba5f6b5d058193c68ec013269734cf06252bd9a5c619265d456a758c1a66df6d1e7c43067046c6517693a452dbe2fe3541fdc65babbef0db7d75ad63c1289adcd55920926c94addd23', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-14b8-7b23-93ac-a49cfc00e476', 23000000, 22000001, '01a2cb0d-1524-7b84-b907-e398db2ae2ec', 'ann', '\x01af8cdc718b9d55d983343c23fc3dc46c145bd01af5b32440a909f5a5b6a6965a579c57f5e3edb6431cd5a96af5ed2f3d80cbbe9797614cc937451e6e7bd54809d4b94235de82bea60afbfe78296d630a07aec5bac953b8ff0a8afc6067ab6dd449', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-14b8-7b23-93ac-a49cfc00e476', 24000000, 23000001, '01a2cb0d-1524-7b84-b907-e398db2ae2ec', 'ann', '\x01af8cdc7158b828ea3699b7f8cb6b5de1a41a531b44badcb3fbc6c6446608a47eb8f06e7305a1a9fd582273fd1d07513c7ad8b83c3f45336e3fc6f5dea79e06c017d0fad4b8d38ee2a4fc88495873f4', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-1560-7296-a25d-863ad029e355', 4000000, 1, '01a2cb0d-1565-7649-9238-88df4a2536b5', 'ann', '\x01af8cdc71b78a9959ad10e10543b4241911f1c7f8fd0f6b098ec889b4d7e1308ea0403e62d66030aaefa9889e32edbc260e0b0ddf1b779686b9e5c326fe5af00206ef4e7c6afdaa9f4c6664effe57287fec0f0ba5987fc54c3440d569c3c5546f53c974c82fd810cf6fed25ddae3060f270df4878f7c13f49a75f149d38bea5db1dbaa15b3c309b5ab7877fc060314d', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-1560-7296-a25d-863ad029e355', 7000000, 4000001, '01a2cb0d-1565-7649-9238-88df4a2536b5', 'ann', '\x01af8cdc71b8a50ad19ebb19539b5399879048bd22f406df676340d2904ecf5b0f78b44126890e40b9b45093fc0e577155ee88fcefa0ed7e0d5f8daae62fac6adaeaa1d258385131aada1588d72b106c3c1a03372e8a05af721009eabe69ead24648f7066818799aaabc04ba084352ebbb152c3fc12eb2b941061a4ceec9', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-1560-7296-a25d-863ad029e355', 8000000, 7000001, '01a2cb0d-1565-7649-9238-88df4a2536b5', 'ann', '\x01af8cdc71e5ca6e7932a1b11279df84a88cbd831bcd7c1b37e8d2d8a63691471941772c0f3a47450f6f5af42ecdf637c9a8e43429a69142fc8c5159ced40e63e58814ac429ec7b0cfbb97128f56c16514df910a9cf8f329d5678fa787c3b32993a1', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-1560-7296-a25d-863ad029e355', 9000000, 8000001, '01a2cb0d-1565-7649-9238-88df4a2536b5', 'ann', '\x01af8cdc71076fa74a21e415eff29926d29cb0ad262fc80c99fe3b102db7b9f6a02d9a534354d2aee4a554df68dd9d5d6ce2e059c308f3c51daffbc20fa5b068142c768fb0897a5986de780d5eb2', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-15b7-7052-a0f6-47056d62575e', 4000000, 1, '01a2cb0d-15c7-769c-9801-7607a4407122', 'bob', '\x01af8cdc714e2db9ca734fb32d03a6c446b4fec6c4d380a09cfd73c917233fefc2637b8228a5f9902039cd5c13f022fad357dc94241223d84896075193bbce64d3706fc06203f703cad7c3c23ff11be7a5e622c74c75433db4e848892c20548966f5ab404a48a20acdf23569f8232a811d1ca984920d7e79fce50e3b4ce82051121484710f8087f858cd843bc876b989', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-15b7-7052-a0f6-47056d62575e', 7000000, 4000001, '01a2cb0d-15c7-769c-9801-7607a4407122', 'bob', '\x01af8cdc71a5ade296b6e2f970c16f6aba25b9a0d5967dd3e45167917d9f5a6250ba57b42122c672c62fb93571ca1cb7fa578e3a3c4514363e75cad8bfb31f57b6ec360cb29e45bf4b3b477c575e836a80959bcc97ff11ca685a819510436a8c17cc0f9f9dfa294c003186bba5cd605837c5a62a627cd7afed2512c1397d', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-15b7-7052-a0f6-47056d62575e', 8000000, 7000001, '01a2cb0d-15c7-769c-9801-7607a4407122', 'bob', '\x01af8cdc712d4bc48b47f4f7b22a0ce600d888b64a44b1a80a45b63d10642f06536df6d32dea55a15edbbe058c5970b0e157c44f38482f6b4b6480106a198b3a4e1a21d17a33049220694d91a8b46ef59ccdb509193e712fa59e344576229bde8b21', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-15b7-7052-a0f6-47056d62575e', 9000000, 8000001, '01a2cb0d-15c7-769c-9801-7607a4407122', 'bob', '\x01af8cdc71af520be4d94e8615f09e785381f422b905eb1d1e91848344d1a940721a7ebe50dabb7508e7f266774b90cb232e31071891ff5b54916ab90c76b09fce57893000bbd158a7cb', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-161f-7852-a507-ef2ba227ad2e', 4000000, 1, '01a2cb0d-1628-746f-a8be-b8d72ee70e95', 'ann', '\x01af8cdc71fb23e6176f3c8d88d1c52c6751c323eda99a58edcc0be190167cc7aa10a773f3f79bac8d830abef50aa0046cdad5b3807391575cfd195e18dc4ceeb95215e1f9ac35c59f27aa329a6e16f968eddb735f5cbfa749402da289ec8c741b687a9f19953e693a6c4bbc026aeed659cb5a25353b9ad865ee00de04de150959363c1dd297e5a29c9b2e46d6a49206', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-161f-7852-a507-ef2ba227ad2e', 7000000, 4000001, '01a2cb0d-1628-746f-a8be-b8d72ee70e95', 'ann', '\x01af8cdc71880fa5a14af0c761c1b19ba323e4ba8b221082a509b4d62c19de25cba66f4742bfd8f99188fe3b38562503e4f0dff117600ebade935d0acc8fab4ad4ee3d8fc388cca625992000a446154c100e86b786bd73c65eef452359a2d93c5f17afdc4743e1174dcab2676e78243780ef320897cb487f9d0126ba8ef8a031', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-161f-7852-a507-ef2ba227ad2e', 8000000, 7000001, '01a2cb0d-1628-746f-a8be-b8d72ee70e95', 'ann', '\x01af8cdc716c2f19bd08219b94ad44832bb77e2e5bce1554db19651144fa9d35f6fab7d478a8668d03536fb3629a980e10bd481f4ed4674a02415581f0a61c72593471f60e88cbab008bbcf4ed77de66a1abd752b3483bca2d2432f105e0177a599c', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-161f-7852-a507-ef2ba227ad2e', 9000000, 8000001, '01a2cb0d-1628-746f-a8be-b8d72ee70e95', 'ann', '\x01af8cdc71a8e1d5a6a18ce9dd8e294c4c567b1b1bc429326cd42d719181f5a02593dfac38dafeb2a638f69cd9cf7219f66b8b7a3d2fe7761d767d351daffeff4e884d329df0f7d6db85c02556f1d31862e94e1b15e50db93bf3', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-1745-7d41-b06a-7e3b8939f47c', 4000000, 1, '01a2cb0d-1768-7dc9-932e-16d4c6a42481', 'ann', '\x01af8cdc7112905274a987ac0b73ea525581dd51f71cba38ece6034543305061ecd7b532c0a9ba1cfac75c97dc8555fff22b9021830799220265b97f942c33626801cde434590176f4b4ef96a9fb3f358efe15615b6714eee926c3b3331b5b271dd9dac44f38e17c7ae68ad1c51ef58167fa3d0f948c772e453393f8bd0b4448e6f379954261ba62bbbef1d35488696e', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-1745-7d41-b06a-7e3b8939f47c', 7000000, 4000001, '01a2cb0d-1768-7dc9-932e-16d4c6a42481', 'ann', '\x01af8cdc711257763b126b5ef5bd9bdc2e14f1c96fcf16da56b075fd705deafa1a4d94eef59d1579662b25b71ba7541f272f6de268e70c73950a0d44390ea35370bb307e2efe827e6e36f674cfe725519f6efccec36a0e47750d1034d4d9a5a27d012f10b7f9d21d90ca0e108e7dc31c1b7c154fa9b4875612a472a7677e', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-1745-7d41-b06a-7e3b8939f47c', 8000000, 7000001, '01a2cb0d-1768-7dc9-932e-16d4c6a42481', 'ann', '\x01af8cdc715e1299445c0bafcc5ccb0bcd618b3c3558938cc26a3c2782f40430e28770860906c5fad252e12c58e6d6160a0bf0ca53fb4b629bcaa646d64ee58b8a12dfc79fd9a325b662135f6f0e2f74573a6f8b183411c0869f7cab97f353e6d194', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-1745-7d41-b06a-7e3b8939f47c', 11000000, 8000001, '01a2cb0d-1768-7dc9-932e-16d4c6a42481', 'ann', '\x01af8cdc7135a79df1a6930d8846c804935243ad4f1a4e98711b362f15f380e11b4deaa32220b3d8cd1e918d8f040d2cf4057a83f00b737e2d1d98f39a1a4d190d6922fc0a725d9aa7f1a8de74bdb9a3f005fc022f22cdb064ab38d4f752c94ac117c473362b7e74e43c91', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-1745-7d41-b06a-7e3b8939f47c', 15000000, 11000001, '01a2cb0d-1768-7dc9-932e-16d4c6a42481', 'ann', '\x01af8cdc71612510b7beade8be72a66b4baf0611b9b33263868dc6ba1fc147b586a20c1ef681f4e9fecb2b9e7df9cb923ed9231dd60be821da1d5478f573450a43afd919ad8dc4bf54b033e421fea0d9bcc33a038c248f0825c521cd29ab2c8e7845b210efa5443a88d5abfa7d2affd1473882d0277f47799d3a1345755eea1d1dd8da0c5dd5ac3a54fa733a44a62f4fb1ea3386449a1bb2aef7b22c77360dedf1a09af7ed28938098751a98da326ab50298b352503778f73e2b7cf9efad7ae43b6c', 2, 1798702962613981);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-195b-787f-ae54-6d4090b23985', 4000000, 1, '01a2cb0d-1968-774e-b75a-1f92439affb8', 'ann', '\x01af8cdc7132e5dedd2a85e693ad808afec22a1c64878ba52856979dea088f0d4978b9656fe10b08cf2423cc8112273a0cf8cc31ba71a4385be95a0c73c850b1099c2371e37168010afd92d5ed9a0678071a11a8824ffce4cba4943f6db62d893b5ed8cc1a47e483ddbf955e33b1a244834bf02d5e5a8f7e05060c7b82b9a309b1ab554aa75bd4ed94d73eefc6b2163f7c6b6a0f2e0baf49', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-195b-787f-ae54-6d4090b23985', 7000000, 4000001, '01a2cb0d-1968-774e-b75a-1f92439affb8', 'ann', '\x01af8cdc71adb237d004fa5cf9e86a90db61a9aaf5b7594e700dd1a7a3f5089768f7a7929f8dc1d1ef2d9cf990a22f5cb5611334445db6f4fba0dbd91ed60d6bde7fdbedb995efbc0d3a45cb603b827aed8c2bf5aa4b22eaa446216e3425bcc469655817edc693040e19ce05bcaadda61de8724974b535bb90cb36f31b45', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-195b-787f-ae54-6d4090b23985', 8000000, 7000001, '01a2cb0d-1968-774e-b75a-1f92439affb8', 'ann', '\x01af8cdc7153ef3e12d66df7f898abc4528b5b5722be16dc8f1c70da246a0647aa5840e5467b9554dffee29a572233896ac225a06c5494c0c53c36ffe1be0ce3f625ff400357d8a89cd03c2de3e302abc696e4086d4e3024d4c1660a07b80a8b2e8a', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-195b-787f-ae54-6d4090b23985', 11000000, 8000001, '01a2cb0d-1968-774e-b75a-1f92439affb8', 'ann', '\x01af8cdc71d6fe088b7a217b7cb26fd98ea17b937c2fb0c8506f94375cdf196f38d21c49edb6e06bd5cb66ac993a13c713c2c5dbd871e4f80c1ebca44508bb18645bfe512166314e92088397e6cbc884aa776b5bc10efbbea38cc5feb6d2dc29c7cbbf7b3b1358626b4c6399ab00de67825cba74b5c54734a5434dc6911c1d63d395cd9bb86ed3edb0f42fc015e779c2fdcab55736055e6d23888c1f52eccb91a278ab5ce961df74342242cd6aa9a0374659f5c9990b2d5bb329354a311d891a6f383b98fc0256b2fb7923dcc1b132ef4a82fc47cb5579eb7b8dd1101428945c4146f937be6aaf25bf705f0105344dfbb008d69392540f6e532aaa8bf84c5ae3c899ae3a2b96ee6d50e3afd053f225160828', 2, 1798702963116107);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-19cc-7444-982a-73853394686f', 4000000, 1, '01a2cb0d-19e0-74c4-97ae-5ecb561d00e7', 'bob', '\x01af8cdc71313b5d19af83fd033594b685ae414ed905504d6ef5e1abd1db10669eea12e51500e6ffb8e1001bea5c5cc26e18344930fd14fa7823e810b0a5d34d1409ac18c596ddfef3fe85630b14b222ae9270d9ab83a87154b35ec2ed580d4d130ef3500ed9ff308781e6e6d07953e60e128dd00b740a2ecd4ab9ad457cab7df7509b0d10d410630a2d9cefe74e77c78b71c5acdb8671df', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-19cc-7444-982a-73853394686f', 7000000, 4000001, '01a2cb0d-19e0-74c4-97ae-5ecb561d00e7', 'bob', '\x01af8cdc7139ca41472280a2e18e7070bd13d43fc22883b0a9431bfae4b90aaef42b469d66ea4bb8cf8ab0e82abddd967acc3c61f30d137e1f85abd8584b397e96a6b4b0bedbf59e3dfd510a0381f49966213821c35e37fb536f5c227f54e55be16cdb9571e73daf3466b4136857479dc348ba315fc80d0ee67b36edf8cb', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-19cc-7444-982a-73853394686f', 8000000, 7000001, '01a2cb0d-19e0-74c4-97ae-5ecb561d00e7', 'bob', '\x01af8cdc71d93f50dc5811cfebb101032cc75d635f82cae13482de0ec935c3927006c44ecc4054f18ffe65da1aa6b92004f129304b888d98e228699126063fa5bdb7092299d683444037a84e1ceb8a120fca29a2b653837552e72d45402893b35cd5', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-19cc-7444-982a-73853394686f', 11000000, 8000001, '01a2cb0d-19e0-74c4-97ae-5ecb561d00e7', 'bob', '\x01af8cdc710d5344ff20531c19c58a5df786f0fdf6cbd2cfe4dd0624be8c0e72791fb93af5b937edefbe258ec0da7f4617161a5f18fefd9c050f2c317f46f47c1fd192f84ca8b319ddc566a56d57f7988bf2c6e29413580989adc95e63899a4212b713ca290c5a5b721defd2bffe7e9906f03f442e08c43baa1c46402ed2b6671cb0c867583bc799db14dfb220890b369399774d80d0173cce20c31c931bdbebe3686dd0d10d5d97da1e5c9ab9ed392214f855c22d8c4edc6756f66baf5ac4607676455a75bdec4a98c26fb7da901d5a2828f99842de1089ce993198ff3abef12a0f2b4b7fcc4e1fc14712b058d249a03f333fb76dbd81464ed0e4fe1ee1ca90ee239305312c3af4196a37b640a68c5dfc593f8e29ee78a6f046120a57525bd01349522535bbb6d96a37973b71', 2, 1798702963207997);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-1a18-71c4-81a6-262240fab55f', 4000000, 1, '01a2cb0d-1a22-726f-aa04-ece63bc7d004', 'bob', '\x01af8cdc7189ec8456ac1069594b075be41d55930a33a71a8a6207f72948ce0f16954628bd5e288c2d1edfe74370f6c76965cc5a000f13157ff251431191f078dff2a4434cd7164283064171d956cec97de3a61666de1f0f517210d2a5bef05426c173f9c2ccd6e5bf6c373fce66e0e99588feee6f816d104b42284285547a7e8aeb5c108a9aa863e80f323252928b62', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-1a18-71c4-81a6-262240fab55f', 7000000, 4000001, '01a2cb0d-1a22-726f-aa04-ece63bc7d004', 'bob', '\x01af8cdc71c4357c5903f84f675fc7ac77035d45582aa230be7f8fee635d7a1772c904bf916440875a0ef7dec8c25a7f01ef22ad614f529aa0b516f9fd3117e363a21f8c90010b0f222dd9343b9ff662ac75d5d09708bdf519fc5046b567e32dedcab5ee8babfe45a433f83ce3a976b44a3d58f86a281019ea431a', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-1a18-71c4-81a6-262240fab55f', 8000000, 7000001, '01a2cb0d-1a22-726f-aa04-ece63bc7d004', 'bob', '\x01af8cdc714632e890292393f30997bbeb303c5d6ae4c1d88fff4a7fe3cf474b1a3c50f01f5fd0c8c5541e6d510a1f369e371c5fa6fd95ca1fdce320bf3dc96f28d61aebfd331aad99a6a12736750d3abe657f452beff7b4e6f1760342795af4627d', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-1a18-71c4-81a6-262240fab55f', 9000000, 8000001, '01a2cb0d-1a22-726f-aa04-ece63bc7d004', 'bob', '\x01af8cdc7132d4dbd322732e1835d77957c93503bc6c1e26b8a70d1768a466331952b066673b5ca9686056aa24b72baf56be0f04657a4ed6282b9a3f1c23bba38ad7d98dd1f3529e7f024338', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-1a63-7f01-8224-2c64abf41bb2', 4000000, 1, '01a2cb0d-1a6c-7337-abd0-16786358e7b1', 'ann', '\x01af8cdc719cfb567ee741721ce339f0891c3af410c16dbf8560f3d3986ae3724e30d324aff33690b492e60197c9286dcfb70ec0df9092eb272749ac3d3d19c9dd26ee9ae8bf1b29d33c576d3a555ef94370d66bff2349fc285be748ded5c72d290409061ce3c5daff26399057919491517b92a42c97a970861210e5de564934fbcba25bf5a3046be603bddd4772c959', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-1a63-7f01-8224-2c64abf41bb2', 7000000, 4000001, '01a2cb0d-1a6c-7337-abd0-16786358e7b1', 'ann', '\x01af8cdc7147cd6063f707e0d701f0bdac398bcf30e4b38b1924737125ccc002104cfc043f1eddb6715bec041fc055149402b74d82e84ad878e0ba6c554f7d8693c4310a07efb943eff096983f8ce32dbb54543d3ac13841cf4b95eba843b59d78bad5e2519286961043f9bf77f0339c6998855af20f1471f5e278b7a4cb', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-1a63-7f01-8224-2c64abf41bb2', 8000000, 7000001, '01a2cb0d-1a6c-7337-abd0-16786358e7b1', 'ann', '\x01af8cdc7198fa573f02561209281232fe66c322292b4b424fa151edc333826988055dcc18bc84aa58feee5cb5ae4f2fa849c6ddb955f3c9e399753903ec654b1c274dbb627ec62226039a66eb4fffead3454b5e1c4789b911fe05b5283def514fd1', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-1a63-7f01-8224-2c64abf41bb2', 9000000, 8000001, '01a2cb0d-1a6c-7337-abd0-16786358e7b1', 'ann', '\x01af8cdc715771d273ed500b3bbdac800c35ef12c07dac4392b7a56bb8af2f07ddd6ab1d61f953a7ae4d05b1f9e9499f3ebc880a6012ca83802a99310a9982179a51cc995eae241436dfbe3e277c5c6938c1bccada60d2', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-1a63-7f01-8224-2c64abf41bb2', 10000000, 9000001, '01a2cb0d-1a6c-7337-abd0-16786358e7b1', 'ann', '\x01af8cdc7160ebb0b1ab348116fa79989d79059b15118802c2f7805b0b20d62944c4cdb42d570bb0502ec7f3b570b7f902f34cc855a75ae05d', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-1a18-71c4-81a6-262240fab55f', 10000000, 9000001, '01a2cb0d-1a22-726f-aa04-ece63bc7d004', 'bob', '\x01af8cdc71a5c6637ebac52d2153b9714f032e48e574a79b54cb094093d532b745b1bf86f8571297ed3f31828e255ae860e29cdbc3fd43d9ae', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-1a98-7a39-a8f6-ac6d410874d0', 4000000, 1, '01a2cb0d-1aa2-7a53-9ed7-e0d027186538', 'ann', '\x01af8cdc7146fd055b5b2f451779b366c230f4d792f1c669ef3c99e5f5cace1b1b353b38f221b80a228ef84b87bd9600d45c2ffb96f4573b740261135939c4684a77ecad46ebf86f03d6bc553e18d72349cdf9f5a4fa5c9a9bb7bf43f9a45365fa1bce9be84ce2f966cb1071811663b5899c7adffcd4f06773e693bdeb0a0f9bbf48cb9105c5e8cace7c7b7da1f342f3', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-1a98-7a39-a8f6-ac6d410874d0', 7000000, 4000001, '01a2cb0d-1aa2-7a53-9ed7-e0d027186538', 'ann', '\x01af8cdc7124666083a0fe748befa2abf6c73e9d015f88f88f433041fb4f35af5f062d048ba6b75b4340c267668aa745d950e5aee35586fadc38a96d3d4776157aa7df4834006a77d0b6c9900da984f98c347a87681f68c04a7ee11216835eb5c8941cdd5ace7d1c60c1babdc6585d14f06b2d850f9fdf93a9d2d7da65fd', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-1a98-7a39-a8f6-ac6d410874d0', 8000000, 7000001, '01a2cb0d-1aa2-7a53-9ed7-e0d027186538', 'ann', '\x01af8cdc714409169303fa4be8cf4e05491ab58c64e92fc7cfc3c713e4d09c1b880b9cf445c132810658462dfa9d38760b6a3a5903b6d79a85c29b92d35e5ecf20f2049a9409c91a4b4e24820e34941cde0c6c681748840a86b67201d12139cd5486', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-1a98-7a39-a8f6-ac6d410874d0', 9000000, 8000001, '01a2cb0d-1aa2-7a53-9ed7-e0d027186538', 'ann', '\x01af8cdc71ef4703efded73efe8b15a6ca287cf8049c941849151bd9b6e48ac0355e7e1e92c2832aeefe4c6818b8aa1600b75d968cfbad09f24cefe5292aa10abd32ce3994f52060e019348014a2eaf5', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2cb0d-1a98-7a39-a8f6-ac6d410874d0', 11000000, 9000001, '01a2cb0d-1aa2-7a53-9ed7-e0d027186538', 'ann', '\x01af8cdc71e31ca1e0dc8a28a4f903e4d5003e57c43b9583268ca11fad7d0b850994d0ae6efae45a31c786c5af30e0e022314cb5b906967466519cea988f4401e8b11f4722e99a9ceb02d2', 2, 0);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2cb0d-14cb-765f-9e41-5e34271aabe5', 3804595746028213599);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2cb0d-14cb-765f-9e41-5e34271aabe5', -5145512963992624401);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2cb0d-14cb-765f-9e41-5e34271aabe5', 8965294684349180763);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2cb0d-1768-7dc9-932e-16d4c6a42481', 3804595746028213599);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2cb0d-1768-7dc9-932e-16d4c6a42481', -5145512963992624401);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2cb0d-1768-7dc9-932e-16d4c6a42481', 8965294684349180763);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2cb0d-1968-774e-b75a-1f92439affb8', 3804595746028213599);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2cb0d-1968-774e-b75a-1f92439affb8', -5145512963992624401);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2cb0d-1968-774e-b75a-1f92439affb8', 8965294684349180763);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2cb0d-19e0-74c4-97ae-5ecb561d00e7', 3804595746028213599);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2cb0d-19e0-74c4-97ae-5ecb561d00e7', -5145512963992624401);
INSERT INTO public.heddle_server_run_labels VALUES ('01a2cb0d-19e0-74c4-97ae-5ecb561d00e7', 8965294684349180763);
INSERT INTO public.heddle_server_runs VALUES ('01a2cb0d-1524-7b84-b907-e398db2ae2ec', '01a2cb0d-14b8-7b23-93ac-a49cfc00e476', 'ann', 'errand', 'running', 15000000, 0, 1798702961956750, 1798702961957422, 1798702961956750, 1798702961957422, 0, 0, '\x01af8cdc71d5bc674a794785ffaf2e555717a3545b7d0fa860be894515461b8b53d68071657b218cd6128650705ba0f3c9cc1d153ab29c78ac2705ce982aaa55e416cf0eecf5cdf600efd6f3b82b69268f9950715b99880a39a68e3e97fff4b8956f048f5fead3232ad24aca15dbec1e9a4df6cce3b5abccaf3e07d70878de88c293bedbec9f5bb62a88fa8bfe468cb87f918016b6d42b86336f429fbb708c3072142823651280937257e114244d6bb77fb35ded6d60c21765017743d5218785b9a7b06bc2a6826fab2c17fa0a1bea6c1a2b3a253367da3820cfd7381bd0cd1f01196527bbda0702263e32a2f9249511e8ba9b2a747fb56d3c4de655e917521cf0e7d062688a55f99c6329ff41fc7afdfd643da0071be81a746e6b8393d6552c9477d6eba1060c7e82ec081466bd2bd5bf4ea40fb64752d80e3a84d48c9502e517a9f7874f0790aaae985a40415bb49f8474f2a6e3b74931711cd82b4bb01bb15cde865c3bb5ca16aa20d54e782c5b8bef38f4391a6976fa5c3746d1b9e31e69a1a99b9658d9fb4c65b24eb04f084a4a7b5989cb7cf0a81fdbc6b41890831af976897f7f8498c4e476', 0, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2cb0d-14cb-765f-9e41-5e34271aabe5', '01a2cb0d-14b8-7b23-93ac-a49cfc00e476', 'ann', 'errand', 'success', 0, 15000000, 1798702961867401, 1798702961945329, 1798702961867401, 1798702961895820, 1798702961945329, 0, '\x01af8cdc71aaca97b77a316737b7e66723c76c40a21d43b46b6221b16baa607d6e62440fd0f3aaef08d1a65b71dd53ff0afde59cfe9e9b12264689733965829655d39a9a5b8fefc7af6120324d8cc54c1349791a1658c9a71ed24fc15459f6a68eb52771e921e41f64d5368d4d8bfcf0b0673d21b3955c8773a94c344a0baa1aa7621ae94c79b8ef8ace85930ba6f15517638e167cf77df59d145f7c917adab502554f77698eb8d8772bbc3383fcf492533626eae5e6dec08020a28550cf0bc42ec27dde13daefe2f5cab91bf4fd5ed5cdbd43490f59de143e937577b3c109afa073afc94f49c526eb9bc000a8d2333a2f380ed729689a3d5293b2805c29e53d166b6ffb0c5c61a4d30699268ac18b3e6deea492ca6d6da538e04ab7f59cff2429671aface34eb6bc88fe6d2864df99a5bcd5c5335440dddd431e1abf61d8b050d1a3f2a77b5585828fcfd8426c3e2453cbc52fbcd34235ddc615305d22200b4d6d92339a1408bb2062c5470ae688a16ef46bc0aed7f2581160e888b97bfaec808299d078e73833dfed011876d8aff99c1181ca5e7730e4a409c57cf3b4cd4b693c12f0f1244ebc5f53d08cdeb', 0, 0, NULL, 0, 1);
INSERT INTO public.heddle_server_runs VALUES ('01a2cb0d-1565-7649-9238-88df4a2536b5', '01a2cb0d-1560-7296-a25d-863ad029e355', 'ann', 'errand', 'running', 0, 0, 1798702962021405, 1798702962022426, 1798702962021405, 1798702962022426, 0, 0, '\x01af8cdc71a18a4e0285c5898b642477db7bdece1e1621b67ddb0e4c560b57682fc0d929a7e811f4f7bb0bd028784102eb9a37e100a59a570827fc48fc479b4c874fe992b90d9b0ce54d59256913ffa2e05dd5d5d16cd0ccc68f4c78f43408919b1a316e1f87f20107dfd00122d1b444c7013c99332dc28408fa7b6e548fa53d831edb50c352999c5dd5d16a7617fbce32b8a3b1642431402f8d5939fc0e37da61dbece6b42339cbec59638380a35c03f99ca076b1a8683eda900fa67d07b8f48005f25e430dfa07df207ac7e8870280182b315b9a9d436cb77bb92823e1ddf26bebe195407dd586099682dd1c6a662dff65795fb1e669e91476f51502c65b1281b4940b649205bb427708aa3082eb34074e48d185936dd980f8e6ebff8280f8549ba7cf5044fd59b4fca5331b540506b5085c1f788e4d0adb4a9020ed4efbde5aac3bd78661c06527a37c6ac081c01af5585d1f09541f19ab9bfe19255a218fe7e128677d8605276ff3753762da03391bc73a444e1283cd6c501b3688071636052a9ede4b16b40daf46d90f579ee2e8240405b46234f790e26a4142d5b0450f34c9654222cc0e', 0, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2cb0d-15c7-769c-9801-7607a4407122', '01a2cb0d-15b7-7052-a0f6-47056d62575e', 'bob', 'errand', 'running', 0, 0, 1798702962119428, 1798702962132390, 1798702962119428, 1798702962132390, 0, 0, '\x01af8cdc71f07227b4a868f586828b9259878c9b4ba1078d397baf407aecb49c6fe8c6f978dd5467299c3e587b13ae402aae564665217ce2e3e1bd001dc5ea1ad00a89eea604db723703b38ba0279054ac236becb582726c784d05864a7b8c86edea5b321c83b89970b631e013df399d7557259f9f2a05eabac74775f77d3440c0bc7f8dee185760f37570cb8245e3df4d55a823821a0c42568d5bd026937a43300d029334b2206aa9237dd3c7ddf892c63f550294a6dcfbdc47e19b0f73faaeff76a8af8d68160d3a4f24fd6b0f7b7c6d4c9cedc76e3e97679f20c23f1206cba649c441b9c3e2a53e85c31ae55eea6b676d5611dfb9631638cbaf764143443b9e0dca977b7316202e1e5e6cbe32ed45e1de63f720710f540029853da9e43530e787c896e614f281809b2193e6f461422f1cda4715ead298a9c359c2e35e11ef6f18304c582fa6522152392166d53bdbbfc7fbbd5dfa624b3479fed162bff96d881ea5503e3357edc6f4d2d31d26e95f31876000db476715996a6fa4828b981984a4d047fcc50fd82a72065698a540d85f8e1cfe4bb8c37265b44b21074a17feb9fd6a88', 0, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2cb0d-1628-746f-a8be-b8d72ee70e95', '01a2cb0d-161f-7852-a507-ef2ba227ad2e', 'ann', 'errand', 'running', 0, 0, 1798702962216285, 1798702962358926, 1798702962316285, 1798702962358926, 0, 0, '\x01af8cdc71ddd1f05c796139359dfc3a1ec61eb031a454a83bcfa3966366b462077588c8ac5945b8a9c292c727224d227e36aabaea0e2cee9bdd770181b6fccbaa2d6b57d9c4ca68661f121cb9f538a51d5adfc718f8c3ba8f7f72c280938eb9088e79e07d74b694b2179cbea38e734f084df223305eb8b9c0d63541e5edb704f40fd59878ba69820ea63af06b9fb1a3b8f64ea9e7ad542b55472eb9b20d131a3528d6e5637ab1678b8d28e9881d871308eccff8b0bf359dd65ed277c1b360e2cdb3df2f4ec1830f28b32ec76462bf84f5c02b2ada27c4d3035c48e567f1c3585e842af95a008f7397d7e37e8c045af8574991b691a1786340dd3762b43455b3f8d3cd82cc7c9a7efac538d30df8b5ee5a4994f4847c177bbf0de494c0a74fd5c34186239c571d1648303a90fbbbf015d37f5c7b2ca590b9d69dafdc85b89c4e3624335eb76e892854b47fa175802798894e3489e80c935d8b5ebb11986e5b74fb0d9e6ddfe6579a2aa42e3655d9e37d058f1a85d1b7e7410276a075aa82f106e941644377ae5eca41949059512e7cb0de59724d20ead092f629374a1cba64a0297824e7caabbaf8ad31fef7ba989bf0ef3a87', 0, 2, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2cb0d-1768-7dc9-932e-16d4c6a42481', '01a2cb0d-1745-7d41-b06a-7e3b8939f47c', 'ann', 'errand', 'success', 0, 15000000, 1798702962536901, 1798702962613981, 1798702962536901, 1798702962562561, 1798702962613981, 1, '\x01af8cdc71afcb9da9c7e7e3f4ee9269e920839bb48580680bae8788a639445dc95c502231982efa1d6fab099e34a25f4ad9c2d45130225a31289afdfd65dad458a1186b3248296083b123889f8383495203182bfdef65ede7b725eeb1ef6ae8f9590b4f836a4fb84ab3af38db8c353a9e1231f4afa59db28f52bd054dbe8086aaf2312cf559f1c4781de13938f93eae123de955c362fba95c9883b4902f9ddca3d1ec2f8c65cc834864bdad3ebc20fe991dacb917df3f4060b0787e879edfc5771b5b9c48c21ea1f43d0d78dafff541cf1719c77fe852bfe956de037bae968549c8128f07147ddf2bbc6165f262f7488b6d7ce6898260d0da57885243513aab27c35498874d138bf81b275a4fae6e2ea3b2bb768206ec3bb64b2710e855f4a47f3667b09458ac2d4cb42b4eb72161b3e8ad1292e85d4ffe53f40b01cfd753f34b416d06f519ddf60910cfeacbe85bb2ab64fa0f7734c4cd366060e7dac27c17af53af1dfd38c6989e445285bedb04eb48e90b77125c36d06fcb5c29c8ab69a6690e88d75337ac7a9ed5838dad992e2908c66bf5b64fcd79c710bfa5297a2a3f1127157ff3bbb42656078b27248f3108eebca29513b55adcef7738d6305c2c92a6ca931e1684d7358ade03b5a80478b2fda9d910c49014289ede4d6068ff087045817278b86b0d067a699008dcf11f61d4b7feca88d34d097be93e9879defa66ad0408fd5ff1f9db3ab69f1d066f1ff50b9e0d709e60c1369a8814987210ef75b5e6e330cad977f6d8c9f266f7eba9feef505417540d0150518b80bc2fd0add576131043d8f85f98525fee84641657e2154778cc0181727c83b4285803fd655e3efc19c900f6f6b864de77', 0, 0, NULL, 0, 1);
INSERT INTO public.heddle_server_runs VALUES ('01a2cb0d-1968-774e-b75a-1f92439affb8', '01a2cb0d-195b-787f-ae54-6d4090b23985', 'ann', 'errand', 'success', 0, 11000000, 1798702963048474, 1798702963116107, 1798702963048474, 1798702963065024, 1798702963116107, 0, '\x01af8cdc71c934d31026ea35d7d4dfc4454addfa9e73c18cf983cb1d9c1a88f920a6d398a06b7f50a961bee5835631e326ecfc157dcdf8497e05e97036747894483e5dbcab309b511b1e17623b553540e4e180b08b2cd7bb5ddaa8977070a53e091b44ff1c3168c9830ec31f793f4456a2999f3fd989ef5cbfedb50a043f05ddfe2e2e2b9deb7fbf7f32be752088922c7c23e91f13e302337c9eb8a99ef732785e1acdffb43feeced2297af494e8aea7043591c3653d04f14348f01e7d76ff53d68451d8d4ace51573cad3a6b36e1ba9a4adfb66686d71d590d922af33c7271dec8dbbfb6833b11eba4925af1792fab46bf67448c9b44885573a4d77a38b02e80dd4c283831181c05b3024e9ef3fff8a8a5e97c51f3f8a613477753fdad9ff427fb45487c2f7b1542e4a416856146da46df9ae28eb88bbc5567bf7d13ea761c14b7d7233b3234972520750da7226d54046d6fede2ab93a6215c35c2f7501c46212a21086fde54e2992957050c2f54471d95254c140f4779a0ef3c1c1bba3a632d3b8543b66586e80a57e5585ca081a0411b1932e4c45356bce5ad05c3f3bafbe109cc7', 0, 0, NULL, 0, 1);
INSERT INTO public.heddle_server_runs VALUES ('01a2cb0d-1a22-726f-aa04-ece63bc7d004', '01a2cb0d-1a18-71c4-81a6-262240fab55f', 'bob', 'errand', 'running', 0, 0, 1798702963234155, 1798702963236387, 1798702963234155, 1798702963236387, 0, 0, '\x01af8cdc71eee9e69efd5586ef7b8f2cb3b4e94b48a4a6ca791ee1a9e913ed3a2092efe79e474e88c9179641cd90ec97ba3d434570f559fc0c4b488ec1fb74869302feeab6fbeb9a2bfcdce87d636ca45be60032b521f841a12a6167bccb27832025f83839ef96c21d4d7ad502cbdc9cff808c98512ba54b887b4935afda93f1e91aaf5dc85eb46dd3ad7fb280d9b426af96b2df7cd8e7fa0ea168d83cfc470045011d9bb4c828405fd8ebcdbc369aa6d900804144446fa7ca0405cb9b0c815ebb39df98802da4a183def794db07f630bd9f925e7ef92059c6a6f1029e4cbc2e6da30b0142b15dbbe4b16903f7f08c351bd773d0a9ee92801f9dae79163ee509740ce341fe5838877cf2abffe5f135036c9ce996c2e8eee715debd8956993f1356444069ec630a3a89d68e41d610fbb4442e9b2b679e27905174b094af6b2346cd3040f53fc28805b13de16c806be0ba549dd8923713c56b38a107564c3c103cbdf44b66924f1470aed61c001ebe06822d9bfd500db0824404eb03b976b1621ed677703ce5da86e0ef3b95750c1796e07007e7b5255e54bfa496e48e8bcd3db0bdc603ae8f6c91', 0, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2cb0d-1a4b-79bd-9947-b3006a749afc', '01a2cb0d-1a18-71c4-81a6-262240fab55f', 'bob', 'errand', 'pending', 0, 0, 1798702963275634, 1798702963275634, 1798702963275634, 0, 0, 0, '\x01af8cdc7151aedad04d0c378e2e793eccabf3d45ecebb2cd5c6d765ce96cb3c68ee6583cb6f62e0909a16fec0f5142ef9020f9a2636c0dbcf16e02f9af5116965a0b9ca5f42a8159edfeaef6ef403b6554e24d9e93dc9ead957b647484ede52a7f682f27b59b09b7cd6ec59d6413cbde18a4246216969baf7ab577f03bd372d2d848e99f84737932932cc0bfe68686a95117a548d02176d01431f5c5d21d4d7f0dc9166201bc8930250809d844e3d10b1017e1a364393c3d66dad98687c372e898d2762a448ee3def25301d1189d8ea235db6f6df4dfe764fed28c45354edfe9dfcf98f833ad7802210410ed9877e3662db9441473a2a635df8b9082ac32e8eaa1f3894e5080d681c510dde3c0aa4bca956a26d5ba75472fbc36accfcbbaa8601ab491d88af2e7f783ce3245170317f439c1715823f2b0f238ff9a5e8f7022407ed3ca8b6552684d6812418feedbccc85c0b5c399112b2732e21a2559bcb973b7525894033fd67e7b720df6f45844bf74d5394c4afaac4236fdcc39f09936160abf917b8c8fe991dd69eacdf91ee9ca8656a3f24b6c094fb01b9d5f7c3e88d4f0e072a89db724ebc91d0066', 0, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2cb0d-1a6c-7337-abd0-16786358e7b1', '01a2cb0d-1a63-7f01-8224-2c64abf41bb2', 'ann', 'errand', 'running', 0, 0, 1798702963308206, 1798702963309198, 1798702963308206, 1798702963309198, 0, 0, '\x01af8cdc7152bfdcc76f59184a607692d4ef9472cd3dea00ce45a6e7532e8d94e36dfd62d3abcdf8d0ce4fc56b0715820897ead9f1b0905fc8ffdb62713ac0ef3e1e83a9c574db1019fed9bff0a567c3736e542157f38fba677076c2c566ea9a01307b6225307c8dcfed78671562ce4acb8f2cc0c9f19c2afcb531fe55e3982959b58c4eee2c7536375897b66694faad4896755e884df79b4c80ebc05f92756b2d67718cbdf09a6140a0dc74ab463d46a498ce6d4b56055fa897ef9362ba1b2c002e97ebd04f9ca923f40120cf6bcac36cf0c373306b070ddaf4cbaa8c14d6bcc991eb44cbddc895da5d18f775f431f54fdfc7457946dd706b7cb9deed99c671d0c363ed90c9645c88f3d980d1083f075db8516cbc2dd9cd9eb166e6e51315038067789bff37a5a340529aad19bebbb91b73f3110a291cd0b0e8ae92b137615008f8edf4df8764cf262a45ec9e6148485217d365f90d3db3a7e5813de73ca2cf2d188194c7d90fa13a6323ba618a0fb90f25c920f2d5f994ac7ed6e6d4d619a8cf916fdd37be0fa42be5f8307dcb22c52148cb222fe8cd3336f2c81c5046b570c57b043a62600a84b676240212b95aa728c830575369', 0, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2cb0d-1aa2-7a53-9ed7-e0d027186538', '01a2cb0d-1a98-7a39-a8f6-ac6d410874d0', 'ann', 'errand', 'running', 0, 0, 1798702963362672, 1798702963364327, 1798702963362672, 1798702963364327, 0, 0, '\x01af8cdc71405c9b328e4f1ac8b9ab8f35b5e8b0f60cfa44684b6010346b5e1d7684a35f9be493e552ff95eaf3b09826735e14edfb3ee9e93f0c26b2f08ca2c480412e33a9b49faf7505cee126b0232a4fdadea1b86b61c84dd743ce4c102567e5a8e9098424b4c2b326ddde79bde3a26cc14037b806b724aaeaa267bf69304eb283272fb170b15cd660655b0490ffd21c125132ce28b3ea3c9468c35772e37c6c9d48686aaad81ea76693c9645db1ea0906c4b9ac4e660685099e722a652e64732f89e3d5b5abf2ddc921512a33bf241f596ba574e22715cec84144b398d0beef92e414651e2999b419dae5d13f20be294ee002cb777c40ed3dc65da9958876b7c5c2cd253c11775b94a1f24de6fd913fee8782de6e0f0bfd0137815f8dd1df1f9a57f1ae182967c3c303b970db21dc3977eab348483809aec3b254109d89802182f2934ea6c291bf7fc9d5fa592306e16e0bef7d74a991c200532e05fb7144acb55acc8a0ef18177f7a262fb6b7084e417bb3ea2b6e4df5e1985f62f39ab2615515fa2a3c35d1d52f90bac3657eb4670f844be7805f832c04f0d8107e41a011f1be4ff171a09af3a', 0, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2cb0d-19e0-74c4-97ae-5ecb561d00e7', '01a2cb0d-19cc-7444-982a-73853394686f', 'bob', 'errand', 'success', 0, 11000000, 1798702963168307, 1798702963207997, 1798702963168307, 1798702963171051, 1798702963207997, 0, '\x01af8cdc713718dfef480838fabbb437b7586429429c40a9daeeabcee33749d810fbedcec9caebc77ecafdd881919df2ba037cdef84553f1df4e113c2525b651ef1083b6b881399a77b0b5332b0bb18adf24873e2a0cd41b870e99b472f5f91dbba17ffb095162fadd9fc1ff89d1e5abb8de7d0c759a72a895934aaf5252715ef0b3b84cfcdc00cdb263e8823a17285b5c71247b833fd7433895def460c70ba75cf29d23dd8106681e56b191f7f3093c98b154372fefc28fc239db114e82c74f5c8ab63e1c34a798086e2b45077829df04ee4943131cf640fc569a765fb96fd34d2f98fbb2a5f6ccc9c3ed4bbe12ed8a2457cac549cc8653dcea11e859b7be47d52afbdf84c1aac32f827290e00ebf55768dfa88d0c8e99a851e6e0ff993dad7cc5c7002a383d94b52df8cd7a02a9384be60bb513333e79fd308c1ef37cd8d7f33b9a02d31a55c89f46474cd0e114c24a2ff40c00be55b5d0c05cb9e4d8d863145a0ffd266ddb9b3faee4a2d0177b1bfb24b92c411817b2c82b9b1e62d8f962517f09ee23fcbeb6698b5ecb3a2e892d05170ba959279e505c59a69e0dbc87991160b82b724de97936bb2d5c6968858399e31e9fbd1', 0, 0, NULL, 0, 1);
INSERT INTO public.heddle_server_runs VALUES ('01a2cb0d-1b51-745a-8f7c-bf09a2197fe3', '01a2cb0d-1b45-7664-894b-2cbc8b04f093', 'ann', 'errand', 'pending', 0, 0, 1798702963537281, 1798702963537281, 1798702963537281, 0, 0, 0, '\x01af8cdc716149f8bd82b5056bb9d1bcaa8974bf6b48c931fbf943c9380f7634b0320ac3c082ebe8c0bfff20cccb6b46234548945e04d271f8749ca284c438f6f0e8f91a1ee00a44eb817e27c4f4b4429ac18c372ad84df9182489adae2cd019d217a1dcbad63a3299267ed3b6c6d292c605d9a0fe44340eaf619d81e8a1afeb433fda01a19a818d962194d528c8e61f24aaac9b114dc777a6535b361f685a0194517714879e7cb630997f3aaaab4ac5ff901f4f514409819b77bc50669a2f2b28d2d6d2d8b6f3b1af9f6fef8acba8f3e85fc2a0517770aef382365f3f6ed35ecdad58ac1c0833ecf6eb15de4316bb80f7a9eb1050f942f227235be2b0bb30562c8dca9d932d5134e3b022b7c209990e2b2a5a264093273b34b1b62b6508881fd4dc1cda31d5196f4627000a0f81a7b5870c0015bdc8e65907880ca106d9bb4261cae6e44a9f69ec2a8c0c2df7039a157d8012568f1466713e1b4a915855225fc1485f5a040388df2ffd98590a65d7bcec6b9102cb4851011d48f1edeeed0bf022f6ca5f1a95be44be317503670708c154a21905b30803b268ebb2ca0f383fcc48de', 1798702963560859, 1, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2cb0d-1b7e-7769-aba6-3355ff2300a4', '01a2cb0d-1b45-7664-894b-2cbc8b04f093', 'ann', 'errand', 'pending', 0, 0, 1798702963582481, 1798702963582481, 1798702963582481, 0, 0, 0, '\x01af8cdc71acc10e8dd65acb1fdb0034b6f1cdfe57f38100937380cd4cebaab2fd7c394e716bcc505c87adbe21c87b70b3db95c79e38f5633b7fa3bb72953418327922a81b1073ec1772e32d8be65ed19905228472f377c420f1970e1315ef7b581a4cb767faf8b389c8fb149d1f0b5fc7398f7225197b347c19e812d1c4dab36b89bf0a59bca29e7397d34e4ec49f7edaad45acc814a6c883f341757c700fb4df3a49a2b7d3ef0f9a0a01db0080a15e1387ecb18d4e1c5cd85c5ae6270631bbbb5e63e75334c961148c99a1378a28e1d7725fac4d015763a45eafb28bea7f5c8630a16a501a75bfba5a0094bdfb5721f0bbc2041e6318da2cc2324f2a2016894d284ba1ed0e382791603a3fe9327f008fd738614c803face153496106f6e910729d52b4f5bb38b51ca462caab49deadc2c9b1640a974e7b8e5f2aa59980a342487ec982c04ce9afc378af1cb055848d2b7d77a4b9470315cb1ec58d168ca2e462d256ad65577b5b859884dcb44060a1ff237ea13ea3bc6d5f4ac8c7d47dc15d9fe3124fc21f0b0c6f10aa45068a3e4d6e06e187201780db00b40be5e9d004a34efd', 0, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2cb0d-1b8c-7543-a12e-6e447de6cf20', '01a2cb0d-1b8c-754f-a3a0-a7bf2d20357b', 'bob', 'errand', 'pending', 0, 0, 1798702963596339, 1798702963596339, 1798702963596339, 0, 0, 0, '\x01af8cdc7146f3046065a7ba69bdd1175d43871c7658ab6f65ac9b9ab21ece3a7b973c5080fa7b083effc81c3e001cce967a679acca2146ff118d54412b8f91cae40fba26fa2e4470e96b8ddab31e0b978fca13082fc5b578f3f6d8ad5ec9098791a52d6660a95a23175140d67340415beb2e09a8e68324cc3ba750fb0fe053307383e8f3c0f3be8e384ab60b9780c7d1f61dc639259777be49afc2580c236e41d359e93725437f2e89d1d4b83bec0ab158f8587df55c7ec286c9dcd06a1f4e2258d5ab8066b806112ef50a2a5b9009f512cfb27feb13960c38ffb5b320d471908b610f0ef727a8a0a12e4bb159b77d3f109e135b4cdac4488afe20cc8e67fc06a73d495b20783e9479a1b16ac5d6fac3a1ef7420992cc6c75b43e839688a98d96b4f110f02d950b534ef676faff239645ad628d73dbdc6da3f814d5be6da70c880fc368ef692f72d36c86791e563c9e9110c54f7aea64c550657fce7fd5dcee8bd0bd2cd7969800ebffa45e2764abb8c493fa7b04919d5a73b4fe3759d1d49fdfc24f51107f748f5ed5d9f74b652d8af75148a52610cafd021e27a6f7823665465090', 1798702963602541, 1, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2cb0d-1bb4-723e-a334-25aaf7403f7f', '01a2cb0d-1ba2-71b8-9381-c0f3a5c989c6', 'ann', 'errand', 'pending', 0, 0, 1798702963636142, 1798702963636142, 1798702963636142, 0, 0, 1, '\x01af8cdc71b9e4fa2338b6d8f7665d01bb6fe2305d04e4033a98ca783585e9f0e358d6e6deae9f5a49db9df205b1edf2d8d492e0c0bded72763e9acc0a3ff8bdc158f008ae9cc30207fcb6d89d5a899a951075010e4f0b04ef4aea9d94a3e58392b6000ad64c84749acdefaa252d8392668113f0d467d95aca69b4140121a5dd199f80320537b7a204cb31899d9218a52a67df308a792f01dc61d2021a3d3e44e9b39d77b3442c64271b987175ff5dc5b1d1beb26a9557f783b766b9234f8e1e73e57c705a091a6aa59337a7ab87ce1201827ec3ad3e51aa1286b3fef1bfc0df4a1e31fa6c14229bd1be63a4d753c8c60e1d696dd30dcf37d2e476c42e7537e88d08196dfbaefe76dc125bd50be3ddd6b73c0a58a69d250312f12f8820b5cd7ecf312f7e98d2100eca5157cc5dfd295aec0d0ea8e5dbe14ddf200ed721abe616bdd44df1195a2657e2e4d2b14e7afa4071d4deed53e73489da89f879de11651b24ad7f8c82d80bee810356f7843bef8911df4e547ad0f6a52c09a549fdf282af71d4f380cb99f66543a8fd7c7097c06c039902d06a0ed2be74075f89487a5b42f9fed2821e5fb28e1ae2ed90a60a30a85e7cf8b1bf1b02ce3b53e19ea77306b5dab143cd57605d2cf3bd9892734744e48ddb854c018069d0b8e317a028a9d64d794d', 1798702963640613, 1, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2cb0d-1bd3-7d08-b289-eb79aa851531', '01a2cb0d-1bd0-72ff-a178-6db08a037fa6', 'bob', 'errand', 'pending', 0, 0, 1798702963667835, 1798702963667835, 1798702973667835, 0, 0, 0, '\x01af8cdc712e82d2b96e707f9d84b6e6304112c1e7db8aa935d1adb88691cbe4249d55a1b4198d78a70e2f2ba351924da1c551ff61d8cf9bc0c03b32f08e4330d46f956b4b7e032e4763704625eda16cba1eec5d7e7d92070d5e28ae4940830c0a624eb2a71f880945a770abfb56fe26e7e9850c9de27f6fc7ae92e79d43a0f5afe9642a36daa1a43347bafc55c5cbdb6592854db6c27648c6ed85245a67ca30138ae99b9fa7fa5eb6e8533fbf2f9fa5a9e9b6402e9a0750a2e4ce29d0d1ecb222a2c1b5f63b784fab28524d3625a3b86a126ccb271709a4cc538c7bbeae4b69e8ce8c40580cadb5dd72f9e1c7d5058fd25b5f448e33c97b731068d7a901b4d8e463afa40e852d67cee1597c90155f74a38609f37a958acfea08f1dd84793464199983f34bf10ed23b2802211a70c767b631bdf1ad0f1f050a1de3f1aa4b19669ad46a86d917c05e2aad823d986f99812cffe97a6b90b2b59cf386f0a04e15cf0a1dfd5ddb14fef23d9ce5a7597b24506b35dc6b162f02b959781c36ca90a6145600f9a1649824d53918baade0ddba57bd63466350e9b65c0d41dcd54db277eee3', 1798702973667835, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2cb0d-1beb-7aa8-a6d8-c1b3368eaad9', '01a2cb0d-1be4-754e-ab11-164f5ee6b560', 'ann', 'errand', 'pending', 0, 0, 1798702963691693, 1798702963691693, 2114062963691693, 0, 0, 0, '\x01af8cdc717c12341051cc62f7c169240e83bab1a1f2fa9f5353dc397886b13d090cfb9e19191081d2f5fa7dd0da861ee11bc2d5b17c53f88779069fd9b3e0a9196ea1715d728e4aa95c2307d888caf080bbd446cd27406cfbd71e1fd33d92cbf0780728730639267bf6222f20242e05b458c07dbb82461d55c5f857a1043fa258067d47f3ca89607f40b04009c0b5af66a26de38e38ccd53a1e39d4d8aa14cfd64b78542d988bd47e004da80eb4bb3bafccfcc338942de327f922b008f22fe5d53bd642cf1ce75cfa697ca7eab314c2dc9ff82d330701bdd66832b627d819710f4efe55fc325846692ec01012d8692e68ea7a88a7da608629eb4d0b0f5bfa450c28aeef64d73d0b9106ee0b458b64c74cac02d46033d72b3073052d9f043c53c615fd30aa770a171c81e92cdda759f82f0963bc0bd6403e8c92865d25055548fde57df38e5e618662b32d1a6a417c247ad1a2a9b827df158f64ca4e448e23e4e2d3e8cca8057da59df41b4b3395bae442d9573ef7270f7b85a29ffb2e465e46f0710e7719a19a839c847fdd159f3647f8e22c53becdfa688d5faf63271f59d577467f6d0910510ea669', 2114062963691693, 0, NULL, 0, 0);
INSERT INTO public.heddle_server_threads VALUES ('01a2cb0d-14b8-7b23-93ac-a49cfc00e476', 24000000, -1, 0, 0, '01a2cb0d-1524-7b84-b907-e398db2ae2ec');
INSERT INTO public.heddle_server_threads VALUES ('01a2cb0d-1560-7296-a25d-863ad029e355', 9000000, -1, 0, 0, '01a2cb0d-1565-7649-9238-88df4a2536b5');
INSERT INTO public.heddle_server_threads VALUES ('01a2cb0d-15b7-7052-a0f6-47056d62575e', 9000000, -1, 0, 0, '01a2cb0d-15c7-769c-9801-7607a4407122');
INSERT INTO public.heddle_server_threads VALUES ('01a2cb0d-161f-7852-a507-ef2ba227ad2e', 9000000, -1, 0, 0, '01a2cb0d-1628-746f-a8be-b8d72ee70e95');
INSERT INTO public.heddle_server_threads VALUES ('01a2cb0d-1745-7d41-b06a-7e3b8939f47c', 15000000, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2cb0d-195b-787f-ae54-6d4090b23985', 11000000, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2cb0d-19cc-7444-982a-73853394686f', 11000000, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2cb0d-1a18-71c4-81a6-262240fab55f', 10000000, -1, 0, 0, '01a2cb0d-1a22-726f-aa04-ece63bc7d004');
INSERT INTO public.heddle_server_threads VALUES ('01a2cb0d-1a63-7f01-8224-2c64abf41bb2', 10000000, -1, 0, 0, '01a2cb0d-1a6c-7337-abd0-16786358e7b1');
INSERT INTO public.heddle_server_threads VALUES ('01a2cb0d-1a98-7a39-a8f6-ac6d410874d0', 11000000, -1, 0, 0, '01a2cb0d-1aa2-7a53-9ed7-e0d027186538');
INSERT INTO public.heddle_server_threads VALUES ('01a2cb0d-1b45-7664-894b-2cbc8b04f093', 0, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2cb0d-1b8c-754f-a3a0-a7bf2d20357b', 0, -1, 1, 1798703083596339, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2cb0d-1ba2-71b8-9381-c0f3a5c989c6', 0, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2cb0d-1bd0-72ff-a178-6db08a037fa6', 0, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2cb0d-1be4-754e-ab11-164f5ee6b560', 0, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2cb0d-1bef-76b4-99d5-d62cca58847c', 0, -1, 0, 0, '');
INSERT INTO public.heddle_server_versions VALUES ('ae32d86d-3cae-5058-9a14-d13749618cb5', 1, '\x01af8cdc713688daa5e8b5e77d88a9a104d3aaee8aa23aad52d966e81e535a46f5cc4afb3d5c505992b5c067b2a07c2d0f7a7bea7fbfc86be2e9106055856d08698207d66c532a961d7bf0e02cd09c21feff70de8a1ba5259fab4e1b3e099d7faffda89632d9a2ddb8b3a7e6382e4295c797c222229f6a42473555db98b4b4688fa188a58b3103f46e8e2431e09413d623dafd1fe38c083b373c6339f4a6515161af49f84e161b6f561e107face3f8859c6428cc542b975fd1bf6b06b3b24ac1c7f08ce2ba82a6830a62f8a9b843c23de7194b266837633e4fa4392d1d7a3ebe628c87c7cea8da88d50df2cccfd0eb3e760423b5c769c528f613528ca63bafb655bf0851f6313b4a15c1339f20c8f9aaa0fb99fcc94aae6860bf466a3277933440f932996512a1182cf9445757');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (1, 12, 1798702961848746, 1798702963765159, 1798702971957660, '\x4fa62375e6f513dc530b288129133742', '01a2cb0d-14b8-7b23-93ac-a49cfc00e476', 'errand', 'busy', '4e9b07c9-e3ad-4109-896a-88c052754f87');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (6, 6, 1798702963035984, 1798702963120149, NULL, '\x85a874553fe8a2a92d2d3ac2e5807766', '01a2cb0d-195b-787f-ae54-6d4090b23985', 'errand', 'interrupted', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (7, 6, 1798702963148294, 1798702963211688, 1798702973211611, '\xae74c7eea38b6555dbb96e7c11bb786c', '01a2cb0d-19cc-7444-982a-73853394686f', 'errand', 'interrupted', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (3, 5, 1798702962103038, 1798702962133029, 1798702972133029, '\x8ad65a0cedc3c2a621fa6c226b5ab30f', '01a2cb0d-15b7-7052-a0f6-47056d62575e', 'errand', 'busy', '4e9b07c9-e3ad-4109-896a-88c052754f87');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (8, 7, 1798702963224135, 1798702963275906, 1798702973273537, '\xf1c8423328443fa224cffdf71162f01d', '01a2cb0d-1a18-71c4-81a6-262240fab55f', 'errand', 'sleeping', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (4, 5, 1798702962207580, 1798702962359123, 1798702972359123, '\x0be1f795372114165fc053c65d297956', '01a2cb0d-161f-7852-a507-ef2ba227ad2e', 'errand', 'busy', '4e9b07c9-e3ad-4109-896a-88c052754f87');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (5, 7, 1798702962501889, 1798702962615563, NULL, '\x82c39fab561e107defa4fd236182b741', '01a2cb0d-1745-7d41-b06a-7e3b8939f47c', 'errand', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (9, 7, 1798702963300001, 1798702963352291, 4952302963343959, '\x508c095efc46c6ddae53d483cd469f22', '01a2cb0d-1a63-7f01-8224-2c64abf41bb2', 'errand', 'sleeping', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (10, 7, 1798702963352686, 1798702963503841, 1798702963503841, '\xe6ac70a41b30b1a1019812e158528a58', '01a2cb0d-1a98-7a39-a8f6-ac6d410874d0', 'errand', 'busy', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (11, 0, 1798702963525437, 1798702963525437, NULL, '\x65c49c96d9dc68a8f217df15f32eb424', '01a2cb0d-1b45-7664-894b-2cbc8b04f093', '', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (12, 0, 1798702963601154, 1798702963601154, NULL, '\xb718c7ed386ee9579e08bf7fca2f9b7e', '01a2cb0d-1b8c-754f-a3a0-a7bf2d20357b', '', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (13, 0, 1798702963618134, 1798702963618134, NULL, '\x3a7b979fc37df37083c38b3ec5852b28', '01a2cb0d-1ba2-71b8-9381-c0f3a5c989c6', '', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (14, 0, 1798702963664218, 1798702963664218, NULL, '\xee9fe987b70bb536822778154cca5737', '01a2cb0d-1bd0-72ff-a178-6db08a037fa6', '', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (2, 5, 1798702962016189, 1798702963749712, 1798702972022659, '\x2840a69b59f995323a5546cb9696fb42', '01a2cb0d-1560-7296-a25d-863ad029e355', 'errand', 'busy', '4e9b07c9-e3ad-4109-896a-88c052754f87');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (15, 0, 1798702963684363, 1798702963684363, NULL, '\xfdfb3cf78b41e8124f74577f87812d01', '01a2cb0d-1be4-754e-ab11-164f5ee6b560', '', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (16, 0, 1798702963695456, 1798702963695456, NULL, '\xeefbfda561cccdb1ecbeb8addc231b2f', '01a2cb0d-1bef-76b4-99d5-d62cca58847c', '', 'idle', '');
INSERT INTO public.heddle_versions VALUES ('checkpoint', 1);
INSERT INTO public.heddle_versions VALUES ('store', 1);
INSERT INTO public.heddle_versions VALUES ('server', 3);
INSERT INTO public.river_job VALUES (1, 'running', 1, 25, '2026-12-31 07:42:42.337612+00', '2026-12-31 07:42:42.325352+00', NULL, '2026-12-31 07:42:42.325352+00', 1, '{"thread": "01a2cb0d-161f-7852-a507-ef2ba227ad2e"}', '{vm_2026_12_31T07_42_41_722659}', NULL, 'heddle_run', '{"cancel_attempted_at": "2026-12-31T07:42:42.581609276Z"}', 'heddle_6522cf7814f326a7', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (2, 'available', 1, 8, '2026-12-31 07:42:43.028843+00', '2026-12-31 07:42:42.631591+00', NULL, '2026-12-31 07:42:43.958253+00', 1, '{"run": "01a2cb0d-1768-7dc9-932e-16d4c6a42481"}', '{vm_2026_12_31T07_42_42_461555}', '{"{\"at\": \"2026-12-31T07:42:43.034059755Z\", \"error\": \"the receiver answered with status 503\", \"trace\": \"\", \"attempt\": 1}"}', 'heddle_webhook', '{}', 'heddle_webhooks', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (3, 'available', 0, 25, NULL, '2026-12-31 07:42:43.56816+00', NULL, '2026-12-31 07:42:43.56816+00', 1, '{"thread": "01a2cb0d-1b45-7664-894b-2cbc8b04f093"}', NULL, NULL, 'heddle_run', '{}', 'heddle_6522cf7814f326a7', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (4, 'available', 0, 25, NULL, '2026-12-31 07:42:43.609693+00', NULL, '2026-12-31 07:42:43.609693+00', 1, '{"thread": "01a2cb0d-1b8c-754f-a3a0-a7bf2d20357b"}', NULL, NULL, 'heddle_run', '{}', 'heddle_6522cf7814f326a7', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (5, 'available', 0, 25, NULL, '2026-12-31 07:42:43.650043+00', NULL, '2026-12-31 07:42:43.650043+00', 1, '{"thread": "01a2cb0d-1ba2-71b8-9381-c0f3a5c989c6"}', NULL, NULL, 'heddle_run', '{}', 'heddle_6522cf7814f326a7', '{}', NULL, NULL);
INSERT INTO public.river_leader VALUES ('2026-12-31 07:42:41.737023+00', '2026-12-31 07:42:56.737023+00', 'vm_2026_12_31T07_42_41_722659', 'default');
INSERT INTO public.river_migration VALUES ('main', 1, '2026-12-31 07:42:41.605462+00');
INSERT INTO public.river_migration VALUES ('main', 2, '2026-12-31 07:42:41.618231+00');
INSERT INTO public.river_migration VALUES ('main', 3, '2026-12-31 07:42:41.631786+00');
INSERT INTO public.river_migration VALUES ('main', 4, '2026-12-31 07:42:41.646144+00');
INSERT INTO public.river_migration VALUES ('main', 5, '2026-12-31 07:42:41.659942+00');
INSERT INTO public.river_migration VALUES ('main', 6, '2026-12-31 07:42:41.678735+00');
INSERT INTO public.river_migration VALUES ('main', 7, '2026-12-31 07:42:41.691532+00');
INSERT INTO public.river_migration VALUES ('main', 8, '2026-12-31 07:42:41.711428+00');
INSERT INTO public.river_queue VALUES ('heddle_webhooks', '2026-12-31 07:42:41.73089+00', '{}', NULL, '2026-12-31 07:42:42.471539+00');
INSERT INTO public.river_queue VALUES ('heddle_6522cf7814f326a7', '2026-12-31 07:42:41.737606+00', '{}', NULL, '2026-12-31 07:42:42.48232+00');
SELECT pg_catalog.setval('public.heddle_threads_ref_seq', 16, true);
SELECT pg_catalog.setval('public.river_job_id_seq', 5, true);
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
ALTER TABLE ONLY public.heddle_server_crons
    ADD CONSTRAINT heddle_server_crons_thread_fkey FOREIGN KEY (thread) REFERENCES public.heddle_server_threads(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.heddle_server_run_labels
    ADD CONSTRAINT heddle_server_run_labels_run_fkey FOREIGN KEY (run) REFERENCES public.heddle_server_runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.heddle_server_threads
    ADD CONSTRAINT heddle_server_threads_id_fkey FOREIGN KEY (id) REFERENCES public.heddle_threads(id) ON DELETE CASCADE;
