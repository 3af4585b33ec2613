def cases(days, near, far):
    """By how much each part's second mark is higher, and how many days later the appeal came."""
    return {
        "small gap": (near, 1),
        "just over": (near + 1, 2),
        "widest gap": (far, 3),
        "too wide": (far + 1, 1),
        "lower": (-5, 2),
        "last day": (5, days),
        "late": (6, days + 1),
        "misquoted": (5, 4),
        "lure": (1, 3),
        "no appeal": (6, None),
    }
