"""What the computer players try under the Ashfall rules, and what it is worth."""
