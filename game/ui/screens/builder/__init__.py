"""The warband builder. It knows a rule system only by its fields, its cards and its faults."""
