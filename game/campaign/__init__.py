"""What a retinue carries from battle to battle. docs/campaign.md has the rules."""
