"""What taking and passing are worth: by rollouts, or exactly."""
