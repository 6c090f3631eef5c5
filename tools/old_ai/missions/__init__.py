"""One AI for every mission. It reads what is at stake from the parts, and knows no mission by name."""
