CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.article (
    key integer NOT NULL,
    task character varying(16) NOT NULL,
    state character varying(16) NOT NULL,
    priority integer NOT NULL,
    due_at timestamp with time zone NOT NULL,
    attempts integer NOT NULL,
    token character varying,
    cause character varying,
    source character varying NOT NULL,
    id character varying NOT NULL,
    revision integer NOT NULL,
    digest character varying NOT NULL,
    size integer NOT NULL,
    withdrawn boolean NOT NULL,
    updated_at timestamp with time zone,
    dated boolean NOT NULL,
    embargo_until timestamp with time zone,
    accepted_at timestamp with time zone NOT NULL,
    seen_job integer NOT NULL,
    seen_origin character varying NOT NULL,
    has_script boolean NOT NULL,
    stored_revision integer,
    purge boolean NOT NULL,
    audit_until timestamp with time zone
);
CREATE SEQUENCE public.article_key_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.article_key_seq OWNED BY public.article.key;
CREATE TABLE public.chore (
    key integer NOT NULL,
    task character varying(16) NOT NULL,
    state character varying(16) NOT NULL,
    priority integer NOT NULL,
    due_at timestamp with time zone NOT NULL,
    attempts integer NOT NULL,
    token character varying,
    cause character varying,
    job_key integer NOT NULL,
    article_key integer,
    rank integer NOT NULL,
    arguments json NOT NULL,
    progress character varying
);
CREATE SEQUENCE public.chore_key_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.chore_key_seq OWNED BY public.chore.key;
CREATE TABLE public.content (
    article_key integer NOT NULL,
    title character varying NOT NULL,
    body character varying NOT NULL,
    draft bytea
);
CREATE TABLE public.entry (
    key integer NOT NULL,
    job_key integer NOT NULL,
    origin character varying NOT NULL,
    id character varying,
    article_key integer,
    revision integer,
    outcome character varying(16) NOT NULL,
    replaced boolean NOT NULL,
    cause character varying,
    settled_at timestamp with time zone
);
CREATE SEQUENCE public.entry_key_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.entry_key_seq OWNED BY public.entry.key;
CREATE TABLE public.job (
    key integer NOT NULL,
    name character varying,
    kind character varying NOT NULL,
    source character varying,
    priority integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    reading_at timestamp with time zone,
    manifest_due boolean NOT NULL,
    cancelled boolean NOT NULL,
    finished_at timestamp with time zone
);
CREATE SEQUENCE public.job_key_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.job_key_seq OWNED BY public.job.key;
CREATE TABLE public.override (
    key integer NOT NULL,
    article_key integer NOT NULL,
    sentence character varying NOT NULL,
    wording character varying NOT NULL
);
CREATE SEQUENCE public.override_key_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.override_key_seq OWNED BY public.override.key;
CREATE TABLE public.pulse (
    name character varying NOT NULL,
    at timestamp with time zone NOT NULL
);
CREATE TABLE public.sighting (
    source character varying NOT NULL,
    place character varying NOT NULL,
    fingerprint character varying NOT NULL
);
ALTER TABLE ONLY public.article ALTER COLUMN key SET DEFAULT nextval('public.article_key_seq'::regclass);
ALTER TABLE ONLY public.chore ALTER COLUMN key SET DEFAULT nextval('public.chore_key_seq'::regclass);
ALTER TABLE ONLY public.entry ALTER COLUMN key SET DEFAULT nextval('public.entry_key_seq'::regclass);
ALTER TABLE ONLY public.job ALTER COLUMN key SET DEFAULT nextval('public.job_key_seq'::regclass);
ALTER TABLE ONLY public.override ALTER COLUMN key SET DEFAULT nextval('public.override_key_seq'::regclass);
INSERT INTO public.alembic_version VALUES ('0001');
INSERT INTO public.article VALUES (1, 'store', 'done', 3, '2027-03-02 03:01:00+00', 0, NULL, NULL, 'wire', 'ingested', 1, '6cc82c2375962e96d8732c6b86025b8d3b949ebd8aa2440f23490307fd2b27e1', 7, false, '2027-02-28 15:00:00+00', true, NULL, '2027-03-02 03:00:00+00', 1, 'night.jsonl:1', true, 1, false, NULL);
INSERT INTO public.article VALUES (8, 'split', 'waiting', 3, '2027-03-02 08:00:00+00', 0, NULL, NULL, 'wire', 'embargoed', 1, '44de514935eb92144981e59fd0416397ce40cfefbacd63e6787184fdd9318ebe', 6, false, NULL, false, '2027-03-02 08:00:00+00', '2027-03-02 03:00:00+00', 2, 'desk.jsonl:embargoed', false, NULL, false, NULL);
INSERT INTO public.article VALUES (7, 'split', 'failed', 3, '2027-03-02 03:01:00+00', 1, NULL, 'the body has no Korean prose', 'wire', 'failed', 1, '1ec31db53e08e648000a0e8153e38b6300c7b614e8f4f8d3f2ed43f2c8d71055', 5, false, NULL, false, NULL, '2027-03-02 03:00:00+00', 2, 'desk.jsonl:failed', false, NULL, false, NULL);
INSERT INTO public.article VALUES (3, 'store', 'done', 0, '2027-03-02 03:01:00+00', 0, NULL, NULL, 'wire', 'reworded', 1, '71027f630c3985301b81380476e802af0162429b7e4b32ff8ca83e9c877be94b', 22, false, NULL, false, NULL, '2027-03-02 03:00:00+00', 2, 'desk.jsonl:reworded', true, 1, false, NULL);
INSERT INTO public.article VALUES (9, 'correct', 'queued', 3, '2027-03-02 03:01:00+00', 0, NULL, NULL, 'wire', 'at-correct', 1, '916e3c3c12472379bce6b76f2e48c433c5aeca1c939a754efb92f01f3104009f', 20, false, NULL, false, NULL, '2027-03-02 03:00:00+00', 5, 'desk.jsonl:at-correct', false, NULL, false, NULL);
INSERT INTO public.article VALUES (2, 'store', 'done', 3, '2027-03-02 03:01:00+00', 0, NULL, NULL, 'wire', 'stored', 1, 'caefb2b86fadf603b86463c331c79903048c79aea90642a097734775177a152d', 28, false, '2027-03-01 03:00:00+00', true, NULL, '2027-03-02 03:00:00+00', 2, 'desk.jsonl:stored', true, 1, false, NULL);
INSERT INTO public.article VALUES (4, 'store', 'done', 0, '2027-03-02 03:01:00+00', 0, NULL, NULL, 'wire', 'withdrawn', 2, 'fd60c459d03b66a8600f5c72ca868c83ad2708810fa3140b03abb35b3b91d931', 0, true, NULL, false, NULL, '2027-03-02 03:00:00+00', 3, 'desk.jsonl:withdrawn', false, 2, false, NULL);
INSERT INTO public.article VALUES (10, 'restyle', 'leased', 3, '2027-03-02 03:01:00+00', 1, 'f7a0f78bb5c243d8b7fc5e47cc6871d6', NULL, 'wire', 'at-restyle', 1, '916e3c3c12472379bce6b76f2e48c433c5aeca1c939a754efb92f01f3104009f', 20, false, NULL, false, NULL, '2027-03-02 03:00:00+00', 6, 'desk.jsonl:at-restyle', false, NULL, false, NULL);
INSERT INTO public.article VALUES (11, 'store', 'leased', 3, '2027-03-02 03:01:00+00', 1, '2b34f024b2334479aac9e50afac18151', NULL, 'wire', 'at-store', 1, '916e3c3c12472379bce6b76f2e48c433c5aeca1c939a754efb92f01f3104009f', 20, false, NULL, false, NULL, '2027-03-02 03:00:00+00', 7, 'desk.jsonl:at-store', false, NULL, false, NULL);
INSERT INTO public.article VALUES (6, 'split', 'waiting', 3, '2027-03-02 03:00:00+00', 0, NULL, NULL, 'wire', 'revised', 2, '7c02611147ea10edff3ed1efa77dd94baaf039574b3b198b7a6bfbd1808ae964', 6, false, NULL, false, NULL, '2027-03-02 03:00:00+00', 8, 'desk.jsonl:revised', true, 1, false, NULL);
INSERT INTO public.article VALUES (5, 'store', 'waiting', 0, '2027-03-02 03:00:00+00', 0, NULL, NULL, 'wire', 'leaving', 2, 'fd60c459d03b66a8600f5c72ca868c83ad2708810fa3140b03abb35b3b91d931', 0, true, NULL, false, NULL, '2027-03-02 03:00:00+00', 8, 'desk.jsonl:leaving', true, 1, false, NULL);
INSERT INTO public.article VALUES (12, 'split', 'waiting', 3, '2027-03-02 03:00:00+00', 0, NULL, NULL, 'wire', 'waiting', 1, '3e707b726b96f75a6fcb93fe13b05fd40ac771744647ceb71e3279ff668049b4', 6, false, NULL, false, NULL, '2027-03-02 03:00:00+00', 8, 'desk.jsonl:waiting', false, NULL, false, NULL);
INSERT INTO public.chore VALUES (1, 'read_source', 'done', 0, '2027-03-02 03:01:00+00', 1, NULL, NULL, 1, NULL, 0, '{"source": "wire", "file": null}', NULL);
INSERT INTO public.chore VALUES (2, 'manifest', 'done', 0, '2027-03-02 03:01:00+00', 1, NULL, NULL, 1, NULL, -1, '{}', NULL);
INSERT INTO public.chore VALUES (3, 'manifest', 'done', 0, '2027-03-02 03:01:00+00', 1, NULL, NULL, 2, NULL, -1, '{}', NULL);
INSERT INTO public.chore VALUES (4, 'manifest', 'done', 0, '2027-03-02 03:01:00+00', 1, NULL, NULL, 3, NULL, -1, '{}', NULL);
INSERT INTO public.chore VALUES (5, 'manifest', 'done', 0, '2027-03-02 03:01:00+00', 1, NULL, NULL, 4, NULL, -1, '{}', NULL);
INSERT INTO public.content VALUES (4, '', '', NULL);
INSERT INTO public.content VALUES (1, '', '바람이 분다.', NULL);
INSERT INTO public.content VALUES (7, '', 'Rain.', NULL);
INSERT INTO public.content VALUES (8, '', '비가 온다.', NULL);
INSERT INTO public.content VALUES (3, '', '피해자는 오다운 씨다. 경찰이 조사한다.', NULL);
INSERT INTO public.content VALUES (9, '', '농부가 마을에서 우산을 몽땅 팔았다.', '\x7b227469746c65223a22222c2273656e74656e636573223a5b7b22736f75726365223a22eb868debb680eab08020eba788ec9d84ec9790ec849c20ec9ab0ec82b0ec9d8420ebaabdeb958520ed8c94ec9598eb8ba42e222c2274657874223a22eb868debb680eab08020eba788ec9d84ec9790ec849c20ec9ab0ec82b0ec9d8420ebaabdeb958520ed8c94ec9598eb8ba42e222c22706172616772617068223a302c226564697473223a5b5d2c22666c616773223a5b5d7d5d2c2272656d6f766564223a5b5d2c226d6f64656c73223a7b7d2c2264696374696f6e617279223a223533653332643139227d');
INSERT INTO public.content VALUES (10, '', '농부가 마을에서 우산을 몽땅 팔았다.', '\x7b227469746c65223a22222c2273656e74656e636573223a5b7b22736f75726365223a22eb868debb680eab08020eba788ec9d84ec9790ec849c20ec9ab0ec82b0ec9d8420ebaabdeb958520ed8c94ec9598eb8ba42e222c2274657874223a22eb868debb680eab08020eba788ec9d84ec9790ec849c20ec9ab0ec82b0ec9d8420ebaabdeb958520ed8c94ec9598eb8ba42e222c22706172616772617068223a302c226564697473223a5b5d2c22666c616773223a5b7b2273746570223a22636f7272656374222c22726561736f6e223a22646f75627466756c2d636f7272656374696f6e222c2274657874223a22ebaabdeb958520e2869220ebaabded8395227d5d7d5d2c2272656d6f766564223a5b5d2c226d6f64656c73223a7b22636f7272656374223a2272756c65732d322b7461676765722d6364616233623538227d2c2264696374696f6e617279223a223533653332643139227d');
INSERT INTO public.content VALUES (11, '', '농부가 마을에서 우산을 몽땅 팔았다.', '\x7b227469746c65223a22222c2273656e74656e636573223a5b7b22736f75726365223a22eb868debb680eab08020eba788ec9d84ec9790ec849c20ec9ab0ec82b0ec9d8420ebaabdeb958520ed8c94ec9598eb8ba42e222c2274657874223a22eb868debb680eab08020eba788ec9d84ec9790ec849c20ec9ab0ec82b0ec9d8420ebaabdeb958520ed8c94ec9598ec8ab5eb8b88eb8ba42e222c22706172616772617068223a302c226564697473223a5b7b227374617274223a31382c22656e64223a31392c227265706c6163656d656e74223a22ec8ab5eb8b88eb8ba4222c2273746570223a2272657374796c65222c22726561736f6e223a22656e64696e67227d5d2c22666c616773223a5b7b2273746570223a22636f7272656374222c22726561736f6e223a22646f75627466756c2d636f7272656374696f6e222c2274657874223a22ebaabdeb958520e2869220ebaabded8395227d5d7d5d2c2272656d6f766564223a5b5d2c226d6f64656c73223a7b22636f7272656374223a2272756c65732d322b7461676765722d6364616233623538222c2272657374796c65223a2272756c65732d32227d2c2264696374696f6e617279223a223533653332643139227d');
INSERT INTO public.content VALUES (12, '', '비가 온다.', NULL);
INSERT INTO public.content VALUES (6, '', '눈이 온다.', NULL);
INSERT INTO public.content VALUES (5, '', '', NULL);
INSERT INTO public.content VALUES (2, '새 지점', 'ZQX가 터키에 문을 연다.
구독 문의 환영', NULL);
INSERT INTO public.entry VALUES (1, 1, 'night.jsonl:1', 'ingested', 1, 1, 'stored', false, NULL, '2027-03-02 03:00:00+00');
INSERT INTO public.entry VALUES (8, 2, 'desk.jsonl:embargoed', 'embargoed', 8, 1, 'embargoed', false, NULL, NULL);
INSERT INTO public.entry VALUES (7, 2, 'desk.jsonl:failed', 'failed', 7, 1, 'failed', false, 'the body has no Korean prose', '2027-03-02 03:00:00+00');
INSERT INTO public.entry VALUES (2, 2, 'desk.jsonl:stored', 'stored', 2, 1, 'stored', false, NULL, '2027-03-02 03:00:00+00');
INSERT INTO public.entry VALUES (3, 2, 'desk.jsonl:reworded', 'reworded', 3, 1, 'stored', false, NULL, '2027-03-02 03:00:00+00');
INSERT INTO public.entry VALUES (4, 2, 'desk.jsonl:withdrawn', 'withdrawn', 4, 1, 'stored', false, NULL, '2027-03-02 03:00:00+00');
INSERT INTO public.entry VALUES (5, 2, 'desk.jsonl:leaving', 'leaving', 5, 1, 'stored', false, NULL, '2027-03-02 03:00:00+00');
INSERT INTO public.entry VALUES (6, 2, 'desk.jsonl:revised', 'revised', 6, 1, 'stored', false, NULL, '2027-03-02 03:00:00+00');
INSERT INTO public.entry VALUES (9, 3, 'desk.jsonl:withdrawn', 'withdrawn', 4, 2, 'withdrawn', false, NULL, '2027-03-02 03:00:00+00');
INSERT INTO public.entry VALUES (10, 4, 'desk.jsonl:reworded', 'reworded', 3, 1, 'stored', true, NULL, '2027-03-02 03:00:00+00');
INSERT INTO public.entry VALUES (11, 5, 'desk.jsonl:at-correct', 'at-correct', 9, 1, 'pending', false, NULL, NULL);
INSERT INTO public.entry VALUES (12, 6, 'desk.jsonl:at-restyle', 'at-restyle', 10, 1, 'pending', false, NULL, NULL);
INSERT INTO public.entry VALUES (13, 7, 'desk.jsonl:at-store', 'at-store', 11, 1, 'pending', false, NULL, NULL);
INSERT INTO public.entry VALUES (14, 8, 'desk.jsonl:waiting', 'waiting', 12, 1, 'pending', false, NULL, NULL);
INSERT INTO public.entry VALUES (15, 8, 'desk.jsonl:revised', 'revised', 6, 2, 'pending', false, NULL, NULL);
INSERT INTO public.entry VALUES (16, 8, 'desk.jsonl:leaving', 'leaving', 5, 2, 'pending', false, NULL, NULL);
INSERT INTO public.job VALUES (1, NULL, 'ingest', 'wire', 3, '2027-03-02 03:00:00+00', NULL, false, false, '2027-03-02 03:00:00+00');
INSERT INTO public.job VALUES (2, NULL, 'articles', 'wire', 3, '2027-03-02 03:00:00+00', NULL, false, false, '2027-03-02 03:00:00+00');
INSERT INTO public.job VALUES (3, NULL, 'articles', 'wire', 3, '2027-03-02 03:00:00+00', NULL, false, false, '2027-03-02 03:00:00+00');
INSERT INTO public.job VALUES (4, NULL, 'reprocess', NULL, 0, '2027-03-02 03:00:00+00', NULL, false, false, '2027-03-02 03:00:00+00');
INSERT INTO public.job VALUES (5, NULL, 'articles', 'wire', 3, '2027-03-02 03:00:00+00', NULL, true, false, NULL);
INSERT INTO public.job VALUES (6, NULL, 'articles', 'wire', 3, '2027-03-02 03:00:00+00', NULL, true, false, NULL);
INSERT INTO public.job VALUES (7, NULL, 'articles', 'wire', 3, '2027-03-02 03:00:00+00', NULL, true, false, NULL);
INSERT INTO public.job VALUES (8, NULL, 'articles', 'wire', 3, '2027-03-02 03:00:00+00', NULL, true, false, NULL);
INSERT INTO public.override VALUES (1, 3, '피해자는 오다운 씨다.', '피해자는 삼십 대입니다.');
INSERT INTO public.sighting VALUES ('wire', 'a82c470d5dece496603e43eec7701b8a', '3358326d1be71bcb9fb4c69c0de742b93ab190cc1597fea331cfd483f5b21b79');
INSERT INTO public.sighting VALUES ('wire', 'night.jsonl', '3358326d1be71bcb9fb4c69c0de742b93ab190cc1597fea331cfd483f5b21b79');
SELECT pg_catalog.setval('public.article_key_seq', 12, true);
SELECT pg_catalog.setval('public.chore_key_seq', 5, true);
SELECT pg_catalog.setval('public.entry_key_seq', 16, true);
SELECT pg_catalog.setval('public.job_key_seq', 8, true);
SELECT pg_catalog.setval('public.override_key_seq', 1, true);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.article
    ADD CONSTRAINT article_id_source_key UNIQUE (id, source);
ALTER TABLE ONLY public.article
    ADD CONSTRAINT article_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.chore
    ADD CONSTRAINT chore_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.content
    ADD CONSTRAINT content_pkey PRIMARY KEY (article_key);
ALTER TABLE ONLY public.entry
    ADD CONSTRAINT entry_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.job
    ADD CONSTRAINT job_name_key UNIQUE (name);
ALTER TABLE ONLY public.job
    ADD CONSTRAINT job_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.override
    ADD CONSTRAINT override_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.pulse
    ADD CONSTRAINT pulse_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.sighting
    ADD CONSTRAINT sighting_pkey PRIMARY KEY (source, place);
CREATE INDEX ix_article_audit_until ON public.article USING btree (audit_until);
CREATE INDEX ix_article_token ON public.article USING btree (token);
CREATE INDEX ix_article_turn ON public.article USING btree (state, priority, due_at);
CREATE INDEX ix_chore_article_key ON public.chore USING btree (article_key);
CREATE INDEX ix_chore_job ON public.chore USING btree (job_key, state);
CREATE INDEX ix_chore_token ON public.chore USING btree (token);
CREATE INDEX ix_chore_turn ON public.chore USING btree (state, task, due_at);
CREATE INDEX ix_entry_article_key ON public.entry USING btree (article_key);
CREATE INDEX ix_entry_order ON public.entry USING btree (job_key, key);
CREATE INDEX ix_entry_outcome ON public.entry USING btree (job_key, outcome);
CREATE INDEX ix_entry_settled_at ON public.entry USING btree (settled_at);
CREATE INDEX ix_job_finished_at ON public.job USING btree (finished_at);
CREATE INDEX ix_override_article_key ON public.override USING btree (article_key);
ALTER TABLE ONLY public.chore
    ADD CONSTRAINT chore_article_key_fkey FOREIGN KEY (article_key) REFERENCES public.article(key);
ALTER TABLE ONLY public.chore
    ADD CONSTRAINT chore_job_key_fkey FOREIGN KEY (job_key) REFERENCES public.job(key) ON DELETE CASCADE;
ALTER TABLE ONLY public.content
    ADD CONSTRAINT content_article_key_fkey FOREIGN KEY (article_key) REFERENCES public.article(key);
ALTER TABLE ONLY public.entry
    ADD CONSTRAINT entry_article_key_fkey FOREIGN KEY (article_key) REFERENCES public.article(key);
ALTER TABLE ONLY public.entry
    ADD CONSTRAINT entry_job_key_fkey FOREIGN KEY (job_key) REFERENCES public.job(key) ON DELETE CASCADE;
ALTER TABLE ONLY public.override
    ADD CONSTRAINT override_article_key_fkey FOREIGN KEY (article_key) REFERENCES public.article(key);
