"""Line mode: for dumb terminals, screen readers and logs."""
