INSERT INTO meetings.meetings VALUES
    ('m1', 'Harbor lease: weekly', '2026-03-02 07:00Z', '2026-03-02 07:30Z', 'Ada Marsh',
     '[{"name": "Ada Marsh", "email": "ada@firm.example"}, {"name": "Lee Novak", "email": "lee@firm.example"}]'),
    ('m2', 'Планёрка', '2026-03-03 21:30Z', '2026-03-03 22:00Z', 'Пётр Ёлкин',
     '[{"name": "Пётр Ёлкин", "email": "petr@firm.example"}, {"name": "Ada Marsh", "email": "ada@firm.example"}]');
INSERT INTO meetings.turns VALUES
    ('m1', 1, 0, 'Ada Marsh', 'Good morning.'),
    ('m1', 2, 20, 'Ada Marsh', 'Who has the rent schedule?'),
    ('m1', 3, 65, 'Lee Novak', 'I do. Friday, at 100%.'),
    ('m1', 4, 90, 'Ada Marsh', 'Then schedule the rental review.'),
    ('m1', 5, 3700, 'Lee Novak', 'The current one?'),
    ('m2', 1, 5, 'Пётр Ёлкин', 'Отчёт пришлю в четверг.'),
    ('m2', 2, 30, 'Ada Marsh', 'And the rent?');
