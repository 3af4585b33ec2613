# Each planted customer's segment, and its tickets: type, priority and hours to resolve.
CASES = {
    "capped, and partly granted": ("enterprise", [("account", "critical", h) for h in (12, 31)]),
    "exactly on target": ("government", [("account", "high", 24)]),
    "exactly three targets": ("government", [("account", "high", 72)]),
    "only exceptions": ("enterprise", [("question", "high", 40), ("question", "low", 150)]),
    "granted in full": ("enterprise", [("account", "medium", 90)]),
    "annex above the cap": ("enterprise", [("account", "critical", 27)]),
    "annex for a small firm": ("smb", [("account", "high", 33)]),
    "annex that has ended": ("enterprise", [("account", "high", 29)]),
}
ANNEX_ENDS = {
    "annex above the cap": "2026-08-31",
    "annex for a small firm": "2026-06-30",
    "annex that has ended": "2025-12-31",
}
