"""What followed the plan: anomalies, the score, decisions and responses to training."""
