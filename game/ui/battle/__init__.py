"""A battle: giving orders, secrets, advice and the panels round the table."""
