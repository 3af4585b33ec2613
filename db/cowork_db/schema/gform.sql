CREATE SCHEMA gform;

-- Ids made from this look random but repeat from run to run, so that a call can be replayed.
CREATE SEQUENCE gform.numbers;

CREATE TABLE gform.forms (
    id text PRIMARY KEY DEFAULT md5('form ' || nextval('gform.numbers'))::uuid::text,
    title text NOT NULL,
    document_title text,
    description text,
    responder_uri text,
    revision_id text,
    created_at timestamptz DEFAULT cowork.now(),
    updated_at timestamptz DEFAULT cowork.now()
);

CREATE TABLE gform.questions (
    id text PRIMARY KEY DEFAULT left(md5('question ' || nextval('gform.numbers')), 12),
    form_id text NOT NULL REFERENCES gform.forms ON DELETE CASCADE,
    item_id text DEFAULT left(md5('item ' || nextval('gform.numbers')), 12),
    title text,
    description text,
    -- textQuestion, choiceQuestion or scaleQuestion, with that object of Google's API in config.
    question_type text,
    required boolean DEFAULT false,
    config jsonb DEFAULT '{}',
    position integer DEFAULT 0
);

CREATE TABLE gform.responses (
    id text PRIMARY KEY DEFAULT left(md5('response ' || nextval('gform.numbers')), 12),
    form_id text NOT NULL REFERENCES gform.forms ON DELETE CASCADE,
    respondent_email text,
    -- By question id: a text, a number on a scale, or a list of ticked options.
    answers jsonb DEFAULT '{}',
    create_time timestamptz DEFAULT cowork.now(),
    last_submitted_time timestamptz DEFAULT cowork.now()
);
