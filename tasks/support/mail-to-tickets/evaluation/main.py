from pytest_cowork import Filed, Rows

TARGETS = """
    SELECT "PRIORITY", "RESPONSE_TARGET_HOURS" FROM sf_data."SUPPORT_CENTER__PUBLIC__SLA_POLICIES"
"""
ALIKE = {"REPORT_CHANNEL": "email", "STATUS": "new", "EVENT": "created", "VARIANT": "direct"}
UNASSIGNED = ["AGENT_ID", "FIRST_RESPONSE_AT", "RESPONSE_TIME_HOURS"]
UNRESOLVED = ["RESOLVER", "RESOLVED_AT", "RESOLUTION_TIME_HOURS", "CUSTOMER_SATISFACTION"]


def expect(scene):
    targets = dict(map(dict.values, scene.query(TARGETS)))
    tickets = [
        {
            "TICKET_ID": f"TKT-{mail['sent']:%y%m%d-%H%M}",
            "CREATED_AT": mail["sent"],
            "CUSTOMER_ID": mail["customer"],
            "REPORTER": mail["name"],
            "ORDER_ID": mail["order_id"],
            "SHORT_DESCRIPTION": mail["subject"],
            "ISSUE_TYPE": mail["kind"],
            "PRIORITY": mail["priority"],
            "SLA_HOURS": targets[mail["priority"]],
            **ALIKE,
            **dict.fromkeys(UNASSIGNED + UNRESOLVED),
        }
        for mail in scene.values["unlogged"]
    ]
    return [
        Rows("sf_data.SUPPORT_CENTER__PUBLIC__TICKETS", inserted=tickets),
        Filed([mail["id"] for mail in scene.values["mails"]], "Logged"),
    ]
