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
INSERT INTO public.heddle_items VALUES (0, 1798285740082850, 1798285740082850, NULL, NULL, '\x616e6e0070726f66696c6500006d65', '\xce8e123ebfb2149542cadad511674da3', '\x02af8cdc7165dc3dda4a219f024a2d44f303ee97e9749aff9d1797318a7952fd15cabbe9117e65351976f33e85681b502a36', NULL);
INSERT INTO public.heddle_items VALUES (0, 1798285740094886, 1798285740094886, NULL, NULL, '\x626f620070726f66696c6500006d65', '\x7b2dc43241efa633413be54a5598120d', '\x02af8cdc7158387984b51bfb55b96ca2ff0251fa56028c26d84ffe7abc72fe49f77002cb431a33b69ef6b81dee25d92e001f', NULL);
INSERT INTO public.heddle_labels VALUES (1, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (1, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (1, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (2, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (2, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (2, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (3, 5665657235613180298, 'meta.__owner__', '"bob"');
INSERT INTO public.heddle_labels VALUES (3, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (3, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (4, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (4, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (4, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (5, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (5, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (5, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (6, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (6, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (6, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (7, 5665657235613180298, 'meta.__owner__', '"bob"');
INSERT INTO public.heddle_labels VALUES (7, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (7, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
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
INSERT INTO public.heddle_labels VALUES (11, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (11, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (12, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (12, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (12, 5665657235613180298, 'meta.__owner__', '"bob"');
INSERT INTO public.heddle_labels VALUES (13, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (13, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (13, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (14, 5665657235613180298, 'meta.__owner__', '"bob"');
INSERT INTO public.heddle_labels VALUES (14, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (14, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (15, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (15, 3614351639482448262, 'meta.graph_id', '"errand"');
INSERT INTO public.heddle_labels VALUES (15, -289659594095680062, 'meta.assistant_id', '"ae32d86d-3cae-5058-9a14-d13749618cb5"');
INSERT INTO public.heddle_labels VALUES (16, -4553611129645057024, 'meta.__owner__', '"ann"');
INSERT INTO public.heddle_labels VALUES (2, 3987417183896465158, 'heddle.cancel.open', 'true');
INSERT INTO public.heddle_labels VALUES (2, 4663336398275712157, 'heddle.cancel.run', '"01a2b22e-c8a1-7b03-9fa3-31002b965cba"');
INSERT INTO public.heddle_labels VALUES (2, -7448667206587235236, 'heddle.cancel', '"7d35484d-905a-415f-abcb-e4b720ffacff"');
INSERT INTO public.heddle_labels VALUES (1, 3987417183896465158, 'heddle.cancel.open', 'true');
INSERT INTO public.heddle_labels VALUES (1, -3371130891041630100, 'heddle.cancel.run', '"01a2b22e-c877-72a8-aa28-a34e50b8a5c8"');
INSERT INTO public.heddle_labels VALUES (1, 7928825818396973404, 'heddle.cancel.rollback', 'true');
INSERT INTO public.heddle_labels VALUES (1, -7448667206587235236, 'heddle.cancel', '"7d35484d-905a-415f-abcb-e4b720ffacff"');
INSERT INTO public.heddle_records VALUES (1, '\x0100eb01', '\x020200011208b10caf8cdc71bfa7137da9b10954acfaf6e5f264f9dcf6035d20d2e170881810cf4112a9d2b9df40cd5a97f0707806e02a788de985149a75ed8d1075fce1f95c04b28f925549adfd237a7ecc79e236bd1a5c37712ac17a81ac4d2213fa37bbde1bda427ec97859ce71e6ab4255f40c3709f3cc9a9a46d50961cc2b2e71e0925cace9f82c358a340fe956baf0906bd626aa920b6532250f4ca49a6387ba2357d4fc54f5aea5f86cb1c071b3564c3f42826c18ef28d967f5a9ce68fcd093da0bf26f06dec738b3691eb041ef29411c8378c72c8c2b23de6ebfc63ee41ec948b9810647a05cf1ba4ec3ce94ffc0f3779029dc40c576a0e06f57bbb81bbc43da54c11555c99d595c56ab8ccfab756ff288c99e6901ab067791717aefd369bef3259b77201085217568799540bc94f6fc70a8a63e20b7544d7d38c9f769a405d1f019928eca9770f5394f8531eb02a01bab6c3fa98c0b9fe40b3cad8a2695b49a404c614e40dbbd89ff04708d');
INSERT INTO public.heddle_records VALUES (1, '\x02198dd0ef0c9678fbf600fe2b7a317299', '\x01020001ebf7b913af8cdc71af15cc415f9737366a6c56000e9078b70d110b4d9333ae631955865ecf8b18');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb02', '\x01020001861fb345af8cdc7157cb96181bf9850439c608f28c0fe7e0f9f2715dfeb8fc96f4a7b3bdaedffb23979ab8d78cba3b89c9cdefb883ddb8d41ac1a6e7afc0730952f1ed0161456ffda84e51dc11ea066a4f097811940511efe986695131886368e1e6c56a183944dc5881bb3ec928344b5c1a6ad7b44f7a303b26ee18b379f438');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb03', '\x01020001488461ceaf8cdc718e7416d57c8dddc204e4607cb97297bd001e76ac4154cc8ccb5ac0f147416e632998d8bb8dd75074c128c8af15a5339df160727b9dabf0bced22d91223dd18845e188553450db8db742ea06e7163cd2037e9be28fb557c42ff8fe965e8b07ff331e699ba5fb6a0031fe09032c8866be79779ce0919c600b2cf38998b7dee8c75e1fc7bab2286246d197c8ef44b618209fef63384389c50d04159');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb04', '\x010200011bbb8734af8cdc715b33d954e86aa5e1aff6ff9cd1d9da457c53d7b9f7ea96e1f647889e9d4b3fad314bf547e1a70be08787c9b7fbbd0a250e13adff4a7e84276fd7619dd2fdbcc3bdaa597eb8a8bb3548a8555f0d8b17e2fa58339d57222c9367922274aba862c9b33ee0c64c53ed881bbab9dd758b25aace20c1541ea270fa363890908d3570f83f26f89a8b2b0f6df3a1f78ed14973e50427fa912e825f8cb7008bac439858b8b4143e4067ccacbd53432c2f85ade33df3c05d17995e48b800658c82b4ec8962861471da6ae44d246f1e5835a963a01c9f1337fac6944506f22e79e7bae15b18e30646d916880ca061a197107b93225313b963d2d1cdad1f1012c19acbdebe36224e171e6261a7190dee8306378311f7d484986d0896f23b11c4100b650643165f6a86c49bff78776732');
INSERT INTO public.heddle_records VALUES (1, '\x0500f80400f305', '\x01020001f997f5cdaf8cdc71d5a65fef01f2b2755881f4bead636afde65c34d9f61dcec2f129f5fb068f09e6de43d181937ad6021eca4738d7881b11bb09b1f0da7873f4661be2b3a0b6fa14f0bcf3eba945f7dd5a14d6ba5d');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb06', '\x010200019a36454aaf8cdc71358cb45a228f4692ef8e5dc89705df0f80b5a6cedb1abd046a40c5d509d7fa13f26f6d8d17c0210787708e73f7b45f0b95afba8f7d3ff1d5c96f45954e6b615624fd50368afcc240d8e4eedbcbf4ac2f21cc29dd19aa07e8aa2adb9d370f7179c4d573be908bf6eef85426389536e836d8de73907ce26c4a937cdb31ce88');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb07', '\x010200011a3f9b74af8cdc7135d85ff4b264f13dc412bb2d04f8af915a7a5fa0e3284924cf2482c715f438cb886986cf14d93dacd9e9fdd3d06fc9d46f3fa28dc143219f13cf892f2cbd7fe6b1c5a070c5283c735e53f81dd0d3e11d3e37d9acb3b30ccd04d33bed2ae38f70510ec37077d01041ed32469d097995731610c25684');
INSERT INTO public.heddle_records VALUES (1, '\x0100eb08', '\x0202000123d87004af8cdc71d7d56d29a4b513af847f7a7e2521b30822bd83770c4c0f3995fa48bbd6dab58a0be8f610448c27dbd09d58723ad46a47391fd7855a899f1071f797bc49a6b434c160fdd8cdaba2182a93e4650c1a8f08f48febe73f988ffc574711bb61fed16c562628ef9be0797fb002d190dc4d87226c5d6b0a3713237bcef86b72013928261a5297d6adb20cf0d38d5f3b1e62fcd8c69bc11e540240b185b7c756b79196928a6aade383af3575e627d30d391a6356ba95f36bf00f914e4a78ba10e622a810e16a734621db96bfd9b90a16ad5f08755a657e28c1ff67828bf307566f79f6ffa21820f670d94ff189de83401b69bfd25f4b9112a699cde41176f93925be013648faea9ee057d67a5924098d23bdcdae3ff37a47bf1036a31661badd5630efe72afe8fc80d75b2288ca432cef2de2d6a4a0894df77137b4859b26df478534cd3f80c8f90413525e62b771dc0c02fab74994fdf22b5aff9dbde68fdc704c33e222d10aa4e');
INSERT INTO public.heddle_records VALUES (1, '\x021000fee77edfbcdbc172f5525c5dc4e0', '\x0102000188a65f3daf8cdc71f3d1f1dc3accce2d1f9e933b04a26fd4070e9240058d1538da962277a1d839');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb09', '\x010200019bd653ecaf8cdc71649864bf4ead9f2bb8508a5e88a637136c73f26ccf6d6492f665848c85a6cbef665a860ff747db2b2dd34903f253c69e667110cafa2bf3a2c471d9111e0677fc96a9130d7125d7eb86f1eecd1387e7bb6c39e6b69efe91fa19');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb0a', '\x01020001b23e273faf8cdc71c42882ac995c67c85c41f1728b51da6f733e814d266b924e7da54922b6893f430108b21d8be269b191419025262b3073e4c2762a208402afd9a37fad5813c30609494d1c446dcd9ecc817caac9fe0dc3b9aa737f56b3420fdeae2bf50592c1a578b30215d01bdc468e027cd410e0d7fd4d4c140d81594de25aee2d702e8536d45f43d1d2a1d17679b73a8525ebd34377c8b388f0758b7e26');
INSERT INTO public.heddle_records VALUES (1, '\x0600eb0b', '\x01020001ee876c55af8cdc711c640d0f4268d4077630024b97abe44dec86b7df602b9aaf44b43e9d6b048d98685a6fa99582ab0b99a37ac57e7ec172fe4b0c740a65bb0591f14f7fda3d42c5615d053986e397e1a39cb9ac27bb6c8e15d2178da289e75072fe0bb8c6bff0c1d4fb1e56eb7762edbd9a9b1e0380ce4e177eec01a9b0eb906fd76bf8816d2ca7289c47b9f8108872434d337ba1df8bfa4d2b8f2c2d5e132dca7a706d06c387f516e7c496f5df2ef2f1aacd30e0928c25b608acf3ecabbd877fbf28cfe085c12af12dc6717b3cba654398b4197cbfdff58f516ddde535e5981655ec4bef1284be91725f303b5ab7e1684c2cd643c2cead0b1582809e84305df9eeb6123a47aba457b53ad620ce0f86d4cc420e2edcdd1e');
INSERT INTO public.heddle_records VALUES (1, '\x0500f80b00f30c', '\x0102000170cad1c9af8cdc711c814ecaf22cf881455b6f1efb57a22239b028bfeb2ce8a4b1a8556e7c4d522baa5e0ff0c1d1118fe0fa12efe1a639fdceea4698a9b314f18e070c3b8bfffa5de1bbe77a9901ff78d58c8bac72');
INSERT INTO public.heddle_records VALUES (2, '\x0100eb01', '\x020200013996e96caf8cdc715224b70c8f9beed26ca87ad7e708d7a9be33b2d220f68c046a237719b2abcacbe271c45e71a872e7a9f1d8537871396a44538ab356367fa9ed4d74c0b20f3937212a00f1ad8a03433dcb66c11a1e0dacbb9610b55a956eb4e343c593cc6f7e073df0ddb51a238230f03dc2630f022a8263bf4e9f2cc42ede233a6c524c7982cd45b91c8bf5de4642b8318cf51083fda7c89f1b745b12e6388b88f79565e6d3166bf8b50898000661ba92678c409078f6b6710e9284fb38330306b154c07a03a441d45bfb7374073c18b794faf7263a8f4945f42bc0a270a78e17a6ffc8515deaebf0dd3040572ebe17fb1b698644f13e84bac0dba6a3fd77c2c92524b2974b29dfb081628d1902c580f4fec2493b3906843408d472e156210dc9f078bf3deb2f5c64270a6ee899b4cd2aeeecc4dbdbd33cc9c8f69d5bed8f5a941ac2345e37b843e5d646bfe1fa536f7601bcd093f6d051eaf911e776a2c68424fd719432e82a61a216de');
INSERT INTO public.heddle_records VALUES (2, '\x026f4e8fd909c5c552721d2f40f0d8e2', '\x0102000187eccd19af8cdc717e6e9990eefe8a3ac37c3337dfebc867319e4c5d35c9884a7a96ac6e50cc41');
INSERT INTO public.heddle_records VALUES (2, '\x0600eb02', '\x01020001afbe5251af8cdc71f4eba9c33f8408d0261116aef563c80b6d84ddf578632e579a90c0d16dd202c2e948a1331e5320642d3ba6909d8ebbd805a6ad0092c997e946c8d20fd5ea699af4346a2cfee4b5b342812fca57dee4673010bdfe87cceea2ca3c03f1d8dd072c6f3e8c855866b4f0abedd3e244a132699582a1eb350d7b9e');
INSERT INTO public.heddle_records VALUES (2, '\x0600eb03', '\x010200010dd5a420af8cdc71a7352dd6008e8fea0da718ae14515922e2cf9123b2fe89ce222258ec0143a085703784f9a867970a0af4f215fbe7a7b3fd29dfa2c9467b43a4ab8379f493f827347e9784acb4b61bff6d56de187847db9886d03d2d4922bf10b82c3f6332c69794dcfb15cafef21da8a607a40a1bd2b0f48780233087e7c9faa4485f32af70f5228348b6907fe9a9de2620fff0a9109fab72b146');
INSERT INTO public.heddle_records VALUES (2, '\x0600eb04', '\x010200015803df08af8cdc71f07a606b9b627cb4a6a638199bed6957654b5f3f3bf1825e6fee2740c5f3c9aa3db9f51ca528127d964b5bb8dcbc16a9319b50350271dce5d7e448a232b74914b1e39fde228adacd6d179261ffd2149b121f07ce1b7de65e4def176481bf01bfadf07146e11f17ff6537b241ad6ae02335480d994e78f162ab8b88d8e456c1fb2d1c1b38b754ff78c090ec9d72f904a2610b3d07e561f5f2268e53d816c9405f4cb37aa19f3424e4b8f8585262d584e5fe5b62989a119fa6b185906f981f760cd928b43588f7cb770aa4ff43cb53269d70633b2fb2c893a854988570e8b5d444bf673beb71c5e1bd8a85100e1be80872b46da73f96d6640b7afe9107f2f5c533a85891585a876406d718d492b9eda0262aa20bf87d47580ddeeac15ffb9624b1');
INSERT INTO public.heddle_records VALUES (2, '\x0500f80400f305', '\x01020001efe79bf0af8cdc71cde5f33bfbc408974e18f90b18dfe9eea198875cddbd3cb090a574c4a4073cc7c67fd6beb6df6c0d1c69e49ce48ac36e0edd4d86968196f08c106b33d61999603095d9bb8f2f51c74571f3ba21');
INSERT INTO public.heddle_records VALUES (3, '\x0100eb01', '\x0202000129d30cb6af8cdc712e3525bf752ebcd35b34d079fc0dc401f55a9863de3a7f5ebbdfec41c0ed700168c7f9e516a0a2ae04574c6f415924421a1d16575f00c9cdbbfdc3978b59a0a2ce67c0b7b7fd7a444bd35362021876b045eb3940a1ebe50666314267e22b4283c4e4b26c4bd8b4c5d642759a7181b5bf3902cfff16a0a8398ca8c5d36cdab56bf1deb1ffee128cc6788c9fd7d3a23130a974564142ad9e2fe00388ce81d466672152e664c1a554daa236fc97c75dd41fd999ac7d03c288c66b18e9aaaaf8bba8a907d3a25a24f2d5cd76c1977ce474be4449099f547576b727c2e84ce4202cb866523f4346a7c1bb3d064495484fa16217dd0958fb6c49b3f24f598f1598490963b3ec3166904ce2e71e0f313d7b1f1df116f00ce11ad3f19bfb5a07f71137eb47d4ce6fa8e0780c77815304bb83b2b87163b7c63cea29178ae40f9f44e50a72190e5750470d5c6442abdbf3c076970c862a1990e88db7643b39ab9e1ece3d0e20a86593');
INSERT INTO public.heddle_records VALUES (3, '\x029167cf9d5820e225f84714e294044a', '\x01020001c2a14445af8cdc713299cd1554699798dd529dd9fc5601156c209567fa6f7eba186c33e18d038d');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb02', '\x010200016ceda102af8cdc7113a358a951bbc1664be84bd465d6bb818631657b80a60e3c90b7c192043e76326e0cc66d4da58f730820f802b8ee9f3fdad2bc0a5b8513648df1ad8880ca3a42862af4f405b1ba88e14c446653bb9b35a1b79aac193073d6b6d4ced0cc021277f76b0a8d17ec7c6a0e69367e4b066639fa3979b09b5f1a15');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb03', '\x01020001a1ff6022af8cdc71594ec524b044cbaee016fc3eefd4ee0d535bad7020576e2cc7d3f534c3bee9c5317ce569e45622519a7ec065c7642967d3bb6401a74e18f451d1c7ea8227b679d612da694157cba4a37a757aba6b2f1922b987817ab369af603ccb48ced6ebc985ddee8226bb384c90f90bb2d51e5629cdc50ea8d3776456677e828ba25a6cccc2e2507d06a33b65ba11da7a78c9ad96bb');
INSERT INTO public.heddle_records VALUES (3, '\x0600eb04', '\x010200011eed0795af8cdc7156823a80183459ffb3547cf069b29c27446648dd257c12d2f17895a3f75bfe6b7c426faeb55d9c739355b429474a68aa8e006cf7f9aad0393d0d1ba8fd8e0b2b39cce8b591d0a20da9962de8915918296cc317e25266831670a91caee5b5cbd59d72b6c004d449c4ca9bf589081941327b7ca67f7d7b28474166a2165ad49b5c5dfaa262b97f31106657c615841c27e0dec4b9b78a6e584c6beef8728048b6ad68b21a4cb83032f29356ae6471169bd84b5233b0bb6bc89fab23d91d8979f5d6eaf2720c90db3b6c597dbaff1117a9a7a17c6cc62db846dc930f1e51360a77b1f213c55919bee024d23a8fea36a589d45674beba7579457be742c1d8ae7e72f28ecf2add601b7dd71ab797d37b1dbe97365443f0d06f9c4c5cb1e73e1e');
INSERT INTO public.heddle_records VALUES (3, '\x0500f80400f305', '\x01020001498605a0af8cdc7156debff53426e4447c26a3862d8a949065295941851fbf8ccd73dc21e1cb189e0b4c6344491fa96544d8a528409ae82e32fced33ac701810f27f434b4f15a2b46aeea5a5d197c8b50f27eb2ed4');
INSERT INTO public.heddle_records VALUES (4, '\x0100eb01', '\x020200018de28907af8cdc71ed7d78231d5a545a2a4b58cc1efda3b5a8953d4786e316f85fff9400f4b30c0681782f6039354d6b86a0a398b2dda4c2ebbcbf8e0ae6d10d78b566b9d7b5421ad70ff45348de7ee7cbd72451187c76ccdcaa30ef8e27fd1190166514cced0bcb48998f88bc2659fa2b6022c132881f02694dbac87895b017fb129867531221ca6cc99e80278b420f397783744c87d3aecb28b26283fd9741c2cbb3c92195464d3875b0535e0a08c9510e3bf7d79555df493f4cabc1a69e40986578d732258ac5092220292ec2f7f96e737b3b7e7ddee0a427d28b004eceedfeae298e058c6cae755c24e85e5c564a928855b0531d984fae4061d6ca0c83df49976b4c47f78d441f539d650f419f20d8b1f1c9af2dd5cf44b62022e881f1e0aa5e42510dda34c549d591f519cb25509b0f462569a0d11f88b0a6ab4d700abdd4e4208a38edf1a586db738b5300e56286e2752d83e0e9a980737dd983c825ef6a9e8b7236b1b184b1e53608');
INSERT INTO public.heddle_records VALUES (4, '\x022c61cfdbecfc8d28d9853e9448da7d', '\x0102000129a35f08af8cdc711f83530a3a21a17b8983edd2fbcfb60c26bbd842b3ee738bbebe087e395ec9');
INSERT INTO public.heddle_records VALUES (4, '\x0600eb02', '\x01020001c8308e50af8cdc7100a49f87954ca396b3d1c9ff920d246e32148a9b081166863c0f14be105e0aba60bd25f687c7d87da93c63e3bc81708b039457728b8ed6adb3f21a3397e7af09c83b653bca332ea5eee76f4e2509572644a9dee021a380cc3cea00cbc81b320f02c5792e6ef384c8629f90239c00ea7ad8f6ad3c96f9c2d2');
INSERT INTO public.heddle_records VALUES (4, '\x0600eb03', '\x0102000143249c86af8cdc712fcaa3fa5c05b9c2b9f6760f5bb2b4e1142e874671c2e0168d041b4b65aa5a8d5e2df3c5de5df0f745e29d3fb4598d8f7b6eb610586eed250e6dc8668ff208e94c78213d24816ee34b3745f05e73004ca9988970003e7038ab076b3b779cb4dba9999ba83482e69afeff39edb3e9dc4f4f140a33d7214a3fce9eff46b83cb2409c3fcb7b02970a70a614a99d0fbb7189fc83f4da474ac24233f25641c4367bed');
INSERT INTO public.heddle_records VALUES (4, '\x0600eb04', '\x0102000195a21f7daf8cdc71ec3764a42759f9f61bb343456057e4ec69e44a5051131165d54c183b007a91299ebb77e6e7c1da7245e0aafbfb6676fcea2ce75cbdb42dba4f42df353ca407a0fe96491bfcd6703b9a35280e3a009ffc55be7b6705b93263219ed6a36696caef93f5407c4b9b5fe0abbd389cb7cc5cb541e1b823c0e628dd5ae86ec97b60316da9de5166fdbfb53217685c6c2971dfb1d77d3375d99097ad0a68071653fcae05d8a2982bd9f138b5d0bc3d8545a7388315398d21f44c37144671095084dbf081cdd4ae45109b42d9ef9d601f70e5251a9bac9855623fbe8d87b80c60f200c9fa98dc1ac0624778ddcfe32397670267c43309f114703f3ea210651d5e9b38f06d69cac3e3dfe1d0f213099ebd990bafe3291abca9dad61a83f84373d9764c955900ff65b016ca665e533f481b');
INSERT INTO public.heddle_records VALUES (4, '\x0500f80400f305', '\x01020001a97d7342af8cdc71d7ce8bf02ca4240f87a8dc2c5f082b675f68ce3e8a25dd078621117ef009d53158395b296c1ed23e39e269a58553e9bdea1eac5828361b9c73e92086e8cd03dd4d6a7f26597757cdedd965dd4d');
INSERT INTO public.heddle_records VALUES (5, '\x0100eb01', '\x0202000196d028e2af8cdc7150431005ec7cf374a9a718728606979ee9e88bebfdd86fdfae1b031e9b010596ee7deb787ab0299f237b28cf9f73a33b821432464e9eb9cfc5957edb90cedf86fb799b1cab2d94470990c2f7af2fab54d55baa694915bfec741260a44310b769ef089aef4a3b098fc6147822d82c2eadf3421a557721aacee4c71af1580e8eaf78b252c9355246984fceee56f2562dc1b4d0e1f46d5122a0d00e71a226ae986b82272e2d1009bb23492a8c8f99e1b740ac0bdedd93c02ac30b3edaaa7b7c6b0231b7d56c6fec01dab2d2e19ab2410d3c69d7b8207070633852e88097cd70f11498ce1e4ef5a825222c684624bd6108892d2ea527a2de027fddbad6e552a20b5069405466b6e2ce09d337147e4fad76043aaf292098ae1cae0981666f36d6eda26c053b07c2904f5c8e43026fde0a7af8806559831b42d87845cc153a9c1963253f1f1935ffcb3ff66727c9d09ef0efe8a1e1c17ec52255ef7060b72e7decd08628cff404');
INSERT INTO public.heddle_records VALUES (5, '\x02c429b2018703528f21b7b28523d813', '\x010200010b161421af8cdc71f62b9ade57c206f12d4826dd6b5872735f1ccd8a1c4b6ec1a1af6cbfb40695');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb02', '\x010200016741306caf8cdc711d0a4938264802431728fa47dc83fecd89a72cbfd00fa2bce664ca439edae855583a20aaeaa89f263ea8d4bd1762d16698fcd5cb8c09ba4d70cc61ab2a47571b767d0dfac57a4d0fef292488b83ecda4685129a4f395983459e8551e81b9be04edec3c8c61ecd8a665d082af05b514005a46fab5525eec22');
INSERT INTO public.heddle_records VALUES (10, '\x028361fa1771331f7743cf4f5c4f184f', '\x01020001a87208adaf8cdc71f12e52eb75dd73f9573ad6476fe1d8484deeae85cb8ee9116322c040bde975');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb03', '\x0102000168c83810af8cdc71571fca0d1933af89e969da8c0d6c85225ec538b22715636baf0e967ef3ba7d443dcdbd3e519565515f2701fdab80279629a6e6f93c5b3b51dd2e087664f83fab113692ecd4f62316491e64fa47136a4cc35312e76c3dcd1318a77b4c4ce8f568adfbb157baf11747b0dd6a9016182d66c9723e51b7b72d68459b67080719656b47eaa0e0d167b9e7d5f85259');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb04', '\x0102000141359c46af8cdc713d2d90dbbec9f3889d1b5b32729973a01c571ac3c25b5047590e14921af3ed6502a8a7a95f63feece9b48a68b5f671670e44eaf9e4c32622bb166ad4746532cc986febf48c4fc075545c87adfceef266edaab58acb0dba665be7b5f99d2539fd03ec0653678fbb5b789f93b8c80119128fa598983da760c31c80fd1f306a2a63ae414e9bfacf24f6e30356d4e99cd43bbe877851ed93096186c3181344cfe57513e4beff654b41405339cbfd5231c2b951e50303cc4facea1171fbfbc310b594a5cc560fd63f8a3b7d14827f12424bec9295215f012de6504ccbbd735e1c4f802b1c72944bedc3cf93db34ff213ae2fca0afccdc033d9f08f89d9a8a8a16e4d1c8e172ed8511f3529d461ef59d387e0c994719cc6fe6b7fd4209df33');
INSERT INTO public.heddle_records VALUES (5, '\x0500f80400f305', '\x0102000157a978fcaf8cdc714cf44c1a6227f8fce3fc0f20890e4bb7b8eaba36586584c93ecbb9981bffe69351d05649bdb6c38b258a476cca069d1a9b366881ad9da4890ca540225e0c0afe94b8b1b9565c2dccda21be5036');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb06', '\x01020001de072cb9af8cdc71a287fe7681cf7477dbd6c68d1ce415ce3984e16a3837fc2bb7da0d0ee9f41d254e700683d25d376f048a8f6a4003daa7fab4f8d5f76ad13f9fbeab805fb3d615776152a6ae62055e6fe4e564ea549ce5f1fa78421f47f49fee80364f5e445a16654d9da3b1524a0479ea2a17f02a9ebb597bf5f58426a4dd5a84784fb891');
INSERT INTO public.heddle_records VALUES (5, '\x0600eb07', '\x0102000150bd355caf8cdc71decf414e3fcc26c583fb79b60083a22b47a822e81fd3be87731d9daaba252132bea9ebe4f1c3b6b93c788757f8647426242de7276898024ae556ae97dfd7aef8a38bcb71eb2f7c90cca22d5a89e287b9df7e73b1759e683d3236d7f2585485908a8405e71a96eb73792223ca1dc44f11fc034eec12');
INSERT INTO public.heddle_records VALUES (6, '\x0100eb01', '\x0202000146f4e8ecaf8cdc711e14496f31cbc72c4c4492ee49e34840c4d855c7b4705b6d933b3573eca9bdcfb5070e617edc1b3417896df0d29eb3db987ec777c449ba7acfcd8d463ef40104c44b3d2d151d4bd601a90a3cfce2909374f90cf85af3bc367a010949e4e309c16acb466c32e1faac5091cb3cab121862f3c0d5596db79bdda2ba06d87a8700f613785b1c6b50b337aff821d4a9864cde2167f047528312b83d550f5fafe48b47dc3c8e81de80ae1d4761d64dac1d18822b012522d9e032a05c2c0d7713bb95d17ae7341239cba57abb71f7394afe260e6b70799c0b36435e2c1c992cb3975f77f598bf673f6dfa9f7ebebbad01f68043f5e47ff18eb30fe51e2073a7db103da35004a6bd6a9f6abd4d83815ba64049bc7354885f90a2425afd89b1b718f2b2baa05f348a58a566c26e883e29b718f4bcbb7942dc9bbb766cca6d0b80a9a7167a6adbd79bdb534730be0deb3bcd38b30e4b75a046e7f4b10a3fed62bc498c44071a5891b5');
INSERT INTO public.heddle_records VALUES (6, '\x02c1b0c91de460611aedc7a4e1ec048e', '\x01020001dae2e9c3af8cdc71d5d7fc564ec45adb5ee6a1ab0726d5e460b6a3f865b437ebc3399901cacda7');
INSERT INTO public.heddle_records VALUES (6, '\x0600eb02', '\x010200019aba511baf8cdc71bfcaaeb48327953640c8805dfbe97cef03b25ce796f1e4eef0ac904b554bb83140d1155eb72e03b09d831892694741be477cc3d69d7ed47245419232e3fc054e8096161ec4ae08d2ff38023a4969cb888f63ced0f3bd3684e73aa0f845ac91e311ef64863ab6a82ac8a8675b5dafda508f4575da511b02e7');
INSERT INTO public.heddle_records VALUES (6, '\x0600eb03', '\x01020001df9cbeb6af8cdc712ed4db25d9764a44fd8091ff4d51d7e95a200df4aaa9ca8feb6275dc0d457c16f1cd20d5f23b993e58e3aa06e6eff718097fe0be4fe7dde62b3efd2654e33ace73f60dbfa6c3f159bc8e6b95bca1c46aa768ee5e75a3abcb6b88d56a07af22c3cd96012c4131d441c988b4ed2a2b0f4a08f0e87eb429139fe7dfa6e05b8b5e42392dec4432ad2d093b3c65e66bd6b5c4');
INSERT INTO public.heddle_records VALUES (6, '\x0600eb04', '\x0102000106405bd5af8cdc7193312ddf12cb8e46e8a5d76252e6fc780d7d8f0975a5ea75ee9341165eab8bf52e6bf9ce1d77600702239c840396c0bfe2ea8943f102a9c3a02ddccee51a16ce565a3c4a7d8e2a7b3e90dc3a23202121ee3e0552b06f565cd77915801c3f4c7e74c6dfd7d0d4215951f15ee86cb23cd1c4360d178ca8304993e5c7020a5e3b3ab9df826610bfbb54771bf4158757c2945f133705bd88fe833e1e05d2a1d1dc059f745a2f80d1aa4dae2cd3b8e6639aa340a1c968e0c87c2acdd4ca0430e6661e622a023ecc1d36232f252441b814dd4f8a92329e08d46b163996e5bb4935720b2d20a757fc69001b2f125f384bdfeb18c0aa7ff14c6e0625e516e52cbe20d733b94cbe875c109861e2e459ad158903f0f0dd9f9bf608ad53e31dd3dedf');
INSERT INTO public.heddle_records VALUES (6, '\x0500f80400f305', '\x0102000183ddc44aaf8cdc715ebd77a1c63a8c96cf63954f2557489fbd191a24988e954c49c6d635d8d1aa7fe59392ed52116401270049a2d783df5402015fc58918e2801287a450cbc0b22b58d2b4976a7eec00f29f528f70');
INSERT INTO public.heddle_records VALUES (6, '\x0500f80400f306', '\x010200014b086459af8cdc71f11cbbc81ccb089dcec2b3e03b278dc80be4579640f694e1f22f49e563cb63cba857ce5808a3fac33136925163fbe2f1637b90dcd8a99564ef616d10ef7023a07794cdc0258c6783c3e7be3d2d59e1aa0e29b963e889b9a49303b2cec3cf1463f06d2fefd0ce2dc9d3c50335257e6704d7d67e37a0b9670c53798275fb3428c76ba99a623c42dbf682d1259c71785e68');
INSERT INTO public.heddle_records VALUES (7, '\x0100eb01', '\x020200018febe113af8cdc710079de5eb88d30517ac81dcc34df5a44b9c9cb1fe0cdb8914daaa5e65a0ed502b965a0fae966882bac436ca061a673dfafc61e8d69c9f7899317662d64b2497cd377c32b71ecb4c69ed4dcba50c328832ec25065274956059ce96202851841570182409118a5932e38ca3874cc8fe05cbb579facd559e0e256a45fc2ea5d99d4bbfb32b4f6d2847e6b2888cf4017976b762fe00ef7b9f03f2eb16f9ed8bed4a8d147f91007be2a204249ec28ee899a327c64e124980b979979a9552f918a658d116d34a45da4de69df8e37f2bd73fe117ab196adf04c4648414abfaae55440713d2d464689d2086d98699937441b75a4c278b399d81cb3de06f615e81131a1551ff6331d9ad475aca4f10daeb937bba68ae239f0acfc51793ba79ef0d79bc380f8bc12be02e49b978532c507aeffb11e4cf8195df48c4861770bdb627c808863c292076a51897d6d97994f2d548499ace41ca30759b3ba12fcb573e82ead9edbc0eb169c');
INSERT INTO public.heddle_records VALUES (7, '\x02207782b13e6408c65db94592769fd6', '\x01020001b3eb015aaf8cdc717d8f086e5c7704ad0bc57c7b5cc1311f645cbfc68d62b46e1996a6b6093a73');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb02', '\x0102000122840b5faf8cdc7159fe3ef55999fac5ac2c672491b769a6e8cc6446231e72669c101d3ecb9d9728754b3c330a59e15e109fd4a959990fb45c9370a2db11a40efa2c041105ca07b9600429fb53f4f910b7632c5ff8e0640a71d7c3d305a0f4c7380739e413586c7e94238573c1b49bccd2dc8db54d8450e2b16926deb83f1f21');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb03', '\x01020001bf686da2af8cdc7157122ab7c26ca096c94536fca2fd5826b870b834c9d3becec1e85433bc9e86ebfc458bc14a58e30d53195dc36ec1725d6a731f21b5766b0831fb70415d43b5cd26572d2b6416670844b5a23a6fe54eb645a2d92d0bcfb1daad310130a04fedcd0c141153a0461cef6bdcda2271a42133e405b1d14860b829aba5ee3ea2b37b854dbc10c585ffef33df592638870c76ca3111bffcfc9ead563f8daadf111fdf67632b');
INSERT INTO public.heddle_records VALUES (7, '\x0600eb04', '\x0102000105200692af8cdc714c66b7be5a4d43dc3b3e703cf3f2e1291285689c530877a4674b697a681c8167d767ac1b6ffe7f117774fa0c57406e43013b0b13e9a1caf62ac737b09ab33bd487eb27e3c4c0cb06123686413938535a7d06f232b06ffea0a30e28bd829089ba9c879bd9d03cbb4307f58abdc7f5f41c7b9a97f10aff22caf8b4f655cb1c334a849270573d42d4920ba5c6fc0fe7ed47a6d9d167e90e9b35ce8f660434b86b580efb04930654bf9337de1d6d7adb9ea1e7da4508e920a9b17a863836495c4d7d4753a10e800b465d97485d25f6c2f4df2ee5f55cd2bcb7062e2c080d553e609aee1517cba8e8c3895d57ba1b2a121c4dd06d7e3e2081c9ab88141540d7e27b96131c8fa84b575eb464ef119f1f5e302d38109fba637fd2bdc862dea64c84b1ce7300c35c86f4f78b');
INSERT INTO public.heddle_records VALUES (7, '\x0500f80400f305', '\x01020001dd336992af8cdc71556324be5026fc4ab4bf7d4697c16f3b7956a4a251b8d38108eb1421ae34bd45d2f73f96618ccd0da7ef38d12f71bdf018a061ccafc1dc262a18eec781dc8d7505a56cb78c98f2bb23e2a1d95d');
INSERT INTO public.heddle_records VALUES (7, '\x0500f80400f306', '\x0102000103c1b522af8cdc718f04dcd9c26903d50177a43b48384b2074d8df1942354dc0fe8ecac8a8de160f970dfdf972cf9ae6db9a869a902bad3e83880096434087df837fe51a30f639c34680ea4e776bdbb0aeb82800fae7d1fc0b369572a19efd0dc337d9582752ce847ca1e9b02e5ced6f334682d4a66745fbc77d2dd8cce1755fcb3c5c0211cad02e6863d48451704ea888d6deb15cb2483cf8f77d7369abda283f3092823f69cc8148d94f8ee1d9');
INSERT INTO public.heddle_records VALUES (8, '\x0100eb01', '\x02020001ac758278af8cdc71d79f3a2028369566116689079ad7436f3ef4411080b0a5d79bacb02fc72839910947dc22eb45a88741aabd2ea5b73721ce471d0326a48c4c2a6538e7a2a753bacad41194aff3b612d77ea4433cd4d830dd79175f5f4679b3e24d2689fedc173caefc3328f0108d298cca3dee2650c0fce556ec9f20b55d3e57fd33b05299a7c4916d407b7e62bcc5c49dadb4504342974f3ef7273cd319fb627f4aed77a1ee5ddc3a7b3e57a644805e43ef5030a9784c31ec53437659c2b6bdac70a29b49d11487bccc0b65d64a89aee461e5e533aa75b9ad71c73dabcb9109bf98f1bfece725e0d327debce5bf2214e1fdce48d4f960afc01ea16f3e8799f8bbfd6ef281599ab708ff35e4714a602039cc4958ad002feb3ff760cb0f1f30071681c4f01593491f3ea92bdf7ea7efd82de9af0ad65b19f81de9a883eb99169dec25360f2f9f9e38b6d17df28f6869a0ed2acbfe8d286bab337cb0dd0b74cfd0aa84f21bf92923835fefff');
INSERT INTO public.heddle_records VALUES (8, '\x02ce23d7bb8aa87619664076e77564c7', '\x01020001fba5190eaf8cdc71169d2665369be024384ade011dec0ba4863aa4ba3a5c0ea75a300b7b04f731');
INSERT INTO public.heddle_records VALUES (8, '\x0600eb02', '\x01020001911c5e86af8cdc7106313e62a6ee768221f5e9cc2c0b336e7b3416ab627946a32031dffdc1b57dc2ac5deff2f4b920c032eea5f1c81927d9db2d212fe7a79ca2a2d7b98ea09b2089468650b8a251962b09a9c2c823bdb92f64dc802ce5a1bcdac92550c614d693a34bcf9fa92516c7e7f67b0b09f45f248ceb0d3ea73967910f');
INSERT INTO public.heddle_records VALUES (8, '\x0600eb03', '\x010200019eb6bb0caf8cdc7195dd4cdcbddaaa4c5beb04c668fb68a253d9798b171ad25ad9b55f27548f1514319c6543f33f118cbe4700806cc2feb852f2833d8bf221de821c18c4d0de5a4c90ebfd99681569505fd78c32e98c997ca35e0277e9b940ef039550f65152ac18f45dadda6d51cb9361b307652c892233bc2f1af1070baa43420550f78abdc8bb20ab7f37c90d389d6fc5e84f147dc14ebe4bf519');
INSERT INTO public.heddle_records VALUES (8, '\x0600eb04', '\x010200015fe47daaaf8cdc71e33a75a0b6b539b05b6b6d3abd0122c2f0087f0d069d9af2dcf815a8f142379668a946ddda9b5b0b4dc5c8cc302acfd3c2d2994b927cdeca716a192ca7eac5103a9a463d897830a1fb5b37435ba73df7f8ef980eaa1fce20be510902c109f6a7aa981d73654da5ad6feb06a8d68de6f8c846a0e385f5d506a3840641f6df9b2de1f5751d5c0b6d850079aac0c63eed814e3e08be6ef8af0a64c7b04c476011d2aacec152750a3216507f400cdf4298ac97e440d6c1517d28482133955a6b3fb3404e0b2e88521970e5c29cfe8d3f01e476835309169998781808d41b8c2e6540b44b288140c6385b66e3f889b9063f704f06c6ef793b28409e2ec6aad5d9d060985456b30668ffbd26b22ab66d24f489d5a369b7a081b49a548b03ccff01b7');
INSERT INTO public.heddle_records VALUES (8, '\x0500f80400f305', '\x0102000147ebf34caf8cdc714790a7ef9c6136222954c64afb7eefcaca66184d810027c4c925ec51fe178710ba0f544a718a3948a08091f2d326627e3f9ac1093b2c4c51eb28812a34086b749c5f9758aea186be98ec56d9cf');
INSERT INTO public.heddle_records VALUES (8, '\x0500f80400f306', '\x010200019214848aaf8cdc713d328bb1b8a5abf8faed0677a23e08c0c471427ce05f14d879726379e40ced089772779a8e8e7856bf2d0346d0212d12d0b40acceff35fecceea9001d161a4c951a84df390becfca274899628eb6c3bb7751ce63b585ad');
INSERT INTO public.heddle_records VALUES (8, '\x0500f80400f307', '\x01020001778c40c0af8cdc711f9b4150dc695848b90fe801d2ae10b18e5465dffc2158974ff4df1f06bbb65c5aa6dddcfdfaa087d4100f14e4109d7546a88f96491a83ee2f70a078e92390f63fc58e6bbf917f96');
INSERT INTO public.heddle_records VALUES (9, '\x0100eb01', '\x0202000198edd21baf8cdc71f73f49bbef82172ff43fd9ad24d489be98f18f6fd367731652a93291c0d4cea58d2118c8693bca7d0b913339a7c0b3e0bddcaf9e43de7ef578e610dd21767bab22e10108bdf929d2ea5c45f7e23bb467704b8d91456f75001134322bd4c23b45ebec8306aee10d8d95aa0b8a24dc7b742f8ef11500c2de373e0df87d8ed10e8ee4bf4c3cc89378c23907e16e10e4f984d16e736da6f2756c614918da900148be8e0971f19d176bc3b6cdb88acf2aee5d82474caf1e28f63db6d85241ed5b2af2dc7807f0c33426a8ee3e9f7f7c3f19927b8520c43b3ec0550a56f928ce980353fffdbb8b24a398b8632b15e6ef735d23b55faa2cfdcbacdbe66188a70c3b32e755ff5b0c12874d08c653e48a4652fb70ceb1cdce8695e4b2cca95ee973ac93509f28149c84b5f0282a1901dffc59dc351c405efba848e66c41c28a2fd10a9cccfc0d617df8963f088ce5939bdcd1b79f7dd01871ec71c047a874e74be2ec924b04fa6779');
INSERT INTO public.heddle_records VALUES (9, '\x02cc1a5355aff249a589a7e288f72f39', '\x01020001d070d974af8cdc71028f62d15d8f8977f11b1ebcf726acdec40b32c73b589857eba00a597e4f07');
INSERT INTO public.heddle_records VALUES (9, '\x0600eb02', '\x01020001c975de8faf8cdc71dbd7a5f095f38a78ae1968dd805f7eb410cfee32ab35201f2617025c6dcd4ddbeba53130a69f1b415227cbc9f9839dde36cac9ca936ded39726e35bf6188b80407a020161fd915615640b1a4964296591739491b7f255b6384b321c2950d88cc6e1d6be69255dc15486ac42ddc8b0e8ea89eeab3286a4c06');
INSERT INTO public.heddle_records VALUES (9, '\x0600eb03', '\x01020001f78112e4af8cdc71cad93c4490140e70affd1cced08eb29791df028e97e920abed255561dfaf3e71c5c725d76c04cb9c415e18d8f1334896b3fd3edeed8f5696facb8aed5459560bbaaccd5941cce1654667daf84bc8334ae073bc4a3e7cedf39fa01ad50c9ce92d43404ef0fc3e091189214ff58efcb2b50e958149d70746e9507e0572dd76b44858092eac7ede14e536472fdae3ea3a5586535be4950dc3d69c86244c113bce521e38be');
INSERT INTO public.heddle_records VALUES (9, '\x0600eb04', '\x010200014d5b06fbaf8cdc7165c13253c54ce7d2ef0be0ad9a3a7f6782f5fd0c3e66db33b7bc1ac4e63e2d1f8779e890c14359c7a1c4fbcc413461804a0f06a2fbe4b3be86db6f7f3d6eaa750d09de99752f6ccfe8ec4707781a1e1abe871abf7cdb5b08023a59cc648ee6c1fa549a313c5394c82918edd452b54c81f79aa0c1836d105f614479bc273ce0661bcfa7ab237eccc63312f6def0696e4a6dcfc685c27901400839f894b5891f56f18bc98448170c1d94f29e736e8f99dc780e86579626996ccb1534e79af520e3a857f6cbae27bb35e440e4502055fbcb443d2373f61ae97b5a75d5ec6aa83d6b89da627b55a505959f8a61da579224f4d8157f2d1118e9b62e9d910fabf0c1eb2a83b3c0cdbbbf0541c500574d43cc4f106d15d26563371f3284e3d35483e10d156c74eee17d055253');
INSERT INTO public.heddle_records VALUES (9, '\x0500f80400f305', '\x0102000152252542af8cdc71ea5bd600e81ddf8841ffeaba98cba190861ce4946f52b115b594a7846e0c6dbbd3452c726c14b7517b7b5c9b4bad8c4912048cc4d41f1b7f447de34585511d781b929cdb981176a15677e46e30');
INSERT INTO public.heddle_records VALUES (9, '\x0500f80400f306', '\x01020001c1eff362af8cdc718456ea4703ff9ca357e7f2b8223a8167e6b5c921bbea5b49dcb29b204aed66440548f4740c247474a2fe91ef43474af4faf768aee8854a5416a3a69e040b4a14db1aba961eb1be1a19312e79399e1e6339b9e19124a612');
INSERT INTO public.heddle_records VALUES (9, '\x0500f80400f307', '\x010200015c15c6b1af8cdc7193b6e5882771c9472d73f0ea79d76851587eadb8017e5eebb72e89ebaf1b468155849cbf754da8a058da01d3a5fa471ddf9e8bdda804dbf4e8e4c0e7b4867df211a74da2662b232b');
INSERT INTO public.heddle_records VALUES (10, '\x0100eb01', '\x02020001c0bcdb45af8cdc71f0239c3bd6ac6713175290eb9c94fd7d6ca80aa177fd0f693b5121d17b5799efb0872a2397d0e6e6faba4dd7f2844ac3846c61680b716c392bbb60ac876d692e0d3fad8e07c95ef5b209ae164686f2ceeafec45dfe3e5d70c1a94f4f8b1b5dbb97e07ddf01d7019b51ea5c68d95eeac95cce7b4b5fc75781941db83475e776c2b7f122673b8d5d88b838587a976533a45c8d6e772fd898630f9dd8364e27deebb1fb93b63021d1a829469668a441ed081aff668034fe3b3f8cbcb3e51efae07bebf83af1a2656a6296d3e65c510719ff917cad144113fe980e63401f6bdebc5e40f53ee761ec9fe00dc254ad019007c59fb737bea1bc0af5a9c3b912d89ae0dc6d26e15d4db759abaeb07f1238d1d8d54ea436b6992fdcf88fa4abc5d799fe120e2870695590d9c7abb24c78ca44ecef44ef5a746a86e096e8aa29d69c03b3d0ae30feb8c83552c37433d9dc7e32b5d3b79aed26e23d65214c99fc33e1b706b439068219');
INSERT INTO public.heddle_records VALUES (10, '\x0600eb02', '\x010200014883d490af8cdc71e1fee52f86d70b5841e9fcf81f3e6e21b25bf3723ad515c2cdaa5cde8330c49d196fd187b44ead934a6ba57cccbdf328e7f3dbf5ce805a7832c081ca9ecfb2976d87d16e658e7e2d88f6173e8b60b5e7400473921599ac53d7dc4b8602f02f226b96952ba4b1e2832094b22235fffe81b7801395bc71df90');
INSERT INTO public.heddle_records VALUES (10, '\x0600eb03', '\x0102000101935a8caf8cdc7117e1a1cb444559454dac56d009328f730fc98c21a4ea90b9ba6f2b652aff3ac9753c511c41d2e57af097f9260228696d2e0f9d67a2222a029aa91efb9212e9f8adefd96652ebdd5e7c24ea96048434c09ddb1e9002aed37121eb79a9fe6a23615d09a48f3f466e8a7fb5baa5c9849583eaabef24577d327d04992d46d43b1151fd908867c095c3b12bb4e34e0d3d869f138c699b628d');
INSERT INTO public.heddle_records VALUES (10, '\x0600eb04', '\x010200019914ec77af8cdc71ae06e0093630aac9e184f7c18ae3ae5e16ed845ec7c57a2c1159ec67e9cb4082bd343c99ff149e3b58cbf108fb5b10ecb22d3e7a39a1734b7a120b54569dee789a821909883d2cb7e6026098eb6d8b31e84b13547fc8576766f477b181a5c38f94d2f40776bac8a1f170a928ef705f9a1a469af2bc79b16c3e3f480458beb280f1550249d5d3ffdcc1ce1a40c21bf402b8093f72c7ddad589194ecbb0cd0926871c6e78f5b66e54d1356213015d060cb34d636651340bd989f99db010dc9c035b68abfc35f8a0e6923c119e1ccf7ead83be3d4339f07e492c882b0b6bcaa22572e10b8866e48cdad9ec35153ac70b296690c25dfaab16eca250db70ba578a80e5e9a31f41603098545d2e2801a9da4bc81d1fd830eeb7f703b8c5483bb6b074fb820');
INSERT INTO public.heddle_records VALUES (10, '\x0500f80400f305', '\x01020001c405d82faf8cdc71d593874d94d4127e187e77a094423b1830efed130fd9f2b4b509393f1651ab59b621159fdd526d78dfc9b002bcbbe39c9a02967ed331b0091adc519422ee166e3bb959fab36bb5402585ca6617');
INSERT INTO public.heddle_records VALUES (10, '\x0600eb06', '\x010200010b2801fcaf8cdc71a7feeb62bfd957e1552fd29035506f1e437bf06c9fe092b5003568843b6f631e1ccad98c53087164f3043d41ca1cac449986c6f19a868136f963f5c48ee28e3dab50a3577d83d0dd14ce9e5419b8721ffbc6181571350c085daf161ebe259aee945eb99e4596dbfb14d52dd1e068570224675aa3d29a9f648ff5d0715e61');
INSERT INTO public.heddle_records VALUES (10, '\x0500f80600f307', '\x01020001a504b4ffaf8cdc71a8c624f03ff9a1746b42e904d696123e403858089b5d6b9c120c9aaf5c90677aa9ba46');
INSERT INTO public.heddle_server_assistants VALUES ('ae32d86d-3cae-5058-9a14-d13749618cb5', '', 1, 'errand', 'errand', 1, 1798285740043819, 1798285740043819);
INSERT INTO public.heddle_server_crons VALUES ('01a2b22e-cc6e-7520-b759-4b4b9dd09ae5', '01a2b22e-cc6c-76d2-9467-b00e9ff001da', 'ann', 'ae32d86d-3cae-5058-9a14-d13749618cb5', 0, 1798285751000000, 0, 1798285741166337, 1798285741166631, '\x01af8cdc7156595826e2f319a90687dafc90d2e1cb74d80ac8490ab62d114175b39898cdc5521577796b70cece9003f0e8dcb1e26d49753a071c845fed5c9d7049e1aa653f7db629d0a260e3dcd22ff3ce3e5feafcfbf55bdae22df95e74aaa31ab652a009f720df2d4409e30fd4d5066bcc3fc2c3247681998b3c3c1d12c15d70e14e4ff2a3871d0fe238d7d96b8e51598a5afdcc593dcfdc277356974b3113d5028290e1428db139a7d8e4856c8248e1d6f8bbf8f74d608aaeafd858e74ee5944e8ad1a75967a46e0aa0d5fdf396e2b64c49879855a10314e885709f609f15bb031dada7bdd415444291f134a3126d27c0c0ac4b2665b1e3f0881262ee8505d014bc1984b8ead3e1776faee4f6d2e370d65d9ed6a60b9fb6b1b4acd1cbb8ae9ea3bb9ca83375c074e0b62d545b32c08cdc836bc8c9957b48e1abfc23a2dda8061c26770014b9f93cc669fe67a20379986b391ce2835d53feeba4568413557172afa3712206fe42759b4bc60e25e8251ff93a99d8da17cb1e69cb53e24af87377119e74380c7c635d0ec3b09b0e41c3af3bc05609f53acebff2953c05a64b5e4e4aeb44a44490f9b715a5a388bb5473e52e1b27317126862232ecc9eb8aae70f20693d38718f5a5e828bf44acc125ee61ba4734a6f2042428475792e5cba2915358c9063e71655a5d18ca4e37aa39855e1a48c02aab30be76f169c201e66c0f932fe37618727589f1c8a85911420fe0fd9ef5ca29ea75993e0fed42034f4e08b14be30d09c808f95633a94236c73e2a4260845b712e784542b89921fb685f04ac89a17b9bae44929334906ce83c9312b54e1b45d1af2dc96bec06a683c6af83868eb549d7b9f3af62376282');
INSERT INTO public.heddle_server_crons VALUES ('01a2b22e-cc71-7d62-846f-8e4f82f83e6f', NULL, 'bob', 'ae32d86d-3cae-5058-9a14-d13749618cb5', 0, 1798285751000000, 0, 1798285741169877, 1798285741169878, '\x01af8cdc711d62f8f799cd931018bd698b604be56f7fc5e9a62d32c729bae188776e264b00a1ae7531478da408538f04c39508db0743889b3765b7f25d8ffa7aac61967b19ebb2750933ff4df813bd77311f869e900c6304166afdc02b35de5bf535969aad9675bcbddd29c6112192abaee6c4536d46c5eb2015035e2dd30e5b24ff235a4fc8e8dc3b61617039389a117e4790cd003acd8af94fe74e48703b6d1f77a74d46a43b783a91f8403b4c9fe00d9ed2cfbcfe266534d0be342a626461b8454ba93fa84770e09caccf383c64a3d8ee095b2d6ee1a2a938e8087da7d0e0b5bd21d15b6825a75a04573f58e9279e26ae8e881142ad47aa1f2d8f3a99802ba7b696e22a74f54dd0a7eaa278f3053726737c4281860f2693fe07b9bec554c926d52e25870ba910d924fbc4fd49b33588ed417dc711105fffb9e82a7a07e9b0a54d07f9a365cc3e2ae063f1e568776abbc9ee15c83d8416822b43c076bcbfb0e6143b5047ce6bf90de56155f2b5058507a279d5f75f79603e7ec4895bfee6c741788ef65c8215e57c198ca76d22775fff90c8dbaff8f66a76c4698a3eb7f9a145757b45cc179f6b85f7b7aff64688a5a35c17b124981b6e923727597024c8cc888628fdd65ca346229c54add803a12d3a377f5e940bdc72b35430410cbdb351a9a27bd242dd7a36ea51b25310ef638e8266b665bb4f920813b9826e148b8b0234098aa700f013c82b198aa7ff9cb1c03d621e2eb71ac4efc664e8ba9f840c802986f3e409b39fa2c59ad03808b1a83c5660c3b42f4236b75d5cdf48b1504b2d1ff859f7437f20be');
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-c843-7dc8-943e-28dd93ffcd13', 4000000, 1, '01a2b22e-c854-7ac3-b602-24fa780e178e', 'ann', '\x01af8cdc71c2b114c66e9d991ffc0a1f850a90e8d29e471f487a9358f9b1c7422c3e44407754f1ecfd03c93332fbba18d7f584a7e0c34fc4519c34ffc6dad6e1f18f80bc57390bd4992ffcc8e6ab3a54936ef06690f8d4efd3bfbd68bc47a8d8d962ed78909a671ab42d24ec65c66e5aa1c07b4613330a56d1cf9455c9cbbd964f7b30baeb88fc6ba9769f5e9c87cbdb7cebdf43947fe4914040f1ba6b31', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-c843-7dc8-943e-28dd93ffcd13', 7000000, 4000001, '01a2b22e-c854-7ac3-b602-24fa780e178e', 'ann', '\x01af8cdc7124d1da509abba4d0a3e4bb17db9824f0a3f0cbdf4eef7edc8541d110b8ab5ee6b6dc035fa556e016e919675744feacafeb0a8fd380b711f226858356143b3f3cdad8468ce633bbd2bd9f97d9130fcfe2c3b9109bcaa8aa6f5b0c7aaf491a9fddf28f4f2e87d97e378a4394b0243ee2e41ea147d7e64a848583', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-c843-7dc8-943e-28dd93ffcd13', 8000000, 7000001, '01a2b22e-c854-7ac3-b602-24fa780e178e', 'ann', '\x01af8cdc71e48d62156c1592f674dbfc0b8442026534e4f60ba90adacb41ef9c7bd8e9f45b97035b992199daa582f76d97cccc85909adf59d7825c8f1e5a87d5ffb7b91ebea42c00b9d6e2883bc88206f8955e5bd02d7952768f82176a53480055b4', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-c843-7dc8-943e-28dd93ffcd13', 11000000, 8000001, '01a2b22e-c854-7ac3-b602-24fa780e178e', 'ann', '\x01af8cdc710cdb6b607826d35251f9f6cdd5584a8184db59cacc392c1146f485d6ba7ac29c2b64a5507659ba37a3c25c26dfc3efe0452ea461deadcd772350ba3072679398a8556e857cac961ed5c4d56a60bf75f0ba23cfe648f39c3fd447d278d2bb253100f16f6ea64278dcb8ccbf6a9f9d80b301595b', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-c843-7dc8-943e-28dd93ffcd13', 15000000, 11000001, '01a2b22e-c854-7ac3-b602-24fa780e178e', 'ann', '\x01af8cdc71265cd26819b17cebcb55109a1f85db88c7a6391b42a71b5ae153c378d04593c3b45eb1592b91206c8ec7e71dcf42011948c8bec5f8cf3574befe644c7456fd52ce6b488d624f7dccd4f26bc7a4f1adcc7dae2cbfa6ff022b1c80b2a26562d558eda4a2c2051a443a9da7bbbe69863a4c08bee4db554a4a4dd2f338456da0b6ea7c7b782e6f3da248e61aaca210e41a23527342064cfe1dee1c958a4805a387365d2fd919725d0cf53b7b0734925623db2928fe707fbcd9984b4fc8175e', 2, 1798285740147956);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-c843-7dc8-943e-28dd93ffcd13', 19000000, 15000001, '01a2b22e-c877-72a8-aa28-a34e50b8a5c8', 'ann', '\x01af8cdc711ce323d688d0c618a8689d3f7288bf7a7f47ccf708a29e2610e6dc64a1c772aa0d984eb832d27b26190a6d90346f051ff8a03b30f33b6f5a091959eb2b34a58c1112947dfda1be24f883517f8002e78ab213af5509269240403aedfa170eb76d5e34dcbfc6fb837a6dbaebb4238371256d9680de46416364ec2163def763044ceb31792407bd295ca65fae5f64f3b0efa66840', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-c843-7dc8-943e-28dd93ffcd13', 22000000, 19000001, '01a2b22e-c877-72a8-aa28-a34e50b8a5c8', 'ann', '\x01af8cdc712b89824a0d21f525ee4555767deb4d906842a2e6c36b13617d188d31e4a6bf698d4d0297f02e2bc99670d8766dbbcfebe5ece9347301f031965761388cb565f10fdf36485db1fde9bfb17e5e7cba0914c41b9407fbf26eedd023a0ffc8bdc19eee0560781009c92e9861c43ab7a4f1cf7611bad2f955', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-c843-7dc8-943e-28dd93ffcd13', 23000000, 22000001, '01a2b22e-c877-72a8-aa28-a34e50b8a5c8', 'ann', '\x01af8cdc71ba216d817f713ae2decc128eba50a3c1fc3938a537feeb124064da3b6baab7faa72eca94bcf8784cf32246bf63778f94936a866aa1640bbee10a92b972b308f1980973e4c393392bc331c680d28c749086e19fe88f80a421cd0c7152d2', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-c843-7dc8-943e-28dd93ffcd13', 24000000, 23000001, '01a2b22e-c877-72a8-aa28-a34e50b8a5c8', 'ann', '\x01af8cdc7170f4848930939d4bd6b906d171cf838c3331951d476c254e803cdceecda53cac8907bfc4b262ffb39ab97f4f777e16a4ab6d7d286f7f04b12b4c85f99f01966eeccf66e67b268d2eb9c235', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-c89d-7a60-bc72-a119f511e641', 4000000, 1, '01a2b22e-c8a1-7b03-9fa3-31002b965cba', 'ann', '\x01af8cdc71b004c0ad6c50042f751a2b9c3e5ba66889433ab43a9f2b604e79c96f6808a76d3307a36e533eb05b1516d9b8d2de4327c04e84dea604f12670619e6e6b6dae3c114085dc5e261064e1c4c6cae5a869a68b397cd99b06dc3f6b7f8256cf470bcf837f0bb2c719a4596fefda8598a4206d92e7c00b82345eb8e6340cb7c02ab7ca6de5b79e8032abbe860371c246088a7477af3b', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-c89d-7a60-bc72-a119f511e641', 7000000, 4000001, '01a2b22e-c8a1-7b03-9fa3-31002b965cba', 'ann', '\x01af8cdc717b5539de2aea6018aea5fb9610923d37cc91b610f63ce77244cf3cea5fbadf65fac85d7ef563ba1ef06995f66a5a691fe13c181de50bd8575b1e442b1eb74688d15064336b3961ed9c0e6e20be6958735059540b978476ed74143d3493e07a827b1997eedf5be6030305277e5c9b949b0caf8bb9157f3621f4', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-c89d-7a60-bc72-a119f511e641', 8000000, 7000001, '01a2b22e-c8a1-7b03-9fa3-31002b965cba', 'ann', '\x01af8cdc71d49a2e865eee301f870f1de4b12ab6baa3369ea7f2e233d8ba93798c12cb2a29fcd929bfc738c4c51cd666defedb10e71038a4ac41783b1e865ecef5d3a39a5b762848cf42dca5cf08a9a83a6b6c0d209fdcdfe2977d844db6fbf914fc', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-c89d-7a60-bc72-a119f511e641', 9000000, 8000001, '01a2b22e-c8a1-7b03-9fa3-31002b965cba', 'ann', '\x01af8cdc7129709025c9f4fe552346f2073321f8f49fade8f4de924103d41db1ec65acf4e7bb393a06e1df136cbec9a3951cb62131f5dd1da02eb66b7fed2329d31a19b69ece0dba33c5550decf9', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-c8cb-7b3f-8d09-737b5a75925c', 4000000, 1, '01a2b22e-c8cd-7866-bece-82efdd509aa9', 'bob', '\x01af8cdc71676d15b6a4407f0ce14a8babd2c760ec7419b85e49af6f54aed3d39d1443efe66649553113fbfb354e3a6688221824acebfe33f1c67c0c621296d9a14e893f13f61018bef1d08b9ec7a1b4324306e953947cd5a30e7a5733e9c5df787016986e51f6ccac5021634b62142d98b6f50df1fd5cdbd1e51d5c9e961342619fa4a29f7cff1d737c89f7fd67112fb716dbdd51248ad8', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-c8cb-7b3f-8d09-737b5a75925c', 7000000, 4000001, '01a2b22e-c8cd-7866-bece-82efdd509aa9', 'bob', '\x01af8cdc711f2fee926a86cd2a10fd48af3872586e8b5003eef66dc12d1cfb28fa2547eea87d63336eb66dd20d60487b42b504ce310d2fcb41b249693236634bd6618eb72f2ed19ba3d080d6a2c613125fe858f73650ad3e6f0506e768e9feb6f9a10ca0cc6a6de24aa2ecec64c940f11022ec4d47cb7fea716789', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-c8cb-7b3f-8d09-737b5a75925c', 8000000, 7000001, '01a2b22e-c8cd-7866-bece-82efdd509aa9', 'bob', '\x01af8cdc7104269b46150e4a6b06cc0c34a1fc2a06cceafe1b2568d664bf65d0544a3a88e0cc2032b3ab669ad183af515fa2c2405e230770678a2f73b88fc6af2f1ece5cd43540a16ecc26c5bcaea7f42227ecdfde6b0ec13e1493e7775ae4ce0a9e', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-c8cb-7b3f-8d09-737b5a75925c', 9000000, 8000001, '01a2b22e-c8cd-7866-bece-82efdd509aa9', 'bob', '\x01af8cdc71f4525d4de5151f4f497b6c1f24f0e6f6dabbc27e1e7ed108abb28d3949dcdb5fa0bc9ea5a7bd0cdec2e740c9ac3bda820a06d6165c96edfa9b624ae314c30c8ea584388b65', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-c8f1-7213-9303-11f9e2ea7b78', 4000000, 1, '01a2b22e-c8f4-7e8a-b1db-9dd138d7a575', 'ann', '\x01af8cdc71038033149cf5fa2984fb5a69af6f705b41b393380e063af2c872e985fb97476a50751cb2855c801f532ba3bd7ba663a5dfe85cf555788317ccb65af55c575dd1efeda932fc6d5d6972a5b763d2f85223ca88993e33e9212c765a4192aff97ec3fe4e7276dc45c2f89b3b1ef990a12429f1fd3b9667a80eeef876389c7370a8f6aa06d0ccd93b42b17185df', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-c8f1-7213-9303-11f9e2ea7b78', 7000000, 4000001, '01a2b22e-c8f4-7e8a-b1db-9dd138d7a575', 'ann', '\x01af8cdc710083fd8de160c12309e7af5da8bdbcf8b0f6574fa13076720c132f29aa05b12eecf7ee912adbaac19a693c298f0af80d795f9833640e2a43dd0c9074735c00f8803c5b7c54a8fac5675b718779fc65e4b7172286ea72a91375130d1efb64be4131511f21c9ec29e48f370adc2d0ab79725a5e912957f', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-c8f1-7213-9303-11f9e2ea7b78', 8000000, 7000001, '01a2b22e-c8f4-7e8a-b1db-9dd138d7a575', 'ann', '\x01af8cdc71d8117017c9766dcf47b64290db934fc56fbe459812d1aceced2f25cfd9b36b36d43c6b70dcadca1e0cb450ad5b2ce9da63f7df1beb6a479b231ba1d776a45214a9564d1bf668e97fa5f0ce93ea7223a1685b7200bac8b3b2e31a9a0d80', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-c8f1-7213-9303-11f9e2ea7b78', 9000000, 8000001, '01a2b22e-c8f4-7e8a-b1db-9dd138d7a575', 'ann', '\x01af8cdc71266780eeb33714daba24e384becf449615232c0c943db34d94a8753be8fb730ff42e9fb4673013cba1d44a047551d16c4335fcd0bfa7dffe2a2555f7ac6c586d5d758c8d47d6fd7b6be3571f481cfd616f58ef56aa', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-c9b2-734b-8206-270f2671a424', 4000000, 1, '01a2b22e-c9db-7d9c-8da8-ef8e57eed6ab', 'ann', '\x01af8cdc71331fe7c15e9c6bc305713c01a254d69b6748108507e284f8f170bb0286053cb4e7cb7297f68ddcb8b807803ee9040776932d475ec1ad1b98ca9e730f50ffca6d6dcea8fd55cbd47bded323405e47676e810fe28685e2a1c44fe1ec214e21c1517c9c594e90e31a0128546b9a2dcd00904e7dacb4c67861e4bbd4ec70e2a77d7fc2467b968b12ccb1a1e044256fb4173a9b5f7f', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-c9b2-734b-8206-270f2671a424', 7000000, 4000001, '01a2b22e-c9db-7d9c-8da8-ef8e57eed6ab', 'ann', '\x01af8cdc7182b5245f31441f67f5efc718ee100e04cfbbba86e6ad4099835e2c3d2fd102a604000f5b9f1327f0f5bc5fd048b6bb1a8c4adfc578b99e5e732d2a6000429b28df68a0f28f947349aad8f696f7b435a971dbbce56c3653aabcddfe661f9e29662a18ee9588bcbcc4413e74bb369666366bd3cb904e36b64a30', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-c9b2-734b-8206-270f2671a424', 8000000, 7000001, '01a2b22e-c9db-7d9c-8da8-ef8e57eed6ab', 'ann', '\x01af8cdc71e46d0e16bb99c36d2ee43db23ccf28efa987a89a3aa13416ff596a3e6a5d8c84248c66dafe5c1676404cfae57f90122fbbc3daf9ad92ab6b3ffe427eac1703297837d52c1c7c0fa64c533c55e5bbe3703d480f7a581ac980e2a553dced', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-c9b2-734b-8206-270f2671a424', 11000000, 8000001, '01a2b22e-c9db-7d9c-8da8-ef8e57eed6ab', 'ann', '\x01af8cdc711dae25f031ec3a4cac25be778a22caf964072ca5d7903468f79fd5bca1ca016f8fd05e4af1d29defbe7578b37e18dc12fd4b1c09dfb82e6f32b51fb4a20cf04b2e47dc132d0c3fe1107a704456e26bd0db0191c5b56bce426f3a2730b005aa9b5e0193cd098f', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-c9b2-734b-8206-270f2671a424', 15000000, 11000001, '01a2b22e-c9db-7d9c-8da8-ef8e57eed6ab', 'ann', '\x01af8cdc7112bae563a1309f23228ec1b83e9e900d2900277be29481048654d6e489bafc910c9c66f771ed82c5f592ab78ee9f630e802ede9a8c6940c593665733b6215b6227c92d15cc23323e4f1ba506c5b806b5093f0b9814d71e6c323576d62175b641b262b1182d6e7f60ed5f878553b298d1feaa692f025f818091b19f56ff01f929e8cadf343d158d0c9b37a21e6fe0ae19bbac832d6aa41bd672c1c418cfa4c4c6878a4b329a598704e558b6d3396f2f0c9fc457839c98d98da03d904da3', 2, 1798285740540021);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-cbb5-7a76-b9b3-83735cc35a8d', 4000000, 1, '01a2b22e-cbb9-7667-bc8b-c2cc6a0a1356', 'ann', '\x01af8cdc71e948d251d63f8dbf3e6e0d517e9624ca317a0c72c729bdd828888d90788a224073bf954a233e98bc65af9a6a056bd236eb081e4774ead63cb389b34fe4e94462337d59d2111bae20bface0eb7f5ebd2dfad2ee2e04b784644e3937a12fdaf5926fbe8d4aa11d016ec838acdbe987054445fa8f9139246c70d79cc9b0fa38bbf378781ca7985656e025f53a', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-cbb5-7a76-b9b3-83735cc35a8d', 7000000, 4000001, '01a2b22e-cbb9-7667-bc8b-c2cc6a0a1356', 'ann', '\x01af8cdc71869647c1495e6bf57a23c916e8f9a5b37c2e60b53b6a916a4b4ee09bf55842144a7078bc5834e0f6e300abbe8dd5a3d1c960992a5dc36d27dd45eac5efaf397c11b42f0712a885c9a8bcebc7f91ba98e0dd52d31405270bb23f04e2a0ce11c44bf6de4a31fab44e11bccf6a37852de4cc076677ac701', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-cbb5-7a76-b9b3-83735cc35a8d', 8000000, 7000001, '01a2b22e-cbb9-7667-bc8b-c2cc6a0a1356', 'ann', '\x01af8cdc71dc9d22f4890d047f2598287a0e381e304718617ab6db2ac8bac1f0840b0b05678de5199931beb8c2237849fe1b4acbde0aaf2db17a6be6a0e88e8cb54fda17b275e2f0fce48271ed1334cc761b2dc90927e2939bb4745fb607fe78bac0', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-cbb5-7a76-b9b3-83735cc35a8d', 11000000, 8000001, '01a2b22e-cbb9-7667-bc8b-c2cc6a0a1356', 'ann', '\x01af8cdc7153da5271e1bfc76a4eb8957bf70f87066b95c5c6070aa5bc7e0f842c3b7d136a9b30a3ed6c51f5dcd86f7dfccf23bedcaa663c4013a160b1e1734e092810221821c28b786712da707e215f45a7345966abe280ef32b1edd9b2c468cc33e1a03aeb685b012325b14eefb2247ca2f88504561670df2ec7ddc93de8b3035d1eba5587b09697c218594ac1bb6d5046e2046b5f387aa1a8918c81d891822c6512640d7c0d0e2d0fc3a28cc837a6807ddd29d109d043a252ca409b43e0d9f966416f3fdce4a9bcfccdcf877dcbaa4e946fa4adaa358e54db06f959f0107083a387c4ec26bcb61c111b1cc9724069cbb7af81b642509061e43a2aa71d2ba28985486dec79296e0748633f53f51e3de31d', 2, 1798285740996500);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-cbce-782e-affc-97f0458f1248', 4000000, 1, '01a2b22e-cbd6-73a5-9dcd-d35ded7aed54', 'bob', '\x01af8cdc71bb446e8601f6680c13fb32381d878fe98d62a5051f94848067a11fd5f91623aef84155843a0ecb0adb1ba8ee3630f269c028727b541738dd243883fc250bf8865346437cf842ef29bdc72722e9e3428b3b0773fa5c08511fb000973fc8c0ed543ad4c8a547850d4a2f2d92ed3cf809d94d6aed8eb079d4c84c325dedf123966723b8aca98f92af6dc329c4', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-cbce-782e-affc-97f0458f1248', 7000000, 4000001, '01a2b22e-cbd6-73a5-9dcd-d35ded7aed54', 'bob', '\x01af8cdc71aabb54f2563763848150b9c92b30cb6f3e8b52de58ce52f070770b573bb7bb6448b30e3d85df8e71a7ae9c579bce84ea1168cf3c71052790763cc62cf186cc34e1896e0ac1039580c52c16e3b11aaaf4aca5bc63c3be73bec7c75e66d8fe193c57f1a2242446092521bf9b0f61a7cf726ca5b5eaba2acc8b9d', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-cbce-782e-affc-97f0458f1248', 8000000, 7000001, '01a2b22e-cbd6-73a5-9dcd-d35ded7aed54', 'bob', '\x01af8cdc71542bf07948ee9d9d79e4f320e5ed966a0196512f164e843127e0942a235f0ba0739535964e1a3929e5fcdfeeb3221028ed482e8e864d86aaf2da687611827f4826012e9f9ba13f269f56b13ebe18ca7e1d21a6746cb535dd120a9fd123', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-cbce-782e-affc-97f0458f1248', 11000000, 8000001, '01a2b22e-cbd6-73a5-9dcd-d35ded7aed54', 'bob', '\x01af8cdc7116600a168b0a5b745646fbf4ee928291cdd1eb58e084516971319dff749275a318d2d8095c6612ac6e2e24e9dd9827099f4ddeb41445e4bced081cb5ce96fe4d59d8418f709d3e2b494f33166eb8895bfd76c3f5e0d2a4e7b7282ea651eb49a42e8a0b48905c9bd70a1ebabd317b2dbb1ec713186ca81c8133d5a9e8073cca5f743af3dd75a8390a9b8296b03d351e63d8ad499c88526a2be403bef1d2a1a209660d989775b83edb4ab3a61dd4b2c4fc16d82bbe270bf8eca89fa0d588b033e9383403fad3c53ecc9c4eb9dffcd8c9753952e7a686858462904ff8e49ce24d6166bd6fe8fbde2dd5c5ee65a81f00a0f5926e3275e031ab2e3c2d9497beb48cc511bc917fc9ca7191189e695ab37ab36412c89be5703b1c65130a9d5887c4af77f0aadbe8febfb0', 2, 1798285741022247);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-cbe0-707d-86f6-f42a3a15422e', 4000000, 1, '01a2b22e-cbe1-77b2-8cab-93caa33a4796', 'bob', '\x01af8cdc7158fe69f9fff9512e43c269f7ddc790268ab5a6e5a11b95e2aeb5e2a316909c853957fda5f0f82844319ce2ed2af8e6a0b50bb5210124587ce1b6b0d420339cf73d09d5fdf167c87c8df43cd1d57e224acabdd1145fdab8edaad8fd4b926cf7c83be56755e63a610f51e54df17841eb92e546844e58631e24d1334bde41a94b76c4024b31a331cc39facba7', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-cbe0-707d-86f6-f42a3a15422e', 7000000, 4000001, '01a2b22e-cbe1-77b2-8cab-93caa33a4796', 'bob', '\x01af8cdc71c4f26d44d7b97366cd2c26a0c22f5b4fbcdd29af9900773d4cf2422df8667ce3a66fc471ef5ee2f5f12b9f3dad1a5230cb8d59b0b3dd68acf504147c59eccd4342ed8c773621c61471c25605a132e4d92c648ce1a0d8edd716e572b3cc7e16bfcce62bba4ed7681548031970e95b1cdb6c5fdf55cf1c092a8c', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-cbe0-707d-86f6-f42a3a15422e', 8000000, 7000001, '01a2b22e-cbe1-77b2-8cab-93caa33a4796', 'bob', '\x01af8cdc7194a8cdf346f92f9196125ab1845e0e29c0142f99b1750cb5d512cdf08a45fb4237c56f8fc8776f85ec2d734c953b7a702898aab49e6fe0b7aedb702dfd3e40ff9a5281c2f2bc0c275c39852269152f828b8ca4f0859a29f76016ecf35e', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-cbe0-707d-86f6-f42a3a15422e', 9000000, 8000001, '01a2b22e-cbe1-77b2-8cab-93caa33a4796', 'bob', '\x01af8cdc719ed312d3b1580938b5207300be77ab1d798391353779b272f14aecefb8cec260597801ee3b535e2569bacdbf69486151121244b401e2a13f576d38cc893e412108b363017e0b68', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-cbe0-707d-86f6-f42a3a15422e', 10000000, 9000001, '01a2b22e-cbe1-77b2-8cab-93caa33a4796', 'bob', '\x01af8cdc7194aa62e565ca9e1e9edf5c72a8bb5db3e45dce1fc7b81dbac200e43b94aa5224f673275bdd10aa2f7741f26a9eefdd488f505035', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-cbf0-719d-88d7-f56b4ee6b7d5', 4000000, 1, '01a2b22e-cbf3-7cbd-b5f2-17b162673f7b', 'ann', '\x01af8cdc714bb4e688fa62bdc34b5e03f73a8f4ec87d0b547652852da0dcdad474b278be0c12ac3134377080fabac2b1a6033f13145fa76d509cf43b715bf6a6f70debde2e3380f84976f8e8e33a019e338fda96589c012bf66af4ead819c558310f7f5ac798843bd9da20d0a83b68c74ef1a974aad7cbbf6de3b1f8a4cf005e45a49757e34efd0a7a28be25867b6bcb', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-cc02-7d10-bd34-5abe412911c5', 4000000, 1, '01a2b22e-cc04-7e0e-8dea-f3e22e854351', 'ann', '\x01af8cdc71794b67397090efbe78475e476bc3fd11f7ebfa1d3183be16eb4a2d3044d77fadabb22836d7a8ecf5130ed40b2c57cd8dce199b3bff1743450f735434025a06303179cf00db4d7100d2dbab14a599f63c03068da6a91caa6b50deb00792dfb9f78769a1cacdeef4efd6e17166d7c7320592d918c460cfc07393b0334c498776e528e06c1a582f06983b9cd5', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-cc02-7d10-bd34-5abe412911c5', 7000000, 4000001, '01a2b22e-cc04-7e0e-8dea-f3e22e854351', 'ann', '\x01af8cdc71cbeac65ce85b034160636d601c0aebbadac93f73cb243ed45f9dd488c27e2e87ea37b425cabe4173d490f6646149c10011c04827dd5858adec13da2b31b3f7710fabcc4d90de4b19cb0aec7614965ccf283e41e7882a0427464b61f71c4886c4d6e6692482971cd5c9e7c464c5d069bb2753c088823a', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-cc02-7d10-bd34-5abe412911c5', 8000000, 7000001, '01a2b22e-cc04-7e0e-8dea-f3e22e854351', 'ann', '\x01af8cdc71f3803ac65c08affc4cdc2fdcbc5059e4dd24f1a684b23e92430b3895fa1439984fbf8f4ebd241938405a73929e767a0617a3a509865c46b38b92713f774cba9be223d159f63636e22fff656cbcaa92e105a300a017fd3c3ad322ad1e08', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-cc02-7d10-bd34-5abe412911c5', 9000000, 8000001, '01a2b22e-cc04-7e0e-8dea-f3e22e854351', 'ann', '\x01af8cdc71eb0e9975b89d806370c4cc675955e1822adb63f99d2ab56e721009768e14368eef5701424aeb6d27a69b1ab3522687c499e1421291c83b7e899b7d55a034b8dd2dfcf3fda561c0c5426b69', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-cc02-7d10-bd34-5abe412911c5', 11000000, 9000001, '01a2b22e-cc04-7e0e-8dea-f3e22e854351', 'ann', '\x01af8cdc710c2dd8d3005988e37c1aff83fa95d371bb51b7fbb8e29868abbf6cbe54783139db7c5e89a5803f7b1823e9f8a8b254abdf269b51c676479ffbce9a430acad9d4fdf312d393ac', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-cbf0-719d-88d7-f56b4ee6b7d5', 7000000, 4000001, '01a2b22e-cbf3-7cbd-b5f2-17b162673f7b', 'ann', '\x01af8cdc711f1d8f98775cf7089351d620e701c93666b9369a094bf26501cacb7056a25c5c8ac9df3a5147fd4ff6532b6cbf0ef820e53f4c96c5217c5a364d4b64861f08cbdd29be629eadbb46442035fc697bc4d3473e464091e474bc26aa041891b52200be88512bffd6529f6fdd4931c6ae7d3288ab655b20b9c97de5', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-cbf0-719d-88d7-f56b4ee6b7d5', 8000000, 7000001, '01a2b22e-cbf3-7cbd-b5f2-17b162673f7b', 'ann', '\x01af8cdc713fea46703a3212b485df828be1c142e788e6895a29cba3b1fd5643edea0af6551f60847fdf6e2cbf0c2d3293a1d411ccf6d00dd4bbd6b6e18b91e4f71ec45452671ca345df33791bb36d487e8417b4556c5f93ffe9e6c5c5c4948ee0f7', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-cbf0-719d-88d7-f56b4ee6b7d5', 9000000, 8000001, '01a2b22e-cbf3-7cbd-b5f2-17b162673f7b', 'ann', '\x01af8cdc7136903be335b3504e5aeba804cf31e0e5081c02cbe8095912058693d62f43cf16209553ff3d21b82e0510bcaef3a6918c18a08f1db62e51305542fd007c76b03385d37178268d5723fa66be83cea8d3f7f74f', 2, 0);
INSERT INTO public.heddle_server_events VALUES ('01a2b22e-cbf0-719d-88d7-f56b4ee6b7d5', 10000000, 9000001, '01a2b22e-cbf3-7cbd-b5f2-17b162673f7b', 'ann', '\x01af8cdc7122b991a85c928e4662b0a66114467ef0320132fc2ee44b0abe6f646b834bb71cbf88c3c9030a1a5a8e3a377bfc47885cf1dcd7f5', 2, 0);
INSERT INTO public.heddle_server_runs VALUES ('01a2b22e-c854-7ac3-b602-24fa780e178e', '01a2b22e-c843-7dc8-943e-28dd93ffcd13', 'ann', 'errand', 'success', 0, 15000000, 1798285740116698, 1798285740147956, 1798285740116698, 1798285740124898, 1798285740147956, 0, '\x01af8cdc712aa5d132764af3687afbc90adefa7bb9af0791c019858447dcce81847474a1581207d193461ca9170fce40908f8af5f4ba70cf8713e048c28981ff139ae778aeb51f740ab2bd88d8c1cba85d4e321984f9935f00d807a35328877eade1cffa41b9e4dd99a15de5ab04813b9ebf627426ca99bdd32ad98b7abfd380639dfcb7bd2aea54ac99eeb53fc92b7003c6575404347132efc5054286ff460f6f8cb01843c989a3c54af731af3c626126ee192fe83acc6c1f08728c84760b06f5b0ad3a41a7645436b90d9db137f9cc353b6c66b6260a53139825e4ae48228fc178e85442e9212d4a56bf5272850262f8d5bb282789c493cfd9c9f80f318405c3fc6f68a539262fbd9b8584f8cc84192c2081436a31dbcccda266795ea1a66256db8cee3e43367d000cdb25478731748acb3d9475e700076abffc29b6b479d4866c2d213fa1a600d9ffb8a8dceae530973e90ebe60c3ff90de28c4d310ef28f4a54603926a7284f1e26923eca079f856d15896e7264b045c564a13267e44892bdacef033ac3ed33f0a65f8397', 0, 0, NULL);
INSERT INTO public.heddle_server_runs VALUES ('01a2b22e-c877-72a8-aa28-a34e50b8a5c8', '01a2b22e-c843-7dc8-943e-28dd93ffcd13', 'ann', 'errand', 'running', 15000000, 0, 1798285740151172, 1798285740151854, 1798285740151172, 1798285740151854, 0, 0, '\x01af8cdc719a87de0851b1f7e33121e3e1f7c5bb6ada0168dacb4ec100e396d0b157304528dadef454ac12f5fbb816ff59702b52a67fc1bdcf76bbf1bb64af5dcfebebfbe28e7c8c2ec8d3eaba980e3437bacea4034abca513cc35dfdd71a5391bc1a3c3103469e10a1e6f399b10fba68e65bd26763133dabedbd47e32fffbdb7ee4daf159c96ab211fa8311288b517b12432e6625738caeb0f56c7dc47d7a8a8933c19385537666f70f3d0138eb8ec5c9ba5cc8db4751a821afd5fcdcb7c8469e7e4c96f57bfd81de541be378624ec16df3101e5cf05774ca178751f58394bc76c410074edfbf4fc2be0c3057db126b4bbb4bb462179bf751370fc3eb0b1be115258508563cf17f5cb215392c17ff8038f7c5ba83b9f01d9196b20638e7e30f203fa1eb6e1e6320b26154cc0ee0b511028717d47c3413fee125a9d8478f6147de284a696ab082d0d8d12d512546c262917078ada121cef0d648a7fd7d61cc5b70a1e286eb3d080c791447b058addf000eb788996f7610f6343b52bae7b9b4ba560f987f9f6f77b8de', 0, 0, NULL);
INSERT INTO public.heddle_server_runs VALUES ('01a2b22e-c8a1-7b03-9fa3-31002b965cba', '01a2b22e-c89d-7a60-bc72-a119f511e641', 'ann', 'errand', 'running', 0, 0, 1798285740193719, 1798285740194913, 1798285740193719, 1798285740194913, 0, 0, '\x01af8cdc716282c5f043ca03c8a4e512080040af51cc2eec0b0f170ca8c49d59195e3050d6790e4a7d6112c311e8a024145346b46dee658448d677d4a2641072fcea5cacc267f432194f5eabe85d0dccd8e40eb18b0df609030af545c3226bb1339d62ab9f67928e68791a1d4cf41df27cbd8d619cf06007ddffed0e71b4fc8feb579ab709a365b4497dba0780b7338d5d83f38ab847e658e4fc8ffc24cf25a8f65c3da8e5903b7f8c2f93f5ef68f3e00ea1aaa498e703c529ea54dd3d16b4ff5bf2d6776cbad226694d3ba58e172db27a1d2b183c41c45d2151f1f4dd86e60826dd5164271212edf6cc76215ffa98f83bb587446deb1da8db54e5b1bd7259df19d5837655836be818405e001e374995a2bfd1ad6b88bb485f46eb32024963df7e859dd8457967e3c30081fd20c9409eef356352d22c1acdc07d7c36a6125e965679b39a535fa55cb24b39c44629e6cfa56e1affcb7c983bb01eb8de2ff867c2968fab01000a04350e4bf3b66b4aa295a70d3cfad0e4c85dab17276a5a25dee3e668802993a015', 0, 0, NULL);
INSERT INTO public.heddle_server_runs VALUES ('01a2b22e-c8cd-7866-bece-82efdd509aa9', '01a2b22e-c8cb-7b3f-8d09-737b5a75925c', 'bob', 'errand', 'running', 0, 0, 1798285740237548, 1798285740238672, 1798285740237548, 1798285740238672, 0, 0, '\x01af8cdc71b51fc14316d32fc0296352f0f93e2999df21f915e6ce85c88c117183e1e0a8e9ea81ebf190ad15db6e91256391f178ad7e62309f04b927ab69c195968b6529d9195e9f1fb35d3b3c3e16dccc64c6384dee1a013c337bf4fcdea6bcf1ddfaed6d7e23398b046c32e189f885d809ce947a3bddd50716fea9fe0d95889761eefbc008700dd890b605f591992be71f2c16844315971be2914c9bb486d6929a074916a67813e54e64cdd9855467586f803280d2c8061a43dbba09a2b28585784c451a0fd4e0fcb2c7d3c5f2749f6425eac7cde3b06d781e9f054bf2f85a3626632f9aebcba94ed74a92a53b9e8393f060b39ea17fcbe4fb561b8ff95461bc5b1c9a8d674e9ce42f49b3d967ceadb4d2c153259732c4b0fc627cb7b4cd2f346d38a1687d79f790adb9fddfa16b53913ed3627b17982366af2ede976e1bb5b3770975b0746c93d8c9302c59fb7663d0358ba01818b2abfc309a90101df5fac3fcb0eab90289d76f665771f6ec79190770f8c70959304985b20b7d5b0edef4bce90f06', 0, 0, NULL);
INSERT INTO public.heddle_server_runs VALUES ('01a2b22e-c8f4-7e8a-b1db-9dd138d7a575', '01a2b22e-c8f1-7213-9303-11f9e2ea7b78', 'ann', 'errand', 'running', 0, 0, 1798285740276949, 1798285740390403, 1798285740376949, 1798285740390403, 0, 0, '\x01af8cdc715aabe5f46d73a3022da0794c88bf63e42a1b76e07aaa746d7bedca54dc8460f9489cc61f4f3e02534f699ff6a0415472830e6d9b1582cdaf31625dbe6ef3f09aefdb8b32da4860de8be66bb1fce319bbfbc2366659300636c9af3340762993e9b01fd00808e03b778e58f711466e316d3260e412ab5f8854f275b4cf12aa6206b73bcbad73cd42ee24df16ac8896d01033af67abb72530c4187a31ca4c317a50a4a9214ee4357f34d478e8b778f8eba6543ddc226cf7ddaafa65b5a819aa2af5658ac04461308b0c6976e00c426ddb57914c40eebc613695d0057c40c7b613b2757225c88f20152807589f4dd55da32b1783394b8ac83b0e9c36b272c2554cf59278dcb1d9f91df3d47a26dde1ec5ef7e614bc5d44d568b70694a22004083554d83730d1fbf0eb4f977a9b5ca0213c5554ab6384ab64075f5877d870b09671b762f9862e80207e5e8b819e9bef04112b298b1b38be33316f27c00691ce952ac9f51b2031dfac8a084c14019a8c0db3f51f4eca4f33e939d5023d0bba87d441efe8233c238dd9c41e56d1fcb61f07', 0, 1, NULL);
INSERT INTO public.heddle_server_runs VALUES ('01a2b22e-c9db-7d9c-8da8-ef8e57eed6ab', '01a2b22e-c9b2-734b-8206-270f2671a424', 'ann', 'errand', 'success', 0, 15000000, 1798285740507888, 1798285740540021, 1798285740507888, 1798285740516077, 1798285740540021, 1, '\x01af8cdc7163ba0f246f10842577bb3b086ba82d6d7a50a8eda8a8136f68c6a6581a55d6526c62858e2db6427cb235832b720f8f978f27823dad33b334a09d6f88df8650367cf0d00fe63378dc452b31f793c05388715ed6ac09af646a9d35c317b14f1ebb85dd0f9a2cb866e53f8bed33755cf6538cc2e057f0211cf0653540e60be530f139ea3924eaf97a7804a62a0ec91784905bea8c3bf5fd47d3bbe8e069a58813cd213a664b8391f3979d1ae6fff55408e21fe77de3d4465fd0bba4e15d9a142213b9b906b2884cb2f74461d8ac9fe0b26ad1d62107bd3bd01fc6d3c7118836aa6f65ca966074550a84f4876fcc316f62f55aff07ee80b6a437fe57d5e364f6dbb59f8cf70b2e552b12320eeda165cf8168f49b51307dc2c287d0801e42a487bd45af1a5a204c2a50a1c442631593feb9c46f7c567a61bef56a9fcfba9969ad84fc04435257554ca3471c77521a1722c8e9ee72ebc13023a9535550f0f0e4d08a7a3dfd54b0b5b2073ce343a89b5c7fa5034d6eed6e4d3939eac7e36433161f5d04705a870687ec049b84e76f655f51d08ab74dece10d2098e7958a2c092ca025290c6dcab4100dd43b1f7118b11150f43b5de16e7eb4984c83e6033451ca2543d0466fe1fa0829bb705ce989a66bff304d7bfbf877b2e4a3d99105dad3b3890d3c75e3bbac2d01866ca3df926006707eb1dbfcb9783a1e4f936f1883406a7cb44a2e794c89aac0c7aa659a559499f6769030b71aed398bb53412cfe63320873bce4a6e73ac82c83f1e8f5638c43d19a0dafc35333a13725b88c8ccafa554921282f492b3139df5', 0, 0, NULL);
INSERT INTO public.heddle_server_runs VALUES ('01a2b22e-cbb9-7667-bc8b-c2cc6a0a1356', '01a2b22e-cbb5-7a76-b9b3-83735cc35a8d', 'ann', 'errand', 'success', 0, 11000000, 1798285740985417, 1798285740996500, 1798285740985417, 1798285740987059, 1798285740996500, 0, '\x01af8cdc71272fd02c578320f95b76ac73de547b8c03424af29d86eafa77f215fec099ac45e0a9d7bf154dd4edfa080e107ed1a11b650d0b322e99320af56887d12be1a60bd93ab757f927557658319487c2ef4bb2993cdeb1c6e398e1e7c920993cd1265ae16977233213d9bf80ced24330f93feb522b9eda8f67519226337d108f3f9da62e2e631f7ed109903a49177fba000008b3e07d2ccfd096f0fb4a9148f6ba100f12e23e1b7845d6921a9891219b0a7140f10a55e1dd6eb99cb6bd5da4fae78b917b5ef9779770ebfa83c77035665f0414296142aecd498516b6003f7b3c4f1095b585315aa91f9ae5f54f3f538e2708e39a83d3c753022e02cffe54c3eaa68d0e75c03935cabd09a7ea313dfbbea6584e15277ad3b51fe81109cf229989f919a3c59967ed5e7873e818025ce87e3b8ebe7e6907f14d5f0e7da089172825778e0a52a4937092d16ede781eb835672f60eaf6dc2f766b031d80e37214f2f296b827ad77610538fdcf64b6ecf78812b219491ef70baf5b571ede3ada3c10683c', 0, 0, NULL);
INSERT INTO public.heddle_server_runs VALUES ('01a2b22e-cbd6-73a5-9dcd-d35ded7aed54', '01a2b22e-cbce-782e-affc-97f0458f1248', 'bob', 'errand', 'success', 0, 11000000, 1798285741014235, 1798285741022247, 1798285741014235, 1798285741016016, 1798285741022247, 0, '\x01af8cdc71e983a9d4505cf1eb601f7a4a2b8acbefd7ffb205b7ccf0bf195a36ce3ce2b579d2e6cea9debdb4707afcc133732ba3178d8d364d54521b849fcc83be594d74e562c2dff442167d4360f05d284f6da4fec62b33060a4dbf793e66c718bcccfb57e7e2c92447689fa14b6f703ec3a994bb39909a2bdd661a6870a555c3654641eb3f083569fae0e8f82227c032ca3e9543aa239706882bff85f4d057c48ff886d350326cf482f2eecf520f324e5bda361bed2513ab99858d9ffa99a968dc66d0482d880cd5cfffd4f57857f00d24dcd06879eef5bfcafbe681883506a5abba897b8ef5d0d4a8e41bb79abc63901c401189060d6e72b455761fc4edc2bf701d5d6ffae1e8c08d82707bdf8bfaf7b31ed86936df77b196bbfb600b9a82f83cc98d2c5f56669ade25a1f5ff16ab96595890c8ceb9e4b5c522134259b3f8b7feefeef300f01d604aa50029f56be7ea5d5526f0ba2cf8ab0c38345292b0c7f7150048edd947304ab1ad01c311d3643517198bc68583625cca0aa91c8a6265e97e3a1c43e8f3711bafa93cda03a2971ddd176b5c', 0, 0, NULL);
INSERT INTO public.heddle_server_runs VALUES ('01a2b22e-cbe1-77b2-8cab-93caa33a4796', '01a2b22e-cbe0-707d-86f6-f42a3a15422e', 'bob', 'errand', 'running', 0, 0, 1798285741025502, 1798285741026060, 1798285741025502, 1798285741026060, 0, 0, '\x01af8cdc71e77546cbf15d57e31167373ebbd684dd3398d3ba09d3a384a27ea608a59e944491eaf0ad5ef364ba0ef0f277cebd0b3b219699598a390ad71a9f2bb348d4f43b5824a6d11407bf4f972805216cd4ee20de9ac646fb6e3ed3d7aa7ffdc4f5ef05dd510197e0f4eb3065505d983a0efb79d38f7f8b7e5499657c56c0845493d31ab628552c5f10437c9f18c17032bab5a2a5a59c3708664c77332e8a60be4ae1d2a0f79bb6c47466d8abc8d460dca084c662604b5938bd4f2cfd144b8f6b905a69ae08f0e5e32b1e6fe51c2deb8ee457ca876bf674ca28d7fb1c5876ab8a6eb50f1d20c9cb754389f96e7228a66e9bc18f01f15b1e0cb7e232aeb3830ef83c562bcac72edd6ac04f3fd3fbfd5e20d293b8c90ddd224a9b405555978a3dfe2e985c0594f377972f41678dfb01462b06414e6c5e63bd0b55b2961d7a478ab4be5bd26b5d5877bf9280ae1cdc4c2a18c5b119defdc69e15b8a617a5fa20bb827b5e1796013ac629b9a28c23244c9ce9436032e173d8ac821df3c54985a5f55fa5cb578949', 0, 0, NULL);
INSERT INTO public.heddle_server_runs VALUES ('01a2b22e-cbea-7f14-9cb9-c54f7363050f', '01a2b22e-cbe0-707d-86f6-f42a3a15422e', 'bob', 'errand', 'pending', 0, 0, 1798285741034985, 1798285741034985, 1798285741034985, 0, 0, 0, '\x01af8cdc71dc92b7cea392c4c134f555d823f8fc85c62f7e556366733d74b977bad1d0f13556d88ec4d06d19c55c747efffce4f9b74f15728fd19fff75a7b8256e3e67cb85d3b0931658d4babd64ec81432896a34d9d27f412ba6e4a27112e81da4c3c3973bf42c59f4cf19ddd0b53a24bc836f2df37f099bb9a881ca39a327e123f7dc7ea16420a9df18f1b8de480e74b279a2bc709c30324722feac9338263e34a9207718b2a7aebccb781f87852178c58a97e6664ef352c16542e67eb35b2476001fdec5e4c01b6a7f40dd27114cdfada36fa7993c5f17789a4909f04223722fdcda6a9fc5abf27798031ce9479b8dfb60f9b9438c4476cdce724832ddc32677439b84d11ab9120abd3e0f0d5c5ef2fbfa520196945d022c38fad505bad1fb4f253bba42204abd563925aa494ce3857dedff1894980342d45205f6304fcc2d85df91ced47f3ae4e3415a3e8391b94d66225dbd656236fe01b9d52474bbf844a60547c811d881cd3473934000be3a9317996e861949e703443258123728451bac970993628795cf2c338c5', 0, 0, NULL);
INSERT INTO public.heddle_server_runs VALUES ('01a2b22e-cbf3-7cbd-b5f2-17b162673f7b', '01a2b22e-cbf0-719d-88d7-f56b4ee6b7d5', 'ann', 'errand', 'running', 0, 0, 1798285741043832, 1798285741044530, 1798285741043832, 1798285741044530, 0, 0, '\x01af8cdc7197eedd791c40e1d27040074eb26a418c806c801f89a4b9c548485052ff1b81618592f78c167d75c0088f04658b9fed4c913960ae8f88a47c41146cbce0e66b87ca52acdd1c690e0a7dc0b560ccc9510a5327fc624ac6c3780a291de74307485a70e6f6edcbb0787c4f1d240ed9ad796a8787e1500f7e318c59ebf71c9c9a03ae345dea5d1d89ee1d4715b0cb42b10cb994c154bf5149534668ade403ac195ec6975a242765d6aec32a6bf0711a76f9b5bb142f78b6d957569400bd31ddb47a26f2ca08bf14d4fea41f20ac23a919af81c848cd3e3a8893ad18539017388b0a6bd2b1f99066bd3d30ea6c799bb5aa1a84d4996c4c8a651f521d4a8fec1174e480eafd8d431af0d83defe87d4ca41606b1fb9c4ba122b934a3c3dc0789ed255dbd63392a10ab8b70f77285a72c71ca02018fe175c657d692fa9e4b2501245671c2aee76b40369a490614f158b86e194ba0e24913ee6efb6862663f3801be8f4c7a090e4152df4eb993b206d9b475679e8c281e546f18c1eeeb9c033549ef144e8b2b4a1a4330887ce47aede944b4139aed20', 0, 0, NULL);
INSERT INTO public.heddle_server_runs VALUES ('01a2b22e-cc04-7e0e-8dea-f3e22e854351', '01a2b22e-cc02-7d10-bd34-5abe412911c5', 'ann', 'errand', 'running', 0, 0, 1798285741060919, 1798285741061442, 1798285741060919, 1798285741061442, 0, 0, '\x01af8cdc71f68d4eb3b7d81135eb37e8d12ff82be258ec07dae024b2aacc2d67b2cff9fd2572e89bc5cb7e85866250caf7faf41461c27cb8cbb7fcb4ceafef56818080ca62260e862035a1575e03cc1a2bb134ae2fc5a0762b6db9560a28dc49993ccf7a53a07f645fb565a5ad44a0da5a7c73f0fc7ebe1b597e2d2d94e3370885de6a18f7491b2d4808f9297efe3fcc6d5d8c14b3549b83c5ecd1082b02ab57df6bc0b0df0912db4ee18450520d23f48a6e627d21b6a245fb384a92766d921f033cade63f7f2edbb3ef0ab59feb8c1d9ab4dbb942fa83857d1688cb188edc413ce8f2006baff034da562a595f0a88ea322bfba45d1ca47d32581e875c11bc22cae35ed7efb8ccf1d6d8ad385fb3fc500d115fb86327e559b760e299d6c70e62441d08efceecc9e7e2eba533e8346d38aced09bceb7ce82acb45c85ea67924e57ada970a25e7732ae6e221b02fc30bc0dcfd6344269370778da8a08380dba74d3bca08afd96676336864b04844164c456fbcfa6b14a4619abeb0cd1eeb6971fa413d65a90eeaead2ee', 0, 0, NULL);
INSERT INTO public.heddle_server_runs VALUES ('01a2b22e-cc45-7969-a507-9e9788deb856', '01a2b22e-cc44-7045-b745-aab0ba8fd5cc', 'ann', 'errand', 'pending', 0, 0, 1798285741125614, 1798285741125614, 1798285741125614, 0, 0, 0, '\x01af8cdc717d86942df29f834a698536a8cc0b7d3e92d0a99f9e12b44243896aa811ec6626911d303086d4bc39748ea04c569c358a5ec7b5c7b63c6bfb27ff727f6c29c2419159551b6c91a451e0d7b62aeb570e4cb8a350dfe94abb75b3b5f8619bb68f3083eae0bc243244deb17e22f217d58559903cdbd4f00538c28f8dc8553f4be72422bbd1efc77695c513f92d536abfe9201525f9d84bef0f6b459514f329140f65294ffc2ad80946479dddd3c1724523625d6df4293f9fbd5bb1faa7e0539c4af31b022a1602f5b0adb1e24b68856702da9e61e677d296974a0039bb395a7b2c1dc025325accfc6ad4089491e806d201ce4d52a5f7610a6b6f598c45408a079594b4df601de884e270c95b7e1df2f97414c21f0d5346d4d0dd43ab75a3e5d9abd2406d5889d5dca46b88e1d6ce19c41ef4c72deb132055511f79a797741ff34dda7c52d109bca06c4dd20ca5c3d24eeccf9229015aaaba975449aff1d5b315b486510613a7af011ffe22dadaef7e9e35237b685f146ce02944b17f82fd8e', 1798285741128635, 1, NULL);
INSERT INTO public.heddle_server_runs VALUES ('01a2b22e-cc4d-7a70-9599-541fd965899f', '01a2b22e-cc44-7045-b745-aab0ba8fd5cc', 'ann', 'errand', 'pending', 0, 0, 1798285741133681, 1798285741133681, 1798285741133681, 0, 0, 0, '\x01af8cdc71c2b42517cb91656ce554c9453fed48a1fa463cba4b4afff199d4d55c7a920e3573fff0e755f7665a0d91d7317be7ac5f3766f6ea1ffe296d74e7f062795eabbdf27638744aadbfd4ce80677d131e833b0435bc1d0ce2f5e3fe376e7f3340618748666b9e3e7c12e3d9fd9d713ba14a9dcdff99dc064ec1a56206876f20850f5fc900cf37efd37eb69e3211c87d2cd9c584553a70f41f4c71210fdb5e691d0e9f8937df279992d225ee15bff154754dd9e17d31a002d41edc1df266ef2b0258e866235c2516d28727cb339d5297e54e3a210c7c2dfc4821d1c278a415abd6becf8d83de22a56b1102f3bab17271999ef8ad1690892a91d19d01dbc25457a1d7c8910096817ccff9b4d0788ae7b64c049301db284bbb600fbbc981b582fe7ef080735711028838a6533be396f13534b551ae1e91e9efebc7bed6438571916a074e921c09a952cc782f828c914723dd0ed7c4595584336891f1ef1dcb190dbfc12ac9be7938f97339e287388f04d2942ee4bab64884a06742856b6746f136', 0, 0, NULL);
INSERT INTO public.heddle_server_runs VALUES ('01a2b22e-cc50-7e01-a801-e05f55648fe6', '01a2b22e-cc50-7e0a-bbdb-2abead517b8d', 'bob', 'errand', 'pending', 0, 0, 1798285741136915, 1798285741136915, 1798285741136915, 0, 0, 0, '\x01af8cdc711bf62bd57df75d217f06435ce26efc53bc0ece982c274c03a8cbdc5a3bbfee0125e91b2fc30bdd96c13a918e9620d5a118120f5a48b3d4da2fab8a124aec71114f1f3e29e365632816621b6a0c2a63f59d5ee68d6ed4f4adfe36f9f94c9cdacf87393843b76fd2ea2323fa2bed60dd82fdff18039b764bdac18acbe62aa84c6944cf577daf4b42b6216e0930be7cd29be1a945f1bfa1b2963e956b6d0ec94e0a758e2d4555c410ddd6f20d2d4ccc480266fb738be8aabcfbdd4be8e56e1addc163e5089329e41edfed149d1b098314844442aba60b01dc5c5cd508869871f0ab7285d94644ee6d18100508df3ae898facc4ae550d5895cae0ae3fd2dbf23c501eb27475fbdc6b21cfb9d1b736ba1c07aa2db0697732b7c5e2c94612fe244db3af1e2d5193aecf1de171db4d85363e70000738a8c8d94c16180ee0f6656ad307c241ff40f40f789433d4ae883480e936299f7faa09318a3810d47ebdc7967e511efae18ea1fa852508b9bcedc1b01f5db045354c27e922b69ea8319008f0d', 1798285741139474, 1, NULL);
INSERT INTO public.heddle_server_runs VALUES ('01a2b22e-cc57-7ab5-8220-9a537b19ed2a', '01a2b22e-cc56-746e-a113-d72156e57122', 'ann', 'errand', 'pending', 0, 0, 1798285741143700, 1798285741143700, 1798285741143700, 0, 0, 1, '\x01af8cdc71d73681c2d2423fe7af6dfd34da56f879ecb7929e6ce62abd7fac7193e555afdf9c6ddd7cbe5d0eb787b55c37e9006be8d1481424674dfabde55106824675a10b94733b9a992eb9aa6cd3d06d35050d6f69077cd4b3d3adf0201fa66629c5794eafe964e62c9fb5a3ab89590b4ba0a528908e7e8de990ba8c9d278bd96b2968ec2564ef59aded9ae13d8d85640f5fc2d7b91b774a469ceceee7f7d1e785d564887a7975f03a12f8694aac9ada821e8b1f17935fbae36bdd0a0bb133cd7b02a79247be251073da81ed9c6c841548ccb2e2546b0c525a347cd4adaf726bbcda104edeed8f28bc414c06fcd9c8e945ec3a0c3b762bc9eb6648aeaefb862437f4cd9d13c8d8c4f9350e4598898052bf969dd6ea74eccd3c2937b63eb5e28af04326d106948246856e60efe7b91f16a36f2cfaf5a9677ea556b65ad1fe3cf2ddc83f8e42d0bb7fbad93c1e6bc5c922a61889f91c79feb0ebe0da01e17a1d46e6347abedb88d8563ea72ce6188cdb8f8b58982269d4d3a09afd9e2ba177e25a294272507dad3e953f84fab9635f290d4481f27050674059cdf7848018afb0e0908d524eab5b0dd26237188cf1e7d81126c58721e5e369e8c4a7199723a3770b33', 1798285741145772, 1, NULL);
INSERT INTO public.heddle_server_runs VALUES ('01a2b22e-cc5e-7205-b9f0-a79e41fb5cb4', '01a2b22e-cc5c-79ed-a11e-56355f5b9266', 'bob', 'errand', 'pending', 0, 0, 1798285741150130, 1798285741150130, 1798285751150130, 0, 0, 0, '\x01af8cdc711ba9118c3f8e263b59fa53bc4d81c42458bae8c4c2c62f9e20051664c0d98052e65543433948ad260d52ca2c24f153a12f4be2e849fc0be907e1a2356733b43bde6ec14c58f6902551db6df667e4b294d408d98c8d15c42385171350c2317021b1ccdad539ee97dfba54cef412f31ad9b96348a756a5208c15070e9c6a2c0db156f5479d60a93c9174862bf69b62dee8c12fce025ad221397c387a2e5c8e200d4c00dab467751ab6565ab6a84927a3ccd4447740f54921f7828694e714fdd4f8f3c8a2c77c935aa4138af3e308088b8b5ca794cc6cbd092d52f1ab0f7b9f050ea52981b2dc6bdcc9d947f5dd6a4bc5e9db8a53a5bfd421a6079ab953970ac865b3b7063d35b13aae32c6ed9e46a34fa703b087ba6cc3011690d08a1fb78ae7eade10b556769ab5576f809b8ea51bbce2de9c88e3511f58d742b32c45a1c3e1b93baa1f5097204e2bab76a165ddca4f5d3d499e70384fc8e85b9c1f19c49d04410f81bf9ccafe1f8eaf4cf75cbccacbcf743daa647ee1981f6fae048b', 1798285751150130, 0, NULL);
INSERT INTO public.heddle_server_runs VALUES ('01a2b22e-cc64-7b29-87b8-49f95794d84e', '01a2b22e-cc62-778f-9225-0ae096db7f18', 'ann', 'errand', 'pending', 0, 0, 1798285741156729, 1798285741156729, 2113645741156729, 0, 0, 0, '\x01af8cdc71a9161d7b76866002815ae4b0bb6aa49ca379659b901b29ea2f1a4593fe9422ead4715834ad4a3c1542bf41fc2d774d5f6810e64bc22c1774d684b3bf2297f6bb48067f19ef5b6357c5181429d08f07d31ffc117b9da291f26676a54091f00ca6673961d79b723d73db5fb5e385a4db277990d151aa8af8912858aaacf18ab74b061f3c8d228f36a8c9b887694faf1fd40752f6e5db8b5eeaa49e9201a2fc4661cdebfb4c0f187fa822c8df8ff56e3371da53efc5c553618574640e95881204f81a28cd0e284afbc975bf4bbcbf2651774533eb1a9d4b903100f73658b449b37e8328dfcc58bcb73fd4d562bc3e420b39f00238d95e08efa8b1a6bc79cf10654fb094ebd4655fb97115de791a3028ab93c83acae687607d9df2455c96fc201c2e7df80231f8cee74e3ab3dbc732ba47a1e4e39003cbc8671987d9818809c2e078d6549a41ac9527a09cd946d35f3b6c04499e9a99e5c4495aa08c508bf166685914a279f03c71ea8a972cfb6a58026b0fb6ca6ac089effce1c93f4b859e99d58770fb2996c2', 2113645741156729, 0, NULL);
INSERT INTO public.heddle_server_threads VALUES ('01a2b22e-c843-7dc8-943e-28dd93ffcd13', 24000000, -1, 0, 0, '01a2b22e-c877-72a8-aa28-a34e50b8a5c8');
INSERT INTO public.heddle_server_threads VALUES ('01a2b22e-c89d-7a60-bc72-a119f511e641', 9000000, -1, 0, 0, '01a2b22e-c8a1-7b03-9fa3-31002b965cba');
INSERT INTO public.heddle_server_threads VALUES ('01a2b22e-c8cb-7b3f-8d09-737b5a75925c', 9000000, -1, 0, 0, '01a2b22e-c8cd-7866-bece-82efdd509aa9');
INSERT INTO public.heddle_server_threads VALUES ('01a2b22e-c8f1-7213-9303-11f9e2ea7b78', 9000000, -1, 0, 0, '01a2b22e-c8f4-7e8a-b1db-9dd138d7a575');
INSERT INTO public.heddle_server_threads VALUES ('01a2b22e-c9b2-734b-8206-270f2671a424', 15000000, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2b22e-cbb5-7a76-b9b3-83735cc35a8d', 11000000, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2b22e-cbce-782e-affc-97f0458f1248', 11000000, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2b22e-cbe0-707d-86f6-f42a3a15422e', 10000000, -1, 0, 0, '01a2b22e-cbe1-77b2-8cab-93caa33a4796');
INSERT INTO public.heddle_server_threads VALUES ('01a2b22e-cbf0-719d-88d7-f56b4ee6b7d5', 10000000, -1, 0, 0, '01a2b22e-cbf3-7cbd-b5f2-17b162673f7b');
INSERT INTO public.heddle_server_threads VALUES ('01a2b22e-cc02-7d10-bd34-5abe412911c5', 11000000, -1, 0, 0, '01a2b22e-cc04-7e0e-8dea-f3e22e854351');
INSERT INTO public.heddle_server_threads VALUES ('01a2b22e-cc44-7045-b745-aab0ba8fd5cc', 0, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2b22e-cc50-7e0a-bbdb-2abead517b8d', 0, -1, 1, 1798285861136915, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2b22e-cc56-746e-a113-d72156e57122', 0, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2b22e-cc5c-79ed-a11e-56355f5b9266', 0, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2b22e-cc62-778f-9225-0ae096db7f18', 0, -1, 0, 0, '');
INSERT INTO public.heddle_server_threads VALUES ('01a2b22e-cc6c-76d2-9467-b00e9ff001da', 0, -1, 0, 0, '');
INSERT INTO public.heddle_server_versions VALUES ('ae32d86d-3cae-5058-9a14-d13749618cb5', 1, '\x01af8cdc715862bbeba5489bfd85b44954a6382c9ec1376f2f0eb0081b6c0390d80054f1cbcdbd068d2d8c9f082382ab684316027bb6465ed76e42e6347658c489b0f446339e4e3c3745db8ed5e499d8b46546a2162af1ea764e1e6ed83853ab4faecc9ebc2c6926beed4dd95f2e253264bc1ce22deb7a50c287dcea2b8261a9f6b5815a74bb08acb4647ce57edb4bd5815a55055ea5ba28386fe32404fc913f3f29556dc63324cd90d756adc6ed92014e784c0155c3f4f2c685f05b06ff6fd1a5713afb8e79d62d8610f6fb253d45fb74458af953533b0bfce06e32cd0c9c6e02c53476ebdc9aeff09230dccea5107dd2801fa20ce541d9e2185f47c308a3d0791dfba522f8a5e8392b81ccf4c0aae3448b409a57396c5c65c62b22f81ed9130c9df08693e0b0a90f5b50932d');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (1, 12, 1798285740099927, 1798285741181689, 1798285750152049, '\xdc7ff845a122175620217e1476fe7516', '01a2b22e-c843-7dc8-943e-28dd93ffcd13', 'errand', 'busy', '7d35484d-905a-415f-abcb-e4b720ffacff');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (6, 6, 1798285740981723, 1798285740996955, NULL, '\x26e6db80a732f97a90f35e11026a3f2f', '01a2b22e-cbb5-7a76-b9b3-83735cc35a8d', 'errand', 'interrupted', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (7, 6, 1798285741006550, 1798285741022445, 1798285751022425, '\x736f8f5dea9843a1ca8187602d27723f', '01a2b22e-cbce-782e-affc-97f0458f1248', 'errand', 'interrupted', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (3, 5, 1798285740235755, 1798285740238850, 1798285750238850, '\xa3d27fb4a1fb585ed57166b0d0bd91bd', '01a2b22e-c8cb-7b3f-8d09-737b5a75925c', 'errand', 'busy', '7d35484d-905a-415f-abcb-e4b720ffacff');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (8, 7, 1798285741024042, 1798285741031662, 1798285751030836, '\x608c3c9ae91242456ee4fc4527527a21', '01a2b22e-cbe0-707d-86f6-f42a3a15422e', 'errand', 'sleeping', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (4, 5, 1798285740273156, 1798285740390569, 1798285750390569, '\xfbb510baa56cda15d582c74cb6756840', '01a2b22e-c8f1-7213-9303-11f9e2ea7b78', 'errand', 'busy', '7d35484d-905a-415f-abcb-e4b720ffacff');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (5, 7, 1798285740466235, 1798285740540159, NULL, '\x5d59ee68326f8d3a8d52d49bd10e3681', '01a2b22e-c9b2-734b-8206-270f2671a424', 'errand', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (9, 7, 1798285741040118, 1798285741058488, 4951885741057883, '\xf99b9682b4fccd6c607414a5f7742bc2', '01a2b22e-cbf0-719d-88d7-f56b4ee6b7d5', 'errand', 'sleeping', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (10, 7, 1798285741058867, 1798285741121683, 1798285741121683, '\x9dc96a9098d8d2b808695219bbdc51e7', '01a2b22e-cc02-7d10-bd34-5abe412911c5', 'errand', 'busy', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (11, 0, 1798285741124033, 1798285741124033, NULL, '\x22f4ec130d3428e790b0308a9662c484', '01a2b22e-cc44-7045-b745-aab0ba8fd5cc', '', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (12, 0, 1798285741137601, 1798285741137601, NULL, '\xda8aed2c0d7c63cf8388708028786548', '01a2b22e-cc50-7e0a-bbdb-2abead517b8d', '', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (13, 0, 1798285741142312, 1798285741142312, NULL, '\x79c5a15154a691dfd6719bf607b21802', '01a2b22e-cc56-746e-a113-d72156e57122', '', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (14, 0, 1798285741148674, 1798285741148674, NULL, '\xa36cb6dcc781e4b1a5f114e10fd3042f', '01a2b22e-cc5c-79ed-a11e-56355f5b9266', '', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (2, 5, 1798285740189698, 1798285741176799, 1798285750195661, '\x51ad61cc18ccc4b2ff5eb668fd257282', '01a2b22e-c89d-7a60-bc72-a119f511e641', 'errand', 'busy', '7d35484d-905a-415f-abcb-e4b720ffacff');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (15, 0, 1798285741154505, 1798285741154505, NULL, '\xa2f067c54e2d5366097b8af7bf8b83c0', '01a2b22e-cc62-778f-9225-0ae096db7f18', '', 'idle', '');
INSERT INTO public.heddle_threads OVERRIDING SYSTEM VALUE VALUES (16, 0, 1798285741164503, 1798285741164503, NULL, '\x7cab70ad576ca44662f91994a0e54d9a', '01a2b22e-cc6c-76d2-9467-b00e9ff001da', '', 'idle', '');
INSERT INTO public.heddle_versions VALUES ('checkpoint', 1);
INSERT INTO public.heddle_versions VALUES ('store', 1);
INSERT INTO public.heddle_versions VALUES ('server', 2);
INSERT INTO public.river_job VALUES (1, 'running', 1, 25, '2026-12-26 11:49:00.38714+00', '2026-12-26 11:49:00.382232+00', NULL, '2026-12-26 11:49:00.382232+00', 1, '{"thread": "01a2b22e-c8f1-7213-9303-11f9e2ea7b78"}', '{vm_2026_12_26T11_49_00_045974}', NULL, 'heddle_run', '{"cancel_attempted_at": "2026-12-26T11:49:00.719852111Z"}', 'heddle_6522cf7814f326a7', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (2, 'available', 1, 8, '2026-12-26 11:49:00.978814+00', '2026-12-26 11:49:00.546547+00', NULL, '2026-12-26 11:49:01.899016+00', 1, '{"run": "01a2b22e-c9db-7d9c-8da8-ef8e57eed6ab"}', '{vm_2026_12_26T11_49_00_453126}', '{"{\"at\": \"2026-12-26T11:49:00.980524286Z\", \"error\": \"the receiver answered with status 503\", \"trace\": \"\", \"attempt\": 1}"}', 'heddle_webhook', '{}', 'heddle_webhooks', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (3, 'available', 0, 25, NULL, '2026-12-26 11:49:01.130771+00', NULL, '2026-12-26 11:49:01.130771+00', 1, '{"thread": "01a2b22e-cc44-7045-b745-aab0ba8fd5cc"}', NULL, NULL, 'heddle_run', '{}', 'heddle_6522cf7814f326a7', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (4, 'available', 0, 25, NULL, '2026-12-26 11:49:01.140503+00', NULL, '2026-12-26 11:49:01.140503+00', 1, '{"thread": "01a2b22e-cc50-7e0a-bbdb-2abead517b8d"}', NULL, NULL, 'heddle_run', '{}', 'heddle_6522cf7814f326a7', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (5, 'available', 0, 25, NULL, '2026-12-26 11:49:01.146685+00', NULL, '2026-12-26 11:49:01.146685+00', 1, '{"thread": "01a2b22e-cc56-746e-a113-d72156e57122"}', NULL, NULL, 'heddle_run', '{}', 'heddle_6522cf7814f326a7', '{}', NULL, NULL);
INSERT INTO public.river_leader VALUES ('2026-12-26 11:49:00.067146+00', '2026-12-26 11:49:15.067146+00', 'vm_2026_12_26T11_49_00_045974', 'default');
INSERT INTO public.river_migration VALUES ('main', 1, '2026-12-26 11:48:59.995146+00');
INSERT INTO public.river_migration VALUES ('main', 2, '2026-12-26 11:48:59.999803+00');
INSERT INTO public.river_migration VALUES ('main', 3, '2026-12-26 11:49:00.010065+00');
INSERT INTO public.river_migration VALUES ('main', 4, '2026-12-26 11:49:00.013035+00');
INSERT INTO public.river_migration VALUES ('main', 5, '2026-12-26 11:49:00.017852+00');
INSERT INTO public.river_migration VALUES ('main', 6, '2026-12-26 11:49:00.027398+00');
INSERT INTO public.river_migration VALUES ('main', 7, '2026-12-26 11:49:00.031874+00');
INSERT INTO public.river_migration VALUES ('main', 8, '2026-12-26 11:49:00.040967+00');
INSERT INTO public.river_queue VALUES ('heddle_webhooks', '2026-12-26 11:49:00.047495+00', '{}', NULL, '2026-12-26 11:49:00.45604+00');
INSERT INTO public.river_queue VALUES ('heddle_6522cf7814f326a7', '2026-12-26 11:49:00.049235+00', '{}', NULL, '2026-12-26 11:49:00.459522+00');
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
ALTER TABLE ONLY public.heddle_server_crons
    ADD CONSTRAINT heddle_server_crons_thread_fkey FOREIGN KEY (thread) REFERENCES public.heddle_server_threads(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.heddle_server_threads
    ADD CONSTRAINT heddle_server_threads_id_fkey FOREIGN KEY (id) REFERENCES public.heddle_threads(id) ON DELETE CASCADE;
