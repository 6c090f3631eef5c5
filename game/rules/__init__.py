"""The three rule systems: moving, fighting and warbands."""
