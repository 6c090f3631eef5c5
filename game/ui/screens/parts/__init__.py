"""What several screens share. There is no whole screen here."""
