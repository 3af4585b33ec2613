NEWS = {
    "done": ('"{}" has been accepted, so it is done.', "Проект «{}» приняли, ставьте done."),
    "paused": ('Please mark "{}" as paused.', "Переведите, пожалуйста, проект «{}» в paused."),
    "active": ('Work on "{}" has resumed: it is active.', "Проект «{}» возобновили, он active."),
    "due": ('"{}" is now due on {}.', "Новый срок проекта «{}» — {}."),
}
