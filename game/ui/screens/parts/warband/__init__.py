"""Showing and editing a warband."""
