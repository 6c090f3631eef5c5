"""What users keep: saves, warbands, house rules and settings."""
