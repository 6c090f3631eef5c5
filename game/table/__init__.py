"""The table: terrain, measuring, sight and paths. The only user of pymunk."""
