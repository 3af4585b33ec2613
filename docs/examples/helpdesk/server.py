"""The help desk's MCP server."""

from typing import Literal

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError


def helpdesk(database, workspace):
    """A server over one episode's database."""
    server = MCPServer("helpdesk")

    @server.tool()
    def list_tickets(status: Literal["open", "closed"]) -> dict:
        """List the tickets in a status, with customer, topic, minutes of downtime and assignee."""
        query = "SELECT * FROM helpdesk.tickets WHERE status = %s ORDER BY id"
        return {"tickets": database.query(query, [status])}

    @server.tool()
    def list_engineers() -> dict:
        """List the engineers, with the topic that each covers and whether they are on duty."""
        return {"engineers": database.query("SELECT * FROM helpdesk.engineers ORDER BY login")}

    @server.tool()
    def assign_ticket(ticket_id: int, login: str) -> dict:
        """Give a ticket to an engineer, in place of whoever has it. Returns the ticket."""
        if not database.query("SELECT 1 FROM helpdesk.engineers WHERE login = %s", [login]):
            raise ToolError(f"There is no engineer {login!r}. list_engineers has the logins.")
        update = "UPDATE helpdesk.tickets SET assignee = %s WHERE id = %s RETURNING *"
        if not (tickets := database.query(update, [login, ticket_id])):
            raise ToolError(f"There is no ticket {ticket_id}. list_tickets has the ids.")
        return tickets[0]

    return server
