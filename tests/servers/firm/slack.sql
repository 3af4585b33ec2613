INSERT INTO slack.users (id, name, real_name, email, title, is_bot, deleted) VALUES
    ('U1', 'ann', 'Ann Reed', 'ann@firm.example', 'Associate', false, false),
    ('U2', 'bob', 'Bob Stone', 'bob@firm.example', 'Partner', false, false),
    ('U3', 'petr', 'Пётр Ежов', 'petr@firm.example', 'Paralegal', false, false),
    ('U4', 'dora', 'Dora Stone', 'dora@firm.example', 'Clerk', false, true),
    ('U5', 'docket', 'Docket', 'docket@firm.example', '', true, false);
INSERT INTO slack.account VALUES ('U1', 'en-US');
INSERT INTO slack.channels (id, name, kind, purpose, is_archived, created) VALUES
    ('C1', 'general', 'public_channel', 'News of the firm', false, '2026-01-01'),
    ('C2', 'vega-lease', 'private_channel', 'The lease', false, '2026-01-01'),
    ('C3', 'old-news', 'public_channel', '', true, '2026-01-01'),
    ('D1', NULL, 'im', '', false, '2026-01-01');
INSERT INTO slack.members VALUES
    ('C1', 'U1'), ('C1', 'U2'), ('C1', 'U3'), ('C1', 'U4'), ('C1', 'U5'),
    ('C2', 'U1'), ('C2', 'U2'), ('D1', 'U1'), ('D1', 'U2');
-- 1772398800 is the start of Monday, 2 March 2026 in Moscow.
INSERT INTO slack.messages VALUES
    ('C3', '1772300000.000100', 'U4', 'Closing this channel', NULL, false),
    ('C1', '1772398800.000000', 'U2', 'Who has the _lease_ draft?', NULL, false),
    ('C1', '1772434800.000100', 'U1', 'I will release the draft lease', '1772398800.000000', false),
    ('C1', '1772521200.000100', 'U3', 'Отчёт по Договору готов', NULL, false),
    ('C1', '1772521300.000100', 'U2', 'Leases are due (50%)', '1772398800.000000', true),
    ('C1', '1772607600.000100', 'U5', 'Hearing on Friday', NULL, false),
    ('C2', '1772607700.000100', 'U2', 'The lease is signed', NULL, false),
    ('D1', '1772607800.000100', 'U2', 'Call me about the lease', NULL, false);
INSERT INTO slack.reactions VALUES
    ('C1', '1772521200.000100', 'eyes', 'U1'), ('C1', '1772521200.000100', 'eyes', 'U2');
INSERT INTO slack.emojis VALUES ('gavel');
INSERT INTO slack.files VALUES
    ('F1', 'C2', '1772607700.000100', 'terms.txt', 'text/plain', 'Rent: 900');
INSERT INTO slack.canvases VALUES
    ('F2', 'Rent rules', E'# Due\n\nMonthly\n\n# Late\n\n```\n# code\n```', 'U2');
