SELECT pg_catalog.set_config('search_path', '', false);
CREATE TABLE public.captures (
    meeting_id uuid NOT NULL,
    id uuid NOT NULL,
    ordinal integer NOT NULL,
    device text NOT NULL,
    backlog boolean NOT NULL,
    started_at bigint NOT NULL,
    signalled_at bigint NOT NULL,
    chunk_at bigint NOT NULL,
    closed_at bigint,
    stop text,
    reason text,
    declared_end bigint,
    declared_chunks bigint,
    track text NOT NULL,
    listened_to bigint NOT NULL
);
CREATE TABLE public.chunks (
    meeting_id uuid NOT NULL,
    capture_id uuid NOT NULL,
    seq bigint NOT NULL,
    start_sample bigint NOT NULL,
    end_sample bigint NOT NULL,
    sha256 text NOT NULL,
    gap text,
    generation bigint NOT NULL,
    object_key text,
    object_version text
);
CREATE TABLE public.credentials (
    sha256 text NOT NULL,
    id uuid NOT NULL,
    kind text NOT NULL,
    user_id uuid,
    subject_id uuid,
    name text NOT NULL,
    created_at bigint NOT NULL,
    expires_at bigint
);
CREATE TABLE public.drafts (
    meeting_id uuid NOT NULL,
    content text NOT NULL
);
CREATE TABLE public.identities (
    issuer text NOT NULL,
    subject text NOT NULL,
    user_id uuid NOT NULL
);
CREATE TABLE public.jobs (
    id uuid NOT NULL,
    meeting_id uuid NOT NULL,
    task text NOT NULL,
    queue text NOT NULL,
    priority integer NOT NULL,
    due_at bigint NOT NULL,
    first_due_at bigint NOT NULL,
    attempts integer NOT NULL,
    epoch bigint NOT NULL,
    attempt_id uuid,
    owner uuid,
    expires_at bigint
);
CREATE TABLE public.login_attempts (
    sha256 text NOT NULL,
    count integer NOT NULL,
    expires_at bigint NOT NULL
);
CREATE TABLE public.meetings (
    id uuid NOT NULL,
    workspace_id uuid NOT NULL,
    owner_id uuid NOT NULL,
    title text NOT NULL,
    language text,
    backlog boolean NOT NULL,
    model text,
    private boolean NOT NULL,
    import text,
    deleted boolean NOT NULL,
    failed boolean NOT NULL,
    created_at bigint NOT NULL,
    paused_since bigint,
    ended_at bigint,
    wait_until bigint,
    stage text,
    stored_samples bigint NOT NULL,
    keep_until bigint,
    speech_count bigint NOT NULL,
    speech_discarded bigint NOT NULL,
    edition bigint NOT NULL,
    regenerate text,
    unannounced integer,
    generation bigint NOT NULL,
    uploads_until bigint
);
CREATE TABLE public.members (
    workspace_id uuid NOT NULL,
    user_id uuid NOT NULL,
    role text NOT NULL,
    joined_at bigint NOT NULL
);
CREATE TABLE public.minutes (
    meeting_id uuid NOT NULL,
    revision integer NOT NULL,
    content text NOT NULL,
    source text NOT NULL,
    held_back boolean NOT NULL,
    created_at bigint NOT NULL
);
CREATE TABLE public.notes (
    meeting_id uuid NOT NULL,
    id uuid NOT NULL,
    noted_at bigint NOT NULL,
    text text
);
CREATE TABLE public.parts (
    meeting_id uuid NOT NULL,
    number integer NOT NULL,
    sha256 text NOT NULL,
    object_key text NOT NULL,
    object_version text
);
CREATE TABLE public.reservations (
    meeting_id uuid NOT NULL,
    capture_id uuid NOT NULL,
    seq bigint NOT NULL,
    start_sample bigint NOT NULL,
    end_sample bigint NOT NULL,
    sha256 text NOT NULL,
    gap text,
    object_key text NOT NULL,
    expires_at bigint NOT NULL
);
CREATE TABLE public.seaql_migrations (
    version character varying NOT NULL,
    applied_at bigint NOT NULL
);
CREATE TABLE public.search_entries (
    id bigint NOT NULL,
    meeting_id uuid NOT NULL,
    kind text NOT NULL,
    item text,
    text text NOT NULL,
    terms text NOT NULL,
    vector tsvector GENERATED ALWAYS AS (array_to_tsvector(array_remove(string_to_array(terms, ' '::text), ''::text))) STORED
);
ALTER TABLE public.search_entries ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.search_entries_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.speech (
    meeting_id uuid NOT NULL,
    number bigint NOT NULL,
    capture_id uuid NOT NULL,
    start_sample bigint NOT NULL,
    end_sample bigint NOT NULL,
    text text NOT NULL
);
CREATE TABLE public.users (
    id uuid NOT NULL,
    email text NOT NULL,
    password_hash text NOT NULL,
    created_at bigint NOT NULL
);
CREATE TABLE public.webhooks (
    workspace_id uuid NOT NULL,
    url text NOT NULL,
    secret text NOT NULL,
    last_failure text
);
CREATE TABLE public.workers (
    id uuid NOT NULL,
    speech_state text NOT NULL,
    speech_percent integer,
    expires_at bigint NOT NULL
);
CREATE TABLE public.workspaces (
    id uuid NOT NULL,
    name text NOT NULL,
    preferences text NOT NULL
);
INSERT INTO public.captures VALUES ('ba4b9a7a-3512-4f2a-80d7-a0667d4358de', 'c6338ec5-6143-4ce9-a016-4ac95aded0c7', 0, 'laptop', false, 1798559383078, 1798559391189, 1798559391189, 1798559391211, 'capture_closed', 'paused', 114436, 2, '{"runs":[{"start":0,"end":114436,"first_seq":0,"last_seq":1,"gap":null}],"transcribed":[],"failed":[[0,114436]],"abandoned":[]}', 0);
INSERT INTO public.captures VALUES ('8fd326b0-2696-4024-929c-af722cc0d0d0', '61ca78fb-7f60-4145-ab69-ef4da70dbd7b', 0, 'laptop', false, 1798559435128, 1798559443139, 1798559443139, 1798559443152, 'capture_closed', 'paused', 68224, 1, '{"runs":[{"start":0,"end":68224,"first_seq":0,"last_seq":0,"gap":null}],"transcribed":[[0,68224]],"failed":[],"abandoned":[]}', 0);
INSERT INTO public.captures VALUES ('c088e14f-4f71-4ced-90b9-c929db7d0580', '6c518e6f-80f9-46a0-8491-d829cd6fd081', 0, 'laptop', false, 1798559431978, 1798559440050, 1798559440050, 1798559440069, 'capture_closed', 'paused', 114436, 2, '{"runs":[{"start":0,"end":114436,"first_seq":0,"last_seq":1,"gap":null}],"transcribed":[[0,114436]],"failed":[],"abandoned":[]}', 0);
INSERT INTO public.captures VALUES ('761b214e-bd80-4ec9-a055-c7f5c66ca47b', '81464318-67ae-4eae-b67b-2c64e8a2885b', 0, 'laptop', false, 1798559432966, 1798559441026, 1798559441026, 1798559441049, 'capture_closed', 'paused', 114436, 2, '{"runs":[{"start":0,"end":114436,"first_seq":0,"last_seq":1,"gap":null}],"transcribed":[[0,114436]],"failed":[],"abandoned":[]}', 0);
INSERT INTO public.captures VALUES ('0f9cbe2d-521c-4111-a22b-ab44f9bedc14', '45bdd825-56bf-4da1-8dfe-91ca488b1550', 0, 'laptop', false, 1798559435446, 1798559444533, 1798559444533, 1798559444543, 'capture_closed', 'paused', 114436, 2, '{"runs":[{"start":0,"end":114436,"first_seq":0,"last_seq":1,"gap":null}],"transcribed":[[0,51200]],"failed":[],"abandoned":[]}', 68224);
INSERT INTO public.captures VALUES ('3d0e81a9-a67c-4320-8594-64c9361662ff', '2fd393c5-5560-452a-9e39-e72dbc2ab76a', 0, 'laptop', false, 1798559433716, 1798559441775, 1798559441775, 1798559441796, 'capture_closed', 'paused', 114436, 2, '{"runs":[{"start":0,"end":114436,"first_seq":0,"last_seq":1,"gap":null}],"transcribed":[],"failed":[],"abandoned":[]}', 0);
INSERT INTO public.captures VALUES ('31231ea0-d862-431a-adb0-f5515b232671', '31231ea0-d862-431a-adb0-f5515b232671', 0, 'short.wav', true, 1798545044636, 1798559444636, 1798559444636, 1798559444636, 'capture_closed', NULL, NULL, NULL, '{"runs":[],"transcribed":[],"failed":[],"abandoned":[]}', 0);
INSERT INTO public.chunks VALUES ('ba4b9a7a-3512-4f2a-80d7-a0667d4358de', 'c6338ec5-6143-4ce9-a016-4ac95aded0c7', 0, 0, 68224, '58dc306a693a534b74e83c7fc88f4a32e068a0e333f0d47eda8b9a55ba9380b2', NULL, 0, 'ba4b9a7a-3512-4f2a-80d7-a0667d4358de/0-58dc306a693a534b74e83c7fc88f4a32e068a0e333f0d47eda8b9a55ba9380b2-39ac40d9b817426bad53414a3dd554f5.pcm', NULL);
INSERT INTO public.chunks VALUES ('ba4b9a7a-3512-4f2a-80d7-a0667d4358de', 'c6338ec5-6143-4ce9-a016-4ac95aded0c7', 1, 68224, 114436, 'd67e8b2f13b3b2af541a140999d8e984ed4966929b551b7146e37e4de616cdb5', NULL, 0, 'ba4b9a7a-3512-4f2a-80d7-a0667d4358de/0-d67e8b2f13b3b2af541a140999d8e984ed4966929b551b7146e37e4de616cdb5-cad5dd61ca5e4582be6d6790bcb0437d.pcm', NULL);
INSERT INTO public.chunks VALUES ('c088e14f-4f71-4ced-90b9-c929db7d0580', '6c518e6f-80f9-46a0-8491-d829cd6fd081', 0, 0, 68224, '58dc306a693a534b74e83c7fc88f4a32e068a0e333f0d47eda8b9a55ba9380b2', NULL, 0, NULL, NULL);
INSERT INTO public.chunks VALUES ('c088e14f-4f71-4ced-90b9-c929db7d0580', '6c518e6f-80f9-46a0-8491-d829cd6fd081', 1, 68224, 114436, 'd67e8b2f13b3b2af541a140999d8e984ed4966929b551b7146e37e4de616cdb5', NULL, 0, NULL, NULL);
INSERT INTO public.chunks VALUES ('761b214e-bd80-4ec9-a055-c7f5c66ca47b', '81464318-67ae-4eae-b67b-2c64e8a2885b', 0, 0, 68224, '58dc306a693a534b74e83c7fc88f4a32e068a0e333f0d47eda8b9a55ba9380b2', NULL, 0, '761b214e-bd80-4ec9-a055-c7f5c66ca47b/0-58dc306a693a534b74e83c7fc88f4a32e068a0e333f0d47eda8b9a55ba9380b2-4f6661b246db40278391838026246241.pcm', NULL);
INSERT INTO public.chunks VALUES ('761b214e-bd80-4ec9-a055-c7f5c66ca47b', '81464318-67ae-4eae-b67b-2c64e8a2885b', 1, 68224, 114436, 'd67e8b2f13b3b2af541a140999d8e984ed4966929b551b7146e37e4de616cdb5', NULL, 0, '761b214e-bd80-4ec9-a055-c7f5c66ca47b/0-d67e8b2f13b3b2af541a140999d8e984ed4966929b551b7146e37e4de616cdb5-fca30543b2064c2ebca4c87826824f65.pcm', NULL);
INSERT INTO public.chunks VALUES ('3d0e81a9-a67c-4320-8594-64c9361662ff', '2fd393c5-5560-452a-9e39-e72dbc2ab76a', 0, 0, 68224, '58dc306a693a534b74e83c7fc88f4a32e068a0e333f0d47eda8b9a55ba9380b2', NULL, 0, '3d0e81a9-a67c-4320-8594-64c9361662ff/0-58dc306a693a534b74e83c7fc88f4a32e068a0e333f0d47eda8b9a55ba9380b2-012d956d3608445a911b8d8509e969c3.pcm', NULL);
INSERT INTO public.chunks VALUES ('3d0e81a9-a67c-4320-8594-64c9361662ff', '2fd393c5-5560-452a-9e39-e72dbc2ab76a', 1, 68224, 114436, 'd67e8b2f13b3b2af541a140999d8e984ed4966929b551b7146e37e4de616cdb5', NULL, 0, '3d0e81a9-a67c-4320-8594-64c9361662ff/0-d67e8b2f13b3b2af541a140999d8e984ed4966929b551b7146e37e4de616cdb5-29fe3bfb90d94e2ca586d6186a6eecf7.pcm', NULL);
INSERT INTO public.chunks VALUES ('8fd326b0-2696-4024-929c-af722cc0d0d0', '61ca78fb-7f60-4145-ab69-ef4da70dbd7b', 0, 0, 68224, '58dc306a693a534b74e83c7fc88f4a32e068a0e333f0d47eda8b9a55ba9380b2', NULL, 0, '8fd326b0-2696-4024-929c-af722cc0d0d0/0-58dc306a693a534b74e83c7fc88f4a32e068a0e333f0d47eda8b9a55ba9380b2-76d2ccb8449544deadaefccb412adef7.pcm', NULL);
INSERT INTO public.chunks VALUES ('0f9cbe2d-521c-4111-a22b-ab44f9bedc14', '45bdd825-56bf-4da1-8dfe-91ca488b1550', 0, 0, 68224, '58dc306a693a534b74e83c7fc88f4a32e068a0e333f0d47eda8b9a55ba9380b2', NULL, 0, '0f9cbe2d-521c-4111-a22b-ab44f9bedc14/0-58dc306a693a534b74e83c7fc88f4a32e068a0e333f0d47eda8b9a55ba9380b2-e88fa489bc904991bccabb56a560209e.pcm', NULL);
INSERT INTO public.chunks VALUES ('0f9cbe2d-521c-4111-a22b-ab44f9bedc14', '45bdd825-56bf-4da1-8dfe-91ca488b1550', 1, 68224, 114436, 'd67e8b2f13b3b2af541a140999d8e984ed4966929b551b7146e37e4de616cdb5', NULL, 0, '0f9cbe2d-521c-4111-a22b-ab44f9bedc14/0-d67e8b2f13b3b2af541a140999d8e984ed4966929b551b7146e37e4de616cdb5-4466a9a884dd45f28102097493b9e40b.pcm', NULL);
INSERT INTO public.credentials VALUES ('e8806de2cd381376ff6e445cecd60685cf01a6320f817fbd49569a14eedb58df', 'ad793f48-d2f1-4e60-a263-161000f829ed', 'api_token', 'a975ed10-88df-41b0-ad03-0d113a6f6979', NULL, '', 1798559390772, NULL);
INSERT INTO public.credentials VALUES ('750638b4203434af01d9566c902cf944ca2298bccdd5f86e67893074f0e33e31', '916bd4c0-f5f3-40bc-b9a8-915e9233e77b', 'login', '6bb0a965-f6aa-4b52-8eac-7f95de31061f', NULL, 'Python-urllib/3.11', 1798559439857, 1801151439857);
INSERT INTO public.credentials VALUES ('4f5dda92e5085b1966b1aafe7486528b7de702cf8ceca9e375ae80483200e6b9', 'e577a0ae-0aab-4ca7-85a0-ed8df7c54306', 'api_token', '6bb0a965-f6aa-4b52-8eac-7f95de31061f', NULL, '', 1798559439931, NULL);
INSERT INTO public.credentials VALUES ('3639f828d045022b4dc6801504a98862c05a830e045bea026a02dc433c4fcefa', 'a7324032-3407-4169-be8d-f30fcd7713c0', 'share', NULL, '761b214e-bd80-4ec9-a055-c7f5c66ca47b', 'For a guest', 1798559441701, NULL);
INSERT INTO public.jobs VALUES ('52bff454-a040-40cc-b575-4d79b10b667b', '3d0e81a9-a67c-4320-8594-64c9361662ff', 'delete_audio', 'housekeeping', 0, 1801151441810, 1801151441810, 0, 0, NULL, NULL, NULL);
INSERT INTO public.jobs VALUES ('ac275257-8db8-4d82-b0b5-2cf142a9d92c', '761b214e-bd80-4ec9-a055-c7f5c66ca47b', 'delete_audio', 'housekeeping', 0, 1801151441068, 1801151441068, 0, 0, NULL, NULL, NULL);
INSERT INTO public.jobs VALUES ('925415d5-e6ef-4fef-913c-8a74b4d8c9e5', '0f9cbe2d-521c-4111-a22b-ab44f9bedc14', 'transcribe 45bdd825-56bf-4da1-8dfe-91ca488b1550', 'speech', 0, 1798559444532, 1798559444532, 0, 0, NULL, NULL, NULL);
INSERT INTO public.jobs VALUES ('0064698f-6a18-47db-b352-1da959da7f0f', '3d0e81a9-a67c-4320-8594-64c9361662ff', 'transcribe 2fd393c5-5560-452a-9e39-e72dbc2ab76a', 'speech', 1, 1798559444556, 1798559444556, 0, 0, NULL, NULL, NULL);
INSERT INTO public.jobs VALUES ('8b349250-ef55-444b-ac29-0b19bc81a4a9', '76d18d91-858a-4175-8c78-969e9da06125', 'delete_audio', 'housekeeping', 0, 1798559444564, 1798559444564, 0, 0, NULL, NULL, NULL);
INSERT INTO public.jobs VALUES ('cebea5ec-63f8-4339-9353-814aa65807fd', '31231ea0-d862-431a-adb0-f5515b232671', 'decode_import', 'imports', 1, 1798559444636, 1798559444636, 0, 0, NULL, NULL, NULL);
INSERT INTO public.meetings VALUES ('ba4b9a7a-3512-4f2a-80d7-a0667d4358de', '1ec96990-7099-4abc-9289-9c8ea4e07455', 'a975ed10-88df-41b0-ad03-0d113a6f6979', '회의 failed', 'en', false, NULL, false, NULL, false, true, 1798559391049, NULL, 1798559391226, 1798559451226, 'writing', 114436, NULL, 0, 0, 0, NULL, NULL, 0, NULL);
INSERT INTO public.meetings VALUES ('8fd326b0-2696-4024-929c-af722cc0d0d0', '1ec96990-7099-4abc-9289-9c8ea4e07455', '6bb0a965-f6aa-4b52-8eac-7f95de31061f', '회의 paused', 'en', false, NULL, true, NULL, false, false, 1798559443117, 1798559443152, NULL, NULL, NULL, 68224, NULL, 1, 0, 0, NULL, NULL, 0, NULL);
INSERT INTO public.meetings VALUES ('c088e14f-4f71-4ced-90b9-c929db7d0580', '1ec96990-7099-4abc-9289-9c8ea4e07455', 'a975ed10-88df-41b0-ad03-0d113a6f6979', '회의 audio_deleted', 'en', false, NULL, false, NULL, false, false, 1798559439950, NULL, 1798559440094, 1798559500094, 'finished', 0, NULL, 2, 0, 0, NULL, NULL, 1, NULL);
INSERT INTO public.meetings VALUES ('0f9cbe2d-521c-4111-a22b-ab44f9bedc14', '1ec96990-7099-4abc-9289-9c8ea4e07455', 'a975ed10-88df-41b0-ad03-0d113a6f6979', '회의 half_transcribed', 'en', false, NULL, false, NULL, false, false, 1798559443435, NULL, 1798559444551, 1798559504551, 'writing', 114436, NULL, 1, 0, 0, NULL, NULL, 0, NULL);
INSERT INTO public.meetings VALUES ('3d0e81a9-a67c-4320-8594-64c9361662ff', '1ec96990-7099-4abc-9289-9c8ea4e07455', 'a975ed10-88df-41b0-ad03-0d113a6f6979', '회의 transcribing_again', 'en', false, NULL, false, NULL, false, false, 1798559441706, NULL, 1798559441810, 1798559501810, 'writing', 114436, 1801151441810, 2, 2, 1, NULL, NULL, 0, NULL);
INSERT INTO public.meetings VALUES ('76d18d91-858a-4175-8c78-969e9da06125', '1ec96990-7099-4abc-9289-9c8ea4e07455', 'a975ed10-88df-41b0-ad03-0d113a6f6979', '', 'en', false, NULL, false, NULL, true, false, 1798559442433, NULL, 1798559444564, 1798559444564, 'deleting_audio', 114436, NULL, 2, 0, 0, NULL, NULL, 0, NULL);
INSERT INTO public.meetings VALUES ('8b1123e6-0422-4a62-87a7-ee038896993f', '1ec96990-7099-4abc-9289-9c8ea4e07455', 'a975ed10-88df-41b0-ad03-0d113a6f6979', '회의 import_uploading', 'en', true, NULL, false, '{"name":"long.wav","bytes":1096448,"stage":"uploading","failure":null}', false, false, 1798559444578, 1798559444578, NULL, NULL, NULL, 0, NULL, 0, 0, 0, NULL, NULL, 0, NULL);
INSERT INTO public.meetings VALUES ('761b214e-bd80-4ec9-a055-c7f5c66ca47b', '1ec96990-7099-4abc-9289-9c8ea4e07455', 'a975ed10-88df-41b0-ad03-0d113a6f6979', '회의 edited', 'en', false, NULL, false, NULL, false, false, 1798559440951, NULL, 1798559441068, 1798559501068, 'deleting_audio', 114436, 1801151441068, 2, 0, 1, NULL, NULL, 0, NULL);
INSERT INTO public.meetings VALUES ('31231ea0-d862-431a-adb0-f5515b232671', '1ec96990-7099-4abc-9289-9c8ea4e07455', 'a975ed10-88df-41b0-ad03-0d113a6f6979', '회의 import_decoding', 'en', true, NULL, false, '{"name":"short.wav","bytes":136492,"stage":"decoding","failure":null}', false, false, 1798559444609, NULL, 1798559444636, 1798559504636, 'writing', 0, NULL, 0, 0, 0, NULL, NULL, 0, NULL);
INSERT INTO public.members VALUES ('1ec96990-7099-4abc-9289-9c8ea4e07455', 'a975ed10-88df-41b0-ad03-0d113a6f6979', 'owner', 1798559390695);
INSERT INTO public.members VALUES ('1ec96990-7099-4abc-9289-9c8ea4e07455', '6bb0a965-f6aa-4b52-8eac-7f95de31061f', 'member', 1798559439851);
INSERT INTO public.minutes VALUES ('c088e14f-4f71-4ced-90b9-c929db7d0580', 1, '{"summary":[{"text":"We decided to open the new office on Friday.","rows":["speech-1"]},{"text":"I will send the report.","rows":["speech-2"]}],"decisions":[{"text":"We decided to open the new office on Friday.","rows":["speech-1"]}],"actions":[{"text":"I will send the report.","rows":["speech-2"]}],"questions":[]}', 'excerpts', false, 1798559440788);
INSERT INTO public.minutes VALUES ('761b214e-bd80-4ec9-a055-c7f5c66ca47b', 1, '{"summary":[{"text":"We decided to open the new office on Friday.","rows":["speech-1"]},{"text":"I will send the report.","rows":["speech-2"]}],"decisions":[{"text":"We decided to open the new office on Friday.","rows":["speech-1"]}],"actions":[{"text":"I will send the report.","rows":["speech-2"]}],"questions":[]}', 'excerpts', false, 1798559441493);
INSERT INTO public.minutes VALUES ('761b214e-bd80-4ec9-a055-c7f5c66ca47b', 2, '{"summary":[{"text":"We decided to open the new office on Friday.","rows":["speech-1"]},{"text":"I will send the report.","rows":["speech-2"]}],"decisions":[{"text":"The office opens on Friday, at nine.","rows":["speech-1"]}],"actions":[{"text":"보고서 보내기","rows":["speech-2"],"owner":"Mina","done":true}],"questions":[]}', 'edited', false, 1798559441681);
INSERT INTO public.minutes VALUES ('3d0e81a9-a67c-4320-8594-64c9361662ff', 1, '{"summary":[{"text":"We decided to open the new office on Friday.","rows":["speech-1"]},{"text":"I will send the report.","rows":["speech-2"]}],"decisions":[{"text":"We decided to open the new office on Friday.","rows":["speech-1"]}],"actions":[{"text":"I will send the report.","rows":["speech-2"]}],"questions":[]}', 'excerpts', false, 1798559442296);
INSERT INTO public.minutes VALUES ('3d0e81a9-a67c-4320-8594-64c9361662ff', 2, '{"summary":[{"text":"We decided to open the new office on Friday.","rows":["speech-1"]},{"text":"I will send the report.","rows":["speech-2"]}],"decisions":[{"text":"The office opens on Friday, at nine.","rows":["speech-1"]}],"actions":[{"text":"보고서 보내기","rows":["speech-2"],"owner":"Mina","done":true}],"questions":[]}', 'edited', false, 1798559442415);
INSERT INTO public.notes VALUES ('761b214e-bd80-4ec9-a055-c7f5c66ca47b', '761bc09e-bcd6-4d4d-ac13-80c6737262dc', 1798559437656, '주차장 확인');
INSERT INTO public.parts VALUES ('8b1123e6-0422-4a62-87a7-ee038896993f', 1, '58dc306a693a534b74e83c7fc88f4a32e068a0e333f0d47eda8b9a55ba9380b2', '8b1123e6-0422-4a62-87a7-ee038896993f/0-58dc306a693a534b74e83c7fc88f4a32e068a0e333f0d47eda8b9a55ba9380b2-0ccdba70dbe04a1999460b6e86ed02cc.pcm', NULL);
INSERT INTO public.parts VALUES ('31231ea0-d862-431a-adb0-f5515b232671', 0, '363a14483228a328b0a1e043aa4725d5eea19ec15ab6f81dbcc4c97780196cbd', '31231ea0-d862-431a-adb0-f5515b232671/0-363a14483228a328b0a1e043aa4725d5eea19ec15ab6f81dbcc4c97780196cbd-9af9c9c8bf974ed68b52943f889904f1.pcm', NULL);
INSERT INTO public.seaql_migrations VALUES ('m0001_initial', 1798559390);
INSERT INTO public.seaql_migrations VALUES ('m0002_search', 1798559390);
INSERT INTO public.search_entries OVERRIDING SYSTEM VALUE VALUES (1, 'ba4b9a7a-3512-4f2a-80d7-a0667d4358de', 'title', NULL, '회의 failed', 'w1ec9699070994abc92899c8ea4e07455 failed 의 회의', DEFAULT);
INSERT INTO public.search_entries OVERRIDING SYSTEM VALUE VALUES (2, 'c088e14f-4f71-4ced-90b9-c929db7d0580', 'title', NULL, '회의 audio_deleted', 'w1ec9699070994abc92899c8ea4e07455 audio deleted 의 회의', DEFAULT);
INSERT INTO public.search_entries OVERRIDING SYSTEM VALUE VALUES (3, 'c088e14f-4f71-4ced-90b9-c929db7d0580', 'speech', 'speech-1', 'We decided to open the new office on Friday.', 'w1ec9699070994abc92899c8ea4e07455 decided friday new office on open the to we', DEFAULT);
INSERT INTO public.search_entries OVERRIDING SYSTEM VALUE VALUES (4, 'c088e14f-4f71-4ced-90b9-c929db7d0580', 'speech', 'speech-2', 'I will send the report.', 'w1ec9699070994abc92899c8ea4e07455 i report send the will', DEFAULT);
INSERT INTO public.search_entries OVERRIDING SYSTEM VALUE VALUES (5, 'c088e14f-4f71-4ced-90b9-c929db7d0580', 'minutes', 'speech-1', 'We decided to open the new office on Friday.', 'w1ec9699070994abc92899c8ea4e07455 decided friday new office on open the to we', DEFAULT);
INSERT INTO public.search_entries OVERRIDING SYSTEM VALUE VALUES (6, 'c088e14f-4f71-4ced-90b9-c929db7d0580', 'minutes', 'speech-2', 'I will send the report.', 'w1ec9699070994abc92899c8ea4e07455 i report send the will', DEFAULT);
INSERT INTO public.search_entries OVERRIDING SYSTEM VALUE VALUES (7, 'c088e14f-4f71-4ced-90b9-c929db7d0580', 'minutes', 'speech-1', 'We decided to open the new office on Friday.', 'w1ec9699070994abc92899c8ea4e07455 decided friday new office on open the to we', DEFAULT);
INSERT INTO public.search_entries OVERRIDING SYSTEM VALUE VALUES (8, 'c088e14f-4f71-4ced-90b9-c929db7d0580', 'minutes', 'speech-2', 'I will send the report.', 'w1ec9699070994abc92899c8ea4e07455 i report send the will', DEFAULT);
INSERT INTO public.search_entries OVERRIDING SYSTEM VALUE VALUES (9, '761b214e-bd80-4ec9-a055-c7f5c66ca47b', 'title', NULL, '회의 edited', 'w1ec9699070994abc92899c8ea4e07455 edited 의 회의', DEFAULT);
INSERT INTO public.search_entries OVERRIDING SYSTEM VALUE VALUES (10, '761b214e-bd80-4ec9-a055-c7f5c66ca47b', 'speech', 'speech-1', 'We decided to open the new office on Friday.', 'w1ec9699070994abc92899c8ea4e07455 decided friday new office on open the to we', DEFAULT);
INSERT INTO public.search_entries OVERRIDING SYSTEM VALUE VALUES (16, '761b214e-bd80-4ec9-a055-c7f5c66ca47b', 'speech', 'speech-2', 'Mina will send the quarterly report.', 'w1ec9699070994abc92899c8ea4e07455 mina quarterly report send the will', DEFAULT);
INSERT INTO public.search_entries OVERRIDING SYSTEM VALUE VALUES (17, '761b214e-bd80-4ec9-a055-c7f5c66ca47b', 'note', '761bc09e-bcd6-4d4d-ac13-80c6737262dc', '주차장 확인', 'w1ec9699070994abc92899c8ea4e07455 인 장 주차 차장 확인', DEFAULT);
INSERT INTO public.search_entries OVERRIDING SYSTEM VALUE VALUES (18, '761b214e-bd80-4ec9-a055-c7f5c66ca47b', 'minutes', 'speech-1', 'We decided to open the new office on Friday.', 'w1ec9699070994abc92899c8ea4e07455 decided friday new office on open the to we', DEFAULT);
INSERT INTO public.search_entries OVERRIDING SYSTEM VALUE VALUES (19, '761b214e-bd80-4ec9-a055-c7f5c66ca47b', 'minutes', 'speech-2', 'I will send the report.', 'w1ec9699070994abc92899c8ea4e07455 i report send the will', DEFAULT);
INSERT INTO public.search_entries OVERRIDING SYSTEM VALUE VALUES (20, '761b214e-bd80-4ec9-a055-c7f5c66ca47b', 'minutes', 'speech-1', 'The office opens on Friday, at nine.', 'w1ec9699070994abc92899c8ea4e07455 at friday nine office on opens the', DEFAULT);
INSERT INTO public.search_entries OVERRIDING SYSTEM VALUE VALUES (21, '761b214e-bd80-4ec9-a055-c7f5c66ca47b', 'minutes', 'speech-2', '보고서 보내기 · Mina', 'w1ec9699070994abc92899c8ea4e07455 mina 고서 기 내기 보고 보내 서', DEFAULT);
INSERT INTO public.search_entries OVERRIDING SYSTEM VALUE VALUES (22, '3d0e81a9-a67c-4320-8594-64c9361662ff', 'title', NULL, '회의 transcribing_again', 'w1ec9699070994abc92899c8ea4e07455 again transcribing 의 회의', DEFAULT);
INSERT INTO public.search_entries OVERRIDING SYSTEM VALUE VALUES (29, '3d0e81a9-a67c-4320-8594-64c9361662ff', 'minutes', 'speech-1', 'We decided to open the new office on Friday.', 'w1ec9699070994abc92899c8ea4e07455 decided friday new office on open the to we', DEFAULT);
INSERT INTO public.search_entries OVERRIDING SYSTEM VALUE VALUES (30, '3d0e81a9-a67c-4320-8594-64c9361662ff', 'minutes', 'speech-2', 'I will send the report.', 'w1ec9699070994abc92899c8ea4e07455 i report send the will', DEFAULT);
INSERT INTO public.search_entries OVERRIDING SYSTEM VALUE VALUES (31, '3d0e81a9-a67c-4320-8594-64c9361662ff', 'minutes', 'speech-1', 'The office opens on Friday, at nine.', 'w1ec9699070994abc92899c8ea4e07455 at friday nine office on opens the', DEFAULT);
INSERT INTO public.search_entries OVERRIDING SYSTEM VALUE VALUES (32, '3d0e81a9-a67c-4320-8594-64c9361662ff', 'minutes', 'speech-2', '보고서 보내기 · Mina', 'w1ec9699070994abc92899c8ea4e07455 mina 고서 기 내기 보고 보내 서', DEFAULT);
INSERT INTO public.search_entries OVERRIDING SYSTEM VALUE VALUES (40, '8fd326b0-2696-4024-929c-af722cc0d0d0', 'title', NULL, '회의 paused', 'w1ec9699070994abc92899c8ea4e07455 paused 의 회의', DEFAULT);
INSERT INTO public.search_entries OVERRIDING SYSTEM VALUE VALUES (41, '8fd326b0-2696-4024-929c-af722cc0d0d0', 'speech', 'speech-1', 'We decided to open the new office on Friday.', 'w1ec9699070994abc92899c8ea4e07455 decided friday new office on open the to we', DEFAULT);
INSERT INTO public.search_entries OVERRIDING SYSTEM VALUE VALUES (42, '0f9cbe2d-521c-4111-a22b-ab44f9bedc14', 'title', NULL, '회의 half_transcribed', 'w1ec9699070994abc92899c8ea4e07455 half transcribed 의 회의', DEFAULT);
INSERT INTO public.search_entries OVERRIDING SYSTEM VALUE VALUES (43, '0f9cbe2d-521c-4111-a22b-ab44f9bedc14', 'speech', 'speech-1', 'We decided to open the new office on Friday.', 'w1ec9699070994abc92899c8ea4e07455 decided friday new office on open the to we', DEFAULT);
INSERT INTO public.search_entries OVERRIDING SYSTEM VALUE VALUES (44, '8b1123e6-0422-4a62-87a7-ee038896993f', 'title', NULL, '회의 import_uploading', 'w1ec9699070994abc92899c8ea4e07455 import uploading 의 회의', DEFAULT);
INSERT INTO public.search_entries OVERRIDING SYSTEM VALUE VALUES (45, '31231ea0-d862-431a-adb0-f5515b232671', 'title', NULL, '회의 import_decoding', 'w1ec9699070994abc92899c8ea4e07455 decoding import 의 회의', DEFAULT);
INSERT INTO public.speech VALUES ('c088e14f-4f71-4ced-90b9-c929db7d0580', 1, '6c518e6f-80f9-46a0-8491-d829cd6fd081', 1472, 44800, 'We decided to open the new office on Friday.');
INSERT INTO public.speech VALUES ('c088e14f-4f71-4ced-90b9-c929db7d0580', 2, '6c518e6f-80f9-46a0-8491-d829cd6fd081', 66496, 92992, 'I will send the report.');
INSERT INTO public.speech VALUES ('761b214e-bd80-4ec9-a055-c7f5c66ca47b', 1, '81464318-67ae-4eae-b67b-2c64e8a2885b', 1472, 44800, 'We decided to open the new office on Friday.');
INSERT INTO public.speech VALUES ('761b214e-bd80-4ec9-a055-c7f5c66ca47b', 2, '81464318-67ae-4eae-b67b-2c64e8a2885b', 66496, 92992, 'Mina will send the quarterly report.');
INSERT INTO public.speech VALUES ('8fd326b0-2696-4024-929c-af722cc0d0d0', 1, '61ca78fb-7f60-4145-ab69-ef4da70dbd7b', 1472, 44800, 'We decided to open the new office on Friday.');
INSERT INTO public.speech VALUES ('0f9cbe2d-521c-4111-a22b-ab44f9bedc14', 1, '45bdd825-56bf-4da1-8dfe-91ca488b1550', 1472, 44800, 'We decided to open the new office on Friday.');
INSERT INTO public.users VALUES ('a975ed10-88df-41b0-ad03-0d113a6f6979', 'owner@example.com', '$argon2id$v=19$m=19456,t=2,p=1$9Qkfwa4faSii1XqMlK8Gsw$hoK9RxR7bHOT7lUS4C4aJMG91kNITv5HdG/33Y7hr4k', 1798559390692);
INSERT INTO public.users VALUES ('6bb0a965-f6aa-4b52-8eac-7f95de31061f', 'colleague@example.com', '$argon2id$v=19$m=19456,t=2,p=1$kTyMkIWzSQo+RaeTOKWThQ$2Q+2kRIB1LNGAcHPxbfecCXuSen1X6IKmnvTQ3ePM5w', 1798559439842);
INSERT INTO public.workers VALUES ('fe5688fe-a811-47d0-a9a4-3cb1fee2a70b', 'unavailable', NULL, 1798559469434);
INSERT INTO public.workers VALUES ('0c272544-a5b0-46d4-92e8-fb6be28e34b4', 'unavailable', NULL, 1798559474212);
INSERT INTO public.workspaces VALUES ('1ec96990-7099-4abc-9289-9c8ea4e07455', 'owner@example.com', '{"keep_audio_days":30,"template":{"kind":"general"},"language":null,"vocabulary":["Mina"]}');
SELECT pg_catalog.setval('public.search_entries_id_seq', 45, true);
ALTER TABLE ONLY public.captures
    ADD CONSTRAINT captures_pkey PRIMARY KEY (meeting_id, id);
ALTER TABLE ONLY public.chunks
    ADD CONSTRAINT chunks_meeting_id_capture_id_start_sample_key UNIQUE (meeting_id, capture_id, start_sample);
ALTER TABLE ONLY public.chunks
    ADD CONSTRAINT chunks_pkey PRIMARY KEY (meeting_id, capture_id, seq);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_pkey PRIMARY KEY (sha256);
ALTER TABLE ONLY public.drafts
    ADD CONSTRAINT drafts_pkey PRIMARY KEY (meeting_id);
ALTER TABLE ONLY public.identities
    ADD CONSTRAINT identities_pkey PRIMARY KEY (issuer, subject);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_meeting_id_task_key UNIQUE (meeting_id, task);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.login_attempts
    ADD CONSTRAINT login_attempts_pkey PRIMARY KEY (sha256);
ALTER TABLE ONLY public.meetings
    ADD CONSTRAINT meetings_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (workspace_id, user_id);
ALTER TABLE ONLY public.minutes
    ADD CONSTRAINT minutes_pkey PRIMARY KEY (meeting_id, revision);
ALTER TABLE ONLY public.notes
    ADD CONSTRAINT notes_pkey PRIMARY KEY (meeting_id, id);
ALTER TABLE ONLY public.parts
    ADD CONSTRAINT parts_pkey PRIMARY KEY (meeting_id, number);
ALTER TABLE ONLY public.reservations
    ADD CONSTRAINT reservations_pkey PRIMARY KEY (meeting_id, capture_id, seq);
ALTER TABLE ONLY public.seaql_migrations
    ADD CONSTRAINT seaql_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.search_entries
    ADD CONSTRAINT search_entries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.speech
    ADD CONSTRAINT speech_pkey PRIMARY KEY (meeting_id, number);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_email_key UNIQUE (email);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (workspace_id);
ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.workspaces
    ADD CONSTRAINT workspaces_pkey PRIMARY KEY (id);
CREATE INDEX credentials_by_subject ON public.credentials USING btree (subject_id);
CREATE INDEX credentials_by_user ON public.credentials USING btree (user_id);
CREATE INDEX jobs_in_turn ON public.jobs USING btree (queue, priority, due_at);
CREATE INDEX meetings_by_workspace ON public.meetings USING btree (workspace_id, created_at);
CREATE INDEX meetings_failed ON public.meetings USING btree (failed);
CREATE INDEX meetings_in_progress ON public.meetings USING btree (ended_at, owner_id);
CREATE INDEX members_by_user ON public.members USING btree (user_id);
CREATE INDEX search_entries_by_meeting ON public.search_entries USING btree (meeting_id, kind);
CREATE INDEX search_index ON public.search_entries USING gin (vector);
ALTER TABLE ONLY public.captures
    ADD CONSTRAINT captures_meeting_id_fkey FOREIGN KEY (meeting_id) REFERENCES public.meetings(id);
ALTER TABLE ONLY public.chunks
    ADD CONSTRAINT chunks_meeting_id_fkey FOREIGN KEY (meeting_id) REFERENCES public.meetings(id);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.drafts
    ADD CONSTRAINT drafts_meeting_id_fkey FOREIGN KEY (meeting_id) REFERENCES public.meetings(id);
ALTER TABLE ONLY public.identities
    ADD CONSTRAINT identities_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_meeting_id_fkey FOREIGN KEY (meeting_id) REFERENCES public.meetings(id);
ALTER TABLE ONLY public.meetings
    ADD CONSTRAINT meetings_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.meetings
    ADD CONSTRAINT meetings_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id);
ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id);
ALTER TABLE ONLY public.minutes
    ADD CONSTRAINT minutes_meeting_id_fkey FOREIGN KEY (meeting_id) REFERENCES public.meetings(id);
ALTER TABLE ONLY public.notes
    ADD CONSTRAINT notes_meeting_id_fkey FOREIGN KEY (meeting_id) REFERENCES public.meetings(id);
ALTER TABLE ONLY public.parts
    ADD CONSTRAINT parts_meeting_id_fkey FOREIGN KEY (meeting_id) REFERENCES public.meetings(id);
ALTER TABLE ONLY public.reservations
    ADD CONSTRAINT reservations_meeting_id_fkey FOREIGN KEY (meeting_id) REFERENCES public.meetings(id);
ALTER TABLE ONLY public.search_entries
    ADD CONSTRAINT search_entries_meeting_id_fkey FOREIGN KEY (meeting_id) REFERENCES public.meetings(id);
ALTER TABLE ONLY public.speech
    ADD CONSTRAINT speech_meeting_id_fkey FOREIGN KEY (meeting_id) REFERENCES public.meetings(id);
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id);
