INSERT INTO imanage.libraries VALUES ('ACTIVE', 'Matters'), ('KNOW', 'Precedents');
INSERT INTO imanage.users VALUES
    ('AMARSH', 'Ada Marsh', 'ada@firm.example', true),
    ('PELKIN', 'Пётр Ёлкин', 'petr@firm.example', true);
INSERT INTO imanage.account VALUES ('PELKIN');
INSERT INTO imanage.templates VALUES ('ACTIVE', 'Matter', '["Drafts", "Billing"]');
INSERT INTO imanage.workspaces VALUES
    (1, 'ACTIVE', 'Harbor lease', 'A new warehouse', 'Harbor Mills', '2026-002', 'AMARSH', '2026-01-05 07:00Z'),
    (45, 'KNOW', 'Образцы', 'Шаблоны фирмы', NULL, NULL, 'PELKIN', '2025-09-01 07:00Z');
INSERT INTO imanage.folders VALUES (2, 1, 'Drafts'), (3, 1, 'Billing'), (46, 45, 'Договоры');
INSERT INTO imanage.documents VALUES
    (123, 2, 'Agreement_draft', 'Contract', 'docx'),
    (124, 3, 'Rates', 'Table', 'csv'),
    (46, 46, 'Счёт', 'Form', 'docx');
INSERT INTO imanage.versions VALUES
    (123, 1, 'PELKIN', '2026-01-10 09:00Z', 'First cut', E'# Lease\n\nA break clause after two years.'),
    (123, 2, 'AMARSH', '2026-02-10 09:00Z', 'Landlord''s markup', E'# Lease\n\nRates are fixed.'),
    (124, 1, 'AMARSH', '2026-01-20 09:00Z', NULL, E'name,rate\n"Marsh, Ada",400\n\nNovak,120\n'),
    (46, 1, 'PELKIN', '2025-09-02 09:00Z', '', repeat('Начало. ', 40) || 'Оплата в трёхдневный срок.' || repeat(' Конец.', 40));
