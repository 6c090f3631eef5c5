"""The files that people type: warbands and house rules."""
