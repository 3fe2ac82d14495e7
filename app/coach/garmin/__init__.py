"""What is particular to Garmin: its feeds beyond activities, their gaps, and the two things that can be sent there."""
