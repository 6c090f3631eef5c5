"""The four scenarios. Each has its rules in one module and what the AI makes of them in another."""
