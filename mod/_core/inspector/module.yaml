description: Shows who fills each seam and hook point, and why something does not show. Always there in development.
