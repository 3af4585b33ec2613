CREATE SCHEMA rzd;

CREATE TABLE rzd.stations (
    station_code text PRIMARY KEY,
    station_name text,
    station_short text,
    city text,
    timezone text,
    -- No train calls here. In a search, the code stands for every station of the city.
    whole_city boolean DEFAULT false
);

-- One run, from end to end. Times are HH:MM on the station's clock, and `lishi` is the duration.
CREATE TABLE rzd.trains (
    id serial PRIMARY KEY,
    train_no text,
    station_train_code text,
    from_station_telecode text REFERENCES rzd.stations,
    to_station_telecode text REFERENCES rzd.stations,
    start_time text,
    arrive_time text,
    lishi text,
    depart_date date,
    category text
);

-- `num` is the places left, and `price` the fare from end to end.
CREATE TABLE rzd.train_seats (
    train_id integer REFERENCES rzd.trains ON DELETE CASCADE,
    seat_type_code text,
    seat_name text,
    seat_short text,
    num text,
    price numeric
);

-- The stops of every run with this `train_no`.
CREATE TABLE rzd.train_routes (
    train_no text,
    station_no integer,
    station_telecode text,
    station_name text,
    arrive_time text,
    depart_time text,
    stopover_time text,
    distance_km integer
);

-- The same railway, as rail_12306 reads it: a letter before a train's number tells its category.
CREATE SCHEMA train;

CREATE VIEW train.stations AS
SELECT *, NULL::text AS station_pinyin, NULL::text AS station_id, NULL::text AS station_index,
       NULL::text AS code, NULL::text AS r1, NULL::text AS r2
FROM rzd.stations;

CREATE VIEW train.trains AS
SELECT id, train_no, concat(letter, station_train_code) AS station_train_code,
       from_station_telecode, to_station_telecode, start_time, arrive_time, lishi, depart_date,
       category, dw_flags
FROM rzd.trains LEFT JOIN (
    VALUES ('high_speed', 'G', '5#1'), ('intercity', 'D', '0#1'), ('night_express', 'Z', NULL),
           ('express', 'T', NULL), ('fast', 'K', NULL)
) AS kinds (category, letter, dw_flags) USING (category);

CREATE VIEW train.train_seats AS SELECT *, NULL::numeric AS discount FROM rzd.train_seats;
CREATE VIEW train.train_routes AS TABLE rzd.train_routes;
