"""What is drawn over the table to answer a question: reach, sight, threat, odds and tapes."""
