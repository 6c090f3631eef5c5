"""The scenario that is read from a mission file: each of its tables becomes a part."""
