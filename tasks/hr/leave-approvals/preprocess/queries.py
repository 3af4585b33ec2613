# Teams with nothing pending and no leave in the six weeks that are about to be filled.
TEAMS = """
    SELECT m."EMPLOYEE_ID" AS manager_id, m."EMPLOYEE_NAME" AS manager
    FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" m
    JOIN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" e ON e."MANAGER_ID" = m."EMPLOYEE_ID"
    LEFT JOIN sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS" r ON r."EMPLOYEE_ID" = e."EMPLOYEE_ID"
      AND (r."STATUS" = 'pending' OR "END_DATE" >= %(day)s AND "START_DATE" < %(day)s + 42)
    WHERE m."STATUS" = 'active' GROUP BY 1, 2 HAVING count("REQUEST_ID") = 0
       AND count(*) FILTER (WHERE e."STATUS" = 'active' AND e."HIRE_DATE" < '2026-02-01') >= 10
    ORDER BY 1
"""
MEMBERS = """
    SELECT "EMPLOYEE_ID" AS id, "EMPLOYEE_NAME" AS name, "EMAIL" AS email
    FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"
    WHERE "MANAGER_ID" = %s AND "STATUS" = 'active' AND "HIRE_DATE" < '2026-02-01' ORDER BY 1
"""
WORKING_DAYS = """
    SELECT "CALENDAR_DATE" AS day FROM sf_data."HR_ANALYTICS__PUBLIC__WORK_CALENDAR"
    WHERE "IS_WORKING_DAY" AND %s - "CALENDAR_DATE" BETWEEN 6 AND 36 ORDER BY 1
"""
LAST_ID = 'SELECT max("REQUEST_ID") FROM sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"'
