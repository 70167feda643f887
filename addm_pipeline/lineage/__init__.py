"""What each answer, verdict and prompt was made from."""
