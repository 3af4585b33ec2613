INSERT INTO clio.users VALUES
    (1, 'Ada Marsh', 'ada@firm.example', 'Managing partner', 'partner', true),
    (2, 'Пётр Ёлкин', 'petr@firm.example', 'Associate', 'associate', true),
    (3, 'Lee Novak', 'lee@firm.example', 'Paralegal', 'paralegal', false);
INSERT INTO clio.account VALUES (2, 'Marsh & Co');
INSERT INTO clio.contacts VALUES
    (10, 'Company', 'Harbor Mills', NULL, NULL, NULL, true),
    (11, 'Person', 'Ivy Stone', 'ivy@harbor.example', 'Director', 10, false),
    (12, 'Company', 'ООО «Берёзка»', NULL, NULL, NULL, true);
INSERT INTO clio.matters VALUES
    (100, '2026-002', 'Harbor lease', 'A new warehouse', 'Open', 10, 'Property', 1, '2026-01-05', NULL),
    (101, '2025-014', 'Спор о поставке', 'Взыскание долга', 'Closed', 12, 'Disputes', 2, '2025-10-01', '2026-02-02');
INSERT INTO clio.matter_users VALUES (100, 3), (101, 2);
INSERT INTO clio.matter_contacts VALUES
    (100, 10, 'client'), (100, 11, 'client contact'), (100, 12, 'opposing party');
INSERT INTO clio.matter_history VALUES
    (1, 101, '2026-02-02 21:30Z', 1, 'status', 'Open', 'Closed'),
    (2, 100, '2026-01-06 07:00Z', 1, 'team', NULL, 'Lee Novak');
INSERT INTO clio.activities VALUES
    (1, 100, 1, '2026-02-03', 1.5, 'Drafting', 'Revised the lease', NULL),
    (2, 100, 3, '2026-01-07', 0.3, 'Call', 'Call with the landlord', 'B-17');
INSERT INTO clio.activities
SELECT n, 101, 2, '2025-10-01'::date + n / 10, 0.1, 'Research', 'Практика', 'B-9'
FROM generate_series(3, 602) n;
INSERT INTO clio.notes VALUES
    (1, 100, 1, '2026-02-01', 'Fees', 'Capped at 40 hours.'),
    (2, 101, 2, '2025-11-01', 'Счёт', 'Клиент просит отсрочку.');
