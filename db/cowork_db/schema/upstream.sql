-- Turns the products' empty schemas into those that upstream's scripts are written for. Every
-- column that they name gets their type, default and keys. Our further columns and tables stay.

-- Their rows are stamped by the real clock and get random ids.
DO $$
DECLARE
    field record;
BEGIN
    FOR field IN
        SELECT adrelid::regclass AS relation, attname AS name,
               CASE atttypid WHEN 'text'::regtype THEN 'gen_random_uuid()::text' ELSE 'now()' END
                   AS theirs
        FROM pg_attrdef JOIN pg_attribute ON (attrelid, attnum) = (adrelid, adnum)
        WHERE pg_get_expr(adbin, adrelid)
              ~ 'cowork\.now|(gcal|gform|gsheet)\.(event_)?numbers|notion\.next_id'
          AND adrelid::regclass::text !~ '^dumped_'
    LOOP
        EXECUTE format(
            'ALTER TABLE %s ALTER %I SET DEFAULT %s', field.relation, field.name, field.theirs
        );
    END LOOP;
END $$;

DROP FUNCTION notion.next_id;
DROP SEQUENCE gcal.event_numbers, gform.numbers, gsheet.numbers, notion.numbers;

ALTER TABLE gsheet.permissions ALTER type DROP DEFAULT;

-- Their scripts take these rows for granted.
INSERT INTO teamly.spaces (key, name) VALUES ('TEAM', 'Команда'), ('TRIPS', 'TRIPS');
INSERT INTO teamly.pages (space_id, title)
VALUES (1, 'placeholder 1'), (1, 'placeholder 2'), (2, 'placeholder 3');

ALTER TABLE canvas.enrollments
    ADD FOREIGN KEY (course_id) REFERENCES canvas.courses ON DELETE CASCADE,
    ADD FOREIGN KEY (user_id) REFERENCES canvas.users ON DELETE CASCADE;
ALTER TABLE canvas.submissions
    ADD FOREIGN KEY (assignment_id) REFERENCES canvas.assignments ON DELETE CASCADE,
    ADD FOREIGN KEY (user_id) REFERENCES canvas.users ON DELETE CASCADE;
ALTER TABLE canvas.quiz_submissions
    ADD FOREIGN KEY (quiz_id) REFERENCES canvas.quizzes ON DELETE CASCADE,
    ADD FOREIGN KEY (user_id) REFERENCES canvas.users ON DELETE CASCADE;

ALTER TABLE wc.products
    ALTER name DROP NOT NULL,
    ALTER type DROP DEFAULT,
    ALTER status DROP DEFAULT,
    ALTER price TYPE numeric,
    ALTER regular_price TYPE numeric,
    ALTER total_sales DROP DEFAULT,
    ALTER stock_status DROP DEFAULT,
    ALTER average_rating TYPE numeric,
    ALTER average_rating DROP DEFAULT;
ALTER TABLE wc.orders
    ALTER status DROP DEFAULT,
    ALTER customer_id DROP DEFAULT,
    ALTER total TYPE numeric,
    ALTER total_tax TYPE numeric,
    ALTER shipping_total TYPE numeric,
    ALTER billing DROP DEFAULT,
    ALTER shipping DROP DEFAULT;
ALTER TABLE wc.customers
    ALTER email DROP NOT NULL,
    ALTER billing DROP DEFAULT,
    ALTER shipping DROP DEFAULT,
    ALTER orders_count DROP DEFAULT,
    ALTER total_spent TYPE numeric,
    ALTER total_spent DROP DEFAULT;
ALTER TABLE wc.coupons
    ALTER code DROP NOT NULL, ALTER amount TYPE numeric, ALTER usage_count DROP DEFAULT;
ALTER TABLE wc.product_reviews ALTER status DROP DEFAULT;
ALTER TABLE wc.product_categories ALTER name DROP NOT NULL;
ALTER TABLE wc.product_tags ALTER name DROP NOT NULL;
ALTER TABLE wc.product_attributes ALTER name DROP NOT NULL;
ALTER TABLE wc.refunds ALTER amount TYPE numeric;
ALTER TABLE wc.tax_rates ALTER rate TYPE numeric, ALTER class DROP DEFAULT;

-- Their second exchange and second railway have rows of their own.
DROP SCHEMA yf, train CASCADE;

CREATE SCHEMA yf;
CREATE TABLE yf.stock_info (LIKE moex.stock_info INCLUDING ALL);
CREATE TABLE yf.stock_prices (LIKE moex.stock_prices INCLUDING ALL);
CREATE TABLE yf.financial_statements (LIKE moex.financial_statements INCLUDING ALL);
CREATE TABLE yf.news (id serial PRIMARY KEY, symbol text, data jsonb);
CREATE TABLE yf.holders (LIKE moex.holders);
CREATE TABLE yf.options (LIKE moex.options);
CREATE TABLE yf.recommendations (LIKE moex.recommendations);

CREATE SCHEMA train;
CREATE TABLE train.stations (
    LIKE rzd.stations INCLUDING ALL,
    station_pinyin text,
    station_id text,
    station_index text,
    code text,
    r1 text,
    r2 text
);
CREATE TABLE train.trains (
    LIKE rzd.trains INCLUDING INDEXES,
    dw_flags text,
    FOREIGN KEY (from_station_telecode) REFERENCES train.stations,
    FOREIGN KEY (to_station_telecode) REFERENCES train.stations
);
CREATE SEQUENCE train.trains_id_seq AS integer OWNED BY train.trains.id;
ALTER TABLE train.trains ALTER id SET DEFAULT nextval('train.trains_id_seq');
CREATE TABLE train.train_seats (
    LIKE rzd.train_seats,
    discount numeric,
    FOREIGN KEY (train_id) REFERENCES train.trains ON DELETE CASCADE
);
CREATE TABLE train.train_routes (LIKE rzd.train_routes);

-- Their warehouses share little but names with ours: other types, no keys and no comments.
CREATE SCHEMA sf_data;
CREATE TABLE sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" (
    "EMPLOYEE_ID" numeric, "EMPLOYEE_NAME" text, "DEPARTMENT" text, "SALARY" numeric,
    "PERFORMANCE_RATING" numeric, "JOB_SATISFACTION" numeric, "WORK_LIFE_BALANCE" numeric,
    "YEARS_EXPERIENCE" numeric, "EDUCATION_LEVEL" text, "MARITAL_STATUS" text, "ROLE" text
);
CREATE TABLE sf_data."HR_ANALYTICS__PUBLIC__DEPARTMENTS" (
    "DEPARTMENT_NAME" text, "LOCATION" text, "MANAGER_ID" numeric
);
CREATE TABLE sf_data."HR_ANALYTICS__PUBLIC__SALARY_HISTORY" ("CHANGE_REASON" text);
CREATE TABLE sf_data."SALES_DW__PUBLIC__CUSTOMERS" (
    "CUSTOMER_ID" text, "CUSTOMER_NAME" text, "SEGMENT" text, "REGION" text, "SIGNUP_DATE" date,
    "LIFETIME_VALUE" numeric
);
CREATE TABLE sf_data."SALES_DW__PUBLIC__ORDERS" (
    "ORDER_ID" text, "CUSTOMER_ID" text, "PRODUCT_ID" text, "ORDER_DATE" date, "SHIP_DATE" date,
    "SHIP_MODE" text, "STATUS" text, "TOTAL_AMOUNT" numeric, "DISCOUNT" numeric, "QUANTITY" numeric
);
CREATE TABLE sf_data."SALES_DW__PUBLIC__PRODUCTS" (
    "PRODUCT_ID" text, "PRODUCT_NAME" text, "CATEGORY" text, "SUB_CATEGORY" text, "BRAND" text
);
CREATE TABLE sf_data."SALES_DW__ANALYTICS__MONTHLY_REVENUE" (
    "MONTH_KEY" text, "TOTAL_REVENUE" numeric, "AVG_ORDER_VALUE" numeric, "ORDER_COUNT" numeric,
    "UNIQUE_CUSTOMERS" numeric
);
CREATE TABLE sf_data."SUPPORT_CENTER__PUBLIC__TICKETS" (
    "TICKET_ID" text, "PRIORITY" text, "ISSUE_TYPE" text, "STATUS" text, "REPORTER" text,
    "CREATED_AT" timestamp, "RESOLVED_AT" timestamp, "RESPONSE_TIME_HOURS" numeric,
    "SLA_HOURS" numeric, "CUSTOMER_SATISFACTION" numeric, "RESOLVER" text, "REPORT_CHANNEL" text,
    "SHORT_DESCRIPTION" text, "EVENT" text, "VARIANT" text
);
CREATE TABLE sf_data."SUPPORT_CENTER__PUBLIC__AGENTS" (
    "AGENT_NAME" text, "TEAM" text, "SKILL_LEVEL" text, "ACTIVE" boolean
);
CREATE TABLE sf_data."SUPPORT_CENTER__PUBLIC__SLA_POLICIES" (
    "PRIORITY" text, "RESPONSE_TARGET_HOURS" numeric
);

CREATE SCHEMA hr1c_data;
CREATE TABLE hr1c_data."HR__PUBLIC__EMPLOYEES" (
    "EMPLOYEE_ID" numeric PRIMARY KEY, "EMPLOYEE_NAME" varchar(200) NOT NULL, "DEPARTMENT" text,
    "YEARS_EXPERIENCE" numeric, "EMAIL" text
);
