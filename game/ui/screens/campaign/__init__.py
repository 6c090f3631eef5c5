"""The campaign's screens. They show what game.campaign asks and offers, and hold no rules."""
