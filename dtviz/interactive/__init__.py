"""What the HTML page needs to be stepped through, explored and practised on."""
