"""What a window holds, and the jobs that compute it."""
