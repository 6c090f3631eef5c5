"""What the rule systems share: models, phases, deployment, alternation and the rule of an action."""
