"""A programme chair's two jobs: placing abstracts in streams, and forming sessions."""
