"""The screens round a battle: menu, set-up, settings and the rest."""
