-- The company's warehouse. A table is named DATABASE__SCHEMA__TABLE. Agents see the comments.
CREATE SCHEMA sf_data;

CREATE TABLE sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" (
    "EMPLOYEE_ID" integer PRIMARY KEY,
    "EMPLOYEE_NAME" text,
    "EMAIL" text,
    "DEPARTMENT" text,
    "ROLE" text,
    "GRADE" integer,
    "OFFICE" text,
    "MANAGER_ID" integer,
    "STATUS" text,
    "HIRE_DATE" date,
    "TERMINATION_DATE" date,
    "BIRTH_DATE" date,
    "GENDER" text,
    "SALARY" numeric(12, 2),
    "PERFORMANCE_RATING" integer,
    "JOB_SATISFACTION" integer,
    "WORK_LIFE_BALANCE" integer,
    "YEARS_EXPERIENCE" integer,
    "EDUCATION_LEVEL" text,
    "MARITAL_STATUS" text
);

COMMENT ON TABLE sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"
    IS 'Present staff, and those who have left since 2024. Names are not unique.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"."EMPLOYEE_NAME"
    IS 'Given name, then surname.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"."DEPARTMENT"
    IS 'DEPARTMENTS.DEPARTMENT_NAME.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"."ROLE"
    IS 'Job title.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"."GRADE"
    IS '1 (lowest) to 9 (chief executive).';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"."OFFICE"
    IS 'The city of the office.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"."MANAGER_ID"
    IS 'EMPLOYEE_ID of the line manager. Null for the chief executive.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"."STATUS"
    IS 'active or terminated.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"."TERMINATION_DATE"
    IS 'Last day at work. Null while active.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"."GENDER"
    IS 'female or male.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"."SALARY"
    IS 'Gross roubles a month. For a leaver, the last salary.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"."PERFORMANCE_RATING"
    IS 'Rating in the latest review, 1 to 5 (best). Null if never reviewed.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"."JOB_SATISFACTION"
    IS 'Staff survey, 1 to 5 (best). Null if not answered.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"."WORK_LIFE_BALANCE"
    IS 'Staff survey, 1 to 5 (best). Null if not answered.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"."YEARS_EXPERIENCE"
    IS 'Whole years of work, here and elsewhere.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"."EDUCATION_LEVEL"
    IS 'secondary, vocational, bachelor, master or doctorate.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"."MARITAL_STATUS"
    IS 'single, married or divorced. Null if not stated.';

CREATE TABLE sf_data."HR_ANALYTICS__PUBLIC__DEPARTMENTS" (
    "DEPARTMENT_NAME" text PRIMARY KEY,
    "LOCATION" text,
    "MANAGER_ID" integer,
    "BUDGET" numeric(14, 2)
);

COMMENT ON TABLE sf_data."HR_ANALYTICS__PUBLIC__DEPARTMENTS"
    IS 'Departments, with their heads and salary budgets.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__DEPARTMENTS"."LOCATION"
    IS 'The city where its head works. Its staff may be in any office.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__DEPARTMENTS"."MANAGER_ID"
    IS 'EMPLOYEE_ID of its head.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__DEPARTMENTS"."BUDGET"
    IS 'Salary budget for the whole of 2026, in roubles.';

CREATE TABLE sf_data."HR_ANALYTICS__PUBLIC__SALARY_HISTORY" (
    "EMPLOYEE_ID" integer,
    "EFFECTIVE_DATE" date,
    "OLD_SALARY" numeric(12, 2),
    "NEW_SALARY" numeric(12, 2),
    "CHANGE_REASON" text,
    PRIMARY KEY ("EMPLOYEE_ID", "EFFECTIVE_DATE")
);

COMMENT ON TABLE sf_data."HR_ANALYTICS__PUBLIC__SALARY_HISTORY"
    IS 'Each employee''s salary at hire and every change since. The latest is EMPLOYEES.SALARY.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__SALARY_HISTORY"."OLD_SALARY"
    IS 'Gross roubles a month. Null at hire.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__SALARY_HISTORY"."NEW_SALARY"
    IS 'Gross roubles a month.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__SALARY_HISTORY"."CHANGE_REASON"
    IS 'hire, annual_review, promotion or market_adjustment.';

CREATE TABLE sf_data."HR_ANALYTICS__PUBLIC__PERFORMANCE_REVIEWS" (
    "EMPLOYEE_ID" integer,
    "PERIOD" text,
    "REVIEW_DATE" date,
    "REVIEWER_ID" integer,
    "RATING" integer,
    "GOALS_MET_PERCENT" integer,
    PRIMARY KEY ("EMPLOYEE_ID", "PERIOD")
);

COMMENT ON TABLE sf_data."HR_ANALYTICS__PUBLIC__PERFORMANCE_REVIEWS"
    IS 'Half-yearly reviews, held after the period ends.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__PERFORMANCE_REVIEWS"."PERIOD"
    IS 'The half-year reviewed, such as 2025-H2.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__PERFORMANCE_REVIEWS"."REVIEWER_ID"
    IS 'EMPLOYEE_ID of the reviewer.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__PERFORMANCE_REVIEWS"."RATING"
    IS '1 to 5 (best).';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__PERFORMANCE_REVIEWS"."GOALS_MET_PERCENT"
    IS '0 to 100.';

CREATE TABLE sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS" (
    "REQUEST_ID" integer PRIMARY KEY,
    "EMPLOYEE_ID" integer,
    "LEAVE_TYPE" text,
    "START_DATE" date,
    "END_DATE" date,
    "DAYS" integer,
    "STATUS" text,
    "REQUESTED_DATE" date,
    "APPROVER_ID" integer
);

COMMENT ON TABLE sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"
    IS 'Requests for leave that starts in 2025 or later, past and planned.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"."LEAVE_TYPE"
    IS 'annual, sick, unpaid or study.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"."START_DATE"
    IS 'First day away.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"."END_DATE"
    IS 'Last day away.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"."DAYS"
    IS 'Calendar days from START_DATE to END_DATE, both included.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"."STATUS"
    IS 'approved, pending, rejected or cancelled.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"."APPROVER_ID"
    IS 'EMPLOYEE_ID of the manager who decides.';

CREATE TABLE sf_data."HR_ANALYTICS__PUBLIC__TRAININGS" (
    "EMPLOYEE_ID" integer,
    "COURSE_CODE" text,
    "COURSE_NAME" text,
    "COMPLETED_DATE" date,
    "EXPIRY_DATE" date,
    "SCORE" integer,
    "COST" numeric(12, 2),
    PRIMARY KEY ("EMPLOYEE_ID", "COURSE_CODE", "COMPLETED_DATE")
);

COMMENT ON TABLE sf_data."HR_ANALYTICS__PUBLIC__TRAININGS"
    IS 'Completed courses and their certificates. A renewal is a further row.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__TRAININGS"."EXPIRY_DATE"
    IS 'Last day on which the certificate is valid. Null if it never expires.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__TRAININGS"."SCORE"
    IS 'Test result out of 100.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__TRAININGS"."COST"
    IS 'Roubles.';

CREATE TABLE sf_data."HR_ANALYTICS__PUBLIC__WORK_CALENDAR" (
    "CALENDAR_DATE" date PRIMARY KEY,
    "IS_WORKING_DAY" boolean,
    "HOLIDAY_NAME" text
);

COMMENT ON TABLE sf_data."HR_ANALYTICS__PUBLIC__WORK_CALENDAR"
    IS 'The Russian working calendar: every day of 2024 to 2026.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__WORK_CALENDAR"."IS_WORKING_DAY"
    IS 'False on weekends and holidays; true on the few working Saturdays.';
COMMENT ON COLUMN sf_data."HR_ANALYTICS__PUBLIC__WORK_CALENDAR"."HOLIDAY_NAME"
    IS 'Null except on public holidays and moved days off.';

CREATE TABLE sf_data."SALES_DW__PUBLIC__CUSTOMERS" (
    "CUSTOMER_ID" text PRIMARY KEY,
    "CUSTOMER_NAME" text,
    "SEGMENT" text,
    "REGION" text,
    "CITY" text,
    "SIGNUP_DATE" date,
    "CONTACT_NAME" text,
    "CONTACT_EMAIL" text,
    "ACCOUNT_MANAGER_ID" integer,
    "CREDIT_LIMIT" numeric(14, 2),
    "PAYMENT_TERMS_DAYS" integer,
    "LIFETIME_VALUE" numeric(14, 2)
);

COMMENT ON TABLE sf_data."SALES_DW__PUBLIC__CUSTOMERS"
    IS 'Organisations that buy from the company. Similar names are different customers.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__CUSTOMERS"."SEGMENT"
    IS 'enterprise, smb, government or reseller.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__CUSTOMERS"."ACCOUNT_MANAGER_ID"
    IS 'EMPLOYEE_ID of the present account manager.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__CUSTOMERS"."CREDIT_LIMIT"
    IS 'Roubles. Null where no limit is set.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__CUSTOMERS"."PAYMENT_TERMS_DAYS"
    IS 'Calendar days from an invoice to its due date.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__CUSTOMERS"."LIFETIME_VALUE"
    IS 'Sum of TOTAL_AMOUNT over its ORDERS that are not cancelled, in roubles.';

CREATE TABLE sf_data."SALES_DW__PUBLIC__SUPPLIERS" (
    "SUPPLIER_ID" text PRIMARY KEY,
    "SUPPLIER_NAME" text,
    "CONTACT_EMAIL" text,
    "LEAD_TIME_DAYS" integer
);

COMMENT ON TABLE sf_data."SALES_DW__PUBLIC__SUPPLIERS"
    IS 'Firms that the company buys its products from.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__SUPPLIERS"."LEAD_TIME_DAYS"
    IS 'Calendar days from a purchase order to its delivery.';

CREATE TABLE sf_data."SALES_DW__PUBLIC__PRODUCTS" (
    "PRODUCT_ID" text PRIMARY KEY,
    "PRODUCT_NAME" text,
    "CATEGORY" text,
    "SUB_CATEGORY" text,
    "BRAND" text,
    "SUPPLIER_ID" text,
    "UNIT_PRICE" numeric(12, 2),
    "UNIT_COST" numeric(12, 2),
    "STOCK_QUANTITY" integer,
    "REORDER_LEVEL" integer,
    "STATUS" text
);

COMMENT ON TABLE sf_data."SALES_DW__PUBLIC__PRODUCTS"
    IS 'The catalogue, with present prices and stock.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__PRODUCTS"."UNIT_PRICE"
    IS 'Present list price in roubles.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__PRODUCTS"."UNIT_COST"
    IS 'Present purchase cost in roubles.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__PRODUCTS"."STOCK_QUANTITY"
    IS 'Units in stock in all warehouses.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__PRODUCTS"."REORDER_LEVEL"
    IS 'The least stock that should be held, in units. Null if discontinued.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__PRODUCTS"."STATUS"
    IS 'active or discontinued.';

CREATE TABLE sf_data."SALES_DW__PUBLIC__ORDERS" (
    "ORDER_ID" text PRIMARY KEY,
    "CUSTOMER_ID" text,
    "PRODUCT_ID" text,
    "SALES_REP_ID" integer,
    "CHANNEL" text,
    "STATUS" text,
    "ORDER_DATE" date,
    "PROMISED_DATE" date,
    "SHIP_DATE" date,
    "DELIVERED_DATE" date,
    "SHIP_MODE" text,
    "QUANTITY" integer,
    "UNIT_PRICE" numeric(12, 2),
    "DISCOUNT" numeric(3, 2),
    "TOTAL_AMOUNT" numeric(14, 2)
);

COMMENT ON TABLE sf_data."SALES_DW__PUBLIC__ORDERS"
    IS 'Customers'' orders since January 2024. An order is for one product.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__ORDERS"."SALES_REP_ID"
    IS 'EMPLOYEE_ID of whoever managed the account on ORDER_DATE.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__ORDERS"."CHANNEL"
    IS 'manager, web or edi.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__ORDERS"."STATUS"
    IS 'processing, shipped, delivered or cancelled. A return does not change it.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__ORDERS"."PROMISED_DATE"
    IS 'The day by which delivery was promised.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__ORDERS"."SHIP_DATE"
    IS 'Null until shipped.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__ORDERS"."DELIVERED_DATE"
    IS 'Null until delivered.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__ORDERS"."SHIP_MODE"
    IS 'standard, express, freight or pickup.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__ORDERS"."UNIT_PRICE"
    IS 'List price on ORDER_DATE in roubles, before the discount.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__ORDERS"."DISCOUNT"
    IS 'A fraction: 0.05 is 5%.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__ORDERS"."TOTAL_AMOUNT"
    IS 'QUANTITY * UNIT_PRICE * (1 - DISCOUNT), in roubles.';

CREATE TABLE sf_data."SALES_DW__PUBLIC__INVOICES" (
    "INVOICE_ID" text PRIMARY KEY,
    "ORDER_ID" text,
    "CUSTOMER_ID" text,
    "INVOICE_DATE" date,
    "DUE_DATE" date,
    "AMOUNT" numeric(14, 2),
    "PAID_AMOUNT" numeric(14, 2),
    "STATUS" text
);

COMMENT ON TABLE sf_data."SALES_DW__PUBLIC__INVOICES"
    IS 'One invoice for each order, issued on the day it ships.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__INVOICES"."DUE_DATE"
    IS 'Last day on which payment is on time.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__INVOICES"."AMOUNT"
    IS 'The order''s TOTAL_AMOUNT, in roubles.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__INVOICES"."PAID_AMOUNT"
    IS 'Sum of its PAYMENTS so far, in roubles.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__INVOICES"."STATUS"
    IS 'paid, partial or unpaid. DUE_DATE tells whether it is overdue.';

CREATE TABLE sf_data."SALES_DW__PUBLIC__PAYMENTS" (
    "PAYMENT_ID" text PRIMARY KEY,
    "INVOICE_ID" text,
    "PAYMENT_DATE" date,
    "AMOUNT" numeric(14, 2),
    "METHOD" text
);

COMMENT ON TABLE sf_data."SALES_DW__PUBLIC__PAYMENTS"
    IS 'Money received against invoices. An invoice may be paid in parts.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__PAYMENTS"."AMOUNT"
    IS 'Roubles.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__PAYMENTS"."METHOD"
    IS 'bank_transfer or card.';

CREATE TABLE sf_data."SALES_DW__PUBLIC__RETURNS" (
    "RETURN_ID" text PRIMARY KEY,
    "ORDER_ID" text,
    "RETURN_DATE" date,
    "QUANTITY" integer,
    "REASON" text,
    "STATUS" text,
    "DECISION_DATE" date,
    "REFUND_AMOUNT" numeric(14, 2)
);

COMMENT ON TABLE sf_data."SALES_DW__PUBLIC__RETURNS"
    IS 'Requests to return delivered goods. Refunds change neither orders nor invoices.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__RETURNS"."RETURN_DATE"
    IS 'The day the customer asked.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__RETURNS"."QUANTITY"
    IS 'Units to return, which may be part of the order.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__RETURNS"."REASON"
    IS 'damaged, defective, wrong_item or not_needed.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__RETURNS"."STATUS"
    IS 'pending, refunded or rejected.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__RETURNS"."DECISION_DATE"
    IS 'Null while pending.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__RETURNS"."REFUND_AMOUNT"
    IS 'Roubles, at the order''s discounted price. Null unless refunded.';

CREATE TABLE sf_data."SALES_DW__PUBLIC__SALES_TARGETS" (
    "SALES_REP_ID" integer,
    "QUARTER" text,
    "TARGET_AMOUNT" numeric(14, 2),
    PRIMARY KEY ("SALES_REP_ID", "QUARTER")
);

COMMENT ON TABLE sf_data."SALES_DW__PUBLIC__SALES_TARGETS"
    IS 'Each account manager''s revenue target by quarter.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__SALES_TARGETS"."SALES_REP_ID"
    IS 'An EMPLOYEE_ID.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__SALES_TARGETS"."QUARTER"
    IS 'Such as 2026-Q1.';
COMMENT ON COLUMN sf_data."SALES_DW__PUBLIC__SALES_TARGETS"."TARGET_AMOUNT"
    IS 'Roubles of orders placed in the quarter and not cancelled.';

CREATE TABLE sf_data."SALES_DW__ANALYTICS__MONTHLY_REVENUE" (
    "MONTH_KEY" text PRIMARY KEY,
    "TOTAL_REVENUE" numeric(14, 2),
    "AVG_ORDER_VALUE" numeric(14, 2),
    "ORDER_COUNT" integer,
    "UNIQUE_CUSTOMERS" integer
);

COMMENT ON TABLE sf_data."SALES_DW__ANALYTICS__MONTHLY_REVENUE"
    IS 'Orders that are not cancelled, by month of ORDER_DATE. Returns are not deducted. The latest month is incomplete.';
COMMENT ON COLUMN sf_data."SALES_DW__ANALYTICS__MONTHLY_REVENUE"."MONTH_KEY"
    IS 'Such as 2026-02.';
COMMENT ON COLUMN sf_data."SALES_DW__ANALYTICS__MONTHLY_REVENUE"."TOTAL_REVENUE"
    IS 'Sum of TOTAL_AMOUNT, in roubles.';
COMMENT ON COLUMN sf_data."SALES_DW__ANALYTICS__MONTHLY_REVENUE"."AVG_ORDER_VALUE"
    IS 'TOTAL_REVENUE / ORDER_COUNT, rounded to kopecks.';

CREATE TABLE sf_data."SUPPORT_CENTER__PUBLIC__SLA_POLICIES" (
    "PRIORITY" text PRIMARY KEY,
    "RESPONSE_TARGET_HOURS" numeric(7, 2),
    "RESOLUTION_TARGET_HOURS" numeric(7, 2)
);

COMMENT ON TABLE sf_data."SUPPORT_CENTER__PUBLIC__SLA_POLICIES"
    IS 'Service targets by priority. Hours run round the clock from a ticket''s creation.';
COMMENT ON COLUMN sf_data."SUPPORT_CENTER__PUBLIC__SLA_POLICIES"."RESPONSE_TARGET_HOURS"
    IS 'Most hours allowed until the first response.';
COMMENT ON COLUMN sf_data."SUPPORT_CENTER__PUBLIC__SLA_POLICIES"."RESOLUTION_TARGET_HOURS"
    IS 'Most hours allowed until resolution.';

CREATE TABLE sf_data."SUPPORT_CENTER__PUBLIC__AGENTS" (
    "AGENT_ID" integer PRIMARY KEY,
    "AGENT_NAME" text,
    "EMAIL" text,
    "TEAM" text,
    "SKILL_LEVEL" text,
    "ACTIVE" boolean
);

COMMENT ON TABLE sf_data."SUPPORT_CENTER__PUBLIC__AGENTS"
    IS 'Employees who handle tickets, or once did.';
COMMENT ON COLUMN sf_data."SUPPORT_CENTER__PUBLIC__AGENTS"."AGENT_ID"
    IS 'The agent''s EMPLOYEE_ID.';
COMMENT ON COLUMN sf_data."SUPPORT_CENTER__PUBLIC__AGENTS"."TEAM"
    IS 'first_line, or second_line, which takes escalated tickets.';
COMMENT ON COLUMN sf_data."SUPPORT_CENTER__PUBLIC__AGENTS"."SKILL_LEVEL"
    IS 'junior, middle or senior.';
COMMENT ON COLUMN sf_data."SUPPORT_CENTER__PUBLIC__AGENTS"."ACTIVE"
    IS 'False once the agent has left the company.';

CREATE TABLE sf_data."SUPPORT_CENTER__PUBLIC__TICKETS" (
    "TICKET_ID" text PRIMARY KEY,
    "CUSTOMER_ID" text,
    "ORDER_ID" text,
    "REPORTER" text,
    "REPORT_CHANNEL" text,
    "ISSUE_TYPE" text,
    "SHORT_DESCRIPTION" text,
    "PRIORITY" text,
    "STATUS" text,
    "AGENT_ID" integer,
    "RESOLVER" text,
    "CREATED_AT" timestamp,
    "FIRST_RESPONSE_AT" timestamp,
    "RESOLVED_AT" timestamp,
    "RESPONSE_TIME_HOURS" numeric(7, 2),
    "RESOLUTION_TIME_HOURS" numeric(7, 2),
    "SLA_HOURS" numeric(7, 2),
    "CUSTOMER_SATISFACTION" integer,
    "EVENT" text,
    "VARIANT" text
);

COMMENT ON TABLE sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"
    IS 'Customers'' support tickets since January 2024. Times are Moscow time.';
COMMENT ON COLUMN sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"."ORDER_ID"
    IS 'Null unless the ticket is about an order.';
COMMENT ON COLUMN sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"."REPORTER"
    IS 'Name of the customer''s contact.';
COMMENT ON COLUMN sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"."REPORT_CHANNEL"
    IS 'email, phone, portal or chat.';
COMMENT ON COLUMN sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"."ISSUE_TYPE"
    IS 'delivery, product_quality, technical, billing, account or question.';
COMMENT ON COLUMN sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"."PRIORITY"
    IS 'critical, high, medium or low.';
COMMENT ON COLUMN sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"."STATUS"
    IS 'new, in_progress, waiting (for the customer) or resolved.';
COMMENT ON COLUMN sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"."AGENT_ID"
    IS 'The agent assigned. Null while new.';
COMMENT ON COLUMN sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"."RESOLVER"
    IS 'AGENT_NAME of the agent who resolved it. Null until resolved.';
COMMENT ON COLUMN sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"."FIRST_RESPONSE_AT"
    IS 'Null while new.';
COMMENT ON COLUMN sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"."RESOLVED_AT"
    IS 'Null until resolved.';
COMMENT ON COLUMN sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"."RESPONSE_TIME_HOURS"
    IS 'Hours from CREATED_AT to FIRST_RESPONSE_AT.';
COMMENT ON COLUMN sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"."RESOLUTION_TIME_HOURS"
    IS 'Hours from CREATED_AT to RESOLVED_AT.';
COMMENT ON COLUMN sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"."SLA_HOURS"
    IS 'The first-response target for its priority.';
COMMENT ON COLUMN sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"."CUSTOMER_SATISFACTION"
    IS '1 to 5 (best). Null if unresolved or not rated.';
COMMENT ON COLUMN sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"."EVENT"
    IS 'Latest step: created, responded, escalated, info_requested, reopened or resolved.';
COMMENT ON COLUMN sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"."VARIANT"
    IS 'Its path through the process: direct, escalated, customer_wait or reopened.';

-- The HR system shows the warehouse's HR tables as its database HR. Writes pass through the views.
CREATE SCHEMA hr1c_data;

DO $$
DECLARE
    source record;
    field record;
BEGIN
    FOR source IN
        SELECT oid::regclass AS relation, obj_description(oid, 'pg_class') AS about,
               format('hr1c_data.%I', replace(relname, 'HR_ANALYTICS__', 'HR__')) AS view
        FROM pg_class
        WHERE relnamespace = 'sf_data'::regnamespace AND relkind = 'r'
          AND starts_with(relname, 'HR_ANALYTICS__')
        ORDER BY oid
    LOOP
        EXECUTE format('CREATE VIEW %s AS TABLE %s', source.view, source.relation);
        EXECUTE format('COMMENT ON VIEW %s IS %L', source.view, source.about);
        FOR field IN
            SELECT attname AS name, col_description(attrelid, attnum) AS about
            FROM pg_attribute WHERE attrelid = source.relation AND attnum > 0
        LOOP
            EXECUTE format('COMMENT ON COLUMN %s.%I IS %L', source.view, field.name, field.about);
        END LOOP;
    END LOOP;
END $$;
