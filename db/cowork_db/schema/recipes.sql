CREATE SCHEMA recipes;

-- But for `allergens`, the columns are the fields of a record in upstream's all_recipes.json.
CREATE TABLE recipes.recipes (
    id text PRIMARY KEY,
    name text NOT NULL,
    description text,
    source_path text,
    image_path text,
    category text,
    difficulty integer,
    tags jsonb,
    servings integer,
    -- [{"name", "quantity", "unit", "text_quantity", "notes"}], for that many servings.
    ingredients jsonb,
    -- [{"step", "description"}]
    steps jsonb,
    prep_time_minutes integer,
    cook_time_minutes integer,
    total_time_minutes integer,
    additional_notes jsonb,
    -- Null if they are not declared, which is not the same as none.
    allergens jsonb
);
