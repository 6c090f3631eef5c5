"""The set-up screen: players, warbands, the table and house rules."""
