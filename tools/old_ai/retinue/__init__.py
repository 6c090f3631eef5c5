"""What the computer players try under the Retinue rules, and what it is worth."""
