"""The campaign's screens. They show what game.campaign asks and offers, and hold no rules."""

from game.ui.screens.campaign.library import CampaignsScreen

__all__ = ["CampaignsScreen"]
