"""What the computer players try under the Trench rules, and what it is worth."""
