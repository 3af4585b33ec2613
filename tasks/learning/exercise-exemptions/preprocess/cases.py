def cases(days):
    """Each part's assignment (from 0) and its leave: type, first and last day from the deadline.

    The present rules ask for `days` of leave, and those for assignments 0 and 1 for three more.
    """
    return {
        "ill on the day": (3, "sick", 0, 2),
        "well by the day": (3, "sick", -3, -1),
        "short holiday on the day": (2, "unpaid", -1, 1),
        "just enough": (2, "annual", -20, days - 14),
        "a day short": (3, "annual", -20, days - 15),
        "old rules, too few": (1, "annual", -days - 2, -1),
        "old rules, enough": (1, "study", -days - 3, -1),
        "cancelled": (2, "annual", -13, 0),
        "withdrawn": (3, "annual", -13, 0),
        "granted before": (2, "annual", -13, 0),
        "second exemption": (3, "annual", -11, 2),
        "final": (4, "annual", -11, 2),
    }
