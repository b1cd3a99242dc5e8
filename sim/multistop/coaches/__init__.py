"""The automatic coaches: their playbook, what they see and how they steer."""
