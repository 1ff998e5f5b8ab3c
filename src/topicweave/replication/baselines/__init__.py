"""Models from other libraries, dressed so that the tasks can measure them."""
