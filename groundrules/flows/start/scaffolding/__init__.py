"""What `start` offers beside the roadmap: documents, the standard scripts and a dev container."""
