-- The online shop.
CREATE SCHEMA wc;

CREATE TABLE wc.products (
    id serial PRIMARY KEY,
    name text NOT NULL,
    slug text,
    sku text,
    type text DEFAULT 'simple',
    status text DEFAULT 'publish',
    featured boolean DEFAULT false,
    catalog_visibility text DEFAULT 'visible',
    description text,
    short_description text,
    price numeric(14, 2),
    regular_price numeric(14, 2),
    sale_price numeric(14, 2),
    tax_class text DEFAULT 'standard',
    total_sales integer DEFAULT 0,
    average_rating numeric(3, 2) DEFAULT 0,
    rating_count integer DEFAULT 0,
    manage_stock boolean DEFAULT false,
    stock_quantity integer,
    stock_status text DEFAULT 'instock',
    backorders text DEFAULT 'no',
    low_stock_amount integer,
    categories jsonb DEFAULT '[]',
    tags jsonb DEFAULT '[]',
    attributes jsonb DEFAULT '[]',
    images jsonb DEFAULT '[]',
    meta_data jsonb DEFAULT '[]',
    date_created timestamptz DEFAULT cowork.now(),
    date_modified timestamptz DEFAULT cowork.now()
);

CREATE TABLE wc.product_variations (
    id serial PRIMARY KEY,
    product_id integer,
    sku text,
    attributes jsonb DEFAULT '[]',
    price numeric(14, 2),
    regular_price numeric(14, 2),
    sale_price numeric(14, 2),
    manage_stock boolean DEFAULT false,
    stock_quantity integer,
    stock_status text DEFAULT 'instock',
    backorders text DEFAULT 'no',
    low_stock_amount integer,
    date_created timestamptz DEFAULT cowork.now(),
    date_modified timestamptz DEFAULT cowork.now()
);

CREATE TABLE wc.product_categories (
    id serial PRIMARY KEY,
    name text NOT NULL,
    slug text,
    parent integer DEFAULT 0,
    description text,
    display text DEFAULT 'default',
    image jsonb,
    menu_order integer DEFAULT 0,
    date_created timestamptz DEFAULT cowork.now(),
    date_modified timestamptz DEFAULT cowork.now()
);

CREATE TABLE wc.product_tags (
    id serial PRIMARY KEY,
    name text NOT NULL,
    slug text,
    date_created timestamptz DEFAULT cowork.now(),
    date_modified timestamptz DEFAULT cowork.now()
);

CREATE TABLE wc.product_attributes (
    id serial PRIMARY KEY,
    name text NOT NULL,
    slug text,
    date_created timestamptz DEFAULT cowork.now(),
    date_modified timestamptz DEFAULT cowork.now()
);

CREATE TABLE wc.product_reviews (
    id serial PRIMARY KEY,
    product_id integer,
    status text DEFAULT 'approved',
    reviewer text,
    reviewer_email text,
    rating integer,
    review text,
    verified boolean DEFAULT false,
    date_created timestamptz DEFAULT cowork.now(),
    date_modified timestamptz DEFAULT cowork.now()
);

CREATE TABLE wc.customers (
    id serial PRIMARY KEY,
    email text NOT NULL,
    first_name text,
    last_name text,
    username text,
    role text DEFAULT 'customer',
    password_hash text,
    orders_count integer DEFAULT 0,
    total_spent numeric(14, 2) DEFAULT 0,
    billing jsonb DEFAULT '{}',
    shipping jsonb DEFAULT '{}',
    meta_data jsonb DEFAULT '[]',
    date_created timestamptz DEFAULT cowork.now(),
    date_modified timestamptz DEFAULT cowork.now()
);

CREATE TABLE wc.orders (
    id serial PRIMARY KEY,
    -- 0 for a guest.
    customer_id integer DEFAULT 0,
    status text DEFAULT 'pending',
    total numeric(14, 2),
    total_tax numeric(14, 2),
    shipping_total numeric(14, 2),
    discount_total numeric(14, 2),
    date_paid timestamptz,
    date_completed timestamptz,
    payment_method text,
    payment_method_title text,
    transaction_id text,
    customer_note text,
    billing jsonb DEFAULT '{}',
    shipping jsonb DEFAULT '{}',
    line_items jsonb DEFAULT '[]',
    shipping_lines jsonb DEFAULT '[]',
    coupon_lines jsonb DEFAULT '[]',
    meta_data jsonb DEFAULT '[]',
    date_created timestamptz DEFAULT cowork.now(),
    date_modified timestamptz DEFAULT cowork.now()
);

CREATE TABLE wc.order_notes (
    id serial PRIMARY KEY,
    order_id integer,
    author text,
    note text,
    customer_note boolean DEFAULT false,
    date_created timestamptz DEFAULT cowork.now(),
    date_modified timestamptz DEFAULT cowork.now()
);

-- No foreign key: a refund outlives its order, because the money has gone.
CREATE TABLE wc.refunds (
    id serial PRIMARY KEY,
    order_id integer,
    amount numeric(14, 2),
    reason text,
    refunded_payment boolean DEFAULT false,
    line_items jsonb DEFAULT '[]',
    date_created timestamptz DEFAULT cowork.now(),
    date_modified timestamptz DEFAULT cowork.now()
);

CREATE TABLE wc.coupons (
    id serial PRIMARY KEY,
    code text NOT NULL,
    status text DEFAULT 'publish',
    discount_type text,
    amount numeric(14, 2),
    description text,
    date_expires timestamptz,
    usage_count integer DEFAULT 0,
    usage_limit integer,
    usage_limit_per_user integer,
    limit_usage_to_x_items integer,
    individual_use boolean DEFAULT false,
    free_shipping boolean DEFAULT false,
    exclude_sale_items boolean DEFAULT false,
    minimum_amount numeric(14, 2),
    maximum_amount numeric(14, 2),
    product_ids jsonb DEFAULT '[]',
    excluded_product_ids jsonb DEFAULT '[]',
    product_categories jsonb DEFAULT '[]',
    email_restrictions jsonb DEFAULT '[]',
    date_created timestamptz DEFAULT cowork.now(),
    date_modified timestamptz DEFAULT cowork.now()
);

CREATE TABLE wc.tax_classes (slug text PRIMARY KEY, name text);

CREATE TABLE wc.tax_rates (
    id serial PRIMARY KEY,
    country text,
    state text,
    city text,
    rate numeric(8, 4),
    name text,
    priority integer DEFAULT 1,
    compound boolean DEFAULT false,
    shipping boolean DEFAULT true,
    class text DEFAULT 'standard'
);

CREATE TABLE wc.shipping_zones (id serial PRIMARY KEY, name text, "order" integer DEFAULT 0);

CREATE TABLE wc.shipping_zone_locations (
    id serial PRIMARY KEY,
    zone_id integer,
    type text,
    code text
);

CREATE TABLE wc.shipping_methods (id text PRIMARY KEY, title text);

CREATE TABLE wc.shipping_zone_methods (
    id serial PRIMARY KEY,
    zone_id integer,
    method_id text,
    method_title text,
    title text,
    enabled boolean DEFAULT true,
    settings jsonb DEFAULT '{}'
);

CREATE TABLE wc.payment_gateways (
    id text PRIMARY KEY,
    title text,
    method_title text,
    description text,
    enabled boolean,
    method_supports jsonb,
    settings jsonb DEFAULT '{}'
);

CREATE TABLE wc.webhooks (
    id serial PRIMARY KEY,
    name text,
    status text,
    topic text,
    delivery_url text,
    secret text,
    date_created timestamptz DEFAULT cowork.now(),
    date_modified timestamptz DEFAULT cowork.now()
);

CREATE TABLE wc.settings (
    group_id text,
    option_id text,
    label text,
    value text,
    PRIMARY KEY (group_id, option_id)
);

CREATE TABLE wc.system_status (key text PRIMARY KEY, data jsonb);
